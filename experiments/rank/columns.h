/* Text in aligned columns. */
#ifndef PLY_EXPERIMENTS_RANK_COLUMNS_H
#define PLY_EXPERIMENTS_RANK_COLUMNS_H

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>

typedef enum {
    PLY_FLUSH_LEFT,
    PLY_FLUSH_RIGHT,
    PLY_RUN_ON, /* a remark that ends its line, and widens no column */
} ply_flush;

typedef struct {
    const char *text;
    ply_flush flush;
    size_t column;
} ply_column_entry;

/* Zero it to start. */
typedef struct {
    size_t count;
    ply_column_entry *entries;
    size_t column;    /* of the next entry */
    ply_arena memory; /* also for the entries' texts; it notes if memory ran out */
} ply_text_columns;

/* The text must last until the columns are written. */
void ply_text_columns_add(ply_text_columns *columns, ply_flush flush, const char *text);

static inline void ply_text_columns_end_line(ply_text_columns *columns) {
    columns->column = 0;
}

/* Writes the lines so far, with `gap` blanks between columns, and forgets them. */
void ply_text_columns_write(ply_text_columns *columns, int32_t gap, FILE *out);

#endif
