/* A score tree is the unfinished top of the game tree, kept in memory so that work anywhere in it
 * can be handed out, and results taken in, in any order. Each stored node has an open frame. A
 * result raises its parent's alpha, which narrows the windows below; a node whose window closes, or
 * whose children are all in, is resolved, absorbed by its parent and freed with its subtree. Bounds
 * thus come from resolved children alone, as in alpha-beta.
 *
 * Nodes are stored only when they are started. One with less depth left than the grain is a job,
 * which one processor searches serially with the window that holds when it is claimed. A job that
 * is cut off runs to its end, and its result is ignored.
 *
 * A node is added unexpanded. A processor claims it, works on a private copy of its frame, and
 * commits the outcome to the tree. The tree is kept by one processor (host.h), or by all under a
 * lock (shared.h). */
#ifndef PLY_ALGORITHMS_SCHEDULERS_SCORE_TREE_TREE_H
#define PLY_ALGORITHMS_SCHEDULERS_SCORE_TREE_TREE_H

#include "algorithms/engines/searcher.h"
#include "algorithms/schedulers/score_tree/node.h"

enum { PLY_SCORE_TREE_REVISION = PLY_SEARCHER_REVISION + 2 };

/* Starts out zeroed. */
typedef struct {
    ply_score_node *root;  /* NULL between iterations */
    int32_t iterations;    /* how many have begun */
    ply_score_queue queue; /* empty unless the policy ranks */
} ply_score_tree;

typedef struct ply_score_handle ply_score_handle;

/* Every function may be NULL. */
typedef struct {
    bool shallow_cutoffs;   /* a child inherits its parent's alpha, but not its beta */
    bool probes_cut_jobs;   /* the job at a CUT node is its eldest child alone */
    size_t node_state_size; /* bytes at each node's `state` */
    /* How urgent a live node's next child is, from 0 up, or PLY_UNRANKED if it must wait. Asked
     * anew when the node's window or children change, and when its last elder sibling goes. */
    int64_t (*rank)(const ply_score_handle *handle, const ply_score_node *node);
    /* The node was entered, narrowed or given a result, and is now live or resolved. */
    void (*changed)(ply_score_handle *handle, ply_score_node *node);
    /* The unexpanded node was just added by ply_score_tree_take(). */
    void (*taken)(ply_score_handle *handle, ply_score_node *node);
    /* More private work on a node that is to be stored, whose open frame is the handle's
     * `claimed`. */
    void (*entered)(ply_score_handle *handle);
} ply_score_policy;

/* One processor's access to a score tree. */
struct ply_score_handle {
    ply_worker *worker;             /* the processor */
    ply_score_tree *tree;           /* its own, or the shared one */
    const ply_score_policy *policy; /* the algorithm */
    bool is_shared;                 /* each access to a node is paid for */
    uint32_t unpaid;       /* accesses that need no lock, to be paid for once it is released */
    ply_searcher searcher; /* for its jobs */
    ply_frame *claimed;    /* a private copy of the frame that it works on */
    void *state;           /* the policy's own; NULL at first */
};

ply_score_handle ply_score_handle_create(ply_worker *worker, ply_score_tree *tree,
                                         const ply_score_policy *policy);

/* Begins the next iteration, and returns its root, unexpanded. */
ply_score_node *ply_score_tree_add_root(ply_score_handle *handle);

/* If the root is resolved, reports the iteration and clears the tree. The last ends the run. */
void ply_score_tree_report(ply_score_handle *handle);

static inline bool ply_score_tree_is_job(const ply_score_handle *handle,
                                         const ply_score_node *node) {
    return node->frame->depth < handle->worker->search->grain;
}

/* Adds a live node's next child, unexpanded. The caller pays for the access. */
ply_score_node *ply_score_tree_add_child(ply_score_handle *handle, ply_score_node *parent);

/* Likewise, and paid for, at the first node in the queue, which must not be empty. */
ply_score_node *ply_score_tree_take(ply_score_handle *handle);

/* Asks the policy for the node's rank again. */
void ply_score_tree_rerank(ply_score_handle *handle, ply_score_node *node);

/* Copies an unexpanded node's task, with the window that now holds, into `claimed`, for processor
 * `by`. */
void ply_score_tree_claim(ply_score_handle *handle, ply_score_node *node, uint32_t by);

/* Searches the claimed node if it is a job, and else enters it; true if that leaves the frame open.
 * It does not touch the tree. */
bool ply_score_tree_work(ply_score_handle *handle);

/* Puts the outcome of a claim into the tree. False if the node was cut off meanwhile, and
 * is gone. */
bool ply_score_tree_commit(ply_score_handle *handle, ply_score_node *node, ply_frame *frame,
                           bool is_open);

/* If the node is resolved, works out all that follows from it, up the tree and down. */
void ply_score_tree_back_up(ply_score_handle *handle, ply_score_node *node);

/* The single steps of that. The first gives a live node its parent's window, and is false if it had
 * it; the second gives a resolved node's result to its parent, and removes the node. */
bool ply_score_tree_narrow(ply_score_handle *handle, ply_score_node *node);
void ply_score_tree_absorb(ply_score_handle *handle, ply_score_node *node);

/* The host's bytes for a node, with its state and its frame but for the order of its moves. */
size_t ply_score_tree_node_size(const ply_score_handle *handle);

/* Gives up one of the node's `references`. The last frees it. */
void ply_score_tree_release(ply_score_handle *handle, ply_score_node *node);

/* Pays for a step to a node that is then changed, and for the access if the tree is shared. */
void ply_score_tree_touch(const ply_score_handle *handle, ply_score_node *node);

/* Likewise for other data of a node's size, which has that record; NULL if it has none. */
void ply_score_tree_touch_data(const ply_score_handle *handle, ply_cached *record);

/* For copies of release 0.1.0's algorithms, which do not say what they touch. */
static inline void ply_scorer_touch(const ply_score_handle *handle) {
    ply_score_tree_touch_data(handle, NULL);
}

static inline void ply_score_tree_note(const ply_score_handle *handle, const ply_score_node *node,
                                       const char *name) {
    ply_frame_show_note(handle->worker, node->frame, name);
}

#endif
