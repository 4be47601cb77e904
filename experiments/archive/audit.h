/* An archive's rows are results, and hold only while today's code would give them again. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_AUDIT_H
#define PLY_EXPERIMENTS_ARCHIVE_AUDIT_H

#include "experiments/archive.h"

typedef struct {
    const ply_warnings *findings; /* gets a message for each fault */
    size_t faults;
    size_t sampled;       /* rows that were done again */
    int64_t sampled_work; /* their nodes and messages */
} ply_audit;

/* Finds unreadable and stray files, and stale rows. It plans no run. */
void ply_audit_files(const ply_archive *archive, ply_audit *audit);

/* Finds the cells whose rows are not exactly the runs that their race asks for, and leaves those
 * with stale rows to the function above. `scratch` is an empty store that it may fill. */
ply_status ply_audit_races(ply_lab *lab, const ply_archive *archive, ply_store *scratch,
                           ply_audit *audit, ply_error *error);

/* Goes through the rows in an order that `seed` draws, and does again each whose nodes and messages
 * fit into what is left of `work`. Finds those that come out otherwise. */
ply_status ply_audit_sample(ply_lab *lab, const ply_archive *archive, uint64_t seed, int64_t work,
                            ply_audit *audit, ply_error *error);

#endif
