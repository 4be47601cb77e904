/* The two decisions of a race, from numbers alone: they need no spec's grid and no database. */
#ifndef PLY_EXPERIMENTS_RACE_VERDICT_H
#define PLY_EXPERIMENTS_RACE_VERDICT_H

#include "experiments/spec/race_rule.h"

/* How a setting did on some trees. Forms that are compared have the same trees, in one order. */
typedef struct {
    size_t trees;
    const ply_reading *of; /* one for each tree */
    size_t stopped;        /* runs */
} ply_form;

/* Marks the settings that go on from a round of tuning: the best one in `keep-one-in`, rounded up,
 * or after the last round only the best. Of equal ones the earlier is the better. */
ply_status ply_find_survivors(const ply_race_rule *rule, const ply_form *forms, size_t count,
                              bool is_last_round, bool *survives, ply_error *error);

/* Marks the entrants that are clearly behind each of the `leaders` best. */
ply_status ply_find_losers(const ply_race_rule *rule, const ply_form *forms, size_t count,
                           bool *loses, ply_error *error);

/* Whether the whole 95% interval of the other's advantage, tree by tree, lies above the margin. */
ply_status ply_form_is_behind(const ply_race_rule *rule, const ply_form *own, const ply_form *other,
                              bool *is_behind, ply_error *error);

#endif
