/* What a lab has, as text, JSON or Markdown, all from the same descriptors. */
#ifndef PLY_EXPERIMENTS_LISTING_H
#define PLY_EXPERIMENTS_LISTING_H

#include "experiments/lab.h"

#include <jansson.h>
#include <stdio.h>

typedef enum {
    PLY_LIST_ALGORITHMS,
    PLY_LIST_TREES,
    PLY_LIST_MACHINES,
    PLY_LIST_EXPERIMENTS,
    PLY_LIST_PARAMETERS,
    PLY_LIST_COUNTS,
    PLY_LIST_PLAYERS,
} ply_list_kind;

const char *ply_evidence_name(ply_evidence evidence);

/* An array of objects, each with "name" and "summary". */
ply_status ply_listing(ply_lab *lab, ply_list_kind kind, json_t **listing, ply_error *error);

void ply_listing_write_text(json_t *listing, FILE *out);

/* A page of the manual: an overview table, then a section for each entry that has more to say. */
void ply_listing_write_markdown(json_t *listing, const char *kind, FILE *out);

#endif
