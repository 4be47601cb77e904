/* From "ybwc,grain=2" to the stored settings that it means. */
#include "algorithms/params.h"
#include "algorithms/selectivity.h"
#include "base/text.h"
#include "experiments/analysis/compare/steps.h"
#include "experiments/analysis/figure/cells.h"

#include <stdlib.h>
#include <string.h>

size_t ply_stored_column(const ply_stored_settings *stored, const char *name) {
    size_t column = 0;
    while (column < stored->column_count && !ply_name_equal(stored->columns[column], name)) {
        column++;
    }
    return column;
}

bool ply_column_makes_inexact(const char *column) {
    return ply_params_have_name(ply_selectivity_options, column) ||
           ply_params_have_name(ply_stopping_params, column);
}

const char *ply_applying_cell(const ply_stored_settings *stored, const ply_stored_setting *setting,
                              size_t column) {
    if (stored->has_inexact_runs && column < stored->column_count &&
        setting->cells[column] == NULL && ply_column_makes_inexact(stored->columns[column])) {
        return "none";
    }
    const bool applies =
        column < stored->column_count && setting->cells[column] != NULL &&
        (setting->is_parallel || strcmp(stored->columns[column], "processors") != 0);
    return applies ? setting->cells[column] : NULL;
}

bool ply_stored_cells_equal(const char *a, const char *b) {
    if (a == NULL || b == NULL || strcmp(a, b) == 0) {
        return (a == NULL) == (b == NULL);
    }
    char *a_end = NULL;
    char *b_end = NULL;
    const bool same_number = strtod(a, &a_end) == strtod(b, &b_end);
    return same_number && *a_end == '\0' && *b_end == '\0' && strchr(a, '.') != NULL;
}

