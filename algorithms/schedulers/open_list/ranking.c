/* Each open node has a tournament tree over its slots. Match m is between the winners of 2m and
 * 2m + 1, and the numbers from `width` up stand for the slots. */
#include "algorithms/schedulers/open_list/ranking.h"

#include <assert.h>

/* As modelled: what a 64-bit host needs, the allocator's share included. */
enum { NODE_BYTES = 88, SLOT_BYTES = 30 };

typedef struct {
    ply_score all, ready, spare; /* the best in each ranking */
} merits;

static inline uint32_t winner(const ply_list_node *node, ply_ranking ranking, uint32_t match) {
    return match >= node->width ? match - node->width
                                : node->winners[ranking * node->width + match];
}

/* Greater for a higher merit, and among equals for a slot further left. */
static inline int64_t strength(const ply_list_node *node, ply_ranking ranking, uint32_t index) {
    return (int64_t)node->slots[index].merit[ranking] * (UINT16_MAX + 1) + (UINT16_MAX - index);
}

/* Plays the matches above a slot whose merit has changed. */
static inline void replay(ply_list_node *node, ply_ranking ranking, uint32_t index) {
    uint16_t *winners = node->winners + (size_t)ranking * node->width;
    int64_t best = strength(node, ranking, index);
    for (uint32_t match = node->width + index; match > 1; match /= 2) {
        const int64_t other = strength(node, ranking, winner(node, ranking, match ^ 1));
        best = other > best ? other : best;
        winners[match / 2] = (uint16_t)(UINT16_MAX - (uint16_t)best);
    }
    node->leaders[ranking] = node->width > 1 ? winners[1] : 0;
}

/* While all merits are equal, the leftmost slot wins every match of every ranking. */
static void play_among_equals(ply_list_node *node) {
    for (uint32_t match = node->width - 1U; match > 0; match--) {
        const uint32_t one = winner(node, PLY_RANK_ALL, 2 * match);
        const uint32_t other = winner(node, PLY_RANK_ALL, 2 * match + 1);
        for (ply_ranking ranking = 0; ranking < PLY_RANKINGS; ranking++) {
            node->winners[ranking * node->width + match] = (uint16_t)(one < other ? one : other);
        }
    }
}

static inline bool passes_guard(const ply_open_list *list, const ply_list_node *node) {
    if (node->solved == PLY_NO_MOVE || node->slots[node->solved].status != PLY_STATE_SOLVED) {
        return false;
    }
    const uint32_t first = node->leaders[PLY_RANK_ALL];
    return first == node->solved ||
           (list->rules.ties_pass && node->slots[first].merit[PLY_RANK_ALL] ==
                                         node->slots[node->solved].merit[PLY_RANK_ALL]);
}

/* A SOLVED MIN state is in no tournament of the ready: it leads them once it passes the guard. */
static inline ply_score best_merit(const ply_list_node *node, ply_ranking ranking) {
    return ranking == PLY_RANK_READY && node->guard_is_passed
               ? node->slots[node->solved].merit[PLY_RANK_ALL]
               : node->slots[node->leaders[ranking]].merit[ranking];
}

static inline merits summarise(const ply_list_node *node) {
    return (merits){best_merit(node, PLY_RANK_ALL), best_merit(node, PLY_RANK_READY),
                    best_merit(node, PLY_RANK_SPARE)};
}

/* Returns the matches that it played. */
static inline size_t set_merit(ply_list_node *node, ply_ranking ranking, uint32_t index,
                               ply_score merit) {
    if (node->slots[index].merit[ranking] == merit) {
        return 0;
    }
    node->slots[index].merit[ranking] = merit;
    replay(node, ranking, index);
    return ply_steps_among(node->width + index) - 1;
}

static inline bool holds(const ply_list_slot *slot, merits best) {
    return slot->merit[PLY_RANK_ALL] == best.all && slot->merit[PLY_RANK_READY] == best.ready &&
           slot->merit[PLY_RANK_SPARE] == best.spare;
}

static inline void fill(ply_list_slot *slot, merits best) {
    slot->merit[PLY_RANK_ALL] = best.all;
    slot->merit[PLY_RANK_READY] = best.ready;
    slot->merit[PLY_RANK_SPARE] = best.spare;
}

/* Gives a slot its merits, and follows the change upwards for as long as it makes one. */
static void rerank(ply_open_list *list, ply_list_place at, merits best) {
    if (at.parent != NULL && at.index >= at.parent->untouched) {
        at.parent->untouched = (uint16_t)(at.index + 1);
    }
    for (ply_list_node *node = at.parent; node != NULL && node->is_counted;
         node = node->at.parent) {
        node->is_counted = false;
    }
    for (ply_list_node *node = at.parent; node != NULL; node = at.parent) {
        list->steps += 1 + set_merit(node, PLY_RANK_ALL, at.index, best.all) +
                       set_merit(node, PLY_RANK_READY, at.index, best.ready) +
                       set_merit(node, PLY_RANK_SPARE, at.index, best.spare);
        node->guard_is_passed = passes_guard(list, node);
        best = summarise(node);
        at = node->at;
        if (holds(ply_list_slot_at(list, at), best)) {
            return;
        }
    }
    fill(&list->top, best);
}

