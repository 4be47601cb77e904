/* How a player chooses its move: from its book, by its descriptor, or by a search. */
#include "algorithms/search.h"
#include "experiments/match/player.h"

static int64_t number_of(const ply_player *player, const ply_param *param) {
    return ply_settings_number(&player->key.settings, param);
}

ply_clock ply_player_clock(const ply_player *player) {
    return (ply_clock){
        .allocation = (ply_time_allocation)number_of(player, &ply_param_time_allocation),
        .left = number_of(player, &ply_param_clock),
        .moves_left = number_of(player, &ply_param_expected_moves),
    };
}

static int32_t plies_left(const ply_turn *turn) {
    return turn->game->plies_left != NULL ? turn->game->plies_left(turn->position) : INT16_MAX;
}

static int32_t depth_of(const ply_player *player, const ply_turn *turn) {
    const int32_t depth = (int32_t)number_of(player, &ply_param_depth);
    return depth != PLY_DEPTH_END && depth < plies_left(turn) ? depth : plies_left(turn);
}

static int64_t time_limit_of(const ply_player *player) {
    const int64_t limit = number_of(player, &ply_param_time_limit);
    return limit != 0 ? limit : INT64_MAX;
}

/* The deepest iteration in time, or the first that saw a sure win: deeper ones may delay the win.
 * With none in time, the move stays the first in the game's order. */
static ply_status choose_iteration(const ply_turn *turn, const ply_move_timer *timer,
                                   ply_decision *decision, ply_error *error) {
    const ply_outcome *outcome = timer->outcome;
    if (outcome->status == PLY_RUN_FAILED) {
        return PLY_FAIL(error, PLY_SYSTEM_ERROR, "%s", outcome->cause);
    }
    const int64_t stopped = outcome->counts.of[PLY_TIME];
    /* An anytime search stops by itself, and pays for all the time that it took. */
    const bool is_anytime =
        outcome->exactness == PLY_ANYTIME_SEARCH && outcome->iteration_count > 0;
    const size_t end = is_anytime ? outcome->iteration_count : timer->in_time;
    decision->is_unsearched = end == 0;
    decision->time = is_anytime || stopped < timer->deadline ? stopped : timer->deadline;
    for (size_t i = is_anytime ? end - 1 : 0; i < end; i++) {
        const ply_iteration *iteration = &outcome->iterations[i];
        if (iteration->best_move >= turn->move_count) {
            return PLY_FAIL(error, PLY_SYSTEM_ERROR, "it returned no legal move");
        }
        decision->move = turn->moves[iteration->best_move];
        decision->depth = is_anytime ? outcome->depth_reached : iteration->depth;
        decision->value = iteration->value;
        if (iteration->value == turn->game->max_score) {
            decision->time = iteration->time;
            break;
        }
    }
    return PLY_OK;
}

/* `*no_win_within` becomes the depth of the last iteration that saw no sure win. */
static ply_status search_once(const ply_player *player, const ply_turn *turn, int32_t depth,
                              ply_clock *clock, ply_table *table, ply_decision *decision,
                              int32_t *no_win_within, ply_error *error) {
    const bool timed = number_of(player, &ply_param_clock) != 0;
    const int64_t allotted =
        timed ? ply_clock_allot(clock, plies_left(turn)) : time_limit_of(player);
    ply_tree *tree = NULL;
    PLY_TRY(ply_game_open_at(turn->game, turn->position, depth, &tree, error));
    ply_outcome outcome;
    ply_move_timer timer = {.outcome = &outcome,
                            .allotted = allotted,
                            .latest = clock->left / 2,
                            .window = turn->game->window,
                            .pawn = turn->game->pawn,
                            .deadline = allotted};
    const ply_observer observer = ply_move_timer_observer(&timer);
    ply_search search = {
        .algorithm = player->algorithm,
        .tree = tree,
        .machine = player->machine,
        .settings = &player->key.settings,
        .observer = number_of(player, &ply_param_fail_low_extension) != 0 ? &observer : NULL,
        .deadline = timed ? &timer.deadline : NULL,
        .kept_table = number_of(player, &ply_param_keep_table) != 0 ? table : NULL,
    };
    ply_search_run(&search, &outcome);
    ply_move_timer_update(&timer);
    const ply_status status = choose_iteration(turn, &timer, decision, error);
    for (size_t i = 0; i < timer.in_time && outcome.iterations[i].depth < decision->depth; i++) {
        *no_win_within = outcome.iterations[i].depth;
    }
    ply_outcome_release(&outcome);
    ply_tree_close(tree);
    /* What was searched beyond a sure win was not paid for, and could lead to a more distant one.
     */
    if (search.kept_table != NULL && decision->value == turn->game->max_score) {
        ply_table_release(search.kept_table);
        *search.kept_table = (ply_table){0};
    }
    decision->allotted = allotted < INT64_MAX ? allotted : 0;
    if (timed) {
        clock->left -= decision->time;
        clock->moves_searched++;
    }
    return status;
}

