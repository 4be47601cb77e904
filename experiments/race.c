/* An entrant first tunes its settings by successive halving: all run on a few tuning trees, the
 * better half on twice as many, and so on. Its winner is then screened on the first reported trees,
 * and gets the rest unless it is clearly behind the leaders of its heat. */
#include "experiments/race.h"

#include "base/array.h"
#include "experiments/race/form.h"

#include <stdlib.h>

struct ply_grid_race {
    ply_lab *lab;
    const ply_spec *spec;
    ply_field field;
    bool *is_asked; /* by the field's run */
    size_t asked_count;
    ply_race_run *asked;
    size_t assumed;
};

/* A decision among several settings, of one entrant or of one each. */
typedef struct {
    size_t count;
    ply_form *forms;
    bool *marks;   /* beside those: the verdict */
    bool is_known; /* every form is */
} decision;

static ply_entries first_trees(ply_entries entries, size_t trees) {
    return ply_entries_take(&entries, trees);
}

static ply_status ask(ply_grid_race *race, ply_entries entries, ply_error *error) {
    for (const ply_race_entry *entry = entries.of; entry < entries.of + entries.count; entry++) {
        if (!race->is_asked[entry->run]) {
            PLY_TRY(PLY_ARRAY_RESERVE(race->asked, race->asked_count, 1, error));
            race->asked[race->asked_count++] =
                (ply_race_run){race->field.points[entry->run], entry->tunes};
            race->is_asked[entry->run] = true;
        }
    }
    return PLY_OK;
}

static ply_status begin_decision(ply_form_reader *in, size_t most, decision *choice) {
    *choice = (decision){.is_known = true};
    PLY_TRY(PLY_ARENA_ALLOCATE(&in->memory, choice->forms, most, in->error));
    return PLY_ARENA_ALLOCATE(&in->memory, choice->marks, most, in->error);
}

/* Asks for a setting's runs, and reads them unless an earlier setting's are missing. */
static ply_status enter(ply_grid_race *race, ply_form_reader *in, ply_entries entries,
                        decision *choice) {
    PLY_TRY(ask(race, entries, in->error));
    ply_form *form = &choice->forms[choice->count++];
    return choice->is_known ? ply_form_read(in, entries, form, &choice->is_known) : PLY_OK;
}

/* Whether the decision is to be taken, if need be as a tie. */
static bool can_decide(ply_grid_race *race, ply_form_reader *in, decision *choice) {
    static const ply_reading equal = {.value = 1};
    if (choice->is_known || !in->results->assumes_ties) {
        return choice->is_known;
    }
    for (size_t i = 0; i < choice->count; i++) {
        choice->forms[i] = (ply_form){.trees = 1, .of = &equal};
    }
    race->assumed++;
    return true;
}

/* More trees cannot tell apart settings that have all plainly lost. */
static bool all_were_stopped(const ply_entrant *entrant, const decision *round, size_t trees) {
    for (size_t i = 0; i < round->count; i++) {
        if (round->forms[i].stopped < first_trees(entrant->settings[i].tuning, trees).count) {
            return false;
        }
    }
    return true;
}

static ply_status try_round(ply_grid_race *race, ply_form_reader *in, ply_entrant *entrant,
                            bool *is_decided) {
    const ply_race_rule *rule = race->spec->race;
    const size_t trees =
        entrant->round_trees > 0 ? entrant->round_trees : (size_t)rule->first_trees;
    decision round;
    PLY_TRY(begin_decision(in, entrant->count, &round));
    for (size_t i = 0; i < entrant->count; i++) {
        PLY_TRY(enter(race, in, first_trees(entrant->settings[i].tuning, trees), &round));
    }
    *is_decided = can_decide(race, in, &round);
    if (!*is_decided) {
        return PLY_OK;
    }
    const bool is_last = trees >= ply_entries_count_trees(entrant->settings->tuning) ||
                         all_were_stopped(entrant, &round, trees);
    PLY_TRY(ply_find_survivors(rule, round.forms, round.count, is_last, round.marks, in->error));
    entrant->count = 0;
    for (size_t i = 0; i < round.count; i++) {
        if (round.marks[i]) {
            entrant->settings[entrant->count++] = entrant->settings[i];
        }
    }
    entrant->round_trees = trees * (size_t)rule->keep_one_in;
    return PLY_OK;
}

static ply_entries screening_entries(const ply_grid_race *race, const ply_entrant *entrant) {
    return first_trees(entrant->settings->reported, (size_t)race->spec->race->loser_trees);
}

static ply_status tune(ply_grid_race *race, ply_form_reader *in, ply_entrant *entrant) {
    for (bool is_decided = true; is_decided && entrant->count > 1;) {
        PLY_TRY(try_round(race, in, entrant, &is_decided));
    }
    if (entrant->count > 1 || entrant->standing != PLY_TUNING) {
        return PLY_OK;
    }
    entrant->standing = PLY_SCREENING;
    return ask(race, screening_entries(race, entrant), in->error);
}

