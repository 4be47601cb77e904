#include "experiments/suite.h"

#include "algorithms/params.h"
#include "experiments/plan.h"
#include "experiments/spec/syntax.h"
#include "experiments/suite/narrow.h"
#include "results/spec_runs.h"
#include "simulator/costs.h"
#include "trees/params.h"

#include <ctype.h>

static bool is_shared(void *context, const ply_param *param) {
    const ply_suite *suite = context;
    for (size_t i = 0; i < suite->key_count; i++) {
        if (suite->keys[i] == param) {
            return false;
        }
    }
    return true;
}

static ply_status add_key(ply_suite *suite, const ply_param *param, ply_error *error) {
    if (!is_shared(suite, param) || !ply_spec_has_axis(suite->spec, param)) {
        return PLY_OK;
    }
    if (param->type == PLY_PARAM_PATH || param->type == PLY_PARAM_TEXT) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "only numbers and names can vary within a suite's cell, and not %s",
                        param->name);
    }
    if (suite->key_count == PLY_MAX_SUITE_KEYS) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "at most %d keys can vary within a suite's cell",
                        PLY_MAX_SUITE_KEYS);
    }
    suite->keys[suite->key_count++] = param;
    return PLY_OK;
}

static ply_status add_keys(ply_suite *suite, ply_race_params params, ply_error *error) {
    for (size_t i = 0; i < params.count; i++) {
        PLY_TRY(add_key(suite, params.of[i], error));
    }
    return PLY_OK;
}

static ply_status find_keys(ply_suite *suite, ply_error *error) {
    const ply_race_rule *rule = suite->spec->race;
    const ply_param *seeds[] = {&ply_param_seed, &ply_param_schedule_seed, &ply_param_repetition,
                                &ply_param_position};
    if (rule == NULL || !ply_race_params_have(rule->among, &ply_param_algorithm) ||
        strcmp(rule->metric.name, "speedup") != 0) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "a suite needs a [race] by speedup, with among = algorithm");
    }
    PLY_TRY(add_key(suite, &ply_param_algorithm, error));
    PLY_TRY(add_keys(suite, rule->among, error));
    suite->entrant_keys = suite->key_count;
    PLY_TRY(add_keys(suite, rule->tuned, error));
    suite->setting_keys = suite->key_count;
    return add_keys(suite, (ply_race_params){sizeof seeds / sizeof seeds[0], seeds}, error);
}

static bool has_setting(const ply_settings *settings, const ply_setting *wanted) {
    const ply_setting *found = ply_settings_find(settings, wanted->param);
    return found != NULL && ply_value_equal(found->value, wanted->value);
}

static bool are_equal(const ply_settings *a, const ply_settings *b) {
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = has_setting(b, &a->items[i]);
    }
    return equal;
}

static ply_status add_cell(ply_suite *suite, const ply_settings *shared, ply_error *error) {
    const ply_suite_cell cell = {.tree = ply_settings_text(shared, &ply_param_tree),
                                 .machine = ply_settings_text(shared, &ply_param_machine),
                                 .shared = *shared};
    if (cell.tree == NULL || cell.machine == NULL) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "each sweep of a suite must state its tree and its machine, and the race "
                        "cannot choose them");
    }
    if (suite->cell_count == PLY_MAX_SUITE_CELLS) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "a suite has at most %d cells", PLY_MAX_SUITE_CELLS);
    }
    PLY_TRY(PLY_ARENA_EXTEND(&suite->memory, suite->cells, suite->cell_count, error));
    suite->cells[suite->cell_count++] = cell;
    return PLY_OK;
}

static ply_status add_part(void *context, ply_sweep_section part, ply_error *error) {
    ply_suite *suite = context;
    ply_settings shared = {0};
    for (const ply_axis *axis = part.axes; axis < part.axes + part.axis_count; axis++) {
        if (is_shared(suite, axis->param)) {
            PLY_TRY(ply_settings_put(&shared, axis->param, axis->values[0], PLY_GIVEN, error));
        }
    }
    size_t place = 0;
    while (place < suite->cell_count && !are_equal(&suite->cells[place].shared, &shared)) {
        place++;
    }
    PLY_TRY(place == suite->cell_count ? add_cell(suite, &shared, error) : PLY_OK);
    ply_suite_cell *cell = &suite->cells[place];
    PLY_TRY(PLY_ARENA_EXTEND(&suite->memory, cell->sweeps, cell->sweep_count, error));
    cell->sweeps[cell->sweep_count++] = part;
    return PLY_OK;
}

