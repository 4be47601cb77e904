/* The one loop in which an actor waits for anything. */
#include "simulator/mailbox.h"

#include "simulator/accounting.h"

typedef struct {
    ply_queue_kind queue; /* that is wanted, besides requests */
    int64_t deadline;
    ply_span_kind counts_as;
    const char *awaited;
} wait_request;

static int64_t first_arrival(const ply_actor *actor, ply_queue_kind wanted) {
    const int64_t request = ply_next_arrival(actor, PLY_REQUESTS);
    return request < ply_next_arrival(actor, wanted) ? request : ply_next_arrival(actor, wanted);
}

/* Whichever arrived first, a request or a wanted message. One has. */
static ply_message *take(ply_actor *actor, ply_queue_kind wanted) {
    const bool request_first =
        ply_next_arrival(actor, PLY_REQUESTS) <= ply_next_arrival(actor, wanted);
    ply_adjust_queued(actor, -1);
    return ply_dequeue(&actor->queues[request_first ? PLY_REQUESTS : wanted]);
}

static void fall_asleep(ply_actor *actor, const wait_request *wait, int64_t now) {
    const int64_t arrival = first_arrival(actor, wait->queue);
    actor->wanted = wait->queue;
    actor->waiting = wait->counts_as;
    actor->awaited = wait->awaited;
    actor->asleep = true;
    actor->asleep_since = now;
    actor->machine->engine->sleep(actor, arrival < wait->deadline ? arrival : wait->deadline);
}

/* If the run ends during a sleep, ply_sum_up_run() records the span. */
static ply_message *next_on_threads(ply_actor *actor, const wait_request *wait) {
    ply_cpu *cpu = &actor->cpu;
    pthread_mutex_t *guard = &actor->machine->actor_guards[cpu->id];
    for (;;) {
        ply_catch_up(cpu);
        if (wait->deadline == 0 && atomic_load_explicit(&cpu->queued, memory_order_relaxed) == 0) {
            return NULL;
        }
        const int64_t now = ply_now(cpu);
        ply_guard(actor->machine, guard, 0);
        ply_message *message =
            first_arrival(actor, wait->queue) <= now ? take(actor, wait->queue) : NULL;
        const bool sleeps = message == NULL && now < wait->deadline;
        if (sleeps) {
            fall_asleep(actor, wait, now);
        }
        ply_unguard(actor->machine, guard, 0);
        if (!sleeps) {
            return message;
        }
        const int64_t woken = ply_now(cpu);
        ply_catch_up(cpu);
        ply_guard(actor->machine, guard, 0);
        actor->asleep = false;
        ply_unguard(actor->machine, guard, 0);
        ply_record_span(actor, wait->counts_as, wait->awaited, now, woken);
    }
}

/* With nothing to take, an actor need not have its turn in order to fall asleep, since whatever
 * comes meanwhile wakes it on time; nor to give up, if nothing more can come. */
static ply_message *next_in_simulation(ply_actor *actor, const wait_request *wait) {
    ply_cpu *cpu = &actor->cpu;
    const int64_t now = cpu->clock;
    const bool has_one = first_arrival(actor, wait->queue) <= now;
    if (!has_one && now < wait->deadline) {
        fall_asleep(actor, wait, now);
        cpu->undo_length = 0;
        actor->asleep = false;
        ply_record_span(actor, wait->counts_as, wait->awaited, now, cpu->clock);
    } else if (has_one || !ply_has_all_mail(cpu, now)) {
        ply_catch_up(cpu);
    }
    return first_arrival(actor, wait->queue) <= cpu->clock ? take(actor, wait->queue) : NULL;
}

__attribute__((flatten)) ply_message *ply_await(ply_actor *actor, ply_queue_kind queue,
                                                int64_t deadline, ply_span_kind waiting,
                                                const char *awaited) {
    ply_cpu *cpu = &actor->cpu;
    const wait_request wait = {queue, deadline, waiting, awaited};
    for (;;) {
        const int64_t start = cpu->clock;
        ply_message *message =
            cpu->on_threads ? next_on_threads(actor, &wait) : next_in_simulation(actor, &wait);
        const int64_t cost = (cpu->clock > start ? actor->machine->wake_cost : 0) +
                             (message != NULL ? message->receive_cost : 0);
        if (cost != 0) {
            ply_communicate(actor, cost, 0);
        }
        if (message == NULL) {
            return NULL;
        }
        if (message->kind->serve == NULL) {
            return message;
        }
        message->kind->serve(cpu, message);
        ply_free(cpu, message);
    }
}
