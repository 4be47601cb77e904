#include "simulator/caches.h"

#include "base/hash.h"
#include "simulator/accounting.h"
#include "simulator/cpu.h"

#include <search.h>
#include <stdlib.h>

enum {
    COPIES = 256,              /* of others' data, that a core keeps */
    MAX_TABLE_LINES = 1 << 22, /* that have records; bounds the host's memory at 64 MiB */
};

struct ply_caches {
    uint32_t cores;
    uint32_t last_version;
    int64_t mean_latency;
    ply_location *locations; /* by core */
    uint32_t *copies;        /* for each core, versions that it has read, by their low bits */
    void *by_address;        /* a tree of addressed_record, for tsearch() */

    /* For a shared table the caches together are one that is direct-mapped. A private table has an
     * actor's share of the records. */
    ply_cached *lines;
    size_t lines_size;                  /* in the host's bytes */
    uint64_t table_lines, mapped_lines; /* of a table: all, and those that fit */
    bool table_is_shared;
};

typedef struct {
    uintptr_t address;
    ply_cached record;
} addressed_record;

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t lines_in(uint64_t bytes) {
    return bytes > PLY_LINE_BYTES ? bytes / PLY_LINE_BYTES : 1;
}

ply_caches *ply_caches_create(const ply_machine_job *job) {
    const ply_costs *costs = &job->costs;
    ply_caches *caches = malloc(sizeof *caches);
    if (caches == NULL) {
        return NULL;
    }
    const uint32_t cores =
        (uint32_t)least_of(ply_cores_in_use(costs, job->actors), PLY_MAX_PROCESSORS);
    const uint32_t tables = job->table_is_shared ? 1 : job->actors;
    const uint64_t room = least_of(lines_in((uint64_t)costs->cache_bytes) * cores, MAX_TABLE_LINES);
    *caches = (ply_caches){
        .cores = cores,
        .mean_latency = ply_mean_latency(costs, cores),
        .locations = calloc(cores, sizeof *caches->locations),
        .copies = calloc((size_t)cores * COPIES, sizeof *caches->copies),
        .table_lines = lines_in(job->table_bytes),
        .mapped_lines = least_of(lines_in(job->table_bytes), (room + tables - 1) / tables),
        .table_is_shared = job->table_is_shared,
    };
    caches->lines_size = caches->mapped_lines * tables * sizeof *caches->lines;
    caches->lines = ply_allocate_zeroed_pages(caches->lines_size);
    if (caches->locations == NULL || caches->copies == NULL || caches->lines == NULL) {
        ply_caches_destroy(caches);
        return NULL;
    }
    for (uint32_t core = 0; core < cores; core++) {
        caches->locations[core] = ply_location_of(costs, core);
    }
    return caches;
}

/* The run's heap owns the records. */
static void keep(void *record) {
    (void)record;
}

void ply_caches_destroy(ply_caches *caches) {
    if (caches != NULL) {
        tdestroy(caches->by_address, keep);
        free(caches->locations);
        free(caches->copies);
        ply_free_zeroed_pages(caches->lines, caches->lines_size);
        free(caches);
    }
}

/* Coordinators beyond the greatest number of processors use the caches of the first. */
static uint16_t cache_of(const ply_actor *actor) {
    return (uint16_t)actor->location.core;
}

static void take_over(ply_caches *caches, ply_cached *object, uint16_t core) {
    caches->last_version += caches->last_version == UINT32_MAX ? 2 : 1;
    object->version = caches->last_version;
    object->holder = core;
    object->has_readers = false;
}

/* What an access waits for. */
typedef struct {
    int64_t wait;
    bool uses_network; /* for its bytes */
} fetch;

static fetch fetch_from(const ply_actor *actor, ply_location there) {
    const ply_costs *costs = &actor->machine->costs;
    const int64_t latency = ply_latency_between(costs, actor->location, there);
    /* No cache is coherent across hosts, so there it takes a request and a reply. */
    const bool is_other_host = actor->location.groups[PLY_HOST] != there.groups[PLY_HOST];
    return (fetch){is_other_host ? 2 * latency : latency,
                   ply_uses_network(costs, actor->location, there)};
}

