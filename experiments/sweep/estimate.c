#include "experiments/sweep/estimate.h"

#include "algorithms/search.h"
#include "algorithms/table/table.h"
#include "base/host.h"
#include "experiments/scoring.h"
#include "experiments/sweep/pool.h"

#include <math.h>

enum { SAMPLING_MILLISECONDS = 1500, PROBE_TIMEOUT_SECONDS = 2, WAIT_MILLISECONDS = 50 };

/* A run is probed until it is this deep and has taken this long. */
enum { LEAST_PROBE_DEPTH = 3 };
static const double enough_seconds = 0.02;

typedef struct {
    int64_t depth;
    double nodes, messages, seconds, bytes, ticks;
} probe;

void ply_run_sample_offer(ply_run_sample *sample, const ply_plan *plan) {
    sample->offered++;
    const uint64_t hash = ply_identity_hash(plan->key.identity);
    size_t at = sample->count;
    for (; at > 0 && ply_identity_hash(sample->plans[at - 1].key.identity) > hash; at--) {
        if (at < PLY_SAMPLE_SIZE) {
            sample->plans[at] = sample->plans[at - 1];
        }
    }
    if (at < PLY_SAMPLE_SIZE) {
        sample->plans[at] = *plan;
    }
    sample->count += sample->count < PLY_SAMPLE_SIZE;
}

ply_status ply_run_sample_note_tree(ply_run_sample *sample, const ply_lab *lab,
                                    const ply_plan *plan, ply_error *error) {
    if (plan->has_true_values ||
        ply_exactness_of(plan->algorithm, &plan->key.settings) == PLY_EXACT_SEARCH) {
        return PLY_OK;
    }
    const ply_set_member tree = {.identity = ply_tree_identity(plan)};
    ply_score value = 0;
    if (ply_true_values_find(&lab->true_values, tree.identity, PLY_NO_MOVE, &value)) {
        return PLY_OK;
    }
    sample->on_unsolved = *plan;
    return ply_identity_set_add(&sample->unsolved, tree, NULL, error);
}

/* There are no nodes if the search failed. */
static ply_status time_search(ply_pool *pool, ply_plan plan, probe *result, ply_error *error) {
    plan.is_only_timed = true;
    PLY_TRY(ply_pool_submit(pool, 0, &(ply_pool_job){.plan = plan}, error));
    ply_finished_job job;
    for (bool collected = false; !collected;) {
        PLY_TRY(ply_pool_collect(pool, WAIT_MILLISECONDS, &job, &collected, error));
    }
    const int64_t *counts = job.result.outcome.counts.of;
    *result = (probe){0,
                      (double)counts[PLY_NODES],
                      (double)counts[PLY_MESSAGES],
                      job.result.outcome.host_seconds,
                      (double)counts[PLY_PEAK_BYTES],
                      (double)counts[PLY_TIME]};
    ply_job_result_release(&job.result);
    return PLY_OK;
}

static ply_status search_to(ply_pool *pool, ply_plan plan, int64_t depth, probe *result,
                            ply_error *error) {
    const ply_param *plies = ply_search_depth_param(&plan.key.settings);
    if (ply_settings_find(&plan.key.settings, plies) != NULL) {
        PLY_TRY(ply_request_number(&plan.key.settings, plies, depth, error));
    }
    PLY_TRY(time_search(pool, plan, result, error));
    result->depth = depth;
    return PLY_OK;
}

static double most_bytes(const ply_settings *settings) {
    const bool has_table = ply_settings_number(settings, &ply_param_table) != PLY_TABLE_NONE;
    return (has_table ? ldexp(PLY_ENTRY_BYTES, ply_table_bits_in_all(settings)) : 0) +
           (double)ply_settings_number(settings, &ply_param_max_memory);
}

/* Growth is taken over two plies, since odd and even ones differ. Messages may lag behind the
 * nodes: in a shallow search most are those of idle processors. */
