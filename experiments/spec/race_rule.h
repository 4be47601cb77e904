/* A spec's [race] section: the rule by which results decide which runs of the grid are done. */
#ifndef PLY_EXPERIMENTS_SPEC_RACE_RULE_H
#define PLY_EXPERIMENTS_SPEC_RACE_RULE_H

#include "experiments/analysis/metrics.h"
#include "experiments/spec/sections.h"

typedef struct {
    size_t count;
    const ply_param **of;
} ply_race_params;

struct ply_race_rule {
    int32_t line;
    ply_metric metric; /* `best-by` */

    ply_race_params tuned;   /* `best-over` */
    ply_axis tuning_seeds;   /* rising */
    const char *tuning_text; /* those, as written */
    int64_t first_trees;     /* in the first round of tuning */
    int64_t keep_one_in;     /* of the settings in a round; the trees grow by the same factor */

    ply_race_params among; /* what tells one entrant from another; none if all are contenders */
    int64_t loser_trees;   /* on which every entrant is run */
    int64_t leaders;       /* a loser is clearly behind each of this many */
    int64_t margin;        /* and by more than this fraction, as a count of 1 / PLY_UNIT */
};

/* Sets `spec->race`, once the sweeps are built. */
ply_status ply_spec_read_race(const ply_lab *lab, ply_spec *spec, const ply_spec_section *section,
                              ply_error *error);

/* The name of a key of [race], from 0; NULL after the last. */
const char *ply_race_key_at(size_t index);

bool ply_race_params_have(ply_race_params params, const ply_param *param);

bool ply_race_tunes_on(const ply_race_rule *rule, int64_t seed);

/* Whether the spec has a race that judges runs against their baselines. */
static inline bool ply_race_needs_baselines(const ply_spec *spec) {
    return spec->race != NULL && spec->race->metric.needs_baseline;
}

#endif
