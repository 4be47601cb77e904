/* The inside of the machine, which the simulated and the threaded engine have in common. An actor
 * is a processor with its message queues. It has its turn when no other actor is earlier. */
#ifndef PLY_SIMULATOR_ACTOR_H
#define PLY_SIMULATOR_ACTOR_H

#include "base/outcome.h"
#include "base/pages.h"
#include "simulator/distance.h"
#include "simulator/event_queue.h"
#include "simulator/heap.h"
#include "simulator/job.h"
#include "simulator/message_queue.h"

#include <pthread.h>

typedef struct ply_machine ply_machine;
typedef struct ply_caches ply_caches;

typedef enum {
    PLY_REQUESTS, /* for handlers */
    PLY_INBOX,    /* for the program */
    PLY_ANSWERS,  /* a reply, a lock or a signal: one is awaited at a time */
    PLY_QUEUE_KINDS,
} ply_queue_kind;

/* Where a processor stood when it polled, or could have. */
typedef struct {
    int64_t clock;
    uint64_t jitter_state;
} ply_polling_point;

typedef struct {
    _Alignas(PLY_CACHE_LINE) ply_cpu cpu; /* first, so that the two convert */
    ply_machine *machine;
    ply_queue queues[PLY_QUEUE_KINDS];
    uint32_t next_waiter; /* in a ply_waiters */
    uint32_t rank;        /* in the order of `tie_key`; the event queue knows it by this */
    uint64_t tie_key;     /* of two actors at one tick, the lower goes first */
    uint64_t draws;       /* from its random stream */
    uint64_t alike_draws; /* from its copy of the stream that all have */

    /* In ply_wait_for_commit(), the polling points that it has worked past. A request wakes it at
     * the first of them that would have found it. */
    const ply_polling_point *skipped_polls;
    uint32_t skipped_count;

    bool asleep;
    ply_queue_kind wanted; /* besides requests, this queue wakes it */
    ply_span_kind waiting; /* what the sleep counts as */
    const char *awaited;
    int64_t asleep_since;

    int64_t idle; /* ticks spent so */

    ply_location location;
    int64_t link_free_at; /* when its next message may go onto the network */

    /* If it shares its core: */
    int64_t *core_free_at;    /* when all the work that has been begun there will be done */
    int64_t own_core_free_at; /* what those point to, in the core's first actor */
    uint32_t core_mates;      /* the other actors there */

    /* So that threads seldom contend for the run's memory and its records: */
    ply_spare_blocks *spare; /* NULL in a simulation */
    int64_t unreported_states, unreported_bytes, report_from;

    int64_t nodes_charged; /* against the job's node limit */
} ply_actor;

/* What differs between simulation and threads. */
typedef struct {
    /* Runs the machine's `actor_main` on every actor until the run ends. */
    void (*run)(ply_machine *machine);
    /* Returns when the actor may act; `last` puts it behind the others at its tick. */
    void (*take_turn)(ply_actor *actor, bool last);
    /* Returns at `until` or after a wake(). The caller guards the actor before and after. */
    void (*sleep)(ply_actor *actor, int64_t until);
    /* The caller guards the actor, which is asleep. */
    void (*wake)(ply_actor *actor, int64_t at);
    /* The actor leaves the run, whose end has been decided. It does not return. */
    void (*leave)(ply_actor *actor, bool decided_it);
} ply_machine_engine;

extern const ply_machine_engine ply_simulated_engine, ply_threaded_engine;

enum {
    PLY_OBJECT_GUARDS = 256,
    PLY_HEADER_BYTES = 8, /* that every message carries besides its data */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
struct ply_machine {
    const ply_machine_job *job;
    ply_costs costs; /* the job's, at hand */
    bool is_watched;
    const ply_machine_engine *engine;
    void *engine_state;
    void (*actor_main)(ply_actor *actor); /* does not return */
    bool real; /* on the host's threads; only then are the mutexes in use */
    ply_actor *actors;
    int64_t round_trip;
    bool has_tiers;         /* so that latencies differ */
    int64_t wake_cost;      /* 0 if each actor has a core */
    ply_caches *caches;     /* NULL if there are none */
    ply_event_queue events; /* of a simulation */
    int64_t next_tick;      /* that of its first event, for each ply_cpu to see */
    int64_t bus_free_at;
    int64_t started;          /* the host's clock at tick 0 */
    int64_t host_duration;    /* from then to the end, in nanoseconds */
    _Atomic int64_t cpu_time; /* that the host's threads spent on the actors, in nanoseconds */
    _Atomic bool ended;
    int64_t end; /* the tick at which it did */
    ply_outcome *outcome;
    pthread_mutex_t *object_guards; /* PLY_OBJECT_GUARDS of them, chosen by address */
    pthread_mutex_t *actor_guards;  /* for each actor's queues and sleep */

    /* Threads write the rest, so it keeps off the lines that they only read. */
    _Alignas(PLY_CACHE_LINE) pthread_mutex_t record_guard;
    pthread_mutex_t memory_guard;
    _Atomic int64_t budget_used;
    int64_t nodes_charged; /* by all the actors */
    int64_t states, peak_states, bytes, peak_bytes;
    ply_heap heap;
};

static inline ply_actor *ply_actor_of(ply_cpu *cpu) {
    return (ply_actor *)cpu;
}

/* Starts to fetch into the host's cache what the actor's next turn will use. */
static inline void ply_actor_prefetch(const ply_actor *actor) {
    const char *start = (const char *)actor;
    for (size_t at = 0; at < offsetof(ply_cpu, counts[PLY_PEAK_BYTES]); at += PLY_CACHE_LINE) {
        ply_prefetch(start + at);
    }
    ply_prefetch(actor->cpu.undo_log);
    for (size_t at = sizeof(ply_cpu); at < sizeof *actor; at += PLY_CACHE_LINE) {
        ply_prefetch(start + at);
    }
}

/* A guard is a mutex of the host. It costs no ticks, and a simulation needs none. */
static inline void ply_guard(const ply_machine *machine, pthread_mutex_t *mutexes, size_t index) {
    if (machine->real) {
        pthread_mutex_lock(&mutexes[index]);
    }
}

static inline void ply_unguard(const ply_machine *machine, pthread_mutex_t *mutexes, size_t index) {
    if (machine->real) {
        pthread_mutex_unlock(&mutexes[index]);
    }
}

/* From the run's heap, and not zeroed; NULL if the host has no memory. */
static inline void *ply_actor_take(ply_actor *actor, size_t size) {
    ply_machine *machine = actor->machine;
    void *memory = machine->real ? ply_spare_take(actor->spare, size) : NULL;
    if (memory == NULL) {
        ply_guard(machine, &machine->memory_guard, 0);
        memory = ply_heap_take(&machine->heap, size);
        ply_unguard(machine, &machine->memory_guard, 0);
    }
    return memory;
}

/* The simulated engine's wake(). */
static inline void ply_wake_simulated(ply_actor *actor, int64_t at) {
    ply_machine *machine = actor->machine;
    ply_event_queue_schedule(&machine->events, actor->rank, at);
    machine->next_tick = at < machine->next_tick ? at : machine->next_tick;
}

/* For an actor that has worked ahead on the guess that no request comes. Returns in its turn at
 * `until`, or at an earlier tick at which it is woken. Its clock stays where it is. */
void ply_wait_for_commit(ply_actor *actor, int64_t until);

#endif
