/* A processor's use of the table, at the price that its placement sets. The processor's context
 * must be its ply_worker. A remote probe blocks the asker; a remote store does not. */
#ifndef PLY_ALGORITHMS_ENGINES_TABLE_ACCESS_H
#define PLY_ALGORITHMS_ENGINES_TABLE_ACCESS_H

#include "algorithms/engines/worker.h"
#include "algorithms/table/entries.h"
#include "simulator/shared.h"

/* What the functions below do by message, where another processor owns the key. */
ply_probe_result ply_table_visit_owner(ply_worker *worker, uint32_t owner, const ply_visit *visit);
void ply_table_store_with_owner(ply_worker *worker, uint32_t owner, const ply_table_record *record);

/* And what they do on threads that lock buckets. */
ply_probe_result ply_table_visit_locked(ply_worker *worker, const ply_visit *visit);
void ply_table_store_locked(ply_worker *worker, const ply_table_record *record);

static inline uint32_t ply_table_owner(const ply_worker *worker, uint64_t key) {
    const ply_table *table = &worker->search->table;
    if (table->placement == PLY_TABLE_MANAGER) {
        return table->manager;
    }
    return table->placement == PLY_TABLE_DISTRIBUTED ? ply_table_part(table, worker->id, key)
                                                     : worker->id;
}

static inline ply_slots *ply_table_slots(const ply_worker *worker, uint64_t key) {
    const ply_table *table = &worker->search->table;
    return &table->parts[ply_table_part(table, worker->id, key)];
}

/* Starts to fetch into the host's cache what an access to the key's entry will need. */
static inline void ply_table_prefetch(const ply_worker *worker, uint64_t key) {
    const ply_slots *slots = ply_table_slots(worker, key);
    ply_slots_prefetch(slots, key);
    if (worker->cpu->has_cache) {
        ply_prefetch_table_line(worker->cpu, key * slots->parts);
    }
}

static inline void ply_table_count_probe(ply_cpu *cpu, ply_probe_result known) {
    ply_count(cpu, PLY_TABLE_PROBES);
    if (known.found) {
        ply_count(cpu, PLY_TABLE_HITS);
    }
}

static inline void ply_table_count_change(ply_cpu *cpu, ply_slot_change change) {
    if (change != PLY_SLOT_KEPT) {
        ply_count(cpu, change == PLY_SLOT_ADDED ? PLY_TABLE_PEAK_ENTRIES : PLY_TABLE_OVERWRITES);
    }
}

/* Only a shared table needs guarding: no other is accessed by two processors at once. */
static inline ply_slots *ply_table_begin(ply_worker *worker, uint64_t key, ply_access_kind kind) {
    ply_slots *slots = ply_table_slots(worker, key);
    if (worker->cpu->has_cache) {
        ply_slots_prefetch(slots, key);
        ply_access_table_line(worker->cpu, key * slots->parts, kind, PLY_ENTRY_BYTES);
    } else if (worker->search->table.placement == PLY_TABLE_SHARED) {
        ply_begin_access(worker->cpu, slots, PLY_ENTRY_BYTES);
    }
    return slots;
}

static inline void ply_table_end(ply_worker *worker, const ply_slots *slots,
                                 ply_slot_change change) {
    const ply_table *table = &worker->search->table;
    if (table->placement == PLY_TABLE_SHARED) {
        ply_end_access(worker->cpu, slots);
    }
    ply_spend(worker->cpu, table->probe_cost);
    if (change == PLY_SLOT_NO_MEMORY) {
        ply_give_up(worker->cpu, "out of memory for the table; give it fewer table-bits");
    }
    ply_table_count_change(worker->cpu, change);
}

/* A visit whose `room` is 0 is a plain probe. */
static inline ply_slot_change ply_table_visit_slots(ply_slots *slots, const ply_visit *visit,
                                                    ply_probe_result *known) {
    if (visit->room != 0) {
        return ply_slots_enter(slots, visit, known);
    }
    *known = ply_slots_probe(slots, visit->key, visit->depth);
    return PLY_SLOT_KEPT;
}

static inline ply_probe_result ply_table_visit_here(ply_worker *worker, const ply_visit *visit) {
    if (worker->search->table.locks_buckets) {
        return ply_table_visit_locked(worker, visit);
    }
    ply_slots *slots =
        ply_table_begin(worker, visit->key, visit->room == 0 ? PLY_READS : PLY_WRITES);
    ply_probe_result known;
    ply_table_end(worker, slots, ply_table_visit_slots(slots, visit, &known));
    return known;
}

static inline void ply_table_store_here(ply_worker *worker, const ply_table_record *record) {
    if (worker->search->table.locks_buckets) {
        ply_table_store_locked(worker, record);
        return;
    }
    ply_slots *slots = ply_table_begin(worker, record->key, PLY_WRITES);
    ply_table_end(worker, slots, ply_slots_store(slots, record));
}

/* As ply_slots_enter(). If the result is `entered`, the processor must later store a record with
 * `leaving` set. */
static inline ply_probe_result ply_table_enter(ply_worker *worker, const ply_visit *visit) {
    const uint32_t owner = ply_table_owner(worker, visit->key);
    const ply_probe_result known = owner == worker->id
                                       ? ply_table_visit_here(worker, visit)
                                       : ply_table_visit_owner(worker, owner, visit);
    ply_table_count_probe(worker->cpu, known);
    return known;
}

static inline ply_probe_result ply_table_probe(ply_worker *worker, uint64_t key, int32_t depth) {
    const ply_visit visit = {.key = key, .depth = depth};
    return ply_table_enter(worker, &visit);
}

static inline void ply_table_store(ply_worker *worker, const ply_table_record *record) {
    const uint32_t owner = ply_table_owner(worker, record->key);
    if (owner == worker->id) {
        ply_table_store_here(worker, record);
    } else {
        ply_table_store_with_owner(worker, owner, record);
    }
}

#endif
