/* Matches, their games and their moves, as the store keeps them. */
#ifndef PLY_RESULTS_MATCHES_H
#define PLY_RESULTS_MATCHES_H

#include "results/store.h"

/* What makes two matches the same match. The number of games is no part of it. */
typedef struct {
    ply_identity identity;
    const char *tree;
    const char *position; /* that every game starts from; "" for seeded openings */
    int64_t seed, opening_plies, max_plies;
    const char *players[2];
    const ply_settings *settings[2]; /* the players' effective ones */
} ply_match_key;

/* From the first player's side. */
typedef struct {
    bool played;
    int32_t result;  /* 1, 0 or -1 */
    double margin;   /* the game's own final score; 0 if the referee ended it */
    uint64_t digest; /* of the opening, the colours and the moves */
} ply_game_result;

typedef struct {
    char name[32];
    int32_t player; /* 0 for the first, 1 for the second */
    int32_t depth;  /* of the iteration that chose it; 0 if none did */
    double value;   /* for the mover; NAN if there is none */
    int64_t time,
        allotted; /* simulated ticks; nothing is allotted without a clock or a time-limit */
    bool from_book;
    bool is_unsearched; /* its search reached a limit before it had an answer */
} ply_move_record;

typedef struct {
    int64_t number; /* from 0; the first player starts the even ones */
    ply_game_result result;
    char opening[256];
    char ending[16]; /* "rules", "repetition" or "max-plies" */
    size_t plies;
    ply_move_record *moves; /* from malloc */
} ply_game_record;

/* Stores a game, and its match, unless they are there already. */
ply_status ply_store_add_game(ply_store *store, const ply_match_key *match,
                              const ply_game_record *game, ply_error *error);

ply_status ply_store_has_game(ply_store *store, ply_identity match, int64_t number, bool *found,
                              ply_error *error);

/* Fills in those of games 0..count-1 that are stored, and leaves the others alone. */
ply_status ply_store_read_games(ply_store *store, ply_identity match, size_t count,
                                ply_game_result *results, ply_error *error);

/* A game without its moves. If it is not stored, its result is not `played`. */
ply_status ply_store_read_game(ply_store *store, ply_identity match, int64_t number,
                               ply_game_record *game, ply_error *error);

/* Gives such a game its moves' names, players and `from_book`. Whatever the result, free them. */
ply_status ply_store_read_moves(ply_store *store, ply_identity match, ply_game_record *game,
                                ply_error *error);

typedef enum { PLY_BOOK_MOVES, PLY_UNSEARCHED_MOVES } ply_move_kind;

/* Adds each player's moves of that kind in games 0..count-1 to its number. */
ply_status ply_store_count_moves(ply_store *store, ply_identity match, int64_t count,
                                 ply_move_kind kind, int64_t moves[2], ply_error *error);

#endif
