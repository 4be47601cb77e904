#include "experiments/rank.h"

#include "experiments/archive/load.h"
#include "experiments/race.h"

static bool is_chosen(const ply_rank_request *request, const ply_suite_cell *cell) {
    return (request->tree == NULL || strcmp(request->tree, cell->tree) == 0) &&
           (request->machine == NULL || strcmp(request->machine, cell->machine) == 0);
}

static const ply_suite_cell *cell_of(const ply_rank_table *table) {
    return table->archived->rows.cell;
}

static size_t count_tree(const ply_rank_table *tables, size_t count, const char *tree) {
    size_t uses = 0;
    for (size_t i = 0; i < count; i++) {
        uses += strcmp(cell_of(&tables[i])->tree, tree) == 0;
    }
    return uses;
}

static bool has_machine(const ply_rank_table *tables, size_t count, const char *machine) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(cell_of(&tables[i])->machine, machine) == 0) {
            return true;
        }
    }
    return false;
}

/* Each machine gets its first archived cell whose tree has been taken least often so far. */
static ply_status keep_quick_cells(ply_suite_ranking *ranking, ply_error *error) {
    const ply_rank_table *end = ranking->tables + ranking->table_count;
    ply_rank_table *kept = NULL;
    size_t count = 0;
    PLY_TRY(PLY_ARENA_ALLOCATE(&ranking->memory, kept, ranking->table_count, error));
    for (const ply_rank_table *first = ranking->tables; first < end; first++) {
        if (first->count == 0 || has_machine(kept, count, cell_of(first)->machine)) {
            continue;
        }
        const ply_rank_table *best = first;
        for (const ply_rank_table *other = first; other < end; other++) {
            if (other->count > 0 && has_machine(first, 1, cell_of(other)->machine) &&
                count_tree(kept, count, cell_of(other)->tree) <
                    count_tree(kept, count, cell_of(best)->tree)) {
                best = other;
            }
        }
        kept[count++] = *best;
    }
    if (count > 0) {
        ranking->tables = kept;
        ranking->table_count = count;
    }
    return PLY_OK;
}

static ply_status add_trials(ply_lab *lab, ply_suite_ranking *ranking,
                             const ply_algorithm *algorithm, ply_error *error) {
    for (size_t i = 0; i < ranking->table_count; i++) {
        ply_rank_table *table = &ranking->tables[i];
        if (table->count == 0 || ply_rank_table_has(table, algorithm)) {
            continue;
        }
        if (!ply_algorithm_is_parallel(algorithm)) {
            return PLY_FAIL(
                error, PLY_BAD_INPUT,
                "%s is sequential, and a suite ranks parallel algorithms by their "
                "speedup; set it against others with 'plylab sweep' and 'plylab compare'",
                algorithm->name);
        }
        if (algorithm->exactness != PLY_EXACT_SEARCH) {
            return PLY_FAIL(error, PLY_BAD_INPUT,
                            "%s is not exact, and a suite ranks exact searches; set it against "
                            "others with 'plylab sweep' and 'plylab compare'",
                            algorithm->name);
        }
        PLY_TRY(PLY_ARENA_EXTEND(&ranking->memory, ranking->trials, ranking->trial_count, error));
        PLY_TRY(ply_trial_make(lab, algorithm, table, &ranking->memory,
                               &ranking->trials[ranking->trial_count++], error));
    }
    return PLY_OK;
}

