/* Each side's curves are averaged at common places: times, under a time limit, and else iterations,
 * each at its geometric mean time. The mean curve is made to fall by pooling adjacent places that
 * rise, each pool standing at its centre (centred isotonic regression), and is interpolated in log
 * time. Both sides are read by one rule, so that a search against itself gives 1. */
#include "results/effective_speedup.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { PLACES_PER_DOUBLING = 32, RUN = 0, BASELINE = 1 };

/* Of a tree, how many times it was drawn. */
typedef uint32_t draw_count;

/* `log_time` is to base 2; under a time limit, it is of the time over the run's limit. */
typedef struct {
    double log_time, regret;
} point;

/* What one curve adds to the sums from some place on. */
typedef struct {
    size_t tree;
    int32_t place;
    point rise; /* weighted, so that each tree counts as one */
} change;

typedef struct {
    point mean;
    int32_t first, places;
    double start, end; /* log times */
} pool;

typedef struct {
    size_t change_count;
    change *changes;
    int32_t first, last; /* the places that the curves span */
    int32_t answered;    /* by this place each curve has its first step, if it has any */
    point *sums;         /* for each place */
    size_t pool_count;
    pool *pools;
} side;

typedef struct {
    side sides[2];
    size_t trees;
    bool is_timed;
    bool answers_once; /* the run is an anytime search with no checkpoint before its answer */
    double tolerance;  /* regrets that are nearer than this differ only by rounding */
    ply_arena memory;
    ply_error *error;
} estimator;

static double log_of(int64_t time) {
    return log2(time > 0 ? (double)time : 1);
}

static double place_of(int64_t time, int64_t limit) {
    return PLACES_PER_DOUBLING * log2((time > 0 ? (double)time : 1) / (double)limit);
}

static ply_status add_change(estimator *in, side *to, change item) {
    PLY_TRY(PLY_ARENA_EXTEND(&in->memory, to->changes, to->change_count, in->error));
    to->changes[to->change_count++] = item;
    return PLY_OK;
}

/* Spreads a rise of the regret evenly over the places from `start` to `end`. */
static ply_status add_ramp(estimator *in, side *to, double start, double end, double rise) {
    double done = 0;
    for (int32_t place = (int32_t)ceil(start); done < 1 && rise != 0; place++) {
        const double share = place < end ? (place - start) / (end - start) : 1;
        PLY_TRY(add_change(in, to, (change){in->trees, place, {0, rise * (share - done)}}));
        done = share;
    }
    return PLY_OK;
}

/* `limit` is the run's, for its baseline too. An iteration changes the move as it ends, but a
 * checkpoint shows only that it has changed since the last. */
static ply_status add_by_time(estimator *in, side *to, const ply_regret_curve *curve, int64_t limit,
                              double weight) {
    double regret = curve->first_move_regret;
    PLY_TRY(add_change(in, to, (change){in->trees, INT32_MIN, {0, weight * regret}}));
    to->last = (int32_t)fmax(to->last, floor(place_of(curve->time_limit, limit)));
    for (size_t i = 0; i < curve->count; i++) {
        const double end = place_of(curve->steps[i].time, limit);
        const double start =
            curve->is_sampled && i > 0 ? place_of(curve->steps[i - 1].time, limit) : end;
        PLY_TRY(add_ramp(in, to, start, end, weight * (curve->steps[i].regret - regret)));
        to->first = (int32_t)fmin(to->first, ceil(end) - 1);
        to->last = (int32_t)fmax(to->last, ceil(end));
        to->answered = i == 0 ? (int32_t)fmax(to->answered, ceil(end)) : to->answered;
        regret = curve->steps[i].regret;
    }
    return PLY_OK;
}

static ply_status add_by_iteration(estimator *in, side *to, const ply_regret_curve *curve,
                                   double weight) {
    point before = {0};
    for (size_t i = 0; i < curve->count; i++) {
        const point now = {log_of(curve->steps[i].time), curve->steps[i].regret};
        const point rise = {weight * (now.log_time - before.log_time),
                            weight * (now.regret - before.regret)};
        PLY_TRY(add_change(in, to, (change){in->trees, (int32_t)i, rise}));
        to->last = (int32_t)i > to->last ? (int32_t)i : to->last;
        before = now;
    }
    return PLY_OK;
}

static ply_status add_curve(estimator *in, side *to, const ply_regret_curve *curve, int64_t limit,
                            double weight) {
    double greatest = curve->first_move_regret;
    for (size_t i = 0; i < curve->count; i++) {
        greatest = fmax(greatest, curve->steps[i].regret);
    }
    in->tolerance = fmax(in->tolerance, 1e-12 * greatest);
    return in->is_timed ? add_by_time(in, to, curve, limit, weight)
                        : add_by_iteration(in, to, curve, weight);
}

