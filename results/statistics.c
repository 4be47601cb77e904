#include "results/statistics.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

/* One term for each tree, on the scale where the mean is arithmetic. */
typedef struct {
    double *of;
    size_t count;
} tree_terms;

static double to_additive(double value, ply_mean_kind kind) {
    return kind == PLY_GEOMETRIC_MEAN ? log(value) : value;
}

static double from_additive(double term, ply_mean_kind kind) {
    return kind == PLY_GEOMETRIC_MEAN ? exp(term) : term;
}

static int compare_samples(const void *left, const void *right) {
    const ply_sample *a = left;
    const ply_sample *b = right;
    if (a->tree != b->tree) {
        return a->tree < b->tree ? -1 : 1;
    }
    return (a->value > b->value) - (a->value < b->value);
}

static ply_status check_samples(const ply_sample *samples, size_t count, ply_mean_kind kind,
                                ply_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(to_additive(samples[i].value, kind))) {
            return PLY_FAIL(error, PLY_BAD_INPUT, "%s mean cannot take the value %g",
                            kind == PLY_GEOMETRIC_MEAN ? "a geometric" : "an arithmetic",
                            samples[i].value);
        }
    }
    return PLY_OK;
}

static ply_status collect_terms(ply_sample *samples, size_t count, ply_mean_kind kind,
                                tree_terms *terms, ply_error *error) {
    if (count == 0) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "there is nothing to average");
    }
    PLY_TRY(check_samples(samples, count, kind, error));
    *terms = (tree_terms){.of = calloc(count, sizeof *terms->of)};
    if (terms->of == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    /* Rounding depends on the order of a sum, so that order is fixed. */
    qsort(samples, count, sizeof *samples, compare_samples);
    for (size_t first = 0, end = 0; first < count; first = end) {
        double sum = 0;
        for (; end < count && samples[end].tree == samples[first].tree; end++) {
            sum += to_additive(samples[end].value, kind);
        }
        terms->of[terms->count++] = sum / (double)(end - first);
    }
    return PLY_OK;
}

/* Not gsl_stats_mean(), whose long double differs between hosts. */
static double mean_of(const tree_terms *terms) {
    double sum = 0;
    for (size_t i = 0; i < terms->count; i++) {
        sum += terms->of[i];
    }
    return sum / (double)terms->count;
}

static double standard_error(const tree_terms *terms, double mean) {
    double squares = 0;
    for (size_t i = 0; i < terms->count; i++) {
        squares += (terms->of[i] - mean) * (terms->of[i] - mean);
    }
    return sqrt(squares / (double)(terms->count - 1) / (double)terms->count);
}

/* The usual estimate, corrected for the sample's size. The terms must differ. */
static double skewness(const tree_terms *terms, double mean, double deviation) {
    const double n = (double)terms->count;
    double cubes = 0;
    for (size_t i = 0; i < terms->count; i++) {
        const double score = (terms->of[i] - mean) / deviation;
        cubes += score * score * score;
    }
    return cubes * n / ((n - 1) * (n - 2));
}

/* How far an interval reaches from the mean. */
typedef struct {
    double down, up;
} reach;

double ply_tail_chance(size_t trees) {
    return 0.025 * (double)trees / ((double)trees + 6);
}

/* Student's interval covers about 88% on skewed data with few trees, so it is widened twice: by
 * ply_tail_chance(), and for a tail that does show. That gets twice the Edgeworth term of the t
 * statistic, (2 z^2 + 1) g / (6 sqrt n), as a sample's skewness g falls short of its population's.
 * The twice is fitted. */
static reach reach_of(const tree_terms *terms, double mean) {
    const double n = (double)terms->count;
    const double z = 1.96;
    const double spread =
        terms->count >= PLY_FEWEST_TREES_FOR_INTERVAL ? standard_error(terms, mean) : 0;
    if (spread == 0) {
        return (reach){0, 0};
    }
    const double t = gsl_cdf_tdist_Qinv(ply_tail_chance(terms->count), n - 1);
    const double tail = skewness(terms, mean, spread * sqrt(n)) * (2 * z * z + 1) / (3 * sqrt(n));
    return (reach){spread * (t + fmax(-tail, 0)), spread * (t + fmax(tail, 0))};
}