static const char *trimmed(ply_comparer *in, const char *text, size_t length) {
    for (; length > 0 && text[0] == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return ply_arena_text(&in->comparison->memory, "%.*s", (int)length, text);
}

static ply_status refuse_if_pooled(ply_comparer *in, const ply_param *param) {
    if (ply_param_is_seed(param) || param == &ply_param_positions ||
        strcmp(param->name, "max-nodes") == 0) {
        return PLY_FAIL(
            in->error, PLY_BAD_INPUT,
            "%s cannot be chosen: a comparison takes every stored seed, position and budget",
            param->name);
    }
    return PLY_OK;
}

/* What the lab does not know may be of a plug-in that has gone, so it stays as typed. */
static ply_status spell_as_stored(ply_comparer *in, ply_term *term) {
    const ply_param *param = NULL;
    ply_error unknown;
    if (ply_lab_param(in->lab, term->key, &param, &unknown) != PLY_OK) {
        return PLY_OK;
    }
    PLY_TRY(refuse_if_pooled(in, param));
    ply_value value;
    char number[PLY_NUMBER_SIZE];
    if (ply_lab_parse_value(in->lab, param, term->value, &value, in->error) == PLY_OK) {
        term->value =
            ply_arena_text(&in->comparison->memory, "%s", ply_value_format(param, value, number));
    } else if (param->type != PLY_PARAM_NAME) {
        ply_error_locate(in->error, "%s", param->name);
        return PLY_BAD_INPUT;
    }
    return PLY_OK;
}

static ply_status read_side(ply_comparer *in, const char *text, ply_side *side) {
    const ply_algorithm *known = NULL;
    ply_error unknown;
    side->algorithm.name = trimmed(in, text, strcspn(text, ","));
    side->has_code = ply_lab_algorithm(in->lab, side->algorithm.name, &known, &unknown) == PLY_OK;
    if (side->has_code) {
        side->algorithm =
            (ply_wanted_algorithm){known->name, known->revision, known->engine_revision};
    }
    for (const char *at = strchr(text, ','); at != NULL && at[1] != '\0'; at = strchr(at, ',')) {
        const size_t length = strcspn(++at, ",");
        const size_t key_length = strcspn(at, "=:");
        if (key_length >= length || side->term_count == PLY_MAX_SETTINGS) {
            return PLY_FAIL(in->error, PLY_BAD_INPUT,
                            "'%.200s' should be an algorithm and its settings, as in ybwc,grain=2",
                            text);
        }
        ply_term *term = &side->terms[side->term_count++];
        *term = (ply_term){trimmed(in, at, key_length),
                           trimmed(in, at + key_length + 1, length - key_length - 1)};
        PLY_TRY(spell_as_stored(in, term));
    }
    return PLY_OK;
}

ply_status ply_comparer_read_sides(ply_comparer *in) {
    PLY_TRY(read_side(in, in->comparison->sides[0], &in->sides[0]));
    return read_side(in, in->comparison->sides[1], &in->sides[1]);
}

static bool is_on_side(const ply_stored_settings *stored, const ply_stored_setting *setting,
                       const ply_side *side) {
    bool fits = ply_stored_cells_equal(
        ply_applying_cell(stored, setting, ply_stored_column(stored, "algorithm")),
        side->algorithm.name);
    for (size_t i = 0; i < side->term_count && fits; i++) {
        const size_t column = ply_stored_column(stored, side->terms[i].key);
        fits = column < stored->column_count &&
               ply_stored_cells_equal(setting->cells[column], side->terms[i].value);
    }
    return fits;
}

static bool passes(const ply_stored_settings *stored, const ply_stored_setting *setting,
                   const ply_settings *where) {
    for (const ply_setting *each = where->items; each < where->items + where->count; each++) {
        char number[PLY_NUMBER_SIZE];
        const char *cell =
            ply_applying_cell(stored, setting, ply_stored_column(stored, each->param->name));
        if (cell != NULL &&
            !ply_stored_cells_equal(cell, ply_value_format(each->param, each->value, number))) {
            return false;
        }
    }
    return true;
}

static ply_status report_empty_side(ply_comparer *in, size_t which) {
    const ply_side *side = &in->sides[which];
    const ply_stored_settings *stored = &in->comparison->stored;
    const ply_algorithm *algorithm = NULL;
    const ply_param *param = NULL;
    for (size_t i = 0; i < side->term_count; i++) {
        if (ply_stored_column(stored, side->terms[i].key) == stored->column_count) {
            PLY_TRY(ply_lab_param(in->lab, side->terms[i].key, &param, in->error));
        }
    }
    if (side->term_count == 0) {
        PLY_TRY(ply_lab_algorithm(in->lab, side->algorithm.name, &algorithm, in->error));
    }
    if (in->raced != NULL) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT,
                        "the race reports no such runs of '%.200s'; it reports only each entrant's "
                        "best setting, so leave out --race to compare others",
                        in->comparison->sides[which]);
    }
    return PLY_FAIL(in->error, PLY_BAD_INPUT,
                    "the database has no runs of '%.200s' to compare%s; sweep them first",
                    in->comparison->sides[which],
                    stored->superseded > 0 ? ", unless of an older revision" : "");
}

/* A setting that fits both, as in `ybwc ybwc,grain=2`, belongs to the side that says more. */
static ply_status fill_side(ply_comparer *in, size_t which, const ply_settings *where) {
    const ply_stored_settings *stored = &in->comparison->stored;
    ply_side *side = &in->sides[which];
    const ply_side *other = &in->sides[1 - which];
    PLY_TRY(
        PLY_ARENA_ALLOCATE(&in->comparison->memory, side->settings.of, stored->count, in->error));
    side->settings.count = 0;
    bool overlaps = false;
    for (const ply_stored_setting *each = stored->first; each != NULL; each = each->next) {
        if (!is_on_side(stored, each, side) || !passes(stored, each, where)) {
            continue;
        }
        if (side->term_count > other->term_count || !is_on_side(stored, each, other)) {
            side->settings.of[side->settings.count++] = each;
        } else {
            overlaps = true;
        }
    }
    if (side->settings.count == 0 && overlaps) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT, "every run of '%.200s' is one of '%.200s' too",
                        in->comparison->sides[which], in->comparison->sides[1 - which]);
    }
    return side->settings.count > 0 ? PLY_OK : report_empty_side(in, which);
}

ply_status ply_comparer_fill_sides(ply_comparer *in, const ply_settings *where) {
    for (size_t i = 0; i < where->count; i++) {
        PLY_TRY(refuse_if_pooled(in, where->items[i].param));
    }
    PLY_TRY(fill_side(in, 0, where));
    return fill_side(in, 1, where);
}
