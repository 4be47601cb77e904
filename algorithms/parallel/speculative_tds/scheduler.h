/* One processor's share of the searches. It always works on the leftmost of those at the lowest
 * level of speculation. Above the grain it only expands the node. Below it, the search is a serial
 * job, which is set aside whenever another comes first, and is split if it takes too long. */
#ifndef PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_SCHEDULER_H
#define PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_SCHEDULER_H

#include "algorithms/parallel/speculative_tds/processor.h"

/* It lasts until the run ends. */
ply_stds_processor *ply_stds_processor_create(ply_worker *worker, ply_stds_options options);

/* Does what others send until the root sends this processor a message, and returns that, to be
 * freed with ply_free(). Only processor 0 gets any. */
ply_message *ply_stds_serve(ply_stds_processor *self);

#endif
