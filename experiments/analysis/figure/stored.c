/* Refuses a figure that needs a run which is missing, wrong, failed or contradicted. */
#include "experiments/analysis/figure/cells.h"

/* A run that the figure needs: a row's own, or its baseline. */
typedef struct {
    const ply_row *row;
    const ply_run_state *run;
} needed_run;

typedef struct {
    needed_run missing, broken; /* the first of each */
} shortfall;

static void note_run(shortfall *found, const ply_row *row, const ply_run_state *run) {
    const bool broken =
        run->status == PLY_RUN_WRONG || run->status == PLY_RUN_FAILED || run->disagreement != NULL;
    needed_run *first = !run->is_stored ? &found->missing : &found->broken;
    if ((!run->is_stored || broken) && first->row == NULL) {
        *first = (needed_run){row, run};
    }
}

static void note_row(const ply_draft *draft, shortfall *found, const ply_row *row) {
    note_run(found, row, &row->run);
    if (draft->request.needs_baselines) {
        note_run(found, row, &row->baseline);
    }
}

static ply_status report(ply_draft *draft, needed_run needed) {
    if (needed.run->disagreement != NULL) {
        return ply_disagreement_fail(draft->lab, draft->store, needed.run->disagreement,
                                     draft->error);
    }
    const char *which = needed.run == &needed.row->baseline ? "the baseline of " : "";
    char flags[PLY_MESSAGE_SIZE];
    ply_row_describe(draft, needed.row, flags);
    if (!needed.run->is_stored) {
        return PLY_FAIL(
            draft->error, PLY_BAD_INPUT,
            "the database lacks runs, or has only another revision's, such as %s'%.400s'; do them "
            "with: %s",
            which, flags,
            ply_sweep_command(draft->lab, draft->spec, ply_store_path(draft->store)).text);
    }
    const bool wrong = needed.run->status == PLY_RUN_WRONG;
    return PLY_FAIL(draft->error, PLY_SYSTEM_ERROR, "%sa run %s; this shows why: %s %s", which,
                    wrong ? "gave a wrong answer, so no figure is drawn from it"
                          : "failed, and a sweep tries it again",
                    ply_command(draft->lab->plugins, "run", NULL).text, flags);
}

static ply_status check_rows(ply_draft *draft, ply_rows rows) {
    shortfall found = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const ply_row *row = rows.of[i];
        note_row(draft, &found, row);
        if (row->partner != NULL) {
            note_row(draft, &found, row->partner);
        }
    }
    const needed_run first = found.broken.row != NULL ? found.broken : found.missing;
    return first.row != NULL ? report(draft, first) : PLY_OK;
}

ply_status ply_draft_check_stored(ply_draft *draft) {
    return check_rows(draft, draft->drawn);
}

ply_status ply_draft_check_raced(ply_draft *draft) {
    return check_rows(draft, draft->raced);
}
