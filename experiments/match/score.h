/* The score of stored games, from the first player's side, and the forms in which it is shown. */
#ifndef PLY_EXPERIMENTS_MATCH_SCORE_H
#define PLY_EXPERIMENTS_MATCH_SCORE_H

#include "experiments/match/match.h"
#include "results/statistics.h"

#include <stdio.h>

typedef struct {
    int64_t wins, draws, losses;
    int64_t distinct; /* games that are not repeats of others, move for move */
    /* Both 95% intervals are wider where games recur. */
    ply_estimate score;    /* from 0 to 1, with half for a draw; Wilson's interval */
    ply_estimate margin;   /* a bootstrap over the openings */
    ply_pentanomial pairs; /* without an odd last game */
    ply_estimate elo;      /* from those; NAN if there are none */
    ply_sprt_state sprt;   /* of the last match, if it has a test */
    int64_t book_moves[2], unsearched_moves[2]; /* by seat */
} ply_match_score;

/* Pools the games of `count` matches, at least one, each up to its SPRT's verdict. A game that the
 * store lacks is bad input. */
ply_status ply_match_score_of(ply_store *store, const ply_match *const *matches, size_t count,
                              ply_match_score *score, ply_error *error);

void ply_match_write_text(const ply_match *match, const ply_match_score *score, FILE *out);
ply_status ply_match_write_json(const ply_match *match, const ply_match_score *score, FILE *out,
                                ply_error *error);

#endif
