#include "algorithms/search.h"

#include "algorithms/engines/deepening.h"
#include "algorithms/engines/variation.h"
#include "algorithms/table/lasting.h"
#include "base/pages.h"
#include "simulator/machine.h"
#include "trees/cursor.h"
#include "trees/horizon.h"

#include <stdio.h>
#include <stdlib.h>

enum { STACK_BYTES_PER_PLY = 4096 };

static bool has_manager(const ply_settings *settings) {
    return ply_settings_number(settings, &ply_param_table) == PLY_TABLE_MANAGER &&
           ply_settings_number(settings, &ply_param_processors) > 1;
}

static uint32_t team_size(const ply_algorithm *algorithm, const ply_settings *settings) {
    if (algorithm->team_size != NULL) {
        return algorithm->team_size(settings);
    }
    return (uint32_t)ply_settings_number(settings, &ply_param_processors) - has_manager(settings);
}

uint32_t ply_actor_count(const ply_algorithm *algorithm, const ply_settings *settings) {
    return team_size(algorithm, settings) + has_manager(settings);
}

ply_exactness ply_exactness_of(const ply_algorithm *algorithm, const ply_settings *settings) {
    bool is_cut_short = ply_selective_option_in(settings) != NULL;
    for (const ply_param *const *limit = ply_stopping_params; *limit != NULL; limit++) {
        is_cut_short = is_cut_short || ply_settings_find(settings, *limit) != NULL;
    }
    return algorithm->exactness == PLY_EXACT_SEARCH && is_cut_short ? PLY_HEURISTIC_SEARCH
                                                                    : algorithm->exactness;
}

/* The children must be in the table; and looking up leaves costs about what it can save. */
static int32_t least_etc_depth(const ply_search *search) {
    if (search->table.placement == PLY_TABLE_NONE ||
        ply_settings_number(search->settings, &ply_param_etc) == 0) {
        return INT32_MAX;
    }
    return search->table.min_depth > 1 ? search->table.min_depth + 1 : 2;
}

static ply_base base_of(const ply_search *search) {
    ply_value value = {.number = ply_settings_number(search->settings, &ply_param_base)};
    ply_error unknown; /* a base that is no choice of `base` has no use for one */
    if (search->algorithm->base != NULL) {
        ply_value_parse(&ply_param_base, search->algorithm->base, &value, &unknown);
    }
    return (ply_base)value.number;
}

static bool prepare(ply_search *search, uint32_t actors, ply_outcome *outcome) {
    const ply_settings *settings = search->settings;
    const ply_algorithm *algorithm = search->algorithm;
    search->team = team_size(algorithm, settings);
    search->deepening = ply_settings_number(settings, &ply_param_deepening) != 0;
    search->history = ply_settings_number(settings, &ply_param_history) != 0;
    search->shuffles = (ply_shuffling)ply_settings_number(settings, &ply_param_shuffle);
    search->keeps_order = search->history || search->shuffles != PLY_SHUFFLE_OFF;
    search->base = base_of(search);
    search->grain = (int32_t)ply_settings_number(settings, &ply_param_grain);
    search->window = ply_score_setting(settings, &ply_param_window, search->tree);
    ply_tree sizes = *search->tree;
    sizes.depth = search->most_plies;
    search->layout = ply_frame_layout_for(&sizes, search->keeps_order);
    search->outcome = outcome;
    const bool has_table =
        ply_table_prepare(&search->table, settings, actors, search->machine->real_threads) &&
        (search->kept_table == NULL || ply_table_inherit(&search->table, search->kept_table));
    search->etc_depth = least_etc_depth(search);
    if (search->table.placement != PLY_TABLE_NONE && !ply_algorithm_is_parallel(algorithm)) {
        search->table.lines = ply_lines_create();
    }
    const size_t shared_size =
        1 + (algorithm->shared_size != NULL ? algorithm->shared_size(search) : 0);
    search->shared = calloc(1, shared_size);
    if (search->shared != NULL && search->machine->real_threads) {
        ply_touch_pages(search->shared, shared_size);
    }
    const int32_t answers =
        algorithm->exactness == PLY_ANYTIME_SEARCH ? PLY_MAX_CHECKPOINTS : search->most_plies;
    outcome->iterations = calloc((size_t)answers + 1, sizeof *outcome->iterations);
    return has_table && search->shared != NULL && outcome->iterations != NULL;
}

static void run_processor(ply_cpu *cpu, void *argument) {
    const ply_search *search = argument;
    ply_worker *worker = ply_worker_create(cpu, search);
    if (!ply_algorithm_is_parallel(search->algorithm)) {
        ply_deepen(worker, search->algorithm->iterate);
    } else if (cpu->id < search->team) {
        search->algorithm->program(worker);
    }
}

static void show_span(void *argument, const ply_span *span) {
    static const ply_event_kind kinds[] = {[PLY_SPAN_IDLE] = PLY_EVENT_IDLE,
                                           [PLY_SPAN_COMMUNICATION] = PLY_EVENT_COMMUNICATION,
                                           [PLY_SPAN_MESSAGE] = PLY_EVENT_MESSAGE};
    const ply_observer *observer = ((const ply_search *)argument)->observer;
    const ply_event event = {.kind = kinds[span->kind],
                             .name = span->name,
                             .time = span->start,
                             .duration = span->end - span->start,
                             .actor = span->actor,
                             .peer = span->kind == PLY_SPAN_MESSAGE ? span->peer : PLY_NO_PEER};
    if ((observer->kinds & PLY_EVENT_BIT(event.kind)) != 0) {
        observer->see(observer->context, &event);
    }
}

