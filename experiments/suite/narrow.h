/* Takes a sweep apart into sweeps that have one value for some of its keys. */
#ifndef PLY_EXPERIMENTS_SUITE_NARROW_H
#define PLY_EXPERIMENTS_SUITE_NARROW_H

#include "experiments/spec/sections.h"

typedef struct {
    /* Whether a key is to have one value. So will those that are zipped with it. */
    bool (*pins)(void *context, const ply_param *param);
    ply_status (*visit)(void *context, ply_sweep_section part, ply_error *error);
    void *context;
    ply_arena *memory; /* for the parts' axes; their values stay the sweep's */
} ply_narrowing;

/* Visits the parts in the order of the grid. */
ply_status ply_sweep_narrow(const ply_sweep_section *sweep, const ply_narrowing *how,
                            ply_error *error);

/* A copy whose axes may be changed, though not their values. */
ply_status ply_sweep_copy(const ply_sweep_section *sweep, ply_arena *memory,
                          ply_sweep_section *copy, ply_error *error);

bool ply_axis_is_zipped(const ply_sweep_section *sweep, const ply_axis *axis);

#endif