static probe project_to_depth(const ply_plan *plan, probe earlier, probe last, int64_t depth,
                              double most_growth) {
    const double steps =
        (double)(depth - last.depth) / fmax((double)(last.depth - earlier.depth), 1);
    const double of_nodes = fmin(pow(fmax(last.nodes / earlier.nodes, 1), steps), most_growth);
    const double of_messages =
        fmin(of_nodes, pow(fmax(last.messages / fmax(earlier.messages, 1), 1), steps));
    const double work =
        fmin(last.nodes * of_nodes + last.messages * of_messages, (double)plan->key.max_nodes);
    const double bytes = last.bytes * fmin(of_nodes, work / last.nodes);
    return (probe){
        .nodes = last.nodes * of_nodes,
        .seconds = last.seconds * fmax(work / (last.nodes + last.messages), 1),
        .bytes = fmax(last.bytes, fmin(bytes, most_bytes(&plan->key.settings))),
    };
}

static ply_status extrapolate(ply_lab *lab, ply_pool *pool, const ply_plan *plan, probe *full,
                              ply_error *error);

/* A parallel search grows fast only until its processors all have work, and then as a serial one
 * does. This gives the serial growth from the depth `from` to the plan's. */
static ply_status serial_growth(ply_lab *lab, ply_pool *pool, ply_plan plan, int64_t from,
                                double *growth, ply_error *error) {
    ply_plan serial;
    probe shallow;
    probe full;
    plan.baseline = ply_param_baseline.fallback;
    PLY_TRY(ply_plan_baseline(lab, &plan, &serial, error));
    PLY_TRY(search_to(pool, serial, from, &shallow, error));
    PLY_TRY(extrapolate(lab, pool, &serial, &full, error));
    *growth = fmax(full.nodes / fmax(shallow.nodes, 1), 1);
    return PLY_OK;
}

static ply_status extrapolate(ply_lab *lab, ply_pool *pool, const ply_plan *plan, probe *full,
                              ply_error *error) {
    const int64_t depth =
        ply_settings_number(&plan->key.settings, ply_search_depth_param(&plan->key.settings));
    const int64_t deadline = ply_milliseconds() + SAMPLING_MILLISECONDS;
    probe last = {.nodes = 1};
    probe before = last;
    probe earlier = last;
    for (int64_t next = depth > 0; next <= depth && ply_milliseconds() < deadline &&
                                   (next <= LEAST_PROBE_DEPTH || last.seconds < enough_seconds);
         next++) {
        probe found;
        PLY_TRY(search_to(pool, *plan, next, &found, error));
        if (found.nodes > 0) {
            earlier = before;
            before = last;
            last = found;
        }
    }
    double most_growth = HUGE_VAL;
    if (ply_algorithm_is_parallel(plan->algorithm) && last.depth < depth) {
        PLY_TRY(serial_growth(lab, pool, *plan, last.depth, &most_growth, error));
    }
    *full = project_to_depth(plan, earlier, last, depth, most_growth);
    return PLY_OK;
}

/* For a run whose work is in proportion to a parameter: it is probed with a share of that. */
static ply_status scale_up(ply_pool *pool, ply_plan plan, const ply_param *param, probe *full,
                           ply_error *error) {
    const int64_t whole = ply_settings_number(&plan.key.settings, param);
    *full = (probe){0};
    for (int64_t part = 1;; part = part < whole / 4 ? 4 * part : whole) {
        probe found;
        PLY_TRY(ply_request_number(&plan.key.settings, param, part, error));
        PLY_TRY(time_search(pool, plan, &found, error));
        if (found.nodes == 0 && part > 1) {
            return PLY_OK;
        }
        const bool ended_early = param == &ply_param_time_limit && found.ticks < (double)part / 2;
        const double growth =
            ended_early
                ? 1
                : fmin((double)whole / (double)part,
                       fmax((double)plan.key.max_nodes / fmax(found.nodes + found.messages, 1), 1));
        *full = (probe){
            .seconds = found.seconds * growth,
            .bytes = fmax(found.bytes, fmin(found.bytes * growth, most_bytes(&plan.key.settings)))};
        if (part == whole || found.seconds >= enough_seconds) {
            return PLY_OK;
        }
    }
}

