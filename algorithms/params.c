#include "algorithms/params.h"

#include "base/score.h"
#include "trees/tree.h"

#include <stddef.h>

const ply_param ply_param_algorithm = {
    .name = "algorithm",
    .type = PLY_PARAM_NAME,
    .fallback = "alpha-beta",
    .label = "Algorithm",
    .help = "the search; see 'plylab list algorithms'",
};

const ply_param ply_param_deepening = {
    .name = "deepening",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "off",
    .label = "Iterative deepening",
    .help = "search depths 1, 2, ... depth, keeping the table; counts are cumulative",
};

const ply_param ply_param_history = {
    .name = "history",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "off",
    .label = "History heuristic",
    .help = "try moves in the order of their past success, after the table's move",
};

const ply_param ply_param_shuffle = {
    .name = "shuffle",
    .type = PLY_PARAM_CHOICE,
    .words = (const ply_word[]){{"off", PLY_SHUFFLE_OFF},
                                {"no", PLY_SHUFFLE_OFF},
                                {"false", PLY_SHUFFLE_OFF},
                                {"on", PLY_SHUFFLE_OWN},
                                {"yes", PLY_SHUFFLE_OWN},
                                {"true", PLY_SHUFFLE_OWN},
                                {"alike", PLY_SHUFFLE_ALIKE},
                                {0}},
    .label = "Shuffled moves",
    .help = "after the table's move, each processor tries moves in a random order of its own; with "
            "alike, all their generators have one seed",
};

const ply_param ply_param_horizon = {
    .name = "horizon",
    .type = PLY_PARAM_INTEGER,
    .min = 1,
    .max = PLY_MAX_DEPTH,
    .label = "Horizon (plies)",
    .help = "plies that the search looks ahead; its move is judged at the tree's depth",
};

const ply_param ply_param_time_limit = {
    .name = "time-limit",
    .type = PLY_PARAM_INTEGER,
    .min = 1,
    .max = INT64_C(1000000000000000),
    .label = "Time limit (ticks)",
    .help = "ticks after which the search must answer; its move is judged at the tree's depth",
};

const ply_param *const ply_stopping_params[] = {&ply_param_horizon, &ply_param_time_limit, NULL};

const ply_param *ply_search_depth_param(const ply_settings *settings) {
    return ply_settings_find(settings, &ply_param_horizon) != NULL ? &ply_param_horizon
                                                                   : &ply_param_depth;
}

const ply_param ply_param_table = {
    .name = "table",
    .type = PLY_PARAM_CHOICE,
    .words = (const ply_word[]){{"none", PLY_TABLE_NONE},
                                {"off", PLY_TABLE_NONE},
                                {"local", PLY_TABLE_LOCAL},
                                {"shared", PLY_TABLE_SHARED},
                                {"distributed", PLY_TABLE_DISTRIBUTED},
                                {"manager", PLY_TABLE_MANAGER},
                                {0}},
    .fallback = "none",
    .label = "Table",
    .help = "where the transposition table lives",
};

static const ply_word unlimited[] = {{"unlimited", PLY_UNLIMITED_BITS}, {0}};

const ply_param ply_param_table_bits = {
    .name = "table-bits",
    .type = PLY_PARAM_INTEGER,
    .max = PLY_MAX_TABLE_BITS,
    .words = unlimited,
    .fallback = "21",
    .label = "log2 table entries",
    .help = "log2 of the table entries in the whole machine",
};

const ply_param ply_param_table_bits_per_processor = {
    .name = "table-bits-per-processor",
    .type = PLY_PARAM_INTEGER,
    .max = PLY_MAX_TABLE_BITS,
    .words = unlimited,
    .label = "log2 table entries per processor",
    .help = "log2 of the table entries for each processor, instead of table-bits",
};

const ply_param ply_param_table_min_depth = {
    .name = "table-min-depth",
    .type = PLY_PARAM_INTEGER,
    .max = PLY_MAX_DEPTH,
    .label = "Least depth stored",
    .help = "least remaining depth at which the table is used; by default 0, which stores leaves, "
            "or 2 where probes are remote",
};

const ply_param ply_param_replacement = {
    .name = "replacement",
    .type = PLY_PARAM_CHOICE,
    .words = (const ply_word[]){{"always", PLY_REPLACE_ALWAYS},
                                {"deep", PLY_REPLACE_DEEP},
                                {"two-level", PLY_REPLACE_TWO_LEVEL},
                                {"big", PLY_REPLACE_BIG},
                                {0}},
    .fallback = "deep",
    .label = "Replacement scheme",
    .help = "which entry stays when two nodes meet in one slot",
};

const ply_param ply_param_etc = {
    .name = "etc",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "off",
    .label = "Enhanced transposition cutoffs",
    .help = "with a table: before searching a node two or more plies deep, look up all its "
            "children for one that cuts",
};

const ply_param ply_param_guess = {
    .name = "guess",
    .type = PLY_PARAM_DECIMAL,
    .min = -PLY_MAX_SCORE * PLY_UNIT,
    .max = PLY_MAX_SCORE * PLY_UNIT,
    .label = "First guess",
    .help = "first guess of the value for MAX; by default the last iteration's value, else 0",
};

const ply_param ply_param_guess_error = {
    .name = "guess-error",
    .type = PLY_PARAM_DECIMAL,
    .min = -PLY_MAX_SCORE * PLY_UNIT,
    .max = PLY_MAX_SCORE * PLY_UNIT,
    .label = "Error of the first guess",
    .help = "guess the true value plus this, instead of giving guess",
};

const ply_param ply_param_window = {
    .name = "window",
    .type = PLY_PARAM_DECIMAL,
    .min = 1,
    .max = PLY_UNIT * 2 * PLY_MAX_SCORE,
    .label = "Half-width of the window",
    .help = "half-width of an aspiration window; by default twice the noise, at least 1",
};

const ply_param ply_param_base = {
    .name = "base",
    .type = PLY_PARAM_CHOICE,
    .words = (const ply_word[]){{"alpha-beta", PLY_BASE_ALPHA_BETA},
                                {"pvs", PLY_BASE_PVS},
                                {"negascout", PLY_BASE_NEGASCOUT},
                                {0}},
    .label = "Serial base",
    .help = "the serial search under a parallel algorithm; by default the published one",
};

const ply_param ply_param_grain = {
    .name = "grain",
    .type = PLY_PARAM_INTEGER,
    .min = 1,
    .max = PLY_MAX_DEPTH,
    .fallback = "2",
    .label = "Grain (plies)",
    .help = "least remaining depth at which a node may be split",
};

const ply_param ply_param_max_nodes = {
    .name = "max-nodes",
    .type = PLY_PARAM_INTEGER,
    .min = 1,
    .max = INT64_C(1000000000000000000),
    .fallback = "1e10",
    .label = "Budget (nodes plus messages)",
    .help = "budget on nodes plus messages; a run that reaches it stops with status 'budget'",
};

const ply_param ply_param_max_memory = {
    .name = "max-memory",
    .type = PLY_PARAM_INTEGER,
    .min = 1,
    .max = INT64_C(1) << 50,
    .fallback = "2^29",
    .label = "Budget (bytes of stored states)",
    .help = "budget on the modelled bytes of stored states; a run that needs more stops with "
            "status 'budget'",
};