static merits merits_of(const ply_worker *worker, const ply_open_list *list,
                        const ply_list_node *parent, ply_state_status status, ply_score merit) {
    const bool is_live = status == PLY_STATE_LIVE;
    const bool is_solved_max = status == PLY_STATE_SOLVED && parent != NULL && !parent->is_max;
    const bool is_spare = is_live && list->rules.spares && parent != NULL &&
                          parent->frame->depth >= worker->search->grain;
    return (merits){merit, is_live || is_solved_max ? merit : -PLY_INFINITY,
                    is_spare ? merit : -PLY_INFINITY};
}

void ply_list_put(const ply_worker *worker, ply_open_list *list, ply_list_place at,
                  ply_state_status status, ply_score merit) {
    ply_list_slot_at(list, at)->status = (uint8_t)status;
    rerank(list, at, merits_of(worker, list, at.parent, status, merit));
}

void ply_list_attach(ply_open_list *list, ply_list_place at, ply_list_node *node) {
    ply_list_slot *slot = ply_list_slot_at(list, at);
    slot->status = PLY_STATE_EXPANDED;
    slot->node = node;
    node->at = at;
    rerank(list, at, summarise(node));
}

static int64_t modelled_bytes(const ply_worker *worker, const ply_list_node *node) {
    return NODE_BYTES + (int64_t)worker->search->layout.size + (int64_t)node->width * SLOT_BYTES;
}

static ply_list_node *create_node(ply_worker *worker, const ply_frame *frame, uint16_t width) {
    const size_t frame_at = ply_blob_stride(sizeof(ply_list_node) + width * sizeof(ply_list_slot));
    const size_t winners_at = frame_at + worker->search->layout.size;
    char *memory = ply_allocate(worker->cpu, winners_at + sizeof(uint16_t) * PLY_RANKINGS * width);
    ply_list_node *node = (void *)memory;
    node->frame = memcpy(memory + frame_at, frame, worker->search->layout.size);
    node->winners = (void *)(memory + winners_at);
    node->width = width;
    node->solved = PLY_NO_MOVE;
    return node;
}

ply_list_node *ply_list_expand(ply_worker *worker, ply_open_list *list, ply_list_place at,
                               const ply_frame *frame, ply_score merit) {
    const bool is_max = ply_list_is_max(list, frame->ply);
    ply_list_node *node = create_node(worker, frame, is_max ? frame->children : 1);
    node->is_max = is_max;
    ply_list_slot live = {.status = PLY_STATE_LIVE, .holder = (uint16_t)worker->id};
    fill(&live, merits_of(worker, list, node, PLY_STATE_LIVE, merit));
    for (uint32_t index = 0; index < node->width; index++) {
        node->slots[index] = live;
    }
    play_among_equals(node);
    list->steps += node->width;
    list->states += node->width - 1;
    list->bytes += modelled_bytes(worker, node);
    ply_list_attach(list, at, node);
    return node;
}

void ply_list_free_node(ply_worker *worker, ply_open_list *list, ply_list_node *node) {
    list->bytes -= modelled_bytes(worker, node);
    ply_free(worker->cpu, node);
}

void ply_list_account(ply_worker *worker, ply_open_list *list) {
    ply_spend_on_steps(worker->cpu, list->steps);
    list->steps = 0;
    if (list->states != 0 || list->bytes != 0) {
        /* The bytes belong to nodes and not to states, so one state carries them all. */
        ply_hold_states(worker->cpu, list->states - 1, 0);
        ply_hold_states(worker->cpu, 1, list->bytes);
        list->states = list->bytes = 0;
    }
}

ply_list_place ply_list_best(ply_open_list *list, ply_ranking ranking, int32_t grain) {
    assert(ply_list_has(list, ranking));
    ply_list_place at = PLY_LIST_TOP;
    /* Counting the plies spares the host a read of each node's frame. */
    int32_t depth = list->task->depth;
    for (const ply_list_slot *slot = &list->top;
         slot->status == PLY_STATE_EXPANDED && depth >= grain;
         slot = &at.parent->slots[at.index], depth--) {
        ply_list_node *node = slot->node;
        const bool is_solved = ranking == PLY_RANK_READY && node->guard_is_passed;
        at = (ply_list_place){node, is_solved ? node->solved : node->leaders[ranking]};
    }
    return at;
}
