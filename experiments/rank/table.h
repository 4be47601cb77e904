/* The ranking of one cell. Entrants are compared only tree by tree, on the trees that both had. */
#ifndef PLY_EXPERIMENTS_RANK_TABLE_H
#define PLY_EXPERIMENTS_RANK_TABLE_H

#include "experiments/archive.h"
#include "experiments/rank/placing.h"

typedef struct {
    const ply_archived_cell *archived;
    size_t count;
    ply_placing *of; /* once it is ordered, by their speedup over the leader's */
    /* Once it is ordered: of the archived entrants with all the trees, the best by the race's rule.
     */
    const ply_placing *leader;
    size_t stale_count;
    const char **stale; /* the archived entrants that are left out for their stale rows */
} ply_rank_table;

/* With the cell's archived entrants; with none if the cell is missing. */
ply_status ply_rank_table_make(const ply_lab *lab, const ply_archived_cell *archived,
                               ply_arena *memory, ply_rank_table *table, ply_error *error);

ply_status ply_rank_table_add_newcomer(const ply_lab *lab, ply_rank_table *table,
                                       ply_cell_rows rows, ply_arena *memory, ply_error *error);

/* Whether the race's cut, among the table's entrants and one more, would make that one a loser. */
ply_status ply_rank_table_cuts(const ply_rank_table *table, const ply_placing *newcomer,
                               ply_arena *memory, bool *loses, ply_error *error);

/* Finds the leader and every entrant's places, and sorts them. */
ply_status ply_rank_table_order(ply_rank_table *table, ply_arena *memory, ply_error *error);

bool ply_rank_table_has(const ply_rank_table *table, const ply_algorithm *algorithm);

#endif
