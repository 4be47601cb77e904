/* Which children of an expanded node run, and at what level of speculation.
 *
 * With forecasts, each child is expected to refute its parent or not to. A node that was guessed to
 * be an ALL node starts all its children at once. A CUT node starts one, and the next as soon as
 * none is expected to refute it. Where one is, the others are speculative. The node expects a
 * cutoff for as long as it has such a child or can start one, and tells its parents of a change.
 *
 * Forecasts are no use where moves are badly ordered. A processor that finds so goes by place
 * alone: only the leftmost running child is needed, and the others are the less speculative the
 * more of their elders have failed to cut. */
#ifndef PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_SPECULATION_H
#define PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_SPECULATION_H

#include "algorithms/parallel/speculative_tds/processor.h"

/* Learns from a closed node how well moves are ordered. */
void ply_stds_note_ordering(ply_stds_processor *self, const ply_frame *closed);

/* Whether enough of the cutoffs that this processor has seen came from a first move. */
bool ply_stds_is_well_ordered(const ply_stds_processor *self);

/* Whether a node that has just been expanded looks like a CUT node. It may use the `scratch`. */
bool ply_stds_guess_cut(const ply_stds_processor *self, const ply_pending_search *node);

/* Follows any change at an undecided node: of its level, or in what its children have said. */
void ply_stds_review(const ply_stds_processor *self, ply_pending_search *node);

/* Sends the node's forecast to the parents that believe otherwise. */
void ply_stds_tell_parents(const ply_stds_processor *self, ply_pending_search *node);

#endif
