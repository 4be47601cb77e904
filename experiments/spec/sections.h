/* A spec once it is read: its sections, and the axes of its sweeps. */
#ifndef PLY_EXPERIMENTS_SPEC_SECTIONS_H
#define PLY_EXPERIMENTS_SPEC_SECTIONS_H

#include "base/arena.h"
#include "experiments/lab.h"

enum {
    PLY_MAX_SPEC_BYTES = 4 << 20,
    PLY_MAX_SPEC_SECTIONS = 1000,
    PLY_MAX_SECTION_KEYS = 1000,
    PLY_MAX_AXIS_VALUES = 1000000,
    PLY_MAX_SWEEP_POINTS = 10000000, /* in all of a spec's cross products together */
    PLY_MAX_MATCHES = 10000,         /* the same, where the points are matches */
};

/* One `key = values` line of a sweep, with its ranges written out and repeats removed. */
typedef struct {
    const ply_param *param;
    size_t count;
    ply_value *values;
    size_t group; /* axes of one group are zipped: they step together, and keep their repeats */
    int32_t line; /* 0 if it came from --set */
    /* While the spec is read: the text of numbers that are counted but not yet written out, or
     * NULL; and how many of them at least are no repeats. */
    const char *unread;
    size_t least_distinct;
} ply_axis;

/* A [sweep] or [match] section: the cross product of its groups. */
typedef struct {
    const char *name;
    int32_t line;
    size_t axis_count;
    ply_axis *axes;
} ply_sweep_section;

typedef struct {
    const char *key; /* in lower case, with `-` for `_` */
    const char *text;
    int32_t line;
} ply_spec_entry;

/* A [figure NAME] or [reference NAME] section, as written; no key is in it twice. */
typedef struct {
    const char *name;
    int32_t line;
    size_t entry_count;
    ply_spec_entry *entries;
} ply_spec_section;

/* A key such as first-depth, which sets a parameter for one player of a match. */
typedef struct ply_player_key {
    ply_param param; /* a copy of `plain`, under the key's name */
    const ply_param *plain;
    size_t seat; /* 0 for the first player, 1 for the second */
    const struct ply_player_key *next;
} ply_player_key;

typedef struct ply_race_rule ply_race_rule; /* experiments/spec/race_rule.h */

typedef struct {
    const char *path;        /* what messages call the spec */
    const char *text;        /* all of it */
    const char *overrides;   /* each on a line */
    const char *title;       /* from [experiment]; "" if absent */
    const char *summary;     /* likewise */
    bool is_as_shipped;      /* then its terms are meant as they are, and draw no advice */
    bool has_measured_costs; /* see experiments/host_costs/measured_spec.h */
    int64_t cost_rounds;     /* of that measuring; 0 if the spec does not say */
    size_t sweep_count, figure_count, reference_count;
    ply_sweep_section *sweeps;
    ply_spec_section *figures;
    ply_spec_section *references;
    bool has_matches; /* its sweeps are [match] sections, whose points are matches and not runs */
    const ply_player_key *player_keys; /* a list of those that it uses */
    size_t warning_count;
    const char **warnings;     /* on how it was read; each starts with "path:line" */
    uint64_t points;           /* in all sweeps, before those that coincide are merged */
    int64_t main_place;        /* among the main results, from 1; 0 if it is none of them */
    ply_arena memory;          /* owns all of the above, and the next */
    const ply_race_rule *race; /* NULL if the whole grid is run */
    int64_t version;           /* of a suite, which names its archive's folder; from 1 */
} ply_spec;

#endif
