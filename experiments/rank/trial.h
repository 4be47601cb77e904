/* A newcomer's runs in one cell. It races alone, by the cell's rule and with every setting of its
 * grid: first as far as the screening, and then, unless the archived leaders cut it, on all the
 * trees. So it can never make an archived entrant run. */
#ifndef PLY_EXPERIMENTS_RANK_TRIAL_H
#define PLY_EXPERIMENTS_RANK_TRIAL_H

#include "experiments/rank/table.h"

typedef struct {
    size_t count;
    ply_sweep_section *of;
} ply_sweep_list;

typedef struct {
    const ply_algorithm *algorithm;
    ply_rank_table *table;
    ply_sweep_list screening, whole; /* both empty if it refuses every setting */
    bool gets_all_trees;
    const char *refusal; /* of some settings or all, with the reason; else NULL */
    ply_cell_rows rows;
    ply_cell_gaps gaps;
} ply_trial;

/* The table must have an entrant. The trial lives as long as `memory`. */
ply_status ply_trial_make(ply_lab *lab, const ply_algorithm *algorithm, ply_rank_table *table,
                          ply_arena *memory, ply_trial *trial, ply_error *error);

static inline ply_sweep_list ply_trial_sweeps(const ply_trial *trial) {
    return trial->gets_all_trees ? trial->whole : trial->screening;
}

/* Whether it has all the rows of its present sweeps. */
static inline bool ply_trial_is_complete(const ply_trial *trial) {
    return trial->rows.count > 0 && !ply_cell_has_gaps(&trial->gaps);
}

/* The suite's spec with these sweeps, under a rule by which nobody loses. It owns nothing. */
ply_status ply_newcomers_spec(const ply_suite *suite, ply_sweep_list sweeps, ply_arena *memory,
                              ply_spec *spec, ply_error *error);

/* Reads the rows of its present sweeps. */
ply_status ply_trial_collect(ply_lab *lab, ply_trial *trial, ply_store *store, ply_arena *memory,
                             ply_error *error);

/* After a complete screening, decides whether it gets all the trees. */
ply_status ply_trial_cut(const ply_lab *lab, ply_trial *trial, ply_arena *memory, ply_error *error);

#endif
