/* A cell's rows, from a store. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_COLLECT_H
#define PLY_EXPERIMENTS_ARCHIVE_COLLECT_H

#include "experiments/archive/rows.h"

/* The runs that a race asks for next and cannot have, baselines included. */
typedef struct {
    size_t missing, failed, wrong;
    char first[PLY_MESSAGE_SIZE]; /* names one, of the worst kind */
} ply_cell_gaps;

static inline bool ply_cell_has_gaps(const ply_cell_gaps *gaps) {
    return gaps->missing + gaps->failed + gaps->wrong > 0;
}

/* Fills in `*rows`, which has its suite and cell, with the linked rows of the runs that the race of
 * `spec` has come to. That spec has sweeps of this cell alone. A run is wrong, too, if its value is
 * not its baseline's. */
ply_status ply_cell_rows_collect(ply_lab *lab, const ply_spec *spec, ply_store *store,
                                 ply_arena *memory, ply_cell_rows *rows, ply_cell_gaps *gaps,
                                 ply_error *error);

/* Such as "3 runs are missing, such as ybwc,grain=2,seed=7". */
const char *ply_cell_gaps_text(const ply_cell_gaps *gaps, char text[PLY_MESSAGE_SIZE]);

#endif
