#include "algorithms/schedulers/monte_carlo/tree.h"

#include "algorithms/engines/deepening.h"
#include "algorithms/schedulers/monte_carlo/params.h"
#include "algorithms/schedulers/monte_carlo/ucb.h"

/* As modelled: an expanded node's own fields, and the record of each child. */
enum { NODE_BYTES = 32, CHILD_BYTES = 32 };

/* Where time alone ends the search. No sum of this many rewards overflows. */
#define MOST_SIMULATIONS (INT64_C(1) << (62 - PLY_REWARD_BITS))

static ply_cpu *cpu_of(const ply_uct_handle *handle) {
    return handle->playouts.worker->cpu;
}

ply_uct_handle *ply_uct_handle_create(ply_worker *worker, ply_uct_policy policy) {
    const ply_settings *settings = worker->search->settings;
    const int64_t simulations = ply_settings_number(settings, &ply_param_simulations);
    ply_uct_handle *handle = ply_allocate(worker->cpu, sizeof *handle);
    *handle = (ply_uct_handle){
        .playouts = ply_playouts_create(worker),
        .policy = policy,
        .has_checkpoints = true,
        .exploration = ply_ucb_exploration(ply_settings_number(settings, &ply_param_exploration)),
        .simulations = simulations != 0 ? simulations : MOST_SIMULATIONS,
    };
    worker->state = handle;
    return handle;
}

ply_uct_path *ply_uct_path_create(const ply_uct_handle *handle) {
    const size_t depth = (size_t)handle->playouts.worker->tree->depth;
    ply_uct_path *path = ply_allocate(cpu_of(handle), sizeof *path + depth * sizeof path->steps[0]);
    return path;
}

static void lock(const ply_uct_handle *handle, ply_uct_node *node) {
    if (handle->is_shared) {
        ply_acquire(cpu_of(handle), &node->lock);
    }
}

static void unlock(const ply_uct_handle *handle, ply_uct_node *node) {
    if (handle->is_shared) {
        ply_release(cpu_of(handle), &node->lock);
    }
}

static void pay_for_children(const ply_uct_handle *handle, ply_uct_node *node, size_t count) {
    if (handle->is_shared) {
        ply_access(cpu_of(handle), &node->statistics, PLY_WRITES, count * CHILD_BYTES);
    }
    ply_spend_on_steps(cpu_of(handle), count);
}

static char *position_of(ply_uct_node *node) {
    return (char *)(node->children + node->child_count);
}

static size_t modelled_bytes(const ply_tree *tree, const ply_uct_node *node) {
    return NODE_BYTES + tree->node_size + tree->moves_size +
           (size_t)node->child_count * CHILD_BYTES;
}

/* Of the playouts' `start`; NULL if that is a leaf. */
static ply_uct_node *expand(ply_uct_handle *handle) {
    ply_playouts *playouts = &handle->playouts;
    const ply_tree *tree = playouts->worker->tree;
    const uint32_t count = ply_playout_expand(playouts);
    if (count == 0) {
        return NULL;
    }
    const size_t stride = ply_blob_stride(tree->node_size);
    ply_uct_node *node = ply_allocate(cpu_of(handle), sizeof *node + count * sizeof(ply_uct_child) +
                                                          stride + tree->moves_size);
    node->child_count = (uint16_t)count;
    for (uint32_t move = 0; move < count; move++) {
        node->children[move].move = (ply_move)move;
    }
    memcpy(position_of(node), playouts->start->node, tree->node_size);
    memcpy(position_of(node) + stride, playouts->moves, tree->moves_size);
    ply_spend_on_copy(cpu_of(handle), modelled_bytes(tree, node));
    return node;
}

void ply_uct_add_root(ply_uct_handle *handle) {
    ply_worker *worker = handle->playouts.worker;
    ply_frame_root(worker, handle->playouts.start, worker->tree->depth, -PLY_INFINITY,
                   PLY_INFINITY);
    handle->root = expand(handle);
    if (handle->root == NULL) {
        ply_conclude(worker, 0, (ply_answer){ply_playout_evaluate(&handle->playouts), PLY_NO_MOVE});
    }
    ply_hold_states(worker->cpu, 1, (int64_t)modelled_bytes(worker->tree, handle->root));
}

