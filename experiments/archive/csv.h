/* A cell's rows as CSV. No field needs quotes: all are numbers and names. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_CSV_H
#define PLY_EXPERIMENTS_ARCHIVE_CSV_H

#include "experiments/archive/rows.h"

#include <stdio.h>

void ply_cell_rows_write(const ply_cell_rows *rows, FILE *out);

/* Fills in `*rows`, which has its suite and cell, and leaves them unlinked. Errors start with
 * "path:line". */
ply_status ply_cell_rows_read(const char *path, const char *text, ply_arena *memory,
                              ply_cell_rows *rows, ply_error *error);

#endif
