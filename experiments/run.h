/* One run, checked against the true value where the tree knows it. */
#ifndef PLY_EXPERIMENTS_RUN_H
#define PLY_EXPERIMENTS_RUN_H

#include "algorithms/events.h"
#include "base/outcome.h"
#include "experiments/plan.h"

/* `observer` may be NULL; it changes no count. A run that goes wrong, deadlocks or exhausts memory
 * is an outcome, not an error. Release the outcome with ply_outcome_release(). */
void ply_run(ply_lab *lab, const ply_plan *plan, const ply_observer *observer,
             ply_outcome *outcome);

/* Spares the runs with relative limits, in this process and in those that it forks, the search of a
 * baseline whose counts are known. */
ply_status ply_run_note_baseline(ply_lab *lab, ply_set_member baseline, ply_run_status status,
                                 const ply_counts *counts, ply_error *error);

#endif
