/* The two steps in which a figure of matches differs from one of runs: its rows come from the
 * grid's matches, and a point's numbers from their games, pooled. */
#include "base/text.h"
#include "experiments/analysis/figure/cells.h"
#include "experiments/analysis/figure/keys.h"
#include "experiments/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static ply_status add_row(void *context, const ply_settings *request, const ply_match *match,
                          ply_error *error) {
    ply_draft *draft = context;
    ply_arena *memory = &draft->spec->memory;
    ply_row *row =
        ply_arena_allocate(memory, 1, sizeof *row + draft->column_count * sizeof(ply_cell));
    ply_match *kept = ply_arena_allocate(memory, 1, sizeof *kept);
    if (row == NULL || kept == NULL) {
        draft->error_is_located = false;
        return PLY_FAIL_MEMORY(error);
    }
    *kept = *match;
    row->match = kept;
    row->place = draft->drawn.count;
    for (size_t i = 0; i < draft->column_count; i++) {
        row->cells[i] = ply_cell_from_request(&draft->columns[i], request);
    }
    row->cells[PLY_ALGORITHM_COLUMN] = (ply_cell){{.text = match->players[0].name}, PLY_CELL_FIXED};
    row->drawn = ply_conditions_admit(&draft->request.where, row);
    return row->drawn ? ply_rows_append(draft, &draft->drawn, row) : PLY_OK;
}

/* A match that leaves a key to its default has no cell for it, and would pass for any value. */
static ply_status check_all_give(ply_draft *draft, const char *key, size_t column) {
    const ply_param *param = draft->columns[column].param;
    for (const ply_sweep_section *sweep = draft->spec->sweeps;
         sweep < draft->spec->sweeps + draft->spec->sweep_count; sweep++) {
        if (ply_sweep_axis(sweep, param) == NULL) {
            ply_draft_turn_to(draft, draft->section, key);
            return PLY_FAIL(
                draft->error, PLY_BAD_INPUT,
                "%s needs a value of %s in every section, and that of line %d has none%s", key,
                param->name, sweep->line, param == &ply_param_match ? "; write [match NAME]" : "");
        }
    }
    return PLY_OK;
}

ply_status ply_draft_gather_matches(ply_draft *draft) {
    const ply_request *request = &draft->request;
    PLY_TRY(check_all_give(draft, "x", request->x.of[0]));
    for (size_t i = 0; i < request->panels.count; i++) {
        PLY_TRY(check_all_give(draft, "panels", request->panels.of[i]));
    }
    for (size_t i = 0; i < request->where.count; i++) {
        PLY_TRY(check_all_give(draft, "where", request->where.of[i].column));
    }
    draft->error_is_located = true;
    PLY_TRY(ply_grid_visit_matches(draft->lab, draft->spec, NULL, add_row, draft, draft->error));
    draft->error_is_located = false;
    if (draft->drawn.count == 0) {
        return PLY_FAIL(draft->error, PLY_BAD_INPUT, "no match fits 'where = %.300s'",
                        ply_draft_turn_to(draft, draft->section, "where"));
    }
    return PLY_OK;
}

static int by_place(const void *left, const void *right) {
    const size_t a = (*(ply_row *const *)left)->place;
    const size_t b = (*(ply_row *const *)right)->place;
    return (a > b) - (a < b);
}

/* Collects the point's distinct matches, which may differ only in their seeds. */
static ply_status pool(ply_draft *draft, ply_rows rows, const ply_match **matches, size_t *count) {
    qsort(rows.of, rows.count, sizeof(ply_row *), by_place);
    const ply_match *first = rows.of[0]->match;
    for (size_t i = 0; i < rows.count; i++) {
        const ply_match *match = rows.of[i]->match;
        if (!ply_identity_equal(match->pairing, first->pairing) || match->games != first->games ||
            !ply_sprt_equal(&match->sprt, &first->sprt)) {
            return PLY_FAIL(draft->error, PLY_BAD_INPUT,
                            "only seeds are averaged, but the matches of one point differ in more; "
                            "add what sets them apart to series or panels, or fix it with where");
        }
        size_t seen = 0;
        while (seen < *count && matches[seen]->seed != match->seed) {
            seen++;
        }
        matches[seen] = match;
        *count += seen == *count;
    }
    return PLY_OK;
}

/* Where one side won every game, Elo is infinite: the finite end of its interval is a bound. */
static ply_summary summary_of(ply_estimate estimate) {
    if (!isinf(estimate.value)) {
        return (ply_summary){.estimate = estimate};
    }
    const double end = estimate.value > 0 ? estimate.low : estimate.high;
    return (ply_summary){.estimate = {end, end, end, estimate.trees},
                         .bound = estimate.value > 0 ? PLY_AT_LEAST : PLY_AT_MOST};
}

static ply_status score_point(ply_draft *draft, ply_point *point, const ply_match **matches,
                              int64_t *unsearched) {
    size_t count = 0;
    PLY_TRY(pool(draft, point->rows, matches, &count));
    if (draft->store == NULL) {
        return PLY_OK;
    }
    ply_match_score games;
    const ply_status status =
        ply_match_score_of(draft->store, matches, count, &games, draft->error);
    if (status == PLY_BAD_INPUT) {
        ply_text_append(
            draft->error->message, sizeof draft->error->message, "; play it with: %s",
            ply_sweep_command(draft->lab, draft->spec, ply_store_path(draft->store)).text);
    }
    PLY_TRY(status);
    *unsearched += games.unsearched_moves[0] + games.unsearched_moves[1];
    for (size_t i = 0; i < draft->request.y_count; i++) {
        point->y[i] = summary_of(draft->request.y[i].of_games(&games));
        if (isnan(point->y[i].estimate.value)) {
            return PLY_FAIL(draft->error, PLY_BAD_INPUT, "%s needs a pair of games; raise games",
                            draft->request.y[i].name);
        }
    }
    return PLY_OK;
}

ply_status ply_draft_score_points(ply_draft *draft) {
    const ply_match **matches = NULL;
    PLY_TRY(PLY_ARENA_ALLOCATE(&draft->spec->memory, matches, draft->drawn.count, draft->error));
    int64_t unsearched = 0;
    for (size_t i = 0; i < draft->point_count; i++) {
        PLY_TRY(score_point(draft, &draft->points[i], matches, &unsearched));
    }
    if (unsearched > 0) {
        ply_warn(draft->warnings,
                 "figure %s: %" PRId64 " searches reached a limit with no answer, and played the "
                 "game's first move",
                 draft->figure->name, unsearched);
    }
    return PLY_OK;
}