ply_status ply_ranking_begin(ply_lab *lab, const ply_archive *archive, ply_rank_request request,
                             ply_suite_ranking *ranking, ply_error *error) {
    const ply_suite *suite = archive->suite;
    *ranking = (ply_suite_ranking){.archive = archive, .request = request};
    PLY_TRY(PLY_ARENA_ALLOCATE(&ranking->memory, ranking->tables, suite->cell_count, error));
    for (size_t i = 0; i < suite->cell_count; i++) {
        if (is_chosen(&request, &suite->cells[i])) {
            PLY_TRY(ply_rank_table_make(lab, &archive->cells[i], &ranking->memory,
                                        &ranking->tables[ranking->table_count++], error));
        }
    }
    ranking->chosen_count = ranking->table_count;
    PLY_TRY(request.is_quick ? keep_quick_cells(ranking, error) : PLY_OK);
    for (size_t i = 0; i < request.algorithm_count; i++) {
        PLY_TRY(add_trials(lab, ranking, request.algorithms[i], error));
    }
    return PLY_OK;
}

/* The trial in which the algorithm had a wrong run; else NULL. */
static const ply_trial *find_wrong(const ply_suite_ranking *ranking,
                                   const ply_algorithm *algorithm) {
    for (size_t i = 0; i < ranking->trial_count; i++) {
        if (ranking->trials[i].algorithm == algorithm && ranking->trials[i].gaps.wrong > 0) {
            return &ranking->trials[i];
        }
    }
    return NULL;
}

/* With the present sweeps of the trials that get all the trees, or of those that do not. */
static ply_status join_sweeps(ply_suite_ranking *ranking, bool with_all_trees, ply_spec *spec,
                              ply_error *error) {
    ply_sweep_list all = {0};
    for (size_t i = 0; i < ranking->trial_count; i++) {
        const ply_sweep_list own = ply_trial_sweeps(&ranking->trials[i]);
        for (size_t at = 0; at < own.count && ranking->trials[i].gets_all_trees == with_all_trees;
             at++) {
            PLY_TRY(PLY_ARENA_EXTEND(&ranking->memory, all.of, all.count, error));
            all.of[all.count++] = own.of[at];
        }
    }
    return ply_newcomers_spec(ranking->archive->suite, all, &ranking->memory, spec, error);
}

static ply_status lend_baselines(ply_lab *lab, const ply_suite_ranking *ranking,
                                 const char *store_path, ply_error *error) {
    ply_store *store = NULL;
    ply_status status = ply_store_open_to_write(store_path, lab->params, &store, error);
    for (size_t i = 0; status == PLY_OK && i < ranking->trial_count; i++) {
        status = ply_cell_rows_lend_baselines(lab, &ranking->trials[i].table->archived->rows, store,
                                              error);
    }
    ply_store_close(store);
    return status;
}

static ply_status do_stage(ply_lab *lab, ply_suite_ranking *ranking, bool with_all_trees,
                           const char *store_path, ply_sweeper sweeper, ply_error *error) {
    ply_spec spec;
    PLY_TRY(join_sweeps(ranking, with_all_trees, &spec, error));
    if (spec.sweep_count == 0) {
        return PLY_OK;
    }
    PLY_TRY(with_all_trees ? PLY_OK : lend_baselines(lab, ranking, store_path, error));
    PLY_TRY(sweeper.sweep(sweeper.context, &spec, store_path, error));
    ply_store *store = NULL;
    ply_status status = ply_store_open_to_read(store_path, &store, error);
    for (size_t i = 0; status == PLY_OK && i < ranking->trial_count; i++) {
        status = ply_trial_collect(lab, &ranking->trials[i], store, &ranking->memory, error);
    }
    ply_store_close(store);
    return status;
}

ply_status ply_ranking_run(ply_lab *lab, ply_suite_ranking *ranking, const char *store_path,
                           ply_sweeper sweeper, ply_error *error) {
    PLY_TRY(do_stage(lab, ranking, false, store_path, sweeper, error));
    for (size_t i = 0; i < ranking->trial_count && !ranking->request.is_quick; i++) {
        ply_trial *trial = &ranking->trials[i];
        if (ply_trial_is_complete(trial) && find_wrong(ranking, trial->algorithm) == NULL) {
            PLY_TRY(ply_trial_cut(lab, trial, &ranking->memory, error));
        }
    }
    return do_stage(lab, ranking, true, store_path, sweeper, error);
}

