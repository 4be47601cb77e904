#include "experiments/race/field.h"

#include "base/array.h"
#include "experiments/grid.h"
#include "experiments/spec/race_rule.h"
#include "experiments/spec/syntax.h"
#include "trees/params.h"

#include <stdlib.h>

typedef struct {
    ply_lab *lab;
    const ply_spec *spec;
    ply_field *field;
    ply_error *error;
    ply_identity_set heats, entrants, settings, positions; /* which number them */
} builder;

ply_entries ply_entries_take(ply_entries *rest, size_t trees) {
    size_t count = 0;
    for (; trees > 0 && count < rest->count; trees--) {
        const int64_t tree = rest->of[count].tree;
        while (count < rest->count && rest->of[count].tree == tree) {
            count++;
        }
    }
    const ply_entries taken = {rest->of, count};
    *rest = (ply_entries){rest->of + count, rest->count - count};
    return taken;
}

size_t ply_entries_count_trees(ply_entries entries) {
    size_t trees = 0;
    while (ply_entries_take(&entries, 1).count > 0) {
        trees++;
    }
    return trees;
}

/* Terms are summed, so the order of a sweep's keys does not matter. */
static void add_term(ply_set_member *sum, const ply_setting *setting) {
    const ply_identity name = ply_identity_of_text(setting->param->name);
    const uint64_t number = (uint64_t)setting->value.number;
    const ply_identity value = setting->value.text != NULL
                                   ? ply_identity_of_text(setting->value.text)
                                   : (ply_identity){number, number};
    sum->identity.high += ply_hash(name.high, value.high);
    sum->identity.low += ply_hash(name.low, value.low);
}

/* By the request, since runs differ in the parameters that apply to them. */
static ply_set_member heat_of(const ply_race_rule *rule, const ply_settings *request) {
    ply_set_member heat = {0};
    for (const ply_setting *each = request->items; each < request->items + request->count; each++) {
        if (!ply_param_is_seed(each->param) && !ply_race_params_have(rule->tuned, each->param) &&
            !ply_race_params_have(rule->among, each->param)) {
            add_term(&heat, each);
        }
    }
    return heat;
}

/* By the plan, so that a parameter which does not apply makes no second entrant or setting. */
static ply_set_member part_of(uint32_t whole, ply_race_params params, const ply_plan *plan) {
    ply_set_member part = {.budget = whole};
    for (size_t i = 0; i < params.count; i++) {
        const ply_setting *setting = ply_settings_find(&plan->key.settings, params.of[i]);
        if (setting != NULL) {
            add_term(&part, setting);
        }
    }
    return part;
}

static ply_status find_tree(builder *in, const ply_plan *plan, ply_race_entry *entry) {
    const ply_settings *settings = &plan->key.settings;
    const ply_setting *position = ply_settings_find(settings, &ply_param_position);
    if (position == NULL) {
        entry->tree = ply_settings_number(settings, &ply_param_seed);
        entry->tunes = ply_plan_applies(plan, &ply_param_seed) &&
                       ply_race_tunes_on(in->spec->race, entry->tree);
        return PLY_OK;
    }
    uint32_t place = 0;
    PLY_TRY(ply_identity_set_add(&in->positions,
                                 (ply_set_member){.identity.low = plan->key.tree_digest}, &place,
                                 in->error));
    entry->tree = INT64_MIN + place;
    return PLY_OK;
}

static ply_status check_plan(const builder *in, const ply_plan *plan) {
    if (plan->machine->real_threads) {
        ply_error_set(in->error, PLY_BAD_INPUT,
                      "runs on threads differ each time, so they cannot be raced; sweep them in a "
                      "spec of their own");
    } else if (ply_race_needs_baselines(in->spec) && !ply_plan_has_baseline(plan)) {
        ply_error_set(in->error, PLY_BAD_INPUT,
                      "the race is by %s, but a sweep has 'baseline = none'; set best-by = time",
                      in->spec->race->metric.name);
    } else {
        return PLY_OK;
    }
    return ply_spec_locate(in->spec, in->spec->race->line, in->error);
}

static ply_status add_entry(void *context, const ply_grid_point *point, ply_error *error) {
    builder *in = context;
    ply_field *field = in->field;
    const ply_race_rule *rule = in->spec->race;
    ply_race_entry entry = {.run = point->run};
    PLY_TRY(check_plan(in, point->plan));
    PLY_TRY(ply_identity_set_add(&in->heats, heat_of(rule, point->request), &entry.heat, error));
    PLY_TRY(ply_identity_set_add(&in->entrants, part_of(entry.heat, rule->among, point->plan),
                                 &entry.entrant, error));
    PLY_TRY(ply_identity_set_add(&in->settings, part_of(entry.entrant, rule->tuned, point->plan),
                                 &entry.setting, error));
    PLY_TRY(find_tree(in, point->plan, &entry));
    if (point->is_first) {
        PLY_TRY(PLY_ARRAY_RESERVE(field->points, field->run_count, 1, error));
        field->points[field->run_count++] = point->number;
    }
    PLY_TRY(PLY_ARRAY_RESERVE(field->entries, field->entry_count, 1, error));
    field->entries[field->entry_count++] = entry;
    return PLY_OK;
}