/* Brings data that has been used before to the actor's core. */
static inline fetch obtain(ply_actor *actor, ply_cached *object, ply_access_kind kind) {
    ply_caches *caches = actor->machine->caches;
    const uint16_t core = cache_of(actor);
    const bool is_holder = object->holder == core;
    uint32_t *copy = &caches->copies[(size_t)core * COPIES + object->version % COPIES];
    if (kind == PLY_READS ? is_holder || *copy == object->version
                          : is_holder && !object->has_readers) {
        return (fetch){0};
    }
    /* The holder must still have the readers drop their copies. */
    fetch needed = is_holder ? (fetch){caches->mean_latency, false}
                             : fetch_from(actor, caches->locations[object->holder]);
    const int64_t now = actor->cpu.clock;
    needed.wait += object->free_at > now ? object->free_at - now : 0;
    if (kind == PLY_READS) {
        object->has_readers = true;
        *copy = object->version;
    } else {
        take_over(caches, object, core);
        object->free_at = now + needed.wait;
    }
    return needed;
}

static inline void charge(ply_actor *actor, fetch needed, size_t bytes, int64_t overhead) {
    const ply_costs *costs = &actor->machine->costs;
    ply_communicate(actor, overhead + costs->access + needed.wait,
                    needed.uses_network ? ply_transfer_time(costs, bytes) : 0);
}

void ply_caches_access(ply_actor *actor, ply_cached *object, ply_access_kind kind, size_t bytes,
                       int64_t overhead) {
    ply_caches *caches = actor->machine->caches;
    if (object != NULL && object->version == 0) {
        take_over(caches, object, cache_of(actor));
    }
    const fetch from_anywhere = {caches->mean_latency,
                                 ply_uses_network(&actor->machine->costs, caches->locations[0],
                                                  caches->locations[caches->cores - 1])};
    charge(actor, object != NULL ? obtain(actor, object, kind) : from_anywhere, bytes, overhead);
}

static int compare_addresses(const void *one, const void *other) {
    const uintptr_t a = ((const addressed_record *)one)->address;
    const uintptr_t b = ((const addressed_record *)other)->address;
    return (a > b) - (a < b);
}

ply_cached *ply_caches_record_at(ply_actor *actor, uintptr_t address) {
    const addressed_record wanted = {.address = address};
    addressed_record **found = (addressed_record **)tsearch(
        &wanted, &actor->machine->caches->by_address, compare_addresses);
    if (found == NULL) {
        ply_give_up(&actor->cpu, "out of memory");
    }
    if (*found == &wanted) {
        *found = ply_allocate(&actor->cpu, sizeof wanted);
        (*found)->address = address;
    }
    return &(*found)->record;
}

typedef struct {
    ply_cached *record;
    uint64_t number;
    uint8_t tag;
} table_line;

static inline table_line line_of(const ply_actor *actor, uint64_t key) {
    const ply_caches *caches = actor->machine->caches;
    const uint64_t number = ply_reduce(key, caches->table_lines);
    const uint64_t first = caches->table_is_shared ? 0 : actor->cpu.id * caches->mapped_lines;
    if (number < caches->mapped_lines) { /* the usual case needs no division */
        return (table_line){&caches->lines[first + number], number, 0};
    }
    return (table_line){&caches->lines[first + number % caches->mapped_lines], number,
                        (uint8_t)(number / caches->mapped_lines)};
}

void ply_prefetch_table_line(ply_cpu *cpu, uint64_t key) {
    ply_prefetch(line_of(ply_actor_of(cpu), key).record);
}

/* A miss to memory counts as search, since one processor has it too. */
__attribute__((flatten)) void ply_access_table_line(ply_cpu *cpu, uint64_t key,
                                                    ply_access_kind kind, size_t bytes) {
    ply_actor *actor = ply_actor_of(cpu);
    const ply_costs *costs = &actor->machine->costs;
    ply_caches *caches = actor->machine->caches;
    const table_line line = line_of(actor, key);
    if (caches->table_is_shared) {
        ply_prefetch(line.record); /* it arrives during the others' turns */
        ply_catch_up(cpu);
    }
    const bool is_cached = line.record->version != 0 && line.record->tag == line.tag;
    if (!is_cached) {
        *line.record = (ply_cached){.version = 1, .tag = line.tag};
    }
    if (!caches->table_is_shared) {
        ply_spend(cpu, is_cached ? 0 : costs->memory);
    } else if (is_cached) {
        charge(actor, obtain(actor, line.record, kind), bytes, 0);
    } else {
        take_over(caches, line.record, cache_of(actor));
        /* The table is spread over the memories of all the cores. */
        const ply_location home = caches->locations[line.number % caches->cores];
        const uint32_t *own = actor->location.groups;
        const bool is_other_host = home.groups[PLY_HOST] != own[PLY_HOST];
        charge(actor, is_other_host ? fetch_from(actor, home) : (fetch){0}, bytes, 0);
        const bool is_other_socket = !is_other_host && home.groups[PLY_SOCKET] != own[PLY_SOCKET];
        ply_spend(cpu, is_other_socket ? costs->remote_memory : costs->memory);
    }
}