static ply_status count_asked(ply_lab *lab, const ply_spec *spec, ply_grid_race *race,
                              ply_store *store, size_t *most, size_t *stored, ply_error *error) {
    PLY_TRY(ply_race_decide(race, &(ply_race_results){{store}, true}, error));
    const size_t asked = ply_race_tally_of(race).asked;
    *most += asked;
    for (size_t i = 0; store != NULL && i < asked; i++) {
        ply_plan plan;
        ply_stored_run run;
        PLY_TRY(ply_grid_plan(lab, spec, ply_race_run_at(race, i).point, &plan, error));
        PLY_TRY(ply_store_find_status(store, &plan.key, &run, error));
        *stored += run.id != 0 && run.status != PLY_RUN_FAILED;
    }
    return PLY_OK;
}

/* Until its screening is stored, a newcomer is taken for a contender. */
static ply_status count_trial(ply_lab *lab, ply_suite_ranking *ranking, ply_trial *trial,
                              ply_store *store, size_t *most, size_t *stored, ply_error *error) {
    PLY_TRY(store != NULL ? ply_trial_collect(lab, trial, store, &ranking->memory, error) : PLY_OK);
    if (!ranking->request.is_quick) {
        trial->gets_all_trees = !ply_trial_is_complete(trial);
        PLY_TRY(trial->gets_all_trees ? PLY_OK
                                      : ply_trial_cut(lab, trial, &ranking->memory, error));
    }
    ply_spec spec;
    PLY_TRY(ply_newcomers_spec(ranking->archive->suite, ply_trial_sweeps(trial), &ranking->memory,
                               &spec, error));
    ply_grid_race *race = NULL;
    ply_status status = ply_race_create(lab, &spec, NULL, &race, error);
    status = status == PLY_OK ? count_asked(lab, &spec, race, store, most, stored, error) : status;
    ply_race_destroy(race);
    return status;
}

ply_status ply_ranking_count_runs(ply_lab *lab, ply_suite_ranking *ranking, const char *store_path,
                                  size_t *most, size_t *stored, ply_error *error) {
    ply_store *store = NULL;
    ply_status status = ply_store_is_yet_to_be_made(store_path)
                            ? PLY_OK
                            : ply_store_open_to_read(store_path, &store, error);
    *most = *stored = 0;
    for (size_t i = 0; status == PLY_OK && i < ranking->trial_count; i++) {
        if (ranking->trials[i].whole.count > 0) {
            status = count_trial(lab, ranking, &ranking->trials[i], store, most, stored, error);
        }
    }
    ply_store_close(store);
    return status;
}

const char *ply_ranking_why_unplaced(const ply_suite_ranking *ranking, const ply_trial *trial,
                                     char text[PLY_MESSAGE_SIZE]) {
    if (trial->whole.count == 0) {
        return trial->refusal;
    }
    if (ply_cell_has_gaps(&trial->gaps)) {
        return ply_cell_gaps_text(&trial->gaps, text);
    }
    return find_wrong(ranking, trial->algorithm) != NULL ? "a run is wrong in another cell" : NULL;
}

ply_status ply_ranking_finish(const ply_lab *lab, ply_suite_ranking *ranking, ply_error *error) {
    for (size_t i = 0; i < ranking->trial_count; i++) {
        const ply_trial *trial = &ranking->trials[i];
        char cause[PLY_MESSAGE_SIZE];
        if (ply_ranking_why_unplaced(ranking, trial, cause) == NULL) {
            PLY_TRY(ply_rank_table_add_newcomer(lab, trial->table, trial->rows, &ranking->memory,
                                                error));
        }
    }
    for (size_t i = 0; i < ranking->table_count; i++) {
        PLY_TRY(ply_rank_table_order(&ranking->tables[i], &ranking->memory, error));
    }
    return PLY_OK;
}

void ply_ranking_release(ply_suite_ranking *ranking) {
    ply_arena_release(&ranking->memory);
}
