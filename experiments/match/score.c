#include "experiments/match/score.h"

#include "experiments/match/pairs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Unlike an interval from the spread, it does not shrink to a point when one side wins every game.
 * Draws make it wider than it need be. */
static ply_estimate wilson_interval(double share, double trials) {
    const double z = 1.959963984540054;
    const double weight = z * z / trials;
    const double centre = (share + weight / 2) / (1 + weight);
    const double reach = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight);
    return (ply_estimate){
        .value = share,
        .low = share > 0 ? centre - reach : 0,
        .high = share < 1 ? centre + reach : 1,
    };
}

static int by_digest(const void *left, const void *right) {
    const uint64_t a = ((const ply_game_result *)left)->digest;
    const uint64_t b = ((const ply_game_result *)right)->digest;
    return (a > b) - (a < b);
}

/* A game that recurs tells nothing new. Returns how many independent games these are worth, which
 * is Kish's effective sample size. */
static double count_distinct(ply_game_result *results, size_t games, int64_t *distinct) {
    double squares = 0;
    qsort(results, games, sizeof *results, by_digest);
    for (size_t first = 0, end = 0; first < games; first = end, ++*distinct) {
        while (end < games && results[end].digest == results[first].digest) {
            end++;
        }
        squares += (double)(end - first) * (double)(end - first);
    }
    return (double)games * (double)games / squares;
}

static void tally(ply_game_result *results, size_t games, ply_match_score *score) {
    const double trials = count_distinct(results, games, &score->distinct);
    for (size_t i = 0; i < games; i++) {
        score->wins += results[i].result > 0;
        score->draws += results[i].result == 0;
        score->losses += results[i].result < 0;
    }
    score->score =
        wilson_interval((double)(2 * score->wins + score->draws) / (double)(2 * games), trials);
    ply_estimate *margin = &score->margin;
    const double widening = sqrt((double)games / trials);
    margin->low = margin->value - widening * (margin->value - margin->low);
    margin->high = margin->value + widening * (margin->high - margin->value);
    score->score.trees = margin->trees;
}

typedef struct {
    ply_store *store;
    size_t count; /* of games so far */
    ply_game_result *results;
    ply_sample *margins; /* beside those */
    int64_t openings;
    ply_pair_tally pairs;
    ply_match_score *score;
} gatherer;

/* `own` counts this match's pairs alone, for its test. */
static ply_status take_games(gatherer *all, const ply_match *match, ply_pair_tally *own,
                             ply_error *error) {
    ply_sprt_state *test = &all->score->sprt;
    *test = (ply_sprt_state){0};
    for (int64_t number = 0; number < match->games && test->verdict == PLY_SPRT_UNDECIDED;
         number++) {
        const ply_game_result *game = &all->results[all->count];
        if (!game->played) {
            return PLY_FAIL(error, PLY_BAD_INPUT,
                            "the database lacks game %" PRId64 " of %s against %s", number,
                            match->players[0].name, match->players[1].name);
        }
        all->openings += number % 2 == 0;
        all->margins[all->count++] = (ply_sample){all->openings, game->margin};
        if (number % 2 == 1) {
            PLY_TRY(ply_pair_tally_add(&all->pairs, game - 1, error));
        }
        if (number % 2 == 1 && match->sprt.is_on) {
            PLY_TRY(ply_pair_tally_add(own, game - 1, error));
            *test = ply_sprt_judge(&match->sprt, &own->pentanomial);
        }
    }
    return PLY_OK;
}

static ply_status gather(gatherer *all, const ply_match *match, ply_error *error) {
    const size_t before = all->count;
    /* The match before may have left games from beyond its verdict here. */
    memset(all->results + before, 0, (size_t)match->games * sizeof *all->results);
    PLY_TRY(ply_store_read_games(all->store, match->identity, (size_t)match->games,
                                 all->results + before, error));
    ply_pair_tally own = {0};
    const ply_status status = take_games(all, match, &own, error);
    ply_pair_tally_release(&own);
    PLY_TRY(status);
    const int64_t games = (int64_t)(all->count - before);
    PLY_TRY(ply_store_count_moves(all->store, match->identity, games, PLY_UNSEARCHED_MOVES,
                                  all->score->unsearched_moves, error));
    return ply_match_has_book(match)
               ? ply_store_count_moves(all->store, match->identity, games, PLY_BOOK_MOVES,
                                       all->score->book_moves, error)
               : PLY_OK;
}

static ply_status score_all(gatherer *all, const ply_match *const *matches, size_t count,
                            ply_error *error) {
    if (all->results == NULL || all->margins == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        PLY_TRY(gather(all, matches[i], error));
    }
    ply_match_score *score = all->score;
    PLY_TRY(ply_estimate_over_trees(all->margins, all->count, PLY_ARITHMETIC_MEAN, &score->margin,
                                    error));
    tally(all->results, all->count, score);
    score->pairs = all->pairs.pentanomial;
    score->elo = ply_pair_count(&score->pairs) > 0
                     ? ply_elo_of(&score->pairs)
                     : (ply_estimate){(double)NAN, (double)NAN, (double)NAN, 0};
    return PLY_OK;
}

ply_status ply_match_score_of(ply_store *store, const ply_match *const *matches, size_t count,
                              ply_match_score *score, ply_error *error) {
    size_t games = (size_t)matches[0]->games;
    for (size_t i = 1; i < count; i++) {
        games += (size_t)matches[i]->games;
    }
    *score = (ply_match_score){0};
    gatherer all = {.store = store,
                    .results = calloc(games, sizeof(ply_game_result)),
                    .margins = calloc(games, sizeof(ply_sample)),
                    .score = score};
    const ply_status status = score_all(&all, matches, count, error);
    free(all.results);
    free(all.margins);
    ply_pair_tally_release(&all.pairs);
    return status;
}
