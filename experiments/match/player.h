/* A player of a match: a search or a registered player, with its settings. */
#ifndef PLY_EXPERIMENTS_MATCH_PLAYER_H
#define PLY_EXPERIMENTS_MATCH_PLAYER_H

#include "algorithms/table/table.h"
#include "experiments/match/clock.h"
#include "experiments/match/move_book.h"
#include "results/identity.h"

/* The defaults of a search that plays, where they are not those of a run. */
#define PLY_PLAYER_DEPTH "4"
#define PLY_PLAYER_DEPTH_UNDER_CLOCK "64"
#define PLY_PLAYER_DEPTH_OF_PLAYOUTS "250" /* the greatest, so that they reach the game's end */
#define PLY_PLAYER_DEEPENING "on"

/* Plain data. Its pointers lead into the lab. */
typedef struct {
    const char *name;
    ply_run_key key;               /* its effective settings, and the revisions of its code */
    const ply_player_model *model; /* NULL for a search, which has the next two */
    const ply_algorithm *algorithm;
    const ply_machine_model *machine;
    const ply_move_book *book; /* NULL for none */
    bool learns;               /* which lines of it to shun */
} ply_player;

/* `text` is a name, and then any settings, as in "ybwc,processors=8". Those override `shared`, and
 * `own` overrides them. It warns of any setting of this player alone that does not apply. */
ply_status ply_player_make(ply_lab *lab, const ply_tree_model *tree, const char *text,
                           const ply_settings *shared, const ply_settings *own,
                           const ply_warnings *warnings, ply_player *player, ply_error *error);

/* Reads the book that its settings name, if any. The book's moves become part of its identity. */
ply_status ply_player_open_book(ply_lab *lab, const ply_game *game, bool skips_bad,
                                ply_player *player, ply_error *error);

typedef struct {
    ply_game_move move;
    int32_t depth;          /* of the iteration that chose it; 0 if none did */
    ply_score value;        /* for the mover, or PLY_NO_VALUE */
    int64_t time, allotted; /* ticks spent, and its share of the clock or its time-limit; else 0 */
    bool from_book;
    bool is_unsearched; /* its search reached a limit before it had an answer */
} ply_decision;

/* What a player brings to a move, besides its clock. */
typedef struct {
    ply_table *table;    /* from its last move, for `keep-table`; NULL to keep none */
    const bool *shunned; /* as ply_move_book_draw() takes it */
    uint64_t book_seed;
} ply_player_memory;

/* The clock that it starts a game with. */
ply_clock ply_player_clock(const ply_player *player);

/* Chooses a move, and charges the clock. An illegal move is an error. */
ply_status ply_player_decide(const ply_player *player, const ply_turn *turn, ply_clock *clock,
                             ply_decision *decision, ply_error *error);

/* The same within a game. */
ply_status ply_player_decide_with(const ply_player *player, const ply_turn *turn, ply_clock *clock,
                                  ply_player_memory memory, ply_decision *decision,
                                  ply_error *error);

#endif
