/* How an entrant did in one cell, and where that puts it. */
#ifndef PLY_EXPERIMENTS_RANK_PLACING_H
#define PLY_EXPERIMENTS_RANK_PLACING_H

#include "experiments/archive/rows.h"
#include "experiments/race/verdict.h"

enum { PLY_TIME_SHARES = 4 };

/* The metrics that divide the machine's time. */
extern const char *const ply_time_share_names[PLY_TIME_SHARES];

typedef struct {
    const char *name; /* its algorithm, with any other keys of `among` */
    const ply_algorithm *algorithm;
    bool is_newcomer;
    const ply_cell_row *row;              /* its first reported one, which has its settings */
    ply_value values[PLY_MAX_SUITE_KEYS]; /* of that row's keys, where they apply */
    ply_form form;                        /* its speedups, by rising seed */
    const int64_t *seeds;                 /* beside those */
    const size_t *stopped_before;         /* likewise: the stopped runs of the earlier trees */
    ply_estimate speedup;
    ply_bound bound;
    double shares[PLY_TIME_SHARES]; /* in percent */

    /* From its comparison with the others: */
    size_t best_place, worst_place;
    ply_estimate of_leader; /* its speedup over the leader's, on the trees that both had */
    ply_bound bound_of_leader;
} ply_placing;

/* Measures one entrant, none of whose rows is stale. */
ply_status ply_placing_measure(const ply_lab *lab, const ply_cell_rows *entrant, ply_arena *memory,
                               ply_placing *placing, ply_error *error);

/* Its form on its first trees. */
ply_form ply_placing_form_on(const ply_placing *placing, size_t trees);

/* On over half of its trees. A search that wastes nodes fast is stopped early, so its bound can be
 * far above its speedup, and is nothing to order by. */
bool ply_placing_is_mostly_stopped(const ply_placing *placing);

#endif
