/* Parameters that several searches share. */
#ifndef PLY_ALGORITHMS_PARAMS_H
#define PLY_ALGORITHMS_PARAMS_H

#include "base/settings.h"

typedef enum {
    PLY_TABLE_NONE,
    PLY_TABLE_LOCAL,       /* each processor has its own */
    PLY_TABLE_SHARED,      /* one, in shared memory */
    PLY_TABLE_DISTRIBUTED, /* each processor owns a part, and answers the others */
    PLY_TABLE_MANAGER,     /* one processor owns it all, and does nothing else */
} ply_placement;

typedef enum {
    PLY_REPLACE_ALWAYS,
    PLY_REPLACE_DEEP,
    PLY_REPLACE_TWO_LEVEL,
    PLY_REPLACE_BIG,
} ply_replacement;

/* How a node's younger children are searched. */
typedef enum {
    PLY_BASE_ALPHA_BETA, /* with the node's window */
    PLY_BASE_PVS,        /* with a null window, and again with the node's if they are better */
    PLY_BASE_NEGASCOUT,  /* likewise, but from the returned score, and not if that is exact */
} ply_base;

enum { PLY_UNLIMITED_BITS = 64, PLY_MAX_TABLE_BITS = 40 };

extern const ply_param ply_param_algorithm, ply_param_deepening, ply_param_history, ply_param_table,
    ply_param_table_bits, ply_param_table_bits_per_processor, ply_param_table_min_depth,
    ply_param_replacement, ply_param_guess, ply_param_guess_error, ply_param_window, ply_param_base,
    ply_param_grain, ply_param_max_nodes;

/* It has no default, so only a run that names it has it in its identity. */
extern const ply_param ply_param_shuffle;
typedef enum { PLY_SHUFFLE_OFF, PLY_SHUFFLE_OWN, PLY_SHUFFLE_ALIKE } ply_shuffling;

/* Likewise. Either makes an exact search heuristic. */
extern const ply_param ply_param_horizon, ply_param_time_limit;
extern const ply_param *const ply_stopping_params[]; /* those two */

/* The parameter that says how deep a search goes: `horizon` if it is set, else `depth`. */
const ply_param *ply_search_depth_param(const ply_settings *settings);

/* For the `params` of a search on frames, which then makes enhanced transposition cutoffs. */
extern const ply_param ply_param_etc;

/* For the `params` of a search that stores states, and reports them with ply_hold_states(). */
extern const ply_param ply_param_max_memory;

#endif
