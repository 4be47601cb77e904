/* What one processor of Speculative TDS keeps, for itself and for each of its pending searches.
 *
 * A search's `band` in the node table is its level of speculation. At level 0 its result is
 * expected to be needed; a higher level gets only the time that no lower one wants. */
#ifndef PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_PROCESSOR_H
#define PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_PROCESSOR_H

#include "algorithms/engines/searcher.h"
#include "algorithms/schedulers/table_driven/router.h"

/* The parameters of the same names. */
typedef struct {
    int64_t forecast_ordering; /* in PLY_UNITs */
    uint32_t concurrent_tests;
    bool forecasts, static_forecasts, priorities, overlap_iterations, adaptive_grain, remote_probes;
} ply_stds_options;

/* A pending search's `state`. */
typedef struct {
    bool uses_forecasts;    /* settled when its node is expanded */
    bool is_cut_node;       /* as guessed then, before any child had spoken */
    bool will_cut;          /* its forecast, as its children now have it */
    ply_searcher *searcher; /* while it is a serial job that has begun; else NULL */
    int64_t began;          /* when that was */
} ply_stds_search;

typedef struct {
    ply_worker *worker;
    ply_worker *evaluator; /* without the table, for static values */
    ply_stds_options options;
    ply_router router;        /* for its messages */
    ply_node_table table;     /* the searches that are in progress here */
    ply_frame *scratch;       /* for a node that is being opened */
    ply_searcher **searchers; /* that no job has */
    uint32_t searcher_count;
    int64_t cutoffs, late_cutoffs; /* that it has reported, and those not by the first move */
} ply_stds_processor;

static inline ply_stds_search *ply_stds_state(const ply_pending_search *search) {
    return (ply_stds_search *)search->state;
}

#endif
