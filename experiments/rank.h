/* The ranking of a suite: its archived entrants, and any newcomers that are run and placed among
 * them. */
#ifndef PLY_EXPERIMENTS_RANK_H
#define PLY_EXPERIMENTS_RANK_H

#include "experiments/rank/trial.h"

typedef struct {
    const char *tree, *machine; /* unless NULL, only the cells with this one */
    size_t algorithm_count;
    const ply_algorithm **algorithms; /* each is a newcomer in the cells that lack it */
    bool is_quick; /* one cell for each machine, and only the screening's trees */
} ply_rank_request;

typedef struct {
    const ply_archive *archive;
    ply_rank_request request;
    size_t chosen_count; /* cells with the request's tree and machine */
    size_t table_count;  /* fewer if it is quick */
    ply_rank_table *tables;
    size_t trial_count;
    ply_trial *trials;
    ply_arena memory;
} ply_suite_ranking;

/* Reads the archived entrants, and plans the trials. Release the ranking whatever the result. */
ply_status ply_ranking_begin(ply_lab *lab, const ply_archive *archive, ply_rank_request request,
                             ply_suite_ranking *ranking, ply_error *error);

/* Does the runs of a spec into a store, as ply_sweep() with `keeps_no_spec`. */
typedef struct {
    ply_status (*sweep)(void *context, const ply_spec *spec, const char *store_path,
                        ply_error *error);
    void *context;
} ply_sweeper;

/* Does the trials' missing runs, with the archive's baselines. With no runs it makes no store. */
ply_status ply_ranking_run(ply_lab *lab, ply_suite_ranking *ranking, const char *store_path,
                           ply_sweeper sweeper, ply_error *error);

/* In place of that: the most runs that the trials can come to, and how many of them are stored. */
ply_status ply_ranking_count_runs(ply_lab *lab, ply_suite_ranking *ranking, const char *store_path,
                                  size_t *most, size_t *stored, ply_error *error);

/* Places everyone. A newcomer with a wrong run is placed in no cell. */
ply_status ply_ranking_finish(const ply_lab *lab, ply_suite_ranking *ranking, ply_error *error);

/* Why a finished ranking does not have the trial's newcomer in its cell; NULL if it has. */
const char *ply_ranking_why_unplaced(const ply_suite_ranking *ranking, const ply_trial *trial,
                                     char text[PLY_MESSAGE_SIZE]);

void ply_ranking_release(ply_suite_ranking *ranking);

#endif
