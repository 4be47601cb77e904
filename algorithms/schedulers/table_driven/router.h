/* The messages between a pending search and those of its children, each of which is at its own
 * home. A scheduler may add kinds of its own, which begin with the same heading.
 *
 *   search  down  The home queues the node, or adds the sender to its parents if it has it already.
 *   stop    down  An abort: the sender is a parent no more.
 *   result  up    The child is closed. */
#ifndef PLY_ALGORITHMS_SCHEDULERS_TABLE_DRIVEN_ROUTER_H
#define PLY_ALGORITHMS_SCHEDULERS_TABLE_DRIVEN_ROUTER_H

#include "algorithms/engines/wire.h"
#include "algorithms/schedulers/table_driven/node_table.h"

/* One processor's means of sending them. */
typedef struct {
    ply_worker *worker; /* whose it is */
    /* The processor that searches the position with this key. */
    uint32_t (*home_of)(const ply_worker *worker, uint64_t key);
    uint32_t extra_bytes; /* the price of what else the scheduler says in each heading */
} ply_router;

/* Every message begins so. A search has its task and its rank next, and a result its frame. */
typedef struct {
    uint64_t key;      /* of the child */
    ply_caller parent; /* who waits for it; its ticket is 0 if the child is the root */
} ply_route_heading;

extern const ply_message_kind ply_route_search_kind, ply_route_abort_kind, ply_route_result_kind;

static inline ply_frame *ply_route_frame_in(ply_message *message) {
    return ply_wire_frame(message, sizeof(ply_route_heading));
}

static inline ply_rank *ply_route_rank_in(const ply_router *router, ply_message *message) {
    return (ply_rank *)(message->data + sizeof(ply_route_heading) + ply_task_size(router->worker));
}

/* A `home_of` that does not go by the key's high bits, which choose its slot in a local table. */
uint32_t ply_hashed_home(const ply_worker *worker, uint64_t key);

/* For the child that `parent` has requested in `place`. */
ply_route_heading ply_route_heading_of_child(const ply_router *router,
                                             const ply_pending_search *parent, uint32_t place);

/* A message for ply_route_down(). `above` is the parent's rank, or NULL for the root. */
ply_message *ply_route_pack_search(const ply_router *router, ply_route_heading head,
                                   const ply_frame *task, const ply_rank *above);

/* A message that is nothing but its heading. */
ply_message *ply_route_pack_order(const ply_router *router, const ply_message_kind *kind,
                                  ply_route_heading head);

/* Post a message to the home of its heading's child, and to that of its parent. */
void ply_route_down(const ply_router *router, ply_message *message);
void ply_route_up(const ply_router *router, ply_message *message);

/* Sends an abort to each child of an expanded search that has not answered. */
void ply_route_aborts(const ply_router *router, const ply_pending_search *parent);

/* Sends the result to all who wait for it. */
void ply_route_results(const ply_router *router, const ply_pending_search *over,
                       const ply_frame *closed);

/* Takes a result into the frame of the search that its heading names as the parent. */
void ply_route_absorb(const ply_router *router, ply_pending_search *parent, ply_message *result);

/* The next message, to be freed with ply_free(). A processor that has no work waits for one, and
 * another gets NULL if there is none. */
ply_message *ply_route_next_message(const ply_router *router, bool has_work);

#endif
