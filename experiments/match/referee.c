/* One game, from its opening to its end. The rules that need its history, the third repetition and
 * max-plies, are the referee's alone: no search knows of them. */
#include "base/hash.h"
#include "experiments/match/match.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPENING_STREAM, MOVE_STREAM, BOOK_STREAM };
enum { REPETITIONS_TO_DRAW = 3 };

typedef struct {
    const ply_match *match;
    const ply_game *game;
    ply_game_record *record;
    ply_position position;
    ply_clock clocks[2];
    ply_table tables[2]; /* of players that keep theirs */
    const ply_book_lessons *lessons;
    uint64_t *keys; /* of the position before each ply */
} game_state;

static uint64_t seed_for(const ply_match *match, uint64_t stream, int64_t number) {
    return ply_hash(ply_hash(ply_mix((uint64_t)match->seed), stream), (uint64_t)number);
}

static double in_units(const ply_game *game, ply_score score) {
    return (double)score / (double)ply_power_of_ten(game->score_places);
}

static size_t seat_to_move(const ply_game_record *record) {
    return ((size_t)record->number + record->plies) % 2;
}

static ply_status set_up(game_state *state, ply_error *error) {
    const ply_match *match = state->match;
    ply_game_record *record = state->record;
    if (match->position[0] != '\0') {
        PLY_TRY(ply_game_parse(state->game, match->position, &state->position, error));
    } else if (match->book.count > 0) {
        PLY_TRY(ply_game_parse(state->game,
                               ply_opening_book_line(&match->book, (size_t)record->number / 2),
                               &state->position, error));
    } else {
        ply_game_self_play(state->game, seed_for(match, OPENING_STREAM, record->number / 2),
                           (int32_t)match->opening_plies, &state->position);
    }
    state->game->format(&state->position, record->opening);
    record->result.digest = ply_hash(state->game->key(&state->position), seat_to_move(record));
    return PLY_OK;
}

static bool is_repeated_too_often(const game_state *state) {
    const size_t now = state->record->plies;
    int32_t times = 0;
    for (size_t ply = now % 2; ply <= now; ply += 2) {
        times += state->keys[ply] == state->keys[now];
    }
    return times >= REPETITIONS_TO_DRAW;
}

/* Why the game is over, or NULL. */
static const char *find_ending(const game_state *state, uint32_t move_count) {
    ply_game_record *record = state->record;
    if (move_count == 0) {
        const ply_score for_mover = state->game->result(&state->position);
        const ply_score score = seat_to_move(record) == 0 ? for_mover : -for_mover;
        record->result.result = (score > 0) - (score < 0);
        record->result.margin = in_units(state->game, score);
        return "rules";
    }
    if (is_repeated_too_often(state)) {
        return "repetition";
    }
    return (int64_t)record->plies == state->match->max_plies ? "max-plies" : NULL;
}

static ply_status take_turn(game_state *state, const ply_turn *turn, ply_error *error) {
    ply_game_record *record = state->record;
    const size_t seat = seat_to_move(record);
    const ply_player *player = &state->match->players[seat];
    /* With one book for both players, the games of a pair follow the same line. */
    const ply_player_memory memory = {
        .table = &state->tables[seat],
        .shunned = state->lessons->shunned[seat],
        .book_seed =
            ply_hash(seed_for(state->match, BOOK_STREAM, record->number / 2), record->plies),
    };
    ply_decision decision;
    if (ply_player_decide_with(player, turn, &state->clocks[seat], memory, &decision, error) !=
        PLY_OK) {
        char text[PLY_POSITION_TEXT_SIZE];
        state->game->format(&state->position, text);
        ply_error_locate(error, "%s failed at '%s'", player->name, text);
        return error->status;
    }
    ply_move_record *move = &record->moves[record->plies++];
    *move = (ply_move_record){
        .player = (int32_t)seat,
        .depth = decision.depth,
        .value =
            decision.value != PLY_NO_VALUE ? in_units(state->game, decision.value) : (double)NAN,
        .time = decision.time,
        .allotted = decision.allotted,
        .from_book = decision.from_book,
        .is_unsearched = decision.is_unsearched,
    };
    const ply_position before = state->position;
    state->game->name_move(&before, decision.move, move->name);
    state->game->play(&before, decision.move, &state->position);
    record->result.digest = ply_hash(record->result.digest, decision.move);
    return PLY_OK;
}

static ply_status play(game_state *state, ply_error *error) {
    ply_game_record *record = state->record;
    const uint64_t seed = seed_for(state->match, MOVE_STREAM, record->number);
    if (record->moves == NULL || state->keys == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    PLY_TRY(set_up(state, error));
    for (;;) {
        ply_game_move moves[PLY_MAX_GAME_MOVES];
        const uint32_t count = state->game->moves(&state->position, moves);
        state->keys[record->plies] = state->game->key(&state->position);
        const char *ending = find_ending(state, count);
        if (ending != NULL) {
            snprintf(record->ending, sizeof record->ending, "%s", ending);
            record->result.played = true;
            return PLY_OK;
        }
        const ply_turn turn = {state->game, &state->position, moves, count,
                               ply_hash(seed, record->plies)};
        PLY_TRY(take_turn(state, &turn, error));
    }
}

ply_status ply_match_play_game(const ply_match *match, int64_t number, ply_game_record *record,
                               ply_error *error) {
    return ply_match_play_game_after(match, number, &(ply_book_lessons){0}, record, error);
}

ply_status ply_match_play_game_after(const ply_match *match, int64_t number,
                                     const ply_book_lessons *lessons, ply_game_record *record,
                                     ply_error *error) {
    _Static_assert(sizeof record->opening >= PLY_POSITION_TEXT_SIZE, "room for a position");
    _Static_assert(sizeof record->moves->name >= PLY_MOVE_NAME_SIZE, "room for a move");
    const size_t most = (size_t)match->max_plies;
    *record = (ply_game_record){.number = number, .moves = calloc(most, sizeof *record->moves)};
    uint64_t *keys = calloc(most + 1, sizeof *keys);
    game_state state = {
        .match = match,
        .game = match->tree->game,
        .record = record,
        .clocks = {ply_player_clock(&match->players[0]), ply_player_clock(&match->players[1])},
        .lessons = lessons,
        .keys = keys,
    };
    const ply_status status = play(&state, error);
    ply_table_release(&state.tables[0]);
    ply_table_release(&state.tables[1]);
    free(keys);
    return status;
}
