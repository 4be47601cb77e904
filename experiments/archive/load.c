#include "experiments/archive/load.h"

#include "experiments/run.h"
#include "results/spec_runs.h"

/* An entrant may be the baseline of the others. */
static bool is_also_a_run(const ply_cell_rows *rows, const ply_cell_row *baseline) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->of[i].role != PLY_BASELINE_ROW && rows->of[i].identity == baseline->identity) {
            return true;
        }
    }
    return false;
}

static ply_status load_run(ply_lab *lab, const ply_cell_rows *rows, const ply_cell_row *row,
                           int64_t spec_id, ply_store *store, ply_error *error) {
    ply_plan plan;
    ply_plan baseline;
    int64_t id = 0;
    int64_t baseline_id = 0;
    PLY_TRY(ply_cell_row_plan(lab, rows, row, &plan, error));
    PLY_TRY(ply_plan_baseline(lab, &plan, &baseline, error));
    PLY_TRY(ply_store_add_brief(store, &baseline.key, &row->partner->run, &baseline_id, error));
    PLY_TRY(ply_store_add_brief(store, &plan.key, &row->run, &id, error));
    PLY_TRY(ply_store_link_baseline(store, id, plan.baseline, baseline_id, error));
    const ply_spec_request requests[] = {{ply_set_member_of(&plan.key), plan.baseline, false},
                                         {ply_set_member_of(&baseline.key), NULL, true}};
    PLY_TRY(ply_store_add_request(store, spec_id, &requests[0], error));
    return is_also_a_run(rows, row->partner)
               ? PLY_OK
               : ply_store_add_request(store, spec_id, &requests[1], error);
}

static ply_status load_all(ply_lab *lab, const ply_archive *archive, ply_store *store,
                           ply_error *error) {
    const ply_spec *spec = archive->suite->spec;
    const ply_spec_source source = {spec->path, spec->title, spec->text, spec->overrides};
    int64_t spec_id = 0;
    for (const ply_algorithm *const *each = lab->algorithms; *each != NULL; each++) {
        PLY_TRY(ply_store_keep_citation(store, (*each)->name, (*each)->title, (*each)->citation,
                                        error));
    }
    PLY_TRY(ply_store_keep_spec(store, &source, NULL, error));
    PLY_TRY(ply_store_add_swept_spec(store, &source, &spec_id, error));
    for (size_t cell = 0; cell < archive->suite->cell_count; cell++) {
        const ply_cell_rows *rows = &archive->cells[cell].rows;
        for (size_t i = 0; i < rows->count; i++) {
            if (rows->of[i].role != PLY_BASELINE_ROW && !rows->of[i].is_stale) {
                PLY_TRY(load_run(lab, rows, &rows->of[i], spec_id, store, error));
            }
        }
    }
    return PLY_OK;
}

ply_status ply_archive_load(ply_lab *lab, const ply_archive *archive, ply_store *store,
                            ply_error *error) {
    PLY_TRY(ply_store_begin(store, error));
    return ply_store_end(store, load_all(lab, archive, store, error), error);
}

static ply_status lend_each(ply_lab *lab, const ply_cell_rows *rows, ply_store *store,
                            ply_error *error) {
    for (size_t i = 0; i < rows->count; i++) {
        const ply_cell_row *row = &rows->of[i];
        if (row->role == PLY_BASELINE_ROW && !row->is_stale) {
            ply_plan plan;
            int64_t id = 0;
            PLY_TRY(ply_cell_row_plan(lab, rows, row, &plan, error));
            PLY_TRY(ply_run_note_baseline(lab, ply_set_member_of(&plan.key), row->run.status,
                                          &row->run.counts, error));
            PLY_TRY(store != NULL ? ply_store_add_brief(store, &plan.key, &row->run, &id, error)
                                  : PLY_OK);
        }
    }
    return PLY_OK;
}

ply_status ply_cell_rows_lend_baselines(ply_lab *lab, const ply_cell_rows *rows, ply_store *store,
                                        ply_error *error) {
    if (store == NULL) {
        return lend_each(lab, rows, NULL, error);
    }
    PLY_TRY(ply_store_begin(store, error));
    return ply_store_end(store, lend_each(lab, rows, store, error), error);
}
