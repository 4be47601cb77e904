#include "experiments/archive/rows.h"

#include "trees/params.h"

#include <stdlib.h>

uint32_t ply_short_identity(const ply_run_key *key) {
    return (uint32_t)(ply_hash(ply_identity_hash(key->identity), (uint64_t)key->max_nodes) >> 32);
}

static int32_t compare_keys(const ply_cell_row *a, const ply_cell_row *b, size_t end) {
    int32_t order = 0;
    for (size_t i = 0; order == 0 && i < end; i++) {
        order = strverscmp(a->keys[i], b->keys[i]);
    }
    return order;
}

int32_t ply_cell_row_compare(const ply_suite *suite, const ply_cell_row *a, const ply_cell_row *b) {
    int32_t order = (b->role == PLY_BASELINE_ROW) - (a->role == PLY_BASELINE_ROW);
    order = order != 0 ? order : compare_keys(a, b, suite->entrant_keys);
    order = order != 0 ? order : (int32_t)a->role - (int32_t)b->role;
    order = order != 0 ? order : compare_keys(a, b, suite->key_count);
    return order != 0 ? order : (a->identity > b->identity) - (a->identity < b->identity);
}

static int compare_rows(const void *left, const void *right, void *rows) {
    return ply_cell_row_compare(((const ply_cell_rows *)rows)->suite, left, right);
}

static ply_status plan_run(ply_lab *lab, const ply_cell_rows *rows, const ply_cell_row *row,
                           ply_plan *plan, ply_error *error) {
    ply_settings request = rows->cell->shared;
    for (size_t i = 0; i < rows->suite->key_count; i++) {
        const ply_param *param = rows->suite->keys[i];
        ply_value value;
        if (row->keys[i][0] != '\0') {
            PLY_TRY(ply_lab_parse_value(lab, param, row->keys[i], &value, error));
            PLY_TRY(ply_settings_put(&request, param, value, PLY_GIVEN, error));
        }
    }
    return ply_plan_make_in_grid(lab, &request, NULL, plan, error);
}

ply_status ply_cell_row_plan(ply_lab *lab, const ply_cell_rows *rows, const ply_cell_row *row,
                             ply_plan *plan, ply_error *error) {
    if (row->role != PLY_BASELINE_ROW) {
        return plan_run(lab, rows, row, plan, error);
    }
    ply_plan run;
    PLY_TRY(plan_run(lab, rows, row->partner, &run, error));
    return ply_plan_baseline(lab, &run, plan, error);
}

static ply_status link_run(ply_lab *lab, const ply_cell_rows *rows, ply_cell_row *row,
                           ply_error *error) {
    ply_plan plan;
    ply_plan baseline;
    PLY_TRY(plan_run(lab, rows, row, &plan, error));
    PLY_TRY(ply_plan_baseline(lab, &plan, &baseline, error));
    const uint32_t wanted = ply_short_identity(&baseline.key);
    row->seed = ply_settings_number(&plan.key.settings, &ply_param_seed);
    for (ply_cell_row *each = rows->of; each->role == PLY_BASELINE_ROW; each++) {
        if (each->identity == wanted) {
            each->is_stale = false;
            each->partner = row;
            row->is_stale = row->identity != ply_short_identity(&plan.key);
            row->partner = each;
            break;
        }
    }
    return PLY_OK;
}

ply_status ply_cell_rows_link(ply_lab *lab, ply_cell_rows *rows, ply_error *error) {
    if (rows->count > 0) {
        qsort_r(rows->of, rows->count, sizeof *rows->of, compare_rows, rows);
    }
    for (size_t i = 0; i < rows->count; i++) {
        ply_cell_row *row = &rows->of[i];
        row->is_stale = true;
        /* Keys that today's code refuses, such as an algorithm that has gone, leave a row stale. */
        const ply_status status =
            row->role != PLY_BASELINE_ROW ? link_run(lab, rows, row, error) : PLY_OK;
        PLY_TRY(status != PLY_BAD_INPUT ? status : PLY_OK);
    }
    return PLY_OK;
}

ply_cell_rows ply_cell_rows_take_entrant(ply_cell_rows *rest) {
    for (; rest->count > 0 && rest->of->role == PLY_BASELINE_ROW; rest->count--) {
        rest->of++;
    }
    ply_cell_rows taken = {rest->suite, rest->cell, 0, rest->of};
    while (rest->count > 0 && compare_keys(taken.of, rest->of, rest->suite->entrant_keys) == 0) {
        taken.count++;
        rest->count--;
        rest->of++;
    }
    return taken;
}

bool ply_cell_rows_are_stale(const ply_cell_rows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->of[i].is_stale) {
            return true;
        }
    }
    return false;
}

const ply_cell_row *ply_cell_rows_find_wrong(const ply_cell_rows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        const ply_cell_row *row = &rows->of[i];
        if (row->role == PLY_BASELINE_ROW || row->is_stale) {
            continue;
        }
        const ply_brief_run *own = &row->run;
        const ply_brief_run *other = &row->partner->run;
        if (own->value != PLY_NO_VALUE && other->value != PLY_NO_VALUE &&
            (own->value != other->value || own->score_places != other->score_places)) {
            return row;
        }
    }
    return NULL;
}

const char *ply_cell_row_name(const ply_suite *suite, const ply_cell_row *row, size_t end,
                              char name[PLY_MESSAGE_SIZE]) {
    snprintf(name, PLY_MESSAGE_SIZE, "%s", row->keys[0]);
    for (size_t i = 1; i < end; i++) {
        if (row->keys[i][0] != '\0') {
            ply_text_append(name, PLY_MESSAGE_SIZE, ",%s=%s", suite->keys[i]->name, row->keys[i]);
        }
    }
    return name;
}
