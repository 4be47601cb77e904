/* The archive that ships: the files under archive/, built into the library. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_SHIPPED_H
#define PLY_EXPERIMENTS_ARCHIVE_SHIPPED_H

#include <stddef.h>

typedef struct {
    const char *path; /* SUITE/vN/CELL.csv */
    const char *text;
} ply_cell_file;

/* Ends with a null path. */
extern const ply_cell_file ply_shipped_cell_files[];

#endif