static ply_status add_tree(estimator *in, const ply_curve_pair *pairs, size_t count) {
    const double weight = 1 / (double)count;
    for (const ply_curve_pair *pair = pairs; pair < pairs + count; pair++) {
        const int64_t limit = pair->run.time_limit;
        if ((limit != 0) != in->is_timed || (pair->baseline.time_limit != 0) != in->is_timed) {
            return PLY_FAIL(
                in->error, PLY_BAD_INPUT,
                "effective speedup needs a time-limit for all its runs and baselines, or for none");
        }
        in->answers_once = in->answers_once && pair->run.is_sampled && pair->run.count <= 1;
        PLY_TRY(add_curve(in, &in->sides[RUN], &pair->run, limit, weight));
        PLY_TRY(add_curve(in, &in->sides[BASELINE], &pair->baseline, limit, weight));
    }
    in->trees++;
    return PLY_OK;
}

static size_t place_count(const side *of) {
    return (size_t)(of->last - of->first) + 1;
}

static void sum_changes(side *of, const draw_count *draws) {
    memset(of->sums, 0, place_count(of) * sizeof *of->sums);
    for (const change *each = of->changes; each < of->changes + of->change_count; each++) {
        point *sum = &of->sums[each->place > of->first ? each->place - of->first : 0];
        sum->log_time += draws[each->tree] * each->rise.log_time;
        sum->regret += draws[each->tree] * each->rise.regret;
    }
}

static pool joined(pool a, pool b) {
    const double share = (double)b.places / (a.places + b.places);
    a.mean.log_time += share * (b.mean.log_time - a.mean.log_time);
    a.mean.regret += share * (b.mean.regret - a.mean.regret);
    a.places += b.places;
    a.end = b.end;
    return a;
}

static void fit(const estimator *in, side *of, const draw_count *draws) {
    sum_changes(of, draws);
    point mean = {0};
    of->pool_count = 0;
    for (int32_t place = of->first; place <= of->last; place++) {
        const point sum = of->sums[place - of->first];
        mean.regret += sum.regret / (double)in->trees;
        mean.log_time = in->is_timed ? (double)place / PLACES_PER_DOUBLING
                                     : mean.log_time + sum.log_time / (double)in->trees;
        pool next = {mean, place, 1, mean.log_time, mean.log_time};
        while (of->pool_count > 0 &&
               next.mean.regret > of->pools[of->pool_count - 1].mean.regret + in->tolerance) {
            next = joined(of->pools[--of->pool_count], next);
        }
        of->pools[of->pool_count++] = next;
    }
}

/* The data do not tell where in a pool its regret belongs, so in a resample it stands anywhere.
 * Without this, level curves would give the ratio of their centres, with a narrow interval. The
 * draw goes by the regret, so that equal curves stay equal. */
static void scatter_pools(side *of, uint64_t round) {
    for (pool *each = of->pools; each < of->pools + of->pool_count; each++) {
        const float regret = ply_comparable(each->mean.regret);
        const uint64_t bits = ply_digest(ply_hash(1, round), &regret, sizeof regret);
        each->mean.log_time = each->start + (each->end - each->start) * ldexp((double)bits, -64);
    }
}

/* The first that is as low as `regret`, or else the count of pools. */
static size_t pool_reaching(const estimator *in, const side *of, double regret) {
    size_t i = 0;
    while (i < of->pool_count && of->pools[i].mean.regret > regret + in->tolerance) {
        i++;
    }
    return i;
}

/* The log of the time at which the fitted curve first is as low as `regret`. */
static double time_needed(const estimator *in, const side *of, double regret, ply_bound *bound) {
    const size_t i = pool_reaching(in, of, regret);
    if (i == of->pool_count) {
        *bound = PLY_AT_LEAST;
        return of->pools[i - 1].mean.log_time;
    }
    const point at = of->pools[i].mean;
    const bool is_equal = at.regret >= regret - in->tolerance;
    *bound = i == 0 && !is_equal ? PLY_AT_MOST : PLY_EXACT;
    if (i == 0 || is_equal) {
        return at.log_time;
    }
    const point before = of->pools[i - 1].mean;
    return before.log_time +
           (at.log_time - before.log_time) * (before.regret - regret) / (before.regret - at.regret);
}

/* Whether the pool's time is when the run came down to its regret, and not just when it began. */
static bool shows_time_needed(const estimator *in, const pool *reached) {
    const side *run = &in->sides[RUN];
    /* One tree's move is often right long before the end, which only the baseline could show. */
    if (in->answers_once && in->trees == 1) {
        return false;
    }
    if (!in->is_timed && place_count(run) == 1) {
        return true;
    }
    return reached != run->pools && (in->answers_once || reached->first > run->answered);
}

