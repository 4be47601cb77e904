/* A suite is a spec that races algorithms by their speedup, taken apart into its cells: the heats
 * of its race. Each cell can be archived, checked and ranked without a walk over the whole grid. */
#ifndef PLY_EXPERIMENTS_SUITE_H
#define PLY_EXPERIMENTS_SUITE_H

#include "experiments/spec.h"
#include "experiments/spec/race_rule.h"

enum { PLY_MAX_SUITE_KEYS = 12, PLY_MAX_SUITE_CELLS = 1000 };

typedef struct {
    const char *name; /* such as lifelike-chess_hpc_1024 */
    const char *tree, *machine;
    ply_settings shared; /* the keys in which all its points agree */
    size_t sweep_count;
    ply_sweep_section *sweeps; /* the spec's, narrowed to this cell */
} ply_suite_cell;

typedef struct {
    const ply_spec *spec;
    const char *name;
    /* The keys that vary within a cell. The first `entrant_keys` tell entrants apart, and start
     * with `algorithm`. Those up to `setting_keys` are tuned. Then comes `seed`, and any other
     * seeds. */
    const ply_param *keys[PLY_MAX_SUITE_KEYS];
    size_t entrant_keys, setting_keys, key_count;
    size_t cell_count;
    ply_suite_cell *cells; /* in the order of the grid */
    ply_arena memory;
} ply_suite;

/* Refuses a spec that is no suite. The spec must outlive the suite. Release the suite whatever the
 * result. */
ply_status ply_suite_make(const ply_spec *spec, ply_suite *suite, ply_error *error);

void ply_suite_release(ply_suite *suite);

/* The suite's spec with other sweeps. It owns nothing, so it is not to be destroyed. */
ply_spec ply_suite_spec_with(const ply_suite *suite, ply_sweep_section *sweeps, size_t count);

#endif
