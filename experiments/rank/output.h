/* A finished ranking, as text or JSON. */
#ifndef PLY_EXPERIMENTS_RANK_OUTPUT_H
#define PLY_EXPERIMENTS_RANK_OUTPUT_H

#include "experiments/rank.h"

#include <jansson.h>
#include <stdio.h>

/* Each cell's whole table, if that is wanted. Then the places of the request's algorithms; with
 * neither, an overview. */
ply_status ply_ranking_write_text(const ply_suite_ranking *ranking, bool with_tables, FILE *out,
                                  ply_error *error);

/* NULL without memory. */
json_t *ply_ranking_to_json(const ply_suite_ranking *ranking);

#endif