/* Where a game need not end, a near win scores the same as a distant one, and a player that takes
 * any may never reach one. So a search that skipped depths on its way to a sure win goes back over
 * them, at its own cost, and takes the nearest. A clock or a time-limit leaves no time for that. */
static ply_status search_for_move(const ply_player *player, const ply_turn *turn, ply_clock *clock,
                                  ply_table *table, ply_decision *decision, ply_error *error) {
    const ply_score win = turn->game->max_score;
    int32_t no_win_within = 0;
    PLY_TRY(search_once(player, turn, depth_of(player, turn), clock, table, decision,
                        &no_win_within, error));
    if (decision->value != win || player->algorithm->exactness == PLY_ANYTIME_SEARCH ||
        turn->game->plies_left != NULL || number_of(player, &ply_param_clock) != 0 ||
        time_limit_of(player) < INT64_MAX) {
        return PLY_OK;
    }
    for (int32_t depth = no_win_within + 1; depth < decision->depth; depth++) {
        ply_decision nearer = {.value = PLY_NO_VALUE};
        PLY_TRY(search_once(player, turn, depth, clock, NULL, &nearer, &no_win_within, error));
        nearer.time += decision->time;
        decision->time = nearer.time;
        if (nearer.value == win) {
            *decision = nearer;
        }
    }
    return PLY_OK;
}

static ply_status check_legal(const ply_turn *turn, ply_game_move move, ply_error *error) {
    for (uint32_t i = 0; i < turn->move_count; i++) {
        if (turn->moves[i] == move) {
            return PLY_OK;
        }
    }
    return PLY_FAIL(error, PLY_SYSTEM_ERROR, "it returned no legal move");
}

ply_status ply_player_decide(const ply_player *player, const ply_turn *turn, ply_clock *clock,
                             ply_decision *decision, ply_error *error) {
    return ply_player_decide_with(player, turn, clock, (ply_player_memory){.book_seed = turn->seed},
                                  decision, error);
}

ply_status ply_player_decide_with(const ply_player *player, const ply_turn *turn, ply_clock *clock,
                                  ply_player_memory memory, ply_decision *decision,
                                  ply_error *error) {
    *decision = (ply_decision){.move = turn->moves[0], .value = PLY_NO_VALUE};
    const ply_book_entry *known =
        player->book != NULL ? ply_move_book_draw(player->book, memory.shunned,
                                                  turn->game->key(turn->position), memory.book_seed)
                             : NULL;
    if (known != NULL) {
        decision->move = known->move;
        decision->from_book = true;
        PLY_TRY(check_legal(turn, decision->move, error));
    } else if (player->model != NULL) {
        decision->move = player->model->choose(turn, &player->key.settings);
        PLY_TRY(check_legal(turn, decision->move, error));
    } else if (turn->move_count > 1) {
        PLY_TRY(search_for_move(player, turn, clock, memory.table, decision, error));
    }
    clock->moves_left--;
    return PLY_OK;
}
