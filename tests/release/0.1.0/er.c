/* Evaluate-Refute (Steinberg and Solomon, 1990). To evaluate a node, first evaluate the eldest
 * child of each of its children, in parallel. That gives every child a tentative value. The one
 * that looks best is the e-child, and is finished first. Then the others are refuted, the most
 * dangerous first: a refutation takes a node's children one at a time until one cuts it off.
 *
 * Mandatory work first starts with the same grandchildren, but always trusts the first child to be
 * best; here they decide. Required work is served deepest first. A processor that finds none starts
 * an extra e-child, at the node that has had fewest, and the shallowest of those.
 *
 * The queues are recalled. Below the grain the paper goes on with serial ER, and this with
 * `base`. */
#include "algorithms/engines/score/shared.h"

static const ply_param extra_e_children = {
    .name = "extra-e-children",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "on",
    .label = "Extra e-children",
    .help = "a processor without required work finishes the next most promising child",
};

static const ply_param parallel_refutation = {
    .name = "parallel-refutation",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "on",
    .label = "Parallel refutation",
    .help = "once the e-child is finished, refute its siblings at once and not one by one",
};

typedef enum { EVALUATE, UNDECIDED, E_CHILD, REFUTE } node_role;

typedef struct {
    node_role role;    /* EVALUATE at the root */
    bool has_reported; /* to the parent that evaluates it: a tentative value, or its final one */
    int64_t promise;   /* from 0 up: how good that value is for the parent */

    /* Of a node that is evaluated: */
    uint32_t reports, e_children;
    uint32_t busy;             /* children that are being finished or refuted */
    bool refutes;              /* an e-child is finished */
    ply_score_node *candidate; /* for the next extra e-child */
} node_state;

static node_state *state_of(const ply_score_node *node) {
    return node->state;
}

static bool is_on(const ply_scorer *scorer, const ply_param *param) {
    return ply_settings_number(scorer->worker->search->settings, param) != 0;
}

static int64_t rank(const ply_scorer *scorer, const ply_score_node *node) {
    const node_state *own = state_of(node);
    const int64_t ply = node->frame->ply;
    const int64_t required = ((ply + 1) << 32) + own->promise;
    if (own->role == EVALUATE || node->frame->started == 0) {
        return required;
    }
    if (own->role == UNDECIDED) {
        const node_state *parent = state_of(node->parent);
        const int64_t fewness = PLY_MAX_CHILDREN - (int64_t)parent->e_children;
        return parent->candidate == node ? (fewness << 8) + PLY_MAX_DEPTH - ply : PLY_UNRANKED;
    }
    const bool all_at_once = own->role == E_CHILD && is_on(scorer, &parallel_refutation);
    return all_at_once || node->eldest == NULL ? required : PLY_UNRANKED;
}

static bool is_waiting(const ply_score_node *child) {
    return child->stage == PLY_NODE_LIVE && state_of(child)->role == UNDECIDED &&
           state_of(child)->has_reported;
}

static ply_score_node *most_promising(const ply_score_node *node) {
    ply_score_node *best = NULL;
    for (ply_score_node *child = node->eldest; child != NULL; child = child->younger) {
        if (is_waiting(child) &&
            (best == NULL || state_of(child)->promise > state_of(best)->promise)) {
            best = child;
        }
    }
    return best;
}

static void assign(ply_scorer *scorer, ply_score_node *child, node_role role) {
    ply_scorer_touch(scorer);
    state_of(child)->role = role;
    state_of(child->parent)->busy++;
    state_of(child->parent)->e_children += role == E_CHILD;
    ply_scorer_note(scorer, child, role == E_CHILD ? "e-child" : "refute");
    ply_scorer_rerank(scorer, child);
}

/* Every child has reported. */
static void assign_required(ply_scorer *scorer, const ply_score_node *node) {
    const node_state *own = state_of(node);
    if (own->refutes && is_on(scorer, &parallel_refutation)) {
        for (ply_score_node *child = node->eldest; child != NULL; child = child->younger) {
            if (is_waiting(child)) {
                assign(scorer, child, REFUTE);
            }
        }
    } else if (own->busy == 0) {
        ply_score_node *best = most_promising(node);
        if (best != NULL) {
            assign(scorer, best, own->refutes ? REFUTE : E_CHILD);
        }
    }
}

/* An extra e-child may be chosen as soon as a single report is missing. */
static void decide(ply_scorer *scorer, const ply_score_node *node) {
    node_state *own = state_of(node);
    ply_scorer_touch(scorer);
    if (own->reports == node->frame->children) {
        assign_required(scorer, node);
    }
    if (own->reports + 1 >= node->frame->children && is_on(scorer, &extra_e_children)) {
        ply_score_node *former = own->candidate;
        own->candidate = own->refutes ? NULL : most_promising(node);
        if (former != NULL) {
            ply_scorer_rerank(scorer, former);
        }
        if (own->candidate != NULL) {
            ply_scorer_rerank(scorer, own->candidate);
        }
    }
}

static void report(ply_scorer *scorer, ply_score_node *node) {
    node_state *own = state_of(node);
    const bool is_resolved = node->stage == PLY_NODE_RESOLVED;
    if (node->parent == NULL || state_of(node->parent)->role != EVALUATE ||
        (!is_resolved && (own->has_reported || node->frame->finished == 0))) {
        return;
    }
    node_state *parent = state_of(node->parent);
    parent->reports += !own->has_reported;
    parent->busy -= own->role != UNDECIDED;
    parent->refutes |= own->role == E_CHILD;
    own->has_reported = true;
    own->promise = (int64_t)PLY_INFINITY - node->frame->best;
    decide(scorer, node->parent);
}

static void give_role(ply_scorer *scorer, ply_score_node *bud) {
    ply_score_node *parent = bud->parent;
    if (state_of(parent)->role == EVALUATE) {
        state_of(bud)->role = UNDECIDED;
        return;
    }
    state_of(bud)->role = bud->place == 0 ? EVALUATE : REFUTE;
    if (bud->place > 0 && state_of(parent)->role == UNDECIDED) {
        assign(scorer, parent, E_CHILD); /* this came from the speculative queue */
        decide(scorer, parent->parent);
    }
}

static void program(ply_worker *worker) {
    static const ply_score_policy policy = {
        .node_state_size = sizeof(node_state), .rank = rank, .changed = report, .taken = give_role};
    ply_shared_tree_run(worker, &policy, &ply_ranked_work);
}

const ply_algorithm ply_er = {
    .name = "er",
    .title = "ER",
    .year = 1990,
    .citation = "Steinberg and Solomon, Searching game trees in parallel, Proceedings of the "
                "International Conference on Parallel Processing, 1990",
    .summary = "Evaluates the eldest grandchildren, finishes the best child, and refutes the rest",
    .departures = "The two queues are recalled. One lock guards them and the tree. Below the grain "
                  "the search is the base, and not serial ER.",
    .taxonomy = {"dynamic", "centralised", "eldest grandchildren, refutations",
                 "choice of e-child"},
    .revision = 1,
    .engine_revision = PLY_SCORE_SHARED_REVISION,
    .params = (const ply_param *const[]){&ply_param_base, &ply_param_grain, &extra_e_children,
                                         &parallel_refutation, &ply_param_max_memory, NULL},
    .defaults = (const ply_default[]){{&ply_param_base, "alpha-beta", false}, {0}},
    .program = program,
    .shared_size = ply_shared_tree_size,
};
