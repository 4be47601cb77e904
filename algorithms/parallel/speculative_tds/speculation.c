#include "algorithms/parallel/speculative_tds/speculation.h"

#include "algorithms/engines/table_access.h"
#include "algorithms/parallel/speculative_tds/messages.h"

enum {
    /* A processor begins as if it had seen so many cutoffs by a first move. */
    ASSUMED_CUTOFFS = 16,
    /* Without forecasts, a node counts as an ALL node once so many children have failed to cut. */
    FAILURES_OF_AN_ALL_NODE = 3,
};

/* The root is left out, as its cutoffs say more of the test than of the order. */
void ply_stds_note_ordering(ply_stds_processor *self, const ply_frame *closed) {
    if (closed->ply > 0 && closed->children > 0 && closed->best >= closed->beta) {
        self->cutoffs++;
        self->late_cutoffs += closed->best_move != closed->first;
    }
}

bool ply_stds_is_well_ordered(const ply_stds_processor *self) {
    const int64_t cutoffs = self->cutoffs + ASSUMED_CUTOFFS;
    return cutoffs - self->late_cutoffs >= ply_share_of(cutoffs, self->options.forecast_ordering);
}

static ply_score static_value(const ply_stds_processor *self, const ply_frame *node) {
    ply_frame *leaf = memcpy(self->scratch, node, ply_task_size(self->worker));
    leaf->depth = 0;
    ply_frame_aim(leaf, node->floor, node->beta);
    ply_frame_open(self->evaluator, leaf);
    return leaf->best;
}

/* By the last iteration's bounds; else by the static value; else as the parent expects. */
bool ply_stds_guess_cut(const ply_stds_processor *self, const ply_pending_search *node) {
    ply_worker *worker = self->worker;
    const ply_frame *frame = node->frame;
    if (frame->depth > worker->search->table.min_depth) {
        const ply_probe_result last = ply_table_probe(worker, node->key, frame->depth - 1);
        if (ply_bounds_settle(last.lower, last.upper, frame->floor, frame->beta)) {
            return last.lower >= frame->beta;
        }
    }
    if (self->options.static_forecasts && worker->tree->has_inner_values && frame->ply > 0) {
        return static_value(self, frame) >= frame->beta;
    }
    return !node->callers[0].is_refuted;
}

static void start_child(const ply_stds_processor *self, ply_pending_search *node, bool refutes,
                        uint32_t level) {
    ply_worker *worker = self->worker;
    const uint16_t place = node->frame->started;
    ply_frame *task = ply_wire_blank_task(worker);
    ply_frame_next_child(worker, node->frame, task);
    const uint64_t key = worker->tree->ops->key(worker->tree, task->node);
    node->children[place] = (ply_child_request){key, true, refutes, (uint16_t)level};
    const ply_router *router = &self->router;
    const uint32_t home = router->home_of(worker, key);
    if (home != worker->id) {
        ply_frame_note_loan(worker, node->frame, task, home);
    }
    const ply_route_heading head = ply_route_heading_of_child(router, node, place);
    ply_route_down(router, ply_route_pack_search(router, head, task, node->rank));
}

static void set_level(const ply_stds_processor *self, ply_pending_search *node, uint32_t place,
                      uint32_t level) {
    ply_child_request *child = &node->children[place];
    if (child->is_out && child->level != level) {
        child->level = (uint16_t)level;
        ply_stds_send_priority(&self->router,
                               ply_route_heading_of_child(&self->router, node, place));
    }
}

void ply_stds_tell_parents(const ply_stds_processor *self, ply_pending_search *node) {
    const ply_stds_search *state = ply_stds_state(node);
    for (uint32_t i = 0; state->uses_forecasts && i < node->caller_count; i++) {
        ply_caller *parent = &node->callers[i];
        if (parent->is_refuted == state->will_cut) {
            parent->is_refuted = !state->will_cut;
            ply_stds_send_forecast(&self->router, (ply_route_heading){node->key, *parent});
        }
    }
}

/* A child that is not expected to be needed is at level 1 at least. Levels do not add up here, so
 * a forecast that changes inside a speculative subtree sends no priorities. */
static uint32_t level_by_forecast(const ply_stds_processor *self, const ply_pending_search *node,
                                  bool is_needed) {
    return node->band == 0 && !is_needed && self->options.priorities ? 1 : node->band;
}

static void review_by_forecasts(const ply_stds_processor *self, ply_pending_search *node) {
    const ply_frame *frame = node->frame;
    ply_stds_search *state = ply_stds_state(node);
    uint32_t refuters = 0;
    uint32_t first_refuter = 0;
    for (uint32_t place = frame->started; place-- > 0;) {
        if (node->children[place].is_out && node->children[place].refutes) {
            refuters++;
            first_refuter = place;
        }
    }
    state->will_cut = refuters > 0 || (state->is_cut_node && frame->started < frame->children);
    ply_stds_tell_parents(self, node);
    for (uint32_t place = 0; place < frame->started; place++) {
        set_level(self, node, place,
                  level_by_forecast(self, node, refuters == 0 || place == first_refuter));
    }
    /* Serial jobs send no forecasts, so for each that fails to cut, one more runs at a time. */
    const uint32_t wanted = frame->depth <= self->worker->search->grain ? 1U + frame->finished : 1;
    while (frame->started < frame->children && refuters < wanted) {
        start_child(self, node, state->is_cut_node, level_by_forecast(self, node, refuters == 0));
        refuters += state->is_cut_node;
    }
}

static uint32_t level_by_place(const ply_stds_processor *self, const ply_pending_search *node,
                               bool has_running_elder) {
    const uint32_t failures = node->frame->finished;
    if (!has_running_elder || !self->options.priorities) {
        return node->band;
    }
    return node->band + 1 +
           (failures < FAILURES_OF_AN_ALL_NODE ? FAILURES_OF_AN_ALL_NODE - failures : 0);
}

/* Young brothers wait for the eldest, unless the node is needed and they can run behind it. */
static void review_by_place(const ply_stds_processor *self, ply_pending_search *node) {
    const ply_frame *frame = node->frame;
    bool is_running = false;
    for (uint32_t place = 0; place < frame->started; place++) {
        set_level(self, node, place, level_by_place(self, node, is_running));
        is_running = is_running || node->children[place].is_out;
    }
    const bool starts_all = frame->finished > 0 || (node->band == 0 && self->options.priorities);
    for (; frame->started < frame->children && (starts_all || !is_running); is_running = true) {
        const bool refutes = frame->started == 0 && !node->callers[0].is_refuted;
        start_child(self, node, refutes, level_by_place(self, node, is_running));
    }
}

void ply_stds_review(const ply_stds_processor *self, ply_pending_search *node) {
    ply_spend_on_steps(self->worker->cpu, node->frame->started);
    if (ply_stds_state(node)->uses_forecasts) {
        review_by_forecasts(self, node);
    } else {
        review_by_place(self, node);
    }
}