/* A node is expanded outside the lock, so two processors may both do it. The first one's stays. */
static ply_uct_node *expand_child(ply_uct_handle *handle, ply_uct_node *parent,
                                  ply_uct_child *child) {
    ply_uct_node *made = expand(handle);
    if (made == NULL) {
        return NULL;
    }
    lock(handle, parent);
    pay_for_children(handle, parent, 1);
    ply_uct_node *kept = child->node != NULL ? child->node : made;
    child->node = kept;
    unlock(handle, parent);
    if (kept == made) {
        handle->unheld_bytes += (int64_t)modelled_bytes(handle->playouts.worker->tree, made);
    } else {
        ply_free(cpu_of(handle), made);
    }
    return kept;
}

static uint32_t mean_of(ply_uct_tally tally) {
    return tally.visits > 0 ? (uint32_t)(tally.rewards / tally.visits) : PLY_DRAW_REWARD;
}

/* The child has a visit, finished or not. With no reward of its own, it has its siblings' mean. */
static void refresh(const ply_uct_handle *handle, const ply_uct_node *node, ply_uct_child *child) {
    const int64_t begun = child->tally.visits + child->under_way;
    child->mean = handle->policy == PLY_VIRTUAL_LOSS
                      ? mean_of((ply_uct_tally){begun, child->tally.rewards})
                      : mean_of(child->tally.visits > 0 ? child->tally : node->tally);
    child->uncertainty = ply_ucb_uncertainty(begun);
}

static ply_uct_child *draw_untried(ply_uct_handle *handle, ply_uct_node *node) {
    const uint64_t untried = (uint64_t)node->child_count - node->tried;
    ply_uct_child *next = &node->children[node->tried++];
    ply_uct_child *drawn = next + ply_reduce(ply_playout_bits(&handle->playouts), untried);
    const ply_move move = drawn->move;
    drawn->move = next->move;
    next->move = move;
    return next;
}

/* Of equals, the one that was tried first. */
static ply_uct_child *of_highest_bound(const ply_uct_handle *handle, ply_uct_node *node) {
    const uint64_t weight =
        ply_ucb_weight(handle->exploration, node->tally.visits + node->under_way);
    ply_uct_child *best = node->children;
    uint64_t highest = 0;
    for (ply_uct_child *child = best; child < node->children + node->child_count; child++) {
        const uint64_t bound = ply_ucb(child->mean, weight, child->uncertainty);
        best = bound > highest ? child : best;
        highest = bound > highest ? bound : highest;
    }
    return best;
}

static void start_at_child(ply_uct_handle *handle, ply_uct_node *parent, ply_move move,
                           int32_t ply) {
    const ply_tree *tree = handle->playouts.worker->tree;
    const char *position = position_of(parent);
    ply_frame *start = handle->playouts.start;
    if (handle->is_shared) {
        ply_access(cpu_of(handle), &parent->position, PLY_READS, tree->node_size);
    }
    tree->ops->child(tree, position, position + ply_blob_stride(tree->node_size), move,
                     start->node);
    start->ply = (int16_t)ply;
    start->depth = (int16_t)(tree->depth - ply);
    start->was_split = false;
}

PLY_HOT bool ply_uct_select(ply_uct_handle *handle, ply_uct_path *path) {
    ply_uct_node *node = handle->root;
    for (path->length = 0; node != NULL;) {
        lock(handle, node);
        if (path->length == 0 && node->tally.visits + node->under_way >= handle->simulations) {
            unlock(handle, node);
            return false;
        }
        const bool is_new = node->tried < node->child_count;
        pay_for_children(handle, node, is_new ? 1 : node->child_count);
        ply_uct_child *child = is_new ? draw_untried(handle, node) : of_highest_bound(handle, node);
        if (handle->policy != PLY_NONE_UNDER_WAY) {
            node->under_way++;
            child->under_way++;
            refresh(handle, node, child);
        }
        ply_uct_node *below = child->node;
        unlock(handle, node);
        handle->playouts.path[path->length] = child->move;
        path->steps[path->length].node = node;
        path->steps[path->length++].child = child;
        if (below == NULL) {
            start_at_child(handle, node, child->move, path->length);
        }
        if (is_new) {
            ply_hold_states(cpu_of(handle), 1, handle->unheld_bytes);
            handle->unheld_bytes = 0;
            return true;
        }
        node = below != NULL ? below : expand_child(handle, node, child);
    }
    return true;
}