/* A run ends at its time limit, or sooner at its depth or, if it is anytime, its simulations. */
static ply_status estimate_run(ply_lab *lab, ply_pool *pool, ply_plan plan, probe *full,
                               ply_error *error) {
    ply_settings *settings = &plan.key.settings;
    probe timed = {.seconds = HUGE_VAL};
    if (ply_settings_find(settings, &ply_param_time_limit) != NULL) {
        PLY_TRY(scale_up(pool, plan, &ply_param_time_limit, &timed, error));
        ply_settings_remove(settings, &ply_param_time_limit);
    }
    const ply_param *simulations = NULL;
    ply_error unknown;
    if (plan.algorithm->exactness != PLY_ANYTIME_SEARCH) {
        PLY_TRY(extrapolate(lab, pool, &plan, full, error));
    } else if (ply_lab_param(lab, "simulations", &simulations, &unknown) == PLY_OK &&
               ply_settings_number(settings, simulations) > 0) {
        PLY_TRY(scale_up(pool, plan, simulations, full, error));
    } else if (isinf(timed.seconds)) {
        PLY_TRY(extrapolate(lab, pool, &plan, full, error));
    } else {
        *full = timed;
    }
    *full = timed.seconds < full->seconds ? timed : *full;
    return PLY_OK;
}

/* The root is solved, and then the few moves that runs choose, which take about as long again. */
static ply_status estimate_solving(ply_lab *lab, ply_pool *pool, const ply_run_sample *sample,
                                   probe *of_one_tree, ply_error *error) {
    ply_plan solver;
    PLY_TRY(ply_plan_solver(lab, &sample->on_unsolved, &solver, error));
    PLY_TRY(extrapolate(lab, pool, &solver, of_one_tree, error));
    of_one_tree->seconds *= 2;
    return PLY_OK;
}

static ply_status probe_sample(ply_lab *lab, ply_pool *pool, const ply_run_sample *sample,
                               ply_sweep_estimate *estimate, ply_error *error) {
    const int64_t deadline = ply_milliseconds() + SAMPLING_MILLISECONDS;
    double total = 0;
    double longest = 0;
    do {
        probe full;
        PLY_TRY(estimate_run(lab, pool, sample->plans[estimate->sampled++], &full, error));
        total += full.seconds;
        longest = fmax(longest, full.seconds);
        estimate->bytes = fmax(estimate->bytes, full.bytes);
    } while (estimate->sampled < sample->count && ply_milliseconds() < deadline);
    estimate->core_seconds = total / (double)estimate->sampled * (double)sample->offered;
    if (sample->unsolved.count > 0) {
        probe solving;
        PLY_TRY(estimate_solving(lab, pool, sample, &solving, error));
        estimate->core_seconds += solving.seconds * (double)sample->unsolved.count;
        estimate->bytes = fmax(estimate->bytes, solving.bytes);
        longest += solving.seconds;
    }
    estimate->seconds = fmax(longest, estimate->core_seconds / estimate->jobs);
    return PLY_OK;
}

ply_status ply_estimate_runs(ply_lab *lab, const ply_run_sample *sample,
                             const ply_sweep_options *options, ply_sweep_estimate *estimate,
                             ply_error *error) {
    const ply_pool_limits limits = ply_pool_limits_of(options);
    *estimate = (ply_sweep_estimate){.jobs = limits.size, .memory = limits.memory};
    if (sample->count == 0) {
        return PLY_OK;
    }
    ply_pool *pool = NULL;
    PLY_TRY(ply_pool_create(lab, (ply_pool_limits){1, PROBE_TIMEOUT_SECONDS, limits.memory}, &pool,
                            error));
    const ply_status status = probe_sample(lab, pool, sample, estimate, error);
    ply_pool_destroy(pool);
    return status;
}
