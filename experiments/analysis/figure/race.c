/* What a spec's [race] means for its figures. They get only the reported runs: those of each
 * entrant's winning setting, on all trees for a contender and on the first few for a loser. */
#include "experiments/analysis/figure/cells.h"
#include "experiments/analysis/figure/keys.h"
#include "experiments/spec/race_rule.h"

#include <inttypes.h>

#define TEXT(...) ply_arena_text(&draft->figure->memory, __VA_ARGS__)

bool ply_column_is_raced(const ply_draft *draft, size_t column) {
    const ply_race_rule *rule = draft->spec->race;
    return rule != NULL && ply_race_params_have(rule->tuned, draft->columns[column].param);
}

static ply_status refuse_other_choices(ply_draft *draft) {
    const ply_request *request = &draft->request;
    const char *key = NULL;
    const char *cause = NULL;
    if (ply_request_tunes(request)) {
        key = "best-over";
        cause = "the race chooses the settings; move it to [race], with tuning-seeds";
    } else if (request->averaged.count > 0) {
        key = "average-over";
        cause = "each value is raced apart, and may get other settings and trees; use panels";
    } else if (request->relation == PLY_TO_POINT_BEFORE) {
        key = "growth";
        cause = "the points of a curve may get other settings and trees";
    } else {
        return PLY_OK;
    }
    ply_draft_turn_to(draft, draft->section, key);
    return PLY_FAIL(draft->error, PLY_BAD_INPUT, "a spec with a [race] takes no %s in a figure: %s",
                    key, cause);
}

ply_status ply_draft_read_race(ply_draft *draft) {
    const ply_race_rule *rule = draft->spec->race;
    ply_request *request = &draft->request;
    if (rule == NULL) {
        return PLY_OK;
    }
    PLY_TRY(refuse_other_choices(draft));
    const ply_columns taken = ply_point_columns(request);
    for (size_t i = 0; i < rule->tuned.count; i++) {
        const size_t column = ply_column_of(draft, rule->tuned.of[i]);
        if (ply_columns_have(&taken, column) || ply_conditions_have(&request->where, column) ||
            ply_conditions_have(&request->overrides, column)) {
            draft->line = 0;
            return PLY_FAIL(draft->error, PLY_BAD_INPUT,
                            "the race tunes %s, and only its best value is reported; so a figure "
                            "cannot show or choose its values",
                            rule->tuned.of[i]->name);
        }
        ply_columns_add(&request->tuned, column);
    }
    request->needs_baselines |= rule->metric.needs_baseline;
    return PLY_OK;
}

static bool has_a_partner(ply_rows rows) {
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.of[i]->partner != NULL) {
            return true;
        }
    }
    return false;
}

/* The points' rows lie one after another among the drawn ones. A check with no store has no losers,
 * so it finds a partner that is missing for any other reason; so does a point with none at all. */
void ply_draft_drop_unpaired(ply_draft *draft) {
    if (draft->spec->race == NULL || draft->store == NULL) {
        return;
    }
    draft->drawn.count = 0;
    for (ply_point *point = draft->points; point < draft->points + draft->point_count; point++) {
        const ply_rows rows = point->rows;
        const bool keeps_all = !has_a_partner(rows);
        point->rows = (ply_rows){draft->drawn.of + draft->drawn.count, 0};
        for (size_t i = 0; i < rows.count; i++) {
            if (keeps_all || rows.of[i]->partner != NULL) {
                point->rows.of[point->rows.count++] = rows.of[i];
            }
        }
        draft->drawn.count += point->rows.count;
    }
}

static void state_tuning(ply_draft *draft, const ply_race_rule *rule) {
    const char *rounds =
        (int64_t)rule->tuning_seeds.count <= rule->first_trees
            ? ""
            : TEXT(": all settings on %" PRId64 " of them, then the best 1 in %" PRId64
                   " on %" PRId64 " times as many, and so on",
                   rule->first_trees, rule->keep_one_in, rule->keep_one_in);
    ply_draft_say(draft, TEXT("Each point has its best %s by %s, raced on other trees (among seeds "
                              "%s)%s. The CSV file has the choices.",
                              ply_column_names(draft, &draft->request.tuned), rule->metric.name,
                              rule->tuning_text, rounds));
}

static void state_losers(ply_draft *draft, const ply_race_rule *rule) {
    ply_columns among = {0};
    for (size_t i = 0; i < rule->among.count; i++) {
        ply_columns_add(&among, ply_column_of(draft, rule->among.of[i]));
    }
    ply_draft_say(
        draft,
        TEXT("Each %s had up to %" PRId64
             " trees first, and no more if the 95%% interval of its paired "
             "ratio put it %sbehind %s in %s; the CSV file has each point's trees.",
             ply_column_names(draft, &among), rule->loser_trees,
             rule->margin > 0 ? TEXT("over %g%% ", 100 * (double)rule->margin / (double)PLY_UNIT)
                              : "",
             rule->leaders > 1 ? TEXT("each of the %" PRId64 " best", rule->leaders) : "the best",
             rule->metric.name));
    if (draft->request.relation == PLY_TO_PARTNER) {
        ply_draft_say(draft, "A ratio is over the trees that both sides had.");
    }
}

void ply_draft_state_race(ply_draft *draft) {
    const ply_race_rule *rule = draft->spec->race;
    if (rule != NULL && rule->tuned.count > 0) {
        state_tuning(draft, rule);
    }
    if (rule != NULL && rule->among.count > 0) {
        state_losers(draft, rule);
    }
}
