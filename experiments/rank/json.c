#include "experiments/rank/output.h"

#include "base/json.h"
#include "experiments/listing.h"
#include "results/figure_json.h"

static json_t *bound_name(ply_bound bound) {
    static const char *const names[] = {
        [PLY_AT_LEAST] = "at least", [PLY_AT_MOST] = "at most", [PLY_EITHER_WAY] = "either way"};
    return ply_json_text(names[bound]);
}

static json_t *estimate_to_json(ply_estimate estimate, ply_bound bound) {
    const bool has_interval = bound == PLY_EXACT && estimate.trees >= PLY_FEWEST_TREES_FOR_INTERVAL;
    return json_pack("{sf so so so sI}", "value", estimate.value, "low",
                     has_interval ? json_real(estimate.low) : json_null(), "high",
                     has_interval ? json_real(estimate.high) : json_null(), "bound",
                     bound_name(bound), "trees", (json_int_t)estimate.trees);
}

static json_t *settings_to_json(const ply_suite *suite, const ply_placing *placing) {
    ply_settings settings = {0};
    for (size_t i = 1; i < suite->setting_keys; i++) {
        if (placing->row->keys[i][0] != '\0') {
            settings.items[settings.count++] =
                (ply_setting){suite->keys[i], placing->values[i], PLY_GIVEN};
        }
    }
    return ply_json_settings(&settings);
}

static json_t *placing_to_json(const ply_suite *suite, const ply_placing *placing) {
    const char *const *names = ply_time_share_names;
    const double *shares = placing->shares;
    return json_pack(
        "{ss ss ss sb sI sI so so sI so sf sf sf sf}", "name", placing->name, "algorithm",
        placing->algorithm->name, "evidence", ply_evidence_name(placing->algorithm->evidence),
        "newcomer", placing->is_newcomer, "best_place", (json_int_t)placing->best_place,
        "worst_place", (json_int_t)placing->worst_place, "speedup",
        estimate_to_json(placing->speedup, placing->bound), "of_leader",
        estimate_to_json(placing->of_leader, placing->bound_of_leader), "stopped",
        (json_int_t)placing->form.stopped, "parameters", settings_to_json(suite, placing), names[0],
        shares[0], names[1], shares[1], names[2], shares[2], names[3], shares[3]);
}

static json_t *trials_to_json(const ply_suite_ranking *ranking, const ply_rank_table *table) {
    json_t *trials = json_array();
    for (size_t i = 0; i < ranking->trial_count; i++) {
        const ply_trial *trial = &ranking->trials[i];
        char cause[PLY_MESSAGE_SIZE];
        if (trial->table == table) {
            trials = ply_json_appended(
                trials, json_pack("{ss so so}", "algorithm", trial->algorithm->name, "refusal",
                                  ply_json_text(trial->refusal), "why_unplaced",
                                  ply_json_text(ply_ranking_why_unplaced(ranking, trial, cause))));
        }
    }
    return trials;
}

static json_t *table_to_json(const ply_suite_ranking *ranking, const ply_rank_table *table) {
    const ply_cell_rows *rows = &table->archived->rows;
    json_t *entrants = json_array();
    json_t *stale = json_array();
    for (size_t i = 0; i < table->count; i++) {
        entrants = ply_json_appended(entrants, placing_to_json(rows->suite, &table->of[i]));
    }
    for (size_t i = 0; i < table->stale_count; i++) {
        stale = ply_json_appended(stale, ply_json_text(table->stale[i]));
    }
    return json_pack("{ss so sb ss? so so so}", "name", rows->cell->name, "parameters",
                     ply_json_settings(&rows->cell->shared), "missing", rows->count == 0, "leader",
                     table->leader != NULL ? table->leader->name : NULL, "entrants", entrants,
                     "stale", stale, "newcomers", trials_to_json(ranking, table));
}

json_t *ply_ranking_to_json(const ply_suite_ranking *ranking) {
    const ply_suite *suite = ranking->archive->suite;
    json_t *cells = json_array();
    for (size_t i = 0; i < ranking->table_count; i++) {
        cells = ply_json_appended(cells, table_to_json(ranking, &ranking->tables[i]));
    }
    return json_pack("{so sI sb so}", "name", ply_json_text(suite->name), "version",
                     (json_int_t)suite->spec->version, "quick", ranking->request.is_quick, "cells",
                     cells);
}