ply_status ply_mean_over_trees(ply_sample *samples, size_t count, ply_mean_kind kind, double *mean,
                               ply_error *error) {
    tree_terms terms;
    PLY_TRY(collect_terms(samples, count, kind, &terms, error));
    *mean = from_additive(mean_of(&terms), kind);
    free(terms.of);
    return PLY_OK;
}

ply_status ply_estimate_over_trees(ply_sample *samples, size_t count, ply_mean_kind kind,
                                   ply_estimate *estimate, ply_error *error) {
    tree_terms terms;
    PLY_TRY(collect_terms(samples, count, kind, &terms, error));
    const double mean = mean_of(&terms);
    const reach around = reach_of(&terms, mean);
    *estimate = (ply_estimate){from_additive(mean, kind), from_additive(mean - around.down, kind),
                               from_additive(mean + around.up, kind), terms.count};
    free(terms.of);
    return PLY_OK;
}

ply_estimate ply_estimate_of_amount(ply_estimate mean) {
    if (mean.value > 0) {
        const double down = 1 - mean.low / mean.value;
        const double up = mean.high / mean.value - 1;
        mean.low = mean.value / (1 + down);
        mean.high = mean.value * (1 + up + up * up);
    }
    return mean;
}

ply_estimate ply_estimate_of_share(ply_estimate share) {
    if (share.trees >= PLY_FEWEST_TREES_FOR_INTERVAL) {
        const double z = 1.96;
        const double n = (double)share.trees;
        const double p = share.value;
        const double centre = (n * p + z * z / 2) / (n + z * z);
        const double half = z * sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z);
        share.low = p > 0 ? centre - half : 0;
        share.high = p < 1 ? centre + half : 1;
    }
    return share;
}

ply_ratio_test ply_test_mean(double mean, double spread, size_t trees, ply_mean_kind kind) {
    const double value = from_additive(mean, kind);
    ply_ratio_test test = {{value, value, value, trees}, nan(""), nan("")};
    if (!isnan(mean) && !isnan(spread)) {
        const double freedom = (double)(trees - 1);
        const double margin = gsl_cdf_tdist_Qinv(0.025, freedom) * spread;
        test.ratio.low = from_additive(mean - margin, kind);
        test.ratio.high = from_additive(mean + margin, kind);
        /* Where all trees agree there is no spread, and t is 0 or infinite. */
        test.t = mean == 0 ? 0 : mean / spread;
        test.p = isinf(test.t) ? 0 : 2 * gsl_cdf_tdist_Q(fabs(test.t), freedom);
    }
    return test;
}

static ply_status test_samples(ply_sample *samples, size_t count, ply_mean_kind kind,
                               ply_ratio_test *test, ply_error *error) {
    tree_terms terms;
    PLY_TRY(collect_terms(samples, count, kind, &terms, error));
    const double mean = mean_of(&terms);
    *test = ply_test_mean(mean, terms.count > 1 ? standard_error(&terms, mean) : nan(""),
                          terms.count, kind);
    free(terms.of);
    return PLY_OK;
}

ply_status ply_test_ratios(ply_sample *ratios, size_t count, ply_ratio_test *test,
                           ply_error *error) {
    return test_samples(ratios, count, PLY_GEOMETRIC_MEAN, test, error);
}

ply_status ply_test_differences(ply_sample *differences, size_t count, ply_ratio_test *test,
                                ply_error *error) {
    return test_samples(differences, count, PLY_ARITHMETIC_MEAN, test, error);
}

void ply_correct_by_holm(double *const *p, size_t count) {
    double so_far = 0;
    for (size_t i = 0; i < count; i++) {
        so_far = fmax(so_far, fmin(1, (double)(count - i) * *p[i]));
        *p[i] = so_far;
    }
}