static int compare_entries(const void *left, const void *right) {
    const ply_race_entry *a = left;
    const ply_race_entry *b = right;
    const int64_t keys[][2] = {{a->heat, b->heat},       {a->entrant, b->entrant},
                               {a->setting, b->setting}, {a->tunes, b->tunes},
                               {a->tree, b->tree},       {a->run, b->run}};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void sort_and_drop_repeats(ply_field *field) {
    qsort(field->entries, field->entry_count, sizeof *field->entries, compare_entries);
    size_t kept = 0;
    for (size_t i = 0; i < field->entry_count; i++) {
        if (kept == 0 || compare_entries(&field->entries[kept - 1], &field->entries[i]) != 0) {
            field->entries[kept++] = field->entries[i];
        }
    }
    field->entry_count = kept;
}

/* Heats, entrants and settings each lie in one array, in the order of the entries. */
static ply_status group_entries(const builder *in) {
    ply_field *field = in->field;
    ply_entrant *entrants = NULL;
    ply_candidate *settings = NULL;
    field->heat_count = in->heats.count;
    PLY_TRY(PLY_ARENA_ALLOCATE(&field->memory, field->heats, field->heat_count, in->error));
    PLY_TRY(PLY_ARENA_ALLOCATE(&field->memory, entrants, in->entrants.count, in->error));
    PLY_TRY(PLY_ARENA_ALLOCATE(&field->memory, settings, in->settings.count, in->error));
    for (size_t i = 0; i < field->entry_count; i++) {
        const ply_race_entry *entry = &field->entries[i];
        const ply_race_entry *before = i > 0 ? entry - 1 : NULL;
        ply_heat *heat = &field->heats[entry->heat];
        if (before == NULL || before->entrant != entry->entrant) {
            heat->entrants = heat->count++ == 0 ? entrants : heat->entrants;
            *entrants++ = (ply_entrant){.settings = settings};
        }
        if (before == NULL || before->setting != entry->setting) {
            entrants[-1].count++;
            *settings++ = (ply_candidate){{entry, 0}, {entry, 0}};
        }
        ply_entries *entries = entry->tunes ? &settings[-1].tuning : &settings[-1].reported;
        entries->of = entries->count++ == 0 ? entry : entries->of;
    }
    return PLY_OK;
}

static bool have_the_same_trees(ply_entries a, ply_entries b) {
    while (a.count > 0 && b.count > 0 && a.of->tree == b.of->tree) {
        ply_entries_take(&a, 1);
        ply_entries_take(&b, 1);
    }
    return a.count == 0 && b.count == 0;
}

/* NULL if the setting can be compared with the first of its entrant, and of its heat. */
static const char *fault_of(const ply_heat *heat, const ply_entrant *entrant,
                            const ply_candidate *setting) {
    if (setting->reported.count == 0) {
        return "all seeds are tuning-seeds, so none is left to report on";
    }
    if (entrant->count > 1 && setting->tuning.count == 0) {
        return "the sweep's seeds must include some of tuning-seeds, to choose on";
    }
    if (!have_the_same_trees(setting->tuning, entrant->settings->tuning) ||
        !have_the_same_trees(setting->reported, heat->entrants->settings->reported)) {
        return "the settings and entrants that race each other need the same seeds";
    }
    return NULL;
}

static ply_status refuse_setting(const builder *in, const ply_candidate *setting,
                                 const char *fault) {
    ply_plan plan;
    char run[PLY_MESSAGE_SIZE];
    PLY_TRY(ply_grid_plan(in->lab, in->spec, in->field->points[setting->reported.of->run], &plan,
                          in->error));
    ply_settings_describe(&plan.key.settings, run);
    ply_error_set(in->error, PLY_BAD_INPUT, "%s; see the run '%.500s'", fault, run);
    return ply_spec_locate(in->spec, in->spec->race->line, in->error);
}

static ply_status check_heat(const builder *in, const ply_heat *heat) {
    for (const ply_entrant *entrant = heat->entrants; entrant < heat->entrants + heat->count;
         entrant++) {
        for (size_t i = 0; i < entrant->count; i++) {
            const char *fault = fault_of(heat, entrant, &entrant->settings[i]);
            PLY_TRY(fault != NULL ? refuse_setting(in, &entrant->settings[i], fault) : PLY_OK);
        }
    }
    return PLY_OK;
}

static ply_status baseline_of(const builder *in, const ply_candidate *setting,
                              ply_identity *identity) {
    ply_plan plan;
    ply_plan baseline;
    PLY_TRY(ply_grid_plan(in->lab, in->spec, in->field->points[setting->reported.of->run], &plan,
                          in->error));
    PLY_TRY(ply_plan_baseline(in->lab, &plan, &baseline, in->error));
    *identity = baseline.key.identity;
    return PLY_OK;
}

static ply_status has_one_baseline(const builder *in, const ply_entrant *entrant, bool *has_one) {
    ply_identity first = {0};
    PLY_TRY(baseline_of(in, entrant->settings, &first));
    for (size_t i = 1; *has_one && i < entrant->count; i++) {
        ply_identity own = {0};
        PLY_TRY(baseline_of(in, &entrant->settings[i], &own));
        *has_one = ply_identity_equal(own, first);
    }
    return PLY_OK;
}

/* A setting that slows the baseline too could win by that. */
static ply_status check_baselines(const builder *in, const ply_warnings *warnings) {
    const ply_race_rule *rule = in->spec->race;
    bool has_one = true;
    for (size_t i = 0; rule->metric.needs_baseline && i < in->entrants.count && has_one; i++) {
        PLY_TRY(has_one_baseline(in, &in->field->heats->entrants[i], &has_one));
    }
    if (!has_one) {
        ply_warn(warnings,
                 "%s:%d: the tuned settings have different baselines, so the best %s need not be "
                 "the fastest; set best-by = time",
                 in->spec->path, rule->line, rule->metric.name);
    }
    return PLY_OK;
}

static ply_status check_tuning_seeds(const builder *in, const ply_warnings *warnings) {
    const ply_race_rule *rule = in->spec->race;
    ply_identity_set used = {0};
    ply_status status = PLY_OK;
    for (size_t i = 0; status == PLY_OK && i < in->field->entry_count; i++) {
        const ply_race_entry *entry = &in->field->entries[i];
        const ply_set_member seed = {.identity.low = (uint64_t)entry->tree};
        status = entry->tunes ? ply_identity_set_add(&used, seed, NULL, in->error) : PLY_OK;
    }
    if (status == PLY_OK && used.count < rule->tuning_seeds.count) {
        ply_warn(warnings, "%s:%d: %zu of the tuning-seeds are in no sweep, and so tune nothing",
                 in->spec->path, rule->line, rule->tuning_seeds.count - used.count);
    }
    ply_identity_set_release(&used);
    return status;
}

static ply_status build(builder *in, const ply_warnings *warnings) {
    PLY_TRY(ply_grid_visit_requests(in->lab, in->spec, warnings, add_entry, in, in->error));
    sort_and_drop_repeats(in->field);
    PLY_TRY(group_entries(in));
    size_t lone = 0;
    for (size_t i = 0; i < in->field->heat_count; i++) {
        PLY_TRY(check_heat(in, &in->field->heats[i]));
        lone += in->field->heats[i].count == 1;
    }
    if (warnings == NULL) { /* the rest only warns, and plans every setting again to do so */
        return PLY_OK;
    }
    if (in->settings.count == in->entrants.count && in->spec->race->tuned.count > 0) {
        ply_warn(warnings,
                 "%s:%d: the race has no choice of settings to tune. Give the keys of best-over "
                 "several values, and add to it any key that is zipped with them",
                 in->spec->path, in->spec->race->line);
    }
    if (lone > 0 && in->spec->race->among.count > 0) {
        ply_warn(warnings,
                 "%s:%d: %zu of the race's %zu heats have one entrant, which cannot lose. Entrants "
                 "meet only if all their other keys agree; add to among those that differ",
                 in->spec->path, in->spec->race->line, lone, in->field->heat_count);
    }
    PLY_TRY(check_tuning_seeds(in, warnings));
    return check_baselines(in, warnings);
}

ply_status ply_field_make(ply_lab *lab, const ply_spec *spec, const ply_warnings *warnings,
                          ply_field *field, ply_error *error) {
    *field = (ply_field){0};
    builder in = {.lab = lab, .spec = spec, .field = field, .error = error};
    const ply_status status = build(&in, warnings);
    ply_identity_set_release(&in.heats);
    ply_identity_set_release(&in.entrants);
    ply_identity_set_release(&in.settings);
    ply_identity_set_release(&in.positions);
    return status;
}

void ply_field_release(ply_field *field) {
    free(field->points);
    free(field->entries);
    ply_arena_release(&field->memory);
}
