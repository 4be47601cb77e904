/* An actor's queues: delivery to them, which is inline as every message needs it, and waiting. */
#ifndef PLY_SIMULATOR_MAILBOX_H
#define PLY_SIMULATOR_MAILBOX_H

#include "simulator/actor.h"
#include "simulator/cpu.h"

/* As ply_allocate(), but inline and not zeroed. */
static inline void *ply_allocate_raw(ply_cpu *cpu, size_t size) {
    void *memory = ply_actor_take(ply_actor_of(cpu), size);
    if (memory == NULL) {
        ply_give_up(cpu, "out of memory");
    }
    return memory;
}

/* Serves requests until `queue` has a message or `deadline` has come, and returns it or NULL. With
 * PLY_REQUESTS as the queue, it only serves. */
ply_message *ply_await(ply_actor *actor, ply_queue_kind queue, int64_t deadline,
                       ply_span_kind waiting, const char *awaited);

static inline int64_t ply_next_arrival(const ply_actor *actor, ply_queue_kind queue) {
    return actor->queues[queue].next_arrival;
}

/* The caller guards the actor, so there is one writer. */
static inline void ply_adjust_queued(ply_actor *actor, int32_t change) {
    const uint32_t queued = atomic_load_explicit(&actor->cpu.queued, memory_order_relaxed);
    atomic_store_explicit(&actor->cpu.queued, queued + (uint32_t)change, memory_order_relaxed);
}

static inline void ply_wake_at_next_poll(ply_actor *actor, int64_t arrival) {
    for (uint32_t i = 0; i + 1 < actor->skipped_count; i++) {
        if (actor->skipped_polls[i].clock >= arrival) {
            ply_wake_simulated(actor, actor->skipped_polls[i].clock);
            return;
        }
    }
}

static inline void ply_deliver(ply_actor *to, ply_queue_kind queue, ply_message *message) {
    ply_machine *machine = to->machine;
    const int64_t arrival = message->arrival;
    ply_guard(machine, machine->actor_guards, to->cpu.id);
    ply_enqueue(&to->queues[queue], message);
    ply_adjust_queued(to, 1);
    const bool wakes = to->asleep && (queue == PLY_REQUESTS || queue == to->wanted);
    if (wakes && machine->real) {
        machine->engine->wake(to, arrival);
    } else if (wakes) {
        /* It may have fallen asleep ahead of its turn. */
        ply_wake_simulated(to, arrival > to->asleep_since ? arrival : to->asleep_since);
    } else if (to->skipped_polls != NULL && queue == PLY_REQUESTS) {
        ply_wake_at_next_poll(to, arrival);
    }
    ply_unguard(machine, machine->actor_guards, to->cpu.id);
}

#endif