static double fitted_speedup(const estimator *in, ply_bound *bound) {
    const side *run = &in->sides[RUN];
    const double regret = run->pools[run->pool_count - 1].mean.regret;
    const pool *reached = &run->pools[pool_reaching(in, run, regret)];
    const double serial = time_needed(in, &in->sides[BASELINE], regret, bound);
    if (!shows_time_needed(in, reached)) {
        *bound = PLY_EITHER_WAY;
    }
    return exp2(serial - reached->mean.log_time);
}

static void resample(estimator *in, draw_count *draws, ply_effective_speedup *speedup) {
    for (size_t round = 0; round < PLY_RESAMPLES; round++) {
        memset(draws, 0, in->trees * sizeof *draws);
        for (size_t i = 0; i < in->trees; i++) {
            draws[ply_reduce(ply_hash(ply_hash(0, round), i), in->trees)]++;
        }
        for (side *each = in->sides; each < in->sides + 2; each++) {
            fit(in, each, draws);
            scatter_pools(each, round);
        }
        ply_bound bound = PLY_EXACT;
        speedup->resampled[round] = fitted_speedup(in, &bound);
    }
    double sorted[PLY_RESAMPLES];
    memcpy(sorted, speedup->resampled, sizeof sorted);
    gsl_sort(sorted, 1, PLY_RESAMPLES);
    const double tail = ply_tail_chance(in->trees);
    ply_estimate *estimate = &speedup->estimate;
    estimate->low =
        fmin(gsl_stats_quantile_from_sorted_data(sorted, 1, PLY_RESAMPLES, tail), estimate->value);
    estimate->high = fmax(gsl_stats_quantile_from_sorted_data(sorted, 1, PLY_RESAMPLES, 1 - tail),
                          estimate->value);
}

static ply_status estimate(estimator *in, const ply_curve_pair *pairs, size_t count,
                           ply_effective_speedup *speedup) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && pairs[end].tree == pairs[first].tree) {
            end++;
        }
        PLY_TRY(add_tree(in, pairs + first, end - first));
    }
    for (side *each = in->sides; each < in->sides + 2; each++) {
        PLY_TRY(PLY_ARENA_ALLOCATE(&in->memory, each->sums, place_count(each), in->error));
        PLY_TRY(PLY_ARENA_ALLOCATE(&in->memory, each->pools, place_count(each), in->error));
    }
    draw_count *draws = NULL;
    PLY_TRY(PLY_ARENA_ALLOCATE(&in->memory, draws, in->trees, in->error));
    for (size_t i = 0; i < in->trees; i++) {
        draws[i] = 1;
    }
    fit(in, &in->sides[RUN], draws);
    fit(in, &in->sides[BASELINE], draws);
    const double value = fitted_speedup(in, &speedup->bound);
    speedup->estimate = (ply_estimate){value, value, value, in->trees};
    if (in->trees >= PLY_FEWEST_TREES_FOR_INTERVAL) {
        resample(in, draws, speedup);
    }
    return PLY_OK;
}

static int compare_trees(const void *left, const void *right) {
    const ply_curve_pair *a = left;
    const ply_curve_pair *b = right;
    return (a->tree > b->tree) - (a->tree < b->tree);
}

ply_status ply_effective_speedup_of(ply_curve_pair *pairs, size_t count,
                                    ply_effective_speedup *speedup, ply_error *error) {
    qsort(pairs, count, sizeof *pairs, compare_trees);
    estimator in = {.is_timed = pairs->run.time_limit != 0, .answers_once = true, .error = error};
    in.sides[RUN].answered = in.is_timed ? INT32_MIN : 0;
    const ply_status status = estimate(&in, pairs, count, speedup);
    ply_arena_release(&in.memory);
    return status;
}

ply_ratio_test ply_test_effective_speedups(const ply_effective_speedup *a,
                                           const ply_effective_speedup *b) {
    const double trees = (double)a->estimate.trees;
    double spread = PLY_NAN;
    if (a->estimate.trees >= PLY_FEWEST_TREES_FOR_INTERVAL) {
        double logs[PLY_RESAMPLES];
        for (size_t i = 0; i < PLY_RESAMPLES; i++) {
            logs[i] = log(a->resampled[i] / b->resampled[i]);
        }
        /* The bootstrap's variance of a mean falls short of the usual estimate by this factor. */
        spread = gsl_stats_sd(logs, 1, PLY_RESAMPLES) * sqrt(trees / (trees - 1));
    }
    return ply_test_mean(log(a->estimate.value / b->estimate.value), spread, a->estimate.trees,
                         PLY_GEOMETRIC_MEAN);
}
