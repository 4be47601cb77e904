#include "experiments/analysis/metrics.h"

#include "algorithms/params.h"
#include "base/text.h"
#include "results/speedup.h"

#include <math.h>

static double count(const ply_metric *metric, const ply_run_pair *runs) {
    return (double)runs->run.counts.of[metric->count];
}

/* Defines a metric's function, which gives `formula` in terms of `runs`. */
#define DEFINE_VALUE(function, formula)                                                            \
    static double function(const ply_metric *metric, const ply_run_pair *runs) {                   \
        (void)metric;                                                                              \
        return (formula);                                                                          \
    }

#define COUNT(kind) ((double)runs->run.counts.of[kind])
#define AGAINST_BASELINE ply_speedup_of(&runs->run.counts, &runs->baseline.counts)

DEFINE_VALUE(host_seconds, runs->run.host_seconds)
DEFINE_VALUE(cpu_seconds, runs->run.cpu_seconds)
DEFINE_VALUE(regret, runs->run.regret)
DEFINE_VALUE(right_move, isnan(runs->run.regret) ? PLY_NAN : runs->run.regret == 0)
DEFINE_VALUE(value_error, runs->run.value_error)
DEFINE_VALUE(depth_reached, runs->run.depth_reached)
DEFINE_VALUE(both_regrets, runs->run.regret + runs->baseline.regret)
DEFINE_VALUE(cutoff_rate, COUNT(PLY_FIRST_MOVE_CUTOFFS) / COUNT(PLY_CUTOFFS))
DEFINE_VALUE(speedup, AGAINST_BASELINE.speedup)
DEFINE_VALUE(efficiency, AGAINST_BASELINE.speedup / COUNT(PLY_ACTORS))
#define BASELINE_NODES ((double)runs->baseline.counts.of[PLY_NODES])
DEFINE_VALUE(relative_nodes, COUNT(PLY_NODES) / BASELINE_NODES)
DEFINE_VALUE(relative_rate, AGAINST_BASELINE.speedup *COUNT(PLY_NODES) / BASELINE_NODES)
DEFINE_VALUE(search_overhead, AGAINST_BASELINE.search_overhead)
DEFINE_VALUE(synchronisation_overhead, AGAINST_BASELINE.synchronisation_overhead)
DEFINE_VALUE(communication_overhead, AGAINST_BASELINE.communication_overhead)

#define OF_THE_MACHINE(ticks) (100 * (ticks) / (COUNT(PLY_ACTORS) * COUNT(PLY_TIME)))
#define USEFUL_TICKS fmin(COUNT(PLY_TIME_SEARCH), (double)runs->baseline.counts.of[PLY_TIME])

DEFINE_VALUE(useful_share, OF_THE_MACHINE(USEFUL_TICKS))
DEFINE_VALUE(extra_search_share, OF_THE_MACHINE(COUNT(PLY_TIME_SEARCH) - USEFUL_TICKS))
DEFINE_VALUE(idle_share, OF_THE_MACHINE(COUNT(PLY_TIME_IDLE)))
DEFINE_VALUE(communication_share, OF_THE_MACHINE(COUNT(PLY_TIME_COMMUNICATION)))

static double sum_over_types(const ply_run_pair *runs, ply_count_kind type_1) {
    return COUNT(type_1) + COUNT(type_1 + 1) + COUNT(type_1 + 2) + COUNT(type_1 + 3);
}

/* A share of nothing is 0, unless nothing at all was measured. */
static double percent_of(const ply_run_pair *runs, double part, double whole) {
    if (sum_over_types(runs, PLY_SPLITS_TYPE_1) + sum_over_types(runs, PLY_WAITING_TYPE_1) == 0) {
        return PLY_NAN;
    }
    return whole > 0 ? 100 * part / whole : 0;
}

#define SHARE_OF(kind, type_1) percent_of(runs, COUNT(kind), sum_over_types(runs, type_1))

