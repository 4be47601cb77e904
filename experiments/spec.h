/* An experiment as a user writes it: grids of runs to do, and figures to draw from them. */
#ifndef PLY_EXPERIMENTS_SPEC_H
#define PLY_EXPERIMENTS_SPEC_H

#include "experiments/lab/command.h"
#include "experiments/spec/sections.h"
#include "experiments/spec/values.h"

/* Reads the spec through the lab's files. Each of `overrides` is KEY=VALUES, as --set takes it,
 * and replaces or adds that axis in every sweep. Errors start with "path:line". */
ply_status ply_spec_read(ply_lab *lab, const char *path, const char *const *overrides,
                         size_t override_count, ply_spec **spec, ply_error *error);

/* The `main_place` of a spec that loads no plug-in, without building its sweeps. */
ply_status ply_spec_find_main_place(const char *path, const char *text, int64_t *place,
                                    ply_error *error);

void ply_spec_destroy(ply_spec *spec);

/* The sweep of `spec`, with each of its --set, into that database. */
ply_command_line ply_sweep_command(const ply_lab *lab, const ply_spec *spec,
                                   const char *store_path);

#endif