/* Where nobody can lose, or losing would spare no tree, there is nothing to wait for. */
static bool can_have_losers(const ply_grid_race *race, const ply_heat *heat) {
    const ply_race_rule *rule = race->spec->race;
    return heat->count > (size_t)rule->leaders &&
           ply_entries_count_trees(heat->entrants->settings->reported) > (size_t)rule->loser_trees;
}

static ply_status screen(ply_grid_race *race, ply_form_reader *in, const ply_heat *heat) {
    decision cut;
    PLY_TRY(begin_decision(in, heat->count, &cut));
    if (can_have_losers(race, heat)) {
        for (size_t i = 0; i < heat->count; i++) {
            PLY_TRY(enter(race, in, screening_entries(race, &heat->entrants[i]), &cut));
        }
        if (!can_decide(race, in, &cut)) {
            return PLY_OK;
        }
        PLY_TRY(ply_find_losers(race->spec->race, cut.forms, cut.count, cut.marks, in->error));
    }
    for (size_t i = 0; i < heat->count; i++) {
        ply_entrant *entrant = &heat->entrants[i];
        entrant->standing = cut.marks[i] ? PLY_LOSER : PLY_CONTENDER;
        PLY_TRY(cut.marks[i] ? PLY_OK : ask(race, entrant->settings->reported, in->error));
    }
    return PLY_OK;
}

static ply_status advance_heat(ply_grid_race *race, ply_form_reader *in, const ply_heat *heat) {
    bool all_await_screening = true;
    for (size_t i = 0; i < heat->count; i++) {
        PLY_TRY(tune(race, in, &heat->entrants[i]));
        all_await_screening &= heat->entrants[i].standing == PLY_SCREENING;
    }
    return all_await_screening ? screen(race, in, heat) : PLY_OK;
}

ply_status ply_race_decide(ply_grid_race *race, const ply_race_results *results, ply_error *error) {
    ply_form_reader in = {race->lab, race->spec, &race->field, results, .error = error};
    ply_status status = PLY_OK;
    for (size_t i = 0; status == PLY_OK && i < race->field.heat_count; i++) {
        status = advance_heat(race, &in, &race->field.heats[i]);
        ply_arena_release(&in.memory);
    }
    return status;
}

ply_status ply_race_create(ply_lab *lab, const ply_spec *spec, const ply_warnings *warnings,
                           ply_grid_race **race, ply_error *error) {
    *race = malloc(sizeof **race);
    if (*race == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    **race = (ply_grid_race){.lab = lab, .spec = spec};
    ply_field *field = &(*race)->field;
    PLY_TRY(ply_field_make(lab, spec, warnings, field, error));
    return PLY_ARENA_ALLOCATE(&field->memory, (*race)->is_asked, field->run_count, error);
}

void ply_race_destroy(ply_grid_race *race) {
    if (race != NULL) {
        ply_field_release(&race->field);
        free(race->asked);
    }
    free(race);
}

ply_race_tally ply_race_tally_of(const ply_grid_race *race) {
    const ply_field *field = &race->field;
    ply_race_tally tally = {field->run_count, race->asked_count, .assumed = race->assumed};
    for (const ply_heat *heat = field->heats; heat < field->heats + field->heat_count; heat++) {
        for (size_t i = 0; i < heat->count; i++) {
            const ply_standing standing = heat->entrants[i].standing;
            tally.contenders += standing == PLY_CONTENDER;
            tally.losers += standing == PLY_LOSER;
            tally.undecided += standing == PLY_TUNING || standing == PLY_SCREENING;
        }
    }
    return tally;
}

ply_race_run ply_race_run_at(const ply_grid_race *race, size_t place) {
    return race->asked[place];
}

typedef struct {
    ply_race_visitor visit;
    void *context;
} run_visitor;

static ply_status visit_as_reported(void *context, const ply_plan *plan, ply_error *error) {
    const run_visitor *visitor = context;
    return visitor->visit(visitor->context, plan, false, error);
}

static ply_status replay(ply_grid_race *race, ply_store *store, run_visitor visitor,
                         ply_error *error) {
    PLY_TRY(ply_race_decide(race, &(ply_race_results){{store}, store == NULL}, error));
    for (const ply_race_run *run = race->asked; run < race->asked + race->asked_count; run++) {
        ply_plan plan;
        PLY_TRY(ply_grid_plan(race->lab, race->spec, run->point, &plan, error));
        PLY_TRY(visitor.visit(visitor.context, &plan, run->tunes, error));
    }
    return PLY_OK;
}

ply_status ply_visit_spec_runs(ply_lab *lab, const ply_spec *spec, ply_store *store,
                               ply_race_visitor visit, void *context, ply_error *error) {
    run_visitor visitor = {visit, context};
    if (spec->race == NULL) {
        return ply_grid_visit(lab, spec, NULL, visit_as_reported, &visitor, error);
    }
    ply_grid_race *race = NULL;
    ply_status status = ply_race_create(lab, spec, NULL, &race, error);
    status = status == PLY_OK ? replay(race, store, visitor, error) : status;
    ply_race_destroy(race);
    return status;
}
