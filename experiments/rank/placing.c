#include "experiments/rank/placing.h"

const char *const ply_time_share_names[PLY_TIME_SHARES] = {"useful_share", "extra_search_share",
                                                           "idle_share", "communication_share"};

static ply_reading read_row(const ply_metric *metric, const ply_cell_row *row) {
    const ply_brief_run *baseline = &row->partner->run;
    const ply_run_pair runs = {
        .run = {.status = row->run.status, .counts = row->run.counts},
        .baseline = {.status = baseline->status, .counts = baseline->counts}};
    return ply_metric_read(metric, &runs);
}

static void take_samples(const ply_metric *metric, const ply_cell_row *rows, size_t count,
                         ply_sample *samples) {
    for (size_t i = 0; i < count; i++) {
        samples[i] = (ply_sample){rows[i].seed, read_row(metric, &rows[i]).value};
    }
}

/* A tree's runs differ in their schedule seeds, and are averaged, as in the race. */
static ply_status read_form(const ply_cell_rows *rows, ply_sample *samples, ply_arena *memory,
                            ply_placing *placing, ply_error *error) {
    const ply_metric *metric = &rows->suite->spec->race->metric;
    ply_reading *trees = NULL;
    int64_t *seeds = NULL;
    size_t *stopped_before = NULL;
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, stopped_before, rows->count, error));
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, trees, rows->count, error));
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, seeds, rows->count, error));
    placing->form.of = trees;
    placing->seeds = seeds;
    placing->stopped_before = stopped_before;
    for (size_t first = 0, end = 0; first < rows->count; first = end) {
        ply_reading *tree = &trees[placing->form.trees];
        stopped_before[placing->form.trees] = placing->form.stopped;
        seeds[placing->form.trees++] = rows->of[first].seed;
        for (; end < rows->count && rows->of[end].seed == rows->of[first].seed; end++) {
            const ply_reading reading = read_row(metric, &rows->of[end]);
            tree->bound |= reading.bound;
            tree->censored |= reading.censored;
            placing->form.stopped += reading.censored;
        }
        placing->bound |= tree->bound;
        take_samples(metric, &rows->of[first], end - first, samples);
        PLY_TRY(ply_mean_over_trees(samples, end - first, metric->mean, &tree->value, error));
    }
    take_samples(metric, rows->of, rows->count, samples);
    return ply_estimate_over_trees(samples, rows->count, metric->mean, &placing->speedup, error);
}

static ply_status read_shares(const ply_cell_rows *rows, ply_sample *samples, ply_placing *placing,
                              ply_error *error) {
    for (size_t i = 0; i < PLY_TIME_SHARES; i++) {
        ply_metric metric;
        PLY_TRY(ply_metric_find(ply_time_share_names[i], &metric, error));
        take_samples(&metric, rows->of, rows->count, samples);
        PLY_TRY(ply_mean_over_trees(samples, rows->count, metric.mean, &placing->shares[i], error));
    }
    return PLY_OK;
}

ply_status ply_placing_measure(const ply_lab *lab, const ply_cell_rows *entrant, ply_arena *memory,
                               ply_placing *placing, ply_error *error) {
    const ply_suite *suite = entrant->suite;
    ply_cell_rows reported = *entrant;
    char name[PLY_MESSAGE_SIZE];
    ply_cell_row_name(suite, entrant->of, suite->entrant_keys, name);
    for (; reported.count > 0 && reported.of->role != PLY_REPORTED_ROW; reported.count--) {
        reported.of++;
    }
    if (reported.count == 0) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "%s: %.200s has no reported rows; 'plylab archive check' says more",
                        entrant->cell->name, name);
    }
    *placing = (ply_placing){.row = reported.of};
    PLY_TRY(PLY_ARENA_COPY(memory, placing->name, name, error));
    PLY_TRY(ply_lab_algorithm(lab, reported.of->keys[0], &placing->algorithm, error));
    for (size_t i = 0; i < suite->setting_keys; i++) {
        const char *text = reported.of->keys[i];
        PLY_TRY(text[0] != '\0'
                    ? ply_lab_parse_value(lab, suite->keys[i], text, &placing->values[i], error)
                    : PLY_OK);
    }
    ply_sample *samples = NULL;
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, samples, reported.count, error));
    PLY_TRY(read_form(&reported, samples, memory, placing, error));
    return read_shares(&reported, samples, placing, error);
}

ply_form ply_placing_form_on(const ply_placing *placing, size_t trees) {
    return trees < placing->form.trees
               ? (ply_form){trees, placing->form.of, placing->stopped_before[trees]}
               : placing->form;
}

bool ply_placing_is_mostly_stopped(const ply_placing *placing) {
    size_t stopped = 0;
    for (size_t tree = 0; tree < placing->form.trees; tree++) {
        stopped += placing->form.of[tree].censored;
    }
    return 2 * stopped > placing->form.trees;
}
