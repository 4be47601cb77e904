/* A match's score as text and as JSON. */
#include "base/json.h"
#include "experiments/match/score.h"

#include <inttypes.h>
#include <math.h>

static const char *const verdict_names[] = {
    [PLY_SPRT_UNDECIDED] = "undecided", [PLY_SPRT_H0] = "H0", [PLY_SPRT_H1] = "H1"};

static int64_t games_of(const ply_match_score *score) {
    return score->wins + score->draws + score->losses;
}

static const char *model_name(const ply_match *match) {
    return ply_settings_text(&match->rules, &ply_param_sprt_model);
}

static void write_elo(const ply_match *match, const ply_match_score *score, FILE *out) {
    const ply_pentanomial *pairs = &score->pairs;
    fputs("pairs  ", out);
    for (size_t i = 0; i < PLY_PAIR_OUTCOMES; i++) {
        fprintf(out, "%s %" PRId64, i > 0 ? "," : "", pairs->counts[i]);
    }
    fputs(" with 0 to 2 points", out);
    if (pairs->worth < (double)ply_pair_count(pairs)) {
        fprintf(out, " (worth %.1f, as games recur)", pairs->worth);
    }
    fprintf(out, "\nelo     %+.1f (95%% interval %+.1f to %+.1f)", score->elo.value, score->elo.low,
            score->elo.high);
    if (isfinite(ply_normalized_elo_of(pairs))) {
        fprintf(out, ", normalized %+.1f", ply_normalized_elo_of(pairs));
    }
    fprintf(out, "\nlos     %.1f%%\n", 100 * ply_superiority_of(pairs));
    if (ply_match_has_learner(match)) {
        fputs("note    the intervals take the games as independent, which with book learning they "
              "are not\n",
              out);
    }
}

static void write_test(const ply_match *match, const ply_match_score *score, FILE *out) {
    const ply_sprt_state *state = &score->sprt;
    fprintf(out, "llr     %.2f (bounds %.2f and %.2f) for H1: %g against H0: %g %s Elo\n",
            state->llr, state->lower, state->upper, match->sprt.elo1, match->sprt.elo0,
            model_name(match));
    if (state->verdict != PLY_SPRT_UNDECIDED) {
        fprintf(out, "sprt    %s accepted\n", verdict_names[state->verdict]);
        return;
    }
    const bool mostly_repeats = 2 * score->pairs.worth < (double)ply_pair_count(&score->pairs);
    fprintf(out, "sprt    undecided; %s\n",
            mostly_repeats ? "games recur, so it needs more openings"
                           : "a larger --games carries on");
}

void ply_match_write_text(const ply_match *match, const ply_match_score *score, FILE *out) {
    fprintf(out, "%s against %s at %s\n", match->players[0].name, match->players[1].name,
            match->tree->name);
    fprintf(out, "games   %" PRId64 " (%" PRId64 " distinct)\n", games_of(score), score->distinct);
    fprintf(out, "wins    %" PRId64 "\ndraws   %" PRId64 "\nlosses  %" PRId64 "\n", score->wins,
            score->draws, score->losses);
    fprintf(out, "score   %.1f%% (95%% interval %.1f%% to %.1f%%)\n", 100 * score->score.value,
            100 * score->score.low, 100 * score->score.high);
    fprintf(out, "margin  %+.2f\n", score->margin.value);
    if (ply_match_has_book(match)) {
        fprintf(out, "book    %" PRId64 " moves of the first player, %" PRId64 " of the second\n",
                score->book_moves[0], score->book_moves[1]);
    }
    if (score->unsearched_moves[0] + score->unsearched_moves[1] > 0) {
        fprintf(out,
                "note    %" PRId64 " searches of the first player and %" PRId64 " of the second "
                "reached a limit with no answer, and played the game's first move\n",
                score->unsearched_moves[0], score->unsearched_moves[1]);
    }
    if (ply_pair_count(&score->pairs) > 0) {
        write_elo(match, score, out);
    }
    if (match->sprt.is_on) {
        write_test(match, score, out);
    }
}

static json_t *test_as_json(const ply_match *match, const ply_sprt_state *state) {
    const ply_sprt *test = &match->sprt;
    if (!test->is_on) {
        return json_null();
    }
    return json_pack("{sf sf sf sf ss sI sf sf sf ss}", "elo0", test->elo0, "elo1", test->elo1,
                     "alpha", test->alpha, "beta", test->beta, "model", model_name(match),
                     "max_games", (json_int_t)match->games, "llr", state->llr, "lower",
                     state->lower, "upper", state->upper, "verdict", verdict_names[state->verdict]);
}

/* json_real() gives NULL for what is not finite, and that is packed as null. */
static json_t *pairs_as_json(const ply_match *match, const ply_match_score *score) {
    const ply_pentanomial *pairs = &score->pairs;
    const int64_t *counts = pairs->counts;
    const bool has_pairs = ply_pair_count(pairs) > 0;
    return json_pack("{s[IIIII] sf so? so? so? so? so so}", "pentanomial", (json_int_t)counts[0],
                     (json_int_t)counts[1], (json_int_t)counts[2], (json_int_t)counts[3],
                     (json_int_t)counts[4], "effective_pairs", pairs->worth, "elo",
                     json_real(score->elo.value), "elo_low", json_real(score->elo.low), "elo_high",
                     json_real(score->elo.high), "normalized_elo",
                     has_pairs ? json_real(ply_normalized_elo_of(pairs)) : json_null(), "los",
                     has_pairs ? json_real(ply_superiority_of(pairs)) : json_null(), "sprt",
                     test_as_json(match, &score->sprt));
}

ply_status ply_match_write_json(const ply_match *match, const ply_match_score *score, FILE *out,
                                ply_error *error) {
    const ply_player *players = match->players;
    json_t *object = json_pack(
        "{ss ss ss so so ss? so sI sI sI sI sI sI sI sI sf sf sf sf sI sI sI sI}", "tree",
        match->tree->name, "first", players[0].name, "second", players[1].name, "first_settings",
        ply_json_settings(&players[0].key.settings), "second_settings",
        ply_json_settings(&players[1].key.settings), "position",
        match->position[0] != '\0' ? match->position : NULL, "positions",
        ply_json_text(match->book.path), "seed", (json_int_t)match->seed, "opening_plies",
        (json_int_t)match->opening_plies, "max_plies", (json_int_t)match->max_plies, "games",
        (json_int_t)games_of(score), "distinct_games", (json_int_t)score->distinct, "wins",
        (json_int_t)score->wins, "draws", (json_int_t)score->draws, "losses",
        (json_int_t)score->losses, "score", score->score.value, "low", score->score.low, "high",
        score->score.high, "margin", score->margin.value, "first_book_moves",
        (json_int_t)score->book_moves[0], "second_book_moves", (json_int_t)score->book_moves[1],
        "first_unsearched_moves", (json_int_t)score->unsearched_moves[0], "second_unsearched_moves",
        (json_int_t)score->unsearched_moves[1]);
    json_t *of_pairs = pairs_as_json(match, score);
    if (json_object_update(object, of_pairs) != 0) {
        json_decref(object);
        object = NULL;
    }
    json_decref(of_pairs);
    return ply_json_write(object, JSON_INDENT(2), out, error);
}