DEFINE_VALUE(split_share_type_1, SHARE_OF(PLY_SPLITS_TYPE_1, PLY_SPLITS_TYPE_1))
DEFINE_VALUE(split_share_good_2, SHARE_OF(PLY_SPLITS_GOOD_2, PLY_SPLITS_TYPE_1))
DEFINE_VALUE(split_share_bad_2, SHARE_OF(PLY_SPLITS_BAD_2, PLY_SPLITS_TYPE_1))
DEFINE_VALUE(split_share_type_3, SHARE_OF(PLY_SPLITS_TYPE_3, PLY_SPLITS_TYPE_1))
DEFINE_VALUE(waiting_share_type_1, SHARE_OF(PLY_WAITING_TYPE_1, PLY_WAITING_TYPE_1))
DEFINE_VALUE(waiting_share_good_2, SHARE_OF(PLY_WAITING_GOOD_2, PLY_WAITING_TYPE_1))
DEFINE_VALUE(waiting_share_bad_2, SHARE_OF(PLY_WAITING_BAD_2, PLY_WAITING_TYPE_1))
DEFINE_VALUE(waiting_share_type_3, SHARE_OF(PLY_WAITING_TYPE_3, PLY_WAITING_TYPE_1))
DEFINE_VALUE(waiting_time, percent_of(runs, sum_over_types(runs, PLY_WAITING_TYPE_1),
                                      COUNT(PLY_ACTORS) * COUNT(PLY_TIME)))

DEFINE_VALUE(passes_per_iteration,
             COUNT(PLY_PASSES) / (runs->run.time_limit != 0 && !isnan(runs->run.depth_reached)
                                      ? runs->run.depth_reached
                                      : runs->shape.iterations))

/* One move at each MAX node and all at each MIN node prove a lower bound. The max solution tree
 * is the mirror of that: it proves an upper bound, and is what AB-SSS* must keep. */
static double solution_tree_bits(const ply_metric *metric, const ply_run_pair *runs) {
    (void)metric;
    double at_ply = 1;
    double nodes = 1;
    for (int32_t ply = 0; ply < runs->shape.depth; ply++) {
        at_ply *= ply % 2 == 0 ? runs->shape.branching : 1;
        nodes += at_ply;
    }
    return log2(nodes);
}

/* What the metrics of one family have in common. */
#define GAIN                                                                                       \
    .level = 1, .mean = PLY_GEOMETRIC_MEAN, .if_stopped = PLY_AT_MOST, .needs_baseline = true,     \
    .higher_is_better = true
#define OVERHEAD                                                                                   \
    .unit = "\u00d7 baseline time", .level = 0, .if_stopped = PLY_AT_LEAST, .needs_baseline = true
#define PERCENTAGE .unit = "%", .most = 100, .level = PLY_NAN, .if_stopped = PLY_EITHER_WAY
#define OF_THE_ANSWER .judges_answer = true, .if_stopped = PLY_EITHER_WAY
#define NO_ANSWER                                                                                  \
    "it reached its budget before it had an answer; raise max-nodes, or end it by time-limit"

