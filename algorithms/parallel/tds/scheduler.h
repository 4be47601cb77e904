/* Null-window search by messages, where each node is searched at the home that its key gives it.
 * The messages are those of router.h. A closed node answers every parent, and a parent that is
 * closed by this aborts its other children. So does a node that has no parent left.
 *
 * A processor always begins the leftmost node in its queue. It searches one below the grain
 * serially; above it, it only expands the node, and the policy says when to request the
 * children. */
#ifndef PLY_ALGORITHMS_PARALLEL_TDS_SCHEDULER_H
#define PLY_ALGORITHMS_PARALLEL_TDS_SCHEDULER_H

#include "algorithms/engines/searcher.h"
#include "algorithms/schedulers/table_driven/router.h"

/* A PLY_EVENT_NOTE at a node that its home has already, by this path or another. */
#define PLY_TDS_JOIN_NOTE "join"

enum { PLY_TDS_REVISION = PLY_NODE_TABLE_REVISION + PLY_SEARCHER_REVISION + PLY_WIRE_REVISION + 1 };

typedef struct {
    /* The processor that searches the position with this key. */
    uint32_t (*home_of)(const ply_worker *worker, uint64_t key);
    /* How many of an undecided node's children should have been requested by now; at least one more
     * than are finished. Asked when it is expanded, and after each result. */
    uint32_t (*children_due)(const ply_frame *frame);
} ply_tds_policy;

/* Makes the worker's `state`. */
void ply_tds_start(ply_worker *worker, const ply_tds_policy *policy);

/* A ply_node_search for the root, with a null window. The result is an upper bound on the value if
 * it is at or below the window, and otherwise a lower bound. The caller serves meanwhile. */
ply_score ply_tds_search(ply_worker *worker, ply_frame *root);

/* Does what others send, until the run ends. */
_Noreturn void ply_tds_serve(ply_worker *worker);

#endif
