#include "algorithms/schedulers/table_driven/router.h"

const ply_message_kind ply_route_search_kind = {.name = "search"};
const ply_message_kind ply_route_abort_kind = {.name = "stop"}; /* as observers know it */
const ply_message_kind ply_route_result_kind = {.name = "result"};

uint32_t ply_hashed_home(const ply_worker *worker, uint64_t key) {
    return (uint32_t)ply_reduce(ply_mix(key), worker->search->team);
}

ply_route_heading ply_route_heading_of_child(const ply_router *router,
                                             const ply_pending_search *parent, uint32_t place) {
    const ply_child_request *child = &parent->children[place];
    return (ply_route_heading){
        child->key,
        {parent->key, router->worker->id, parent->ticket, place, child->level, child->refutes}};
}

ply_message *ply_route_pack_search(const ply_router *router, ply_route_heading head,
                                   const ply_frame *task, const ply_rank *above) {
    const uint32_t length = above != NULL ? above->length + 1U : 0;
    const ply_envelope envelope = {&head, sizeof head, ply_rank_size(length)};
    ply_message *message = ply_wire_task(router->worker, &ply_route_search_kind, envelope, task);
    if (above != NULL) {
        ply_rank *rank =
            memcpy(ply_route_rank_in(router, message), above, ply_rank_size(above->length));
        rank->places[rank->length++] = (uint16_t)head.parent.place;
    }
    message->wire_bytes += sizeof(uint16_t) * length;
    return message;
}

ply_message *ply_route_pack_order(const ply_router *router, const ply_message_kind *kind,
                                  ply_route_heading head) {
    return ply_wire_order(router->worker, kind, PLY_ENVELOPE(head));
}

/* Beside the ticket, each message needs one key to find its search in the node table. */
static void post(const ply_router *router, uint32_t to, ply_message *message) {
    message->wire_bytes += PLY_KEY_BYTES + router->extra_bytes;
    ply_post(router->worker->cpu, to, message);
}

void ply_route_down(const ply_router *router, ply_message *message) {
    const ply_route_heading *head = PLY_PAYLOAD(ply_route_heading, message);
    post(router, router->home_of(router->worker, head->key), message);
}

void ply_route_up(const ply_router *router, ply_message *message) {
    post(router, PLY_PAYLOAD(ply_route_heading, message)->parent.processor, message);
}

void ply_route_aborts(const ply_router *router, const ply_pending_search *parent) {
    for (uint32_t place = 0; place < parent->frame->started; place++) {
        if (parent->children[place].is_out) {
            const ply_route_heading head = ply_route_heading_of_child(router, parent, place);
            ply_route_down(router, ply_route_pack_order(router, &ply_route_abort_kind, head));
        }
    }
}

void ply_route_results(const ply_router *router, const ply_pending_search *over,
                       const ply_frame *closed) {
    for (uint32_t i = 0; i < over->caller_count; i++) {
        const ply_route_heading head = {over->key, over->callers[i]};
        ply_route_up(router, ply_wire_result(router->worker, &ply_route_result_kind,
                                             PLY_ENVELOPE(head), closed));
    }
}

void ply_route_absorb(const ply_router *router, ply_pending_search *parent, ply_message *result) {
    const uint32_t place = PLY_PAYLOAD(ply_route_heading, result)->parent.place;
    ply_frame *child = ply_route_frame_in(result);
    parent->children[place].is_out = false;
    /* The child may have been reached by another parent's move. */
    child->move = ply_frame_move(router->worker, parent->frame, place);
    ply_frame_absorb(router->worker, parent->frame, child);
}

ply_message *ply_route_next_message(const ply_router *router, bool has_work) {
    ply_cpu *cpu = router->worker->cpu;
    if (!has_work) {
        return ply_receive(cpu, "a node");
    }
    ply_message *message = ply_poll(cpu);
    /* Where messages take no time, the others may have yet to send theirs of this tick. */
    if (message == NULL && ply_message_time(cpu) == 0) {
        ply_settle(cpu);
        message = ply_poll(cpu);
    }
    return message;
}
