#include "experiments/rank/trial.h"

#include "algorithms/params.h"
#include "experiments/grid.h"
#include "experiments/suite/narrow.h"
#include "trees/params.h"

typedef struct {
    ply_lab *lab;
    const ply_suite *suite;
    ply_trial *trial;
    ply_arena *memory;
    int64_t last_screening_seed;
    size_t refused;
    ply_error first_refusal;
} builder;

static ply_status add_to(ply_sweep_list *list, ply_sweep_section sweep, ply_arena *memory,
                         ply_error *error) {
    PLY_TRY(PLY_ARENA_EXTEND(memory, list->of, list->count, error));
    list->of[list->count++] = sweep;
    return PLY_OK;
}

static ply_status add_screening(const builder *in, const ply_sweep_section *whole,
                                ply_error *error) {
    ply_sweep_section part;
    PLY_TRY(ply_sweep_copy(whole, in->memory, &part, error));
    ply_axis *seeds = ply_sweep_axis(&part, &ply_param_seed);
    const ply_axis all = *seeds;
    PLY_TRY(PLY_ARENA_ALLOCATE(in->memory, seeds->values, all.count, error));
    seeds->count = 0;
    for (const ply_value *seed = all.values; seed < all.values + all.count; seed++) {
        if (seed->number <= in->last_screening_seed ||
            ply_race_tunes_on(in->suite->spec->race, seed->number)) {
            seeds->values[seeds->count++] = *seed;
        }
    }
    return seeds->count > 0 ? add_to(&in->trial->screening, part, in->memory, error) : PLY_OK;
}

static bool is_no_seed(void *context, const ply_param *param) {
    (void)context;
    return !ply_param_is_seed(param);
}

/* `setting` varies only in its seeds, so its first plan tells whether the newcomer takes it. */
static ply_status add_setting(void *context, ply_sweep_section setting, ply_error *error) {
    builder *in = context;
    const ply_spec spec = ply_suite_spec_with(in->suite, &setting, 1);
    ply_plan plan;
    const ply_status status = ply_grid_plan(in->lab, &spec, 0, &plan, error);
    if (status == PLY_BAD_INPUT) {
        in->first_refusal = in->refused++ == 0 ? *error : in->first_refusal;
        return PLY_OK;
    }
    PLY_TRY(status);
    PLY_TRY(add_to(&in->trial->whole, setting, in->memory, error));
    return add_screening(in, &setting, error);
}

static ply_status add_sweep(builder *in, const ply_sweep_section *sweep, ply_error *error) {
    ply_sweep_section own;
    PLY_TRY(ply_sweep_copy(sweep, in->memory, &own, error));
    ply_axis *names = ply_sweep_axis(&own, &ply_param_algorithm);
    names->count = ply_axis_is_zipped(&own, names) ? names->count : 1;
    PLY_TRY(PLY_ARENA_ALLOCATE(in->memory, names->values, names->count, error));
    for (size_t i = 0; i < names->count; i++) {
        names->values[i].text = in->trial->algorithm->name;
    }
    return ply_sweep_narrow(&own, &(ply_narrowing){is_no_seed, add_setting, in, in->memory}, error);
}

ply_status ply_trial_make(ply_lab *lab, const ply_algorithm *algorithm, ply_rank_table *table,
                          ply_arena *memory, ply_trial *trial, ply_error *error) {
    const ply_suite *suite = table->archived->rows.suite;
    const ply_suite_cell *cell = table->archived->rows.cell;
    const size_t trees =
        ply_placing_form_on(table->of, (size_t)suite->spec->race->loser_trees).trees;
    *trial = (ply_trial){.algorithm = algorithm, .table = table, .rows = {suite, cell, 0, NULL}};
    builder in = {lab, suite, trial, memory, .last_screening_seed = table->of->seeds[trees - 1]};
    for (size_t i = 0; i < cell->sweep_count; i++) {
        PLY_TRY(add_sweep(&in, &cell->sweeps[i], error));
    }
    if (in.refused > 0) {
        trial->refusal = ply_arena_text(memory, "it refuses %s: %s",
                                        trial->whole.count == 0 ? "every setting" : "some settings",
                                        in.first_refusal.message);
    }
    return ply_arena_status(memory, error);
}

ply_status ply_newcomers_spec(const ply_suite *suite, ply_sweep_list sweeps, ply_arena *memory,
                              ply_spec *spec, ply_error *error) {
    ply_race_rule *rule = NULL;
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, rule, 1, error));
    *rule = *suite->spec->race;
    rule->leaders = INT32_MAX;
    *spec = ply_suite_spec_with(suite, sweeps.of, sweeps.count);
    spec->race = rule;
    return PLY_OK;
}

ply_status ply_trial_collect(ply_lab *lab, ply_trial *trial, ply_store *store, ply_arena *memory,
                             ply_error *error) {
    if (trial->whole.count == 0) {
        return PLY_OK;
    }
    ply_spec spec;
    PLY_TRY(ply_newcomers_spec(trial->rows.suite, ply_trial_sweeps(trial), memory, &spec, error));
    return ply_cell_rows_collect(lab, &spec, store, memory, &trial->rows, &trial->gaps, error);
}

/* With further keys in `among`, one algorithm is several entrants. They go on together. */
ply_status ply_trial_cut(const ply_lab *lab, ply_trial *trial, ply_arena *memory,
                         ply_error *error) {
    ply_cell_rows rest = trial->rows;
    for (ply_cell_rows rows = ply_cell_rows_take_entrant(&rest); rows.count > 0;
         rows = ply_cell_rows_take_entrant(&rest)) {
        ply_placing placing;
        bool loses = false;
        PLY_TRY(ply_placing_measure(lab, &rows, memory, &placing, error));
        PLY_TRY(ply_rank_table_cuts(trial->table, &placing, memory, &loses, error));
        trial->gets_all_trees |= !loses;
    }
    return PLY_OK;
}
