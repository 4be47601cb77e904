#include "experiments/suite/narrow.h"

ply_status ply_sweep_copy(const ply_sweep_section *sweep, ply_arena *memory,
                          ply_sweep_section *copy, ply_error *error) {
    *copy = *sweep;
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, copy->axes, sweep->axis_count, error));
    memcpy(copy->axes, sweep->axes, sweep->axis_count * sizeof *sweep->axes);
    return PLY_OK;
}

bool ply_axis_is_zipped(const ply_sweep_section *sweep, const ply_axis *axis) {
    for (const ply_axis *other = sweep->axes; other < sweep->axes + sweep->axis_count; other++) {
        if (other != axis && other->group == axis->group) {
            return true;
        }
    }
    return false;
}

/* Of the groups that are still to be pinned, the one that turns slowest; else the count of axes. */
static size_t next_group(const ply_sweep_section *sweep, const ply_narrowing *how) {
    size_t group = sweep->axis_count;
    for (const ply_axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->count > 1 && axis->group < group && how->pins(how->context, axis->param)) {
            group = axis->group;
        }
    }
    return group;
}

ply_status ply_sweep_narrow(const ply_sweep_section *sweep, const ply_narrowing *how,
                            ply_error *error) {
    const size_t group = next_group(sweep, how);
    if (group == sweep->axis_count) {
        return how->visit(how->context, *sweep, error);
    }
    for (size_t step = 0; step < sweep->axes[group].count; step++) {
        ply_sweep_section part;
        PLY_TRY(ply_sweep_copy(sweep, how->memory, &part, error));
        for (ply_axis *axis = part.axes; axis < part.axes + part.axis_count; axis++) {
            if (axis->group == group) {
                axis->values += step;
                axis->count = 1;
            }
        }
        PLY_TRY(ply_sweep_narrow(&part, how, error));
    }
    return PLY_OK;
}