static const ply_metric derived[] = {
    {"host_seconds", "Host time", .value = host_seconds, .is_host_time = true, .unit = "s",
     .level = PLY_NAN, .if_stopped = PLY_AT_LEAST,
     .if_missing = "it came from an archive, which keeps no times of the host; sweep into another "
                   "--db"},
    {"cpu_seconds", "Processor time", .value = cpu_seconds, .is_host_time = true, .unit = "s",
     .level = PLY_NAN, .if_stopped = PLY_AT_LEAST,
     .if_missing = "it was stored before plylab measured processor time, or came from an "
                   "archive; use host-seconds, or sweep into another --db"},
    {"first_move_cutoff_rate", "First-move cutoff rate", .value = cutoff_rate, .most = 1,
     .level = PLY_NAN, .if_stopped = PLY_EITHER_WAY, .higher_is_better = true},
    {"speedup", "Speedup", .value = speedup, GAIN, .ideally_linear = true},
    {"efficiency", "Efficiency", .value = efficiency, GAIN},
    {"relative_rate", "Nodes a tick, over the baseline's", .value = relative_rate, .level = 1,
     .mean = PLY_GEOMETRIC_MEAN, .if_stopped = PLY_EITHER_WAY, .needs_baseline = true,
     .higher_is_better = true, .ideally_linear = true, .is_rate = true},
    {"relative_nodes", "Nodes, over the baseline's", .value = relative_nodes, .level = 1,
     .mean = PLY_GEOMETRIC_MEAN, .if_stopped = PLY_AT_LEAST, .needs_baseline = true},
    {"search_overhead", "Search overhead", .value = search_overhead, OVERHEAD,
     .can_be_negative = true},
    {"synchronisation_overhead", "Synchronisation overhead", .value = synchronisation_overhead,
     OVERHEAD},
    {"communication_overhead", "Communication overhead", .value = communication_overhead, OVERHEAD},
    {"useful_share", "Useful search", .value = useful_share, PERCENTAGE, .needs_baseline = true,
     .higher_is_better = true},
    {"extra_search_share", "Extra search", .value = extra_search_share, PERCENTAGE,
     .needs_baseline = true},
    {"idle_share", "Idle", .value = idle_share, PERCENTAGE},
    {"communication_share", "Communication", .value = communication_share, PERCENTAGE},
    {"split_share_type_1", "Share of splits at type 1 nodes", "1", .value = split_share_type_1,
     PERCENTAGE},
    {"split_share_good_2", "Share of splits at good type 2 nodes", "good 2",
     .value = split_share_good_2, PERCENTAGE},
    {"split_share_bad_2", "Share of splits at bad type 2 nodes", "bad 2",
     .value = split_share_bad_2, PERCENTAGE},
    {"split_share_type_3", "Share of splits at type 3 nodes", "3", .value = split_share_type_3,
     PERCENTAGE},
    {"waiting_share_type_1", "Share of waiting at type 1 nodes", "1", .value = waiting_share_type_1,
     PERCENTAGE},
    {"waiting_share_good_2", "Share of waiting at good type 2 nodes", "good 2",
     .value = waiting_share_good_2, PERCENTAGE},
    {"waiting_share_bad_2", "Share of waiting at bad type 2 nodes", "bad 2",
     .value = waiting_share_bad_2, PERCENTAGE},
    {"waiting_share_type_3", "Share of waiting at type 3 nodes", "3", .value = waiting_share_type_3,
     PERCENTAGE},
    {"waiting_time", "Share of time spent waiting", "of time", .value = waiting_time, PERCENTAGE},
    {"solution_tree_bits", "log2 nodes of the max solution tree", .value = solution_tree_bits,
     .level = PLY_NAN},
    {"passes_per_iteration", "Passes per iteration", .value = passes_per_iteration,
     .level = PLY_NAN, .if_stopped = PLY_AT_LEAST},
    {"regret", "Regret", .value = regret, OF_THE_ANSWER, .level = PLY_NAN, .if_missing = NO_ANSWER},
    {"right_move", "Share of right moves", .value = right_move, OF_THE_ANSWER, .level = PLY_NAN,
     .most = 1, .is_yes_or_no = true, .higher_is_better = true, .if_missing = NO_ANSWER},
    {"value_error", "Returned less true value", .value = value_error, OF_THE_ANSWER, .level = 0,
     .can_be_negative = true,
     .if_missing = "it returned only a move, or reached its budget; leave such runs out"},
    {"depth_reached", "Depth reached", .value = depth_reached, OF_THE_ANSWER, .unit = "plies",
     .level = PLY_NAN, .higher_is_better = true, .if_missing = NO_ANSWER},
    {"effective_speedup", "Effective speedup", .value = both_regrets, GAIN, .ideally_linear = true,
     .is_of_curves = true,
     .if_missing =
         "it or its baseline reached its budget before it had an answer; raise max-nodes"},
};

enum { METRIC_COUNT = PLY_COUNT_KINDS + sizeof derived / sizeof derived[0] };

