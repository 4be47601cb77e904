/* A suite's archive: the rows of its cells, each in a file SUITE/vN/CELL.csv. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_H
#define PLY_EXPERIMENTS_ARCHIVE_H

#include "experiments/archive/collect.h"
#include "experiments/lab/command.h"

typedef struct {
    const char *path;   /* of its file */
    ply_cell_rows rows; /* linked; none if the file is missing or unreadable */
    const char *fault;  /* why it is unreadable; else NULL */
} ply_archived_cell;

typedef struct {
    const ply_suite *suite;
    const char *folder;       /* NULL for the archive that is built in */
    ply_archived_cell *cells; /* beside the suite's */
    size_t stray_count;
    const char **strays; /* files in the suite's folder that belong to no cell */
    ply_arena memory;
} ply_archive;

/* Reads the suite's files from `folder`, or if that is NULL, takes those that are built in. The
 * suite must outlive the archive. Release the archive whatever the result. */
ply_status ply_archive_open(ply_lab *lab, const ply_suite *suite, const char *folder,
                            ply_archive *archive, ply_error *error);

void ply_archive_release(ply_archive *archive);

/* Writes a cell's file from the store, unless there are gaps. */
ply_status ply_archive_write_cell(ply_lab *lab, const ply_suite *suite, const ply_suite_cell *cell,
                                  ply_store *store, const char *folder, ply_cell_gaps *gaps,
                                  ply_error *error);

/* The commands that redo the archive's stale and missing runs, and no others. */
ply_command_line ply_archive_renewal(const ply_lab *lab, const ply_archive *archive);

#endif
