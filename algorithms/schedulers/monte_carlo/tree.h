/* The stored tree of UCT, and the steps of an iteration on it: selection, which adds one node, and
 * the backing up of rewards.
 *
 * A node starts as a record among its parent's children. When it is selected again it is expanded,
 * and keeps its position and moves. So the way down costs steps of bookkeeping, and only a position
 * that is expanded or played through counts as a node. Paths that meet are not merged. */
#ifndef PLY_ALGORITHMS_SCHEDULERS_MONTE_CARLO_TREE_H
#define PLY_ALGORITHMS_SCHEDULERS_MONTE_CARLO_TREE_H

#include "algorithms/schedulers/monte_carlo/playout.h"
#include "simulator/shared.h"

enum { PLY_UCT_REVISION = PLY_FRAME_REVISION + 2 };

/* The note at the root's child that a search ends with. */
#define PLY_UCT_CHOICE_NOTE "is the move of highest mean"

/* Finished playouts, and the sum of their rewards for one side. */
typedef struct {
    int64_t visits, rewards;
} ply_uct_tally;

static inline void ply_uct_add(ply_uct_tally *sum, ply_uct_tally part) {
    sum->visits += part.visits;
    sum->rewards += part.rewards;
}

typedef struct ply_uct_node ply_uct_node;

typedef struct {
    uint32_t mean, uncertainty; /* as selection sees them, with the playouts under way */
    ply_uct_tally tally;        /* for the side that makes the move */
    ply_uct_node *node;         /* NULL until it is expanded */
    uint32_t under_way;         /* playouts that were selected through it, and not backed up */
    ply_move move;
} ply_uct_child;

struct ply_uct_node {
    ply_lock lock;                   /* of a shared tree: guards the fields and the children */
    ply_cached statistics, position; /* the machine's records of the children, and of the blobs */
    ply_uct_tally tally;             /* the sum of the children's */
    uint32_t under_way;              /* likewise */
    uint16_t child_count, tried;     /* the tried children come first */
    int64_t iterations;              /* of the root: how many were backed up */
    int64_t lap_start, longest_lap; /* of the root: in ticks, between calls of ply_uct_has_time() */
    int32_t height;                 /* of the root: the ply of the deepest node in those */
    _Alignas(8) ply_uct_child children[]; /* followed by the position and its moves */
};

/* What selection makes of a playout that is under way. */
typedef enum {
    PLY_NONE_UNDER_WAY, /* each is backed up before the next selection */
    PLY_VIRTUAL_LOSS,   /* a visit with no reward, for whichever side chooses */
    PLY_VIRTUAL_VISIT,  /* a visit, but not in the mean */
} ply_uct_policy;

/* The way that one selection took. */
typedef struct {
    int32_t length;
    struct {
        ply_uct_node *node;
        ply_uct_child *child;
    } steps[];
} ply_uct_path;

/* One processor's handle on a tree. It is the worker's `state`. */
typedef struct {
    ply_playouts playouts;
    ply_uct_node *root;
    ply_uct_policy policy;
    bool is_shared;       /* others reach the tree too, so it is locked and paid for */
    bool has_checkpoints; /* its root's best move is the search's */
    uint64_t exploration; /* as ucb.h has it */
    int64_t simulations;  /* that the tree may have */
    int64_t unheld_bytes; /* of an expansion, to be reported with the next new node */
} ply_uct_handle;

/* With no root yet. It lasts until the run ends, as a path does. */
ply_uct_handle *ply_uct_handle_create(ply_worker *worker, ply_uct_policy policy);
ply_uct_path *ply_uct_path_create(const ply_uct_handle *handle);

/* Gives the handle a new root. If that is a leaf, this ends the run instead. */
void ply_uct_add_root(ply_uct_handle *handle);

/* Goes down by the highest bounds to a move that is untried, and adds its node; or else to a leaf.
 * That becomes the `start` of the playouts. False if all simulations have been begun. */
bool ply_uct_select(ply_uct_handle *handle, ply_uct_path *path);

/* Takes in the playouts from the path's end, whose rewards are for the side to move there. A shared
 * root stays locked, for ply_uct_has_time() and ply_uct_conclude(): the caller releases it. */
void ply_uct_back_up(ply_uct_handle *handle, const ply_uct_path *path, ply_uct_tally result);

/* To be called after each backing up: whether the next, and the choice of a move, would be done
 * `reserve` ticks before time is up. The wait for the next is taken to be a quarter longer than the
 * longest so far. */
bool ply_uct_has_time(ply_uct_handle *handle, int64_t reserve);

/* Serial UCT: iterates until the simulations are done, or only `reserve` ticks are left. */
void ply_uct_iterate(ply_uct_handle *handle, int64_t reserve);

/* Ends the run with the root's move of highest mean. Of equals it takes the most visited, and then
 * the tree's first. */
_Noreturn void ply_uct_conclude(ply_uct_handle *handle);

#endif
