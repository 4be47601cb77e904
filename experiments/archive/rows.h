/* The runs of one cell of a suite. A row has only what the cell does not fix. */
#ifndef PLY_EXPERIMENTS_ARCHIVE_ROWS_H
#define PLY_EXPERIMENTS_ARCHIVE_ROWS_H

#include "experiments/plan.h"
#include "experiments/suite.h"
#include "results/brief_runs.h"

typedef enum { PLY_BASELINE_ROW, PLY_TUNING_ROW, PLY_REPORTED_ROW } ply_row_role;

typedef struct ply_cell_row ply_cell_row;

struct ply_cell_row {
    ply_row_role role;
    uint32_t identity;                    /* 32 bits of the run's, with its budget */
    const char *keys[PLY_MAX_SUITE_KEYS]; /* beside the suite's; "" where one does not apply */
    ply_brief_run run;
    int32_t line; /* in its file; 0 if it came from a store */

    /* From ply_cell_rows_link(): */
    bool is_stale; /* under today's code and spec, its keys give another run or none */
    int64_t seed;
    const ply_cell_row *partner; /* a run's baseline, or a run that has this baseline */
};

typedef struct {
    const ply_suite *suite;
    const ply_suite_cell *cell;
    size_t count;
    ply_cell_row *of; /* the baselines, and then by entrant, role, setting and seed */
} ply_cell_rows;

uint32_t ply_short_identity(const ply_run_key *key);

/* Sorts the rows, and checks each against today's code. */
ply_status ply_cell_rows_link(ply_lab *lab, ply_cell_rows *rows, ply_error *error);

/* The order of sorted rows. */
int32_t ply_cell_row_compare(const ply_suite *suite, const ply_cell_row *a, const ply_cell_row *b);

/* The plan of a linked row that is not stale. */
ply_status ply_cell_row_plan(ply_lab *lab, const ply_cell_rows *rows, const ply_cell_row *row,
                             ply_plan *plan, ply_error *error);

/* Takes the rows of the first entrant off `*rest`, and passes over baselines. None at the end. */
ply_cell_rows ply_cell_rows_take_entrant(ply_cell_rows *rest);

bool ply_cell_rows_are_stale(const ply_cell_rows *rows);

/* The first run whose value is not its baseline's; NULL if there is none. */
const ply_cell_row *ply_cell_rows_find_wrong(const ply_cell_rows *rows);

/* The algorithm with its keys up to place `end`, as `compare` takes it: ybwc,grain=2,seed=7. */
const char *ply_cell_row_name(const ply_suite *suite, const ply_cell_row *row, size_t end,
                              char name[PLY_MESSAGE_SIZE]);

#endif