static ply_status add_sweep(ply_suite *suite, const ply_sweep_section *sweep, ply_error *error) {
    const ply_axis *seeds = ply_sweep_axis(sweep, &ply_param_seed);
    if (ply_sweep_axis(sweep, &ply_param_algorithm) == NULL || seeds == NULL ||
        ply_axis_is_zipped(sweep, seeds)) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "each sweep of a suite must list its algorithms and its seeds, and cannot "
                        "zip the seeds");
    }
    return ply_sweep_narrow(sweep, &(ply_narrowing){is_shared, add_part, suite, &suite->memory},
                            error);
}

static bool are_namesakes(const ply_suite_cell *a, const ply_suite_cell *b) {
    return strcmp(a->tree, b->tree) == 0 && strcmp(a->machine, b->machine) == 0 &&
           ply_settings_number(&a->shared, &ply_param_processors) ==
               ply_settings_number(&b->shared, &ply_param_processors);
}

static bool tells_apart(const ply_suite *suite, const ply_suite_cell *cell,
                        const ply_setting *setting) {
    for (size_t i = 0; i < suite->cell_count; i++) {
        if (are_namesakes(cell, &suite->cells[i]) &&
            !has_setting(&suite->cells[i].shared, setting)) {
            return true;
        }
    }
    return false;
}

/* The tree, the machine and the processors, and then whatever else it takes. It names a file. */
static ply_status name_cell(ply_suite *suite, ply_suite_cell *cell, ply_error *error) {
    char name[PLY_MESSAGE_SIZE] = "";
    char number[PLY_NUMBER_SIZE];
    const ply_setting *processors = ply_settings_find(&cell->shared, &ply_param_processors);
    ply_text_append(name, sizeof name, "%s_%s", cell->tree, cell->machine);
    if (processors != NULL) {
        ply_text_append(name, sizeof name, "_%s",
                        ply_value_format(processors->param, processors->value, number));
    }
    for (size_t i = 0; i < cell->shared.count; i++) {
        const ply_setting *setting = &cell->shared.items[i];
        if (tells_apart(suite, cell, setting)) {
            ply_text_append(name, sizeof name, "_%s-%s", setting->param->name,
                            ply_value_format(setting->param, setting->value, number));
        }
    }
    for (char *at = name; *at != '\0'; at++) {
        if (!isalnum((unsigned char)*at) && strchr("_.", *at) == NULL) {
            *at = '-';
        }
    }
    for (const ply_suite_cell *earlier = suite->cells; earlier < cell; earlier++) {
        if (strcmp(earlier->name, name) == 0) {
            return PLY_FAIL(error, PLY_BAD_INPUT, "%s: two cells would have the name %.400s",
                            suite->spec->path, name);
        }
    }
    return PLY_ARENA_COPY(&suite->memory, cell->name, name, error);
}

ply_status ply_suite_make(const ply_spec *spec, ply_suite *suite, ply_error *error) {
    *suite = (ply_suite){.spec = spec};
    const char *name = NULL;
    const int32_t length = ply_spec_name(spec->path, &name);
    suite->name = ply_arena_text(&suite->memory, "%.*s", length, name);
    if (find_keys(suite, error) != PLY_OK) {
        return ply_spec_locate(spec, spec->race != NULL ? spec->race->line : 1, error);
    }
    for (size_t i = 0; i < spec->sweep_count; i++) {
        if (add_sweep(suite, &spec->sweeps[i], error) != PLY_OK) {
            return ply_spec_locate(spec, spec->sweeps[i].line, error);
        }
    }
    for (size_t i = 0; i < suite->cell_count; i++) {
        PLY_TRY(name_cell(suite, &suite->cells[i], error));
    }
    return ply_arena_status(&suite->memory, error);
}

void ply_suite_release(ply_suite *suite) {
    ply_arena_release(&suite->memory);
}

ply_spec ply_suite_spec_with(const ply_suite *suite, ply_sweep_section *sweeps, size_t count) {
    ply_spec spec = *suite->spec;
    spec.sweeps = sweeps;
    spec.sweep_count = count;
    spec.memory = (ply_arena){0};
    return spec;
}