bool ply_metric_at(size_t index, ply_metric *metric) {
    if (index < PLY_COUNT_KINDS) {
        *metric = (ply_metric){.name = ply_count_infos[index].name,
                               .label = ply_count_infos[index].label,
                               .value = count,
                               .level = PLY_NAN,
                               .count = (ply_count_kind)index,
                               .if_stopped = PLY_AT_LEAST};
    } else if (index < METRIC_COUNT) {
        *metric = derived[index - PLY_COUNT_KINDS];
        metric->count = PLY_COUNT_KINDS;
    }
    return index < METRIC_COUNT;
}

ply_status ply_metric_find(const char *name, ply_metric *metric, ply_error *error) {
    ply_suggestion suggestion = {.typed = name};
    for (size_t i = 0; ply_metric_at(i, metric); i++) {
        if (ply_name_equal(metric->name, name)) {
            return PLY_OK;
        }
        ply_suggestion_offer(&suggestion, metric->name);
    }
    return PLY_FAIL_UNKNOWN(error, "metric", &suggestion);
}

const char *ply_why_missing(const ply_metric *metric, ply_reading reading) {
    if (reading.is_time_limited) {
        return "it has a time-limit, so it and its baseline did not do the same work; use "
               "effective-speedup";
    }
    return isnan(reading.value) ? metric->if_missing : NULL;
}

ply_reading ply_metric_read(const ply_metric *metric, const ply_run_pair *runs) {
    const bool run_stopped = runs->run.status == PLY_RUN_BUDGET;
    const bool baseline_stopped = metric->needs_baseline && runs->baseline.status == PLY_RUN_BUDGET;
    if (metric->needs_baseline && !metric->is_of_curves && !metric->is_rate &&
        runs->run.time_limit != 0) {
        return (ply_reading){.value = PLY_NAN, .is_time_limited = true};
    }
    ply_reading reading = {.value = metric->value(metric, runs),
                           .censored = run_stopped || baseline_stopped};
    if (run_stopped) {
        reading.bound |= metric->if_stopped;
    }
    if (baseline_stopped) {
        reading.bound |= ply_bound_inverse(metric->if_stopped);
    }
    return reading;
}

bool ply_metric_is_solution_tree(const ply_metric *metric) {
    return metric->value == solution_tree_bits;
}

ply_run_shape ply_run_shape_of(const ply_settings *settings) {
    const int32_t depth = (int32_t)ply_settings_number(settings, ply_search_depth_param(settings));
    const bool deepens = ply_settings_number(settings, &ply_param_deepening) != 0 && depth > 0;
    return (ply_run_shape){.branching =
                               (int32_t)ply_settings_number(settings, &ply_param_branching),
                           .depth = depth,
                           .iterations = deepens ? depth : 1};
}

static ply_estimate score_in_percent(const ply_match_score *games) {
    const ply_estimate score = games->score;
    return (ply_estimate){100 * score.value, 100 * score.low, 100 * score.high, score.trees};
}

static ply_estimate margin(const ply_match_score *games) {
    return games->margin;
}

static ply_estimate elo(const ply_match_score *games) {
    return games->elo;
}

ply_status ply_match_metric_find(const char *name, ply_metric *metric, ply_error *error) {
    static const ply_metric metrics[] = {
        {"score", "Score of the first player", .unit = "%", .of_games = score_in_percent,
         .level = 50, .count = PLY_COUNT_KINDS, .higher_is_better = true},
        {"elo", "Elo lead of the first player", .of_games = elo, .level = 0,
         .count = PLY_COUNT_KINDS, .higher_is_better = true, .can_be_negative = true},
        {"margin", "Its mean final margin", .of_games = margin, .level = 0,
         .count = PLY_COUNT_KINDS, .higher_is_better = true, .can_be_negative = true},
    };
    ply_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < sizeof metrics / sizeof metrics[0]; i++) {
        if (ply_name_equal(metrics[i].name, name)) {
            *metric = metrics[i];
            return PLY_OK;
        }
        ply_suggestion_offer(&suggestion, metrics[i].name);
    }
    return PLY_FAIL_UNKNOWN(error, "metric of a match", &suggestion);
}