static bool is_better_move(const ply_uct_child *one, const ply_uct_child *other) {
    const int64_t lead = (int64_t)mean_of(one->tally) - mean_of(other->tally);
    const int64_t more_visits = one->tally.visits - other->tally.visits;
    return lead != 0 ? lead > 0 : more_visits != 0 ? more_visits > 0 : one->move < other->move;
}

/* Before any playout has finished, the tree's first move. */
static ply_answer answer_of(const ply_uct_handle *handle) {
    const ply_uct_node *root = handle->root;
    const ply_uct_child *best = NULL;
    for (const ply_uct_child *child = root->children; child < root->children + root->child_count;
         child++) {
        if (child->tally.visits > 0 && (best == NULL || is_better_move(child, best))) {
            best = child;
        }
    }
    if (best == NULL) {
        return (ply_answer){PLY_NO_VALUE, 0};
    }
    return (ply_answer){ply_score_of_reward(handle->playouts.worker->tree, mean_of(best->tally)),
                        best->move};
}

/* The root comes last, so that all of an iteration is in the tree once the root has counted it. */
void ply_uct_back_up(ply_uct_handle *handle, const ply_uct_path *path, ply_uct_tally result) {
    const uint32_t was_under_way = handle->policy != PLY_NONE_UNDER_WAY;
    for (int32_t ply = path->length - 1; ply >= 0; ply--) {
        ply_uct_node *node = path->steps[ply].node;
        ply_uct_child *child = path->steps[ply].child;
        result.rewards = result.visits * PLY_WHOLE_REWARD - result.rewards;
        lock(handle, node);
        pay_for_children(handle, node, 1);
        ply_uct_add(&node->tally, result);
        ply_uct_add(&child->tally, result);
        node->under_way -= was_under_way;
        child->under_way -= was_under_way;
        refresh(handle, node, child);
        if (ply > 0) {
            unlock(handle, node);
        }
    }
    ply_uct_node *root = handle->root;
    root->height = path->length > root->height ? path->length : root->height;
    if (ply_checkpoint_is_due((uint64_t)++root->iterations) && handle->has_checkpoints) {
        ply_checkpoint(handle->playouts.worker, answer_of(handle));
    }
}

bool ply_uct_has_time(ply_uct_handle *handle, int64_t reserve) {
    const ply_worker *worker = handle->playouts.worker;
    if (!ply_is_timed(worker->search)) {
        return true;
    }
    ply_uct_node *root = handle->root;
    const int64_t now = ply_now(worker->cpu);
    const int64_t lap = now - root->lap_start;
    /* A thread's longest lap may be one in which the host ran something else. */
    const int64_t longest = root->longest_lap - worker->cpu->on_threads * root->longest_lap / 8;
    root->lap_start = now;
    root->longest_lap = lap > longest ? lap : longest;
    const int64_t choice = worker->cpu->step * root->child_count;
    return !ply_time_is_up(worker, root->longest_lap + root->longest_lap / 4 + choice + reserve);
}

void ply_uct_iterate(ply_uct_handle *handle, int64_t reserve) {
    ply_uct_path *path = ply_uct_path_create(handle);
    for (bool has_time = true; has_time && ply_uct_select(handle, path);) {
        ply_uct_back_up(handle, path, (ply_uct_tally){1, ply_play_out(&handle->playouts)});
        has_time = ply_uct_has_time(handle, reserve);
    }
}

void ply_uct_conclude(ply_uct_handle *handle) {
    ply_worker *worker = handle->playouts.worker;
    pay_for_children(handle, handle->root, handle->root->child_count);
    const ply_answer answer = answer_of(handle);
    handle->playouts.path[0] = answer.move;
    start_at_child(handle, handle->root, answer.move, 1);
    ply_frame_show_note(worker, handle->playouts.start, PLY_UCT_CHOICE_NOTE);
    ply_conclude(worker, handle->root->height, answer);
}
