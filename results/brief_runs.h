/* Runs as an archive keeps them: with every count, but with no times of the host, principal
 * variation, iterations or actors. */
#ifndef PLY_RESULTS_BRIEF_RUNS_H
#define PLY_RESULTS_BRIEF_RUNS_H

#include "results/store.h"

typedef struct {
    ply_run_status status;
    ply_score value;      /* for MAX, as a count of 10^-score_places; or PLY_NO_VALUE */
    int32_t score_places; /* as few as the value needs */
    ply_move best_move;   /* or PLY_NO_MOVE */
    ply_counts counts;
} ply_brief_run;

ply_brief_run ply_brief_run_of(const ply_outcome *outcome);

/* Sets the value from a decimal number, or to none from "". */
ply_status ply_brief_run_read_value(ply_brief_run *run, const char *text, ply_error *error);

/* The other way round. */
const char *ply_brief_run_value(const ply_brief_run *run, char text[PLY_NUMBER_SIZE]);

/* As ply_store_find(). `*id` is 0 if no stored run serves. */
ply_status ply_store_find_brief(ply_store *store, const ply_run_key *key, ply_brief_run *run,
                                int64_t *id, ply_error *error);

/* As ply_store_add(). What a brief run lacks is NULL in its row. */
ply_status ply_store_add_brief(ply_store *store, const ply_run_key *key, const ply_brief_run *run,
                               int64_t *id, ply_error *error);

#endif
