/* An archive's rows, put into a store. Stale rows are left out: they are not the runs that their
 * keys would claim. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_LOAD_H
#define PLY_EXPERIMENTS_ARCHIVE_LOAD_H

#include "experiments/archive.h"

/* As a sweep of the suite would leave them, with their links and the record of their spec. */
ply_status ply_archive_load(ply_lab *lab, const ply_archive *archive, ply_store *store,
                            ply_error *error);

/* Only a cell's baselines: for the lab's runs that are limited by them, and for the store, which
 * may be NULL. */
ply_status ply_cell_rows_lend_baselines(ply_lab *lab, const ply_cell_rows *rows, ply_store *store,
                                        ply_error *error);

#endif