/* The last iteration that was in time has left its answer. With none, the tree's first move stands.
 */
static void answer_at_time_limit(const ply_search *search, ply_outcome *outcome) {
    outcome->status = PLY_RUN_OK;
    outcome->cause[0] = '\0';
    if (outcome->iteration_count > 0) {
        return;
    }
    ply_cursor root;
    if (ply_cursor_open(&root, search->tree)) {
        outcome->value = PLY_NO_VALUE;
        outcome->bounds = (ply_bounds){-PLY_INFINITY, PLY_INFINITY};
        outcome->pv_length = ply_cursor_children(&root) > 0;
        outcome->best_move = outcome->pv[0] = outcome->pv_length > 0 ? 0 : PLY_NO_MOVE;
    } else {
        outcome->status = PLY_RUN_FAILED;
        snprintf(outcome->cause, sizeof outcome->cause, "out of memory");
    }
    ply_cursor_close(&root);
}

static bool ran_out_of_time(const ply_search *search, const ply_outcome *outcome) {
    const int64_t *of = outcome->counts.of;
    return outcome->status != PLY_RUN_FAILED &&
           search->algorithm->exactness != PLY_ANYTIME_SEARCH &&
           of[PLY_TIME] > search->time_limit &&
           of[PLY_NODES] + of[PLY_MESSAGES] <
               ply_settings_number(search->settings, &ply_param_max_nodes);
}

static void complete(const ply_search *search, ply_outcome *outcome) {
    if (ran_out_of_time(search, outcome)) {
        answer_at_time_limit(search, outcome);
    }
    ply_counts *counts = &outcome->counts;
    counts->of[PLY_PEAK_BYTES] += counts->of[PLY_TABLE_PEAK_ENTRIES] * PLY_ENTRY_BYTES;
    if (!ply_algorithm_is_parallel(search->algorithm)) {
        outcome->share_count = 0;
    }
    if (ply_outcome_has_value(outcome) && outcome->exactness == PLY_EXACT_SEARCH) {
        ply_extend_variation(search, outcome);
    } else if (outcome->status != PLY_RUN_OK) {
        outcome->value = 0;
        outcome->bounds = (ply_bounds){0};
        outcome->best_move = PLY_NO_MOVE;
        outcome->pv_length = 0;
    }
}

void ply_search_run(ply_search *search, ply_outcome *outcome) {
    ply_search_run_within(search, (ply_search_limits){0}, outcome);
}

/* An anytime search watches the time itself. */
static const int64_t *deadline_of(const ply_search *search) {
    if (search->algorithm->exactness == PLY_ANYTIME_SEARCH) {
        return NULL;
    }
    return search->deadline == NULL && search->time_limit < INT64_MAX ? &search->time_limit
                                                                      : search->deadline;
}

static void run_on_machine(ply_search *search, ply_search_limits limits, ply_outcome *outcome) {
    const ply_settings *settings = search->settings;
    ply_machine_job job = {
        .costs = ply_costs_from(settings),
        .real_threads = search->machine->real_threads,
        .actors = ply_actor_count(search->algorithm, settings),
        .seed = (uint64_t)ply_settings_number(settings, &ply_param_schedule_seed),
        .budget = ply_settings_number(settings, &ply_param_max_nodes),
        .memory_budget = ply_settings_number(settings, &ply_param_max_memory),
        .deadline = deadline_of(search),
        .stack_bytes = (size_t)search->most_plies * STACK_BYTES_PER_PLY,
        .program = run_processor,
        .watch = search->observer != NULL ? show_span : NULL,
        .argument = search,
        .node_limit = limits.nodes,
        .time_limit = limits.time,
    };
    *outcome = (ply_outcome){.status = PLY_RUN_FAILED,
                             .cause = "out of memory",
                             .score_places = search->tree->score_places,
                             .exactness = ply_exactness_of(search->algorithm, settings)};
    if (prepare(search, job.actors, outcome)) {
        job.table_bytes = ply_table_bytes_in_reach(&search->table);
        job.table_is_shared = search->table.placement == PLY_TABLE_SHARED;
        ply_machine_run(&job, outcome);
    }
    complete(search, outcome);
    if (search->kept_table != NULL) {
        ply_table_release(search->kept_table);
        *search->kept_table = search->table;
    } else {
        ply_table_release(&search->table);
    }
    free(search->shared);
}

void ply_search_run_within(ply_search *search, ply_search_limits limits, ply_outcome *outcome) {
    const ply_tree *whole = search->tree;
    const int64_t horizon = ply_settings_number(search->settings, &ply_param_horizon);
    const int64_t time_limit = ply_settings_number(search->settings, &ply_param_time_limit);
    ply_tree_top top;
    search->tree = ply_tree_within(whole, horizon, &top);
    search->selectivity = ply_selectivity_from(search->settings, whole);
    search->most_plies = search->selectivity.extensions || search->selectivity.deeper_bounds
                             ? whole->depth
                             : search->tree->depth;
    search->time_limit = time_limit != 0 ? time_limit : INT64_MAX;
    run_on_machine(search, limits, outcome);
    search->tree = whole;
}
