/* Means over trees, with their intervals, and the test of a paired ratio. */
#ifndef PLY_RESULTS_STATISTICS_H
#define PLY_RESULTS_STATISTICS_H

#include "base/error.h"
#include "results/views/estimate.h"

#include <stddef.h>
#include <stdint.h>

/* With fewer there is no interval: one that covers would be too wide to draw. */
enum { PLY_FEWEST_TREES_FOR_INTERVAL = 3 };

typedef enum { PLY_ARITHMETIC_MEAN, PLY_GEOMETRIC_MEAN } ply_mean_kind;

/* One measurement. Those of one tree are not independent, so together they count as one. */
typedef struct {
    int64_t tree;
    double value;
} ply_sample;

/* Averages each tree's samples, and then the trees. The result does not depend on the order of
 * the samples, which is changed. It is an error to have none, one that is not finite, or in a
 * geometric mean one that is not positive. */
ply_status ply_mean_over_trees(ply_sample *samples, size_t count, ply_mean_kind kind, double *mean,
                               ply_error *error);

/* The same mean, with a 95% interval that allows for skewed data. */
ply_status ply_estimate_over_trees(ply_sample *samples, size_t count, ply_mean_kind kind,
                                   ply_estimate *estimate, ply_error *error);

/* A mean as it may be compared: hosts' logarithms differ in their last bits, and those must decide
 * nothing. */
static inline float ply_comparable(double mean) {
    return (float)mean;
}

/* Recasts such an arithmetic mean's interval for a quantity that cannot be negative, such as a
 * count: it stays above zero, and reaches further up, where such data have their tail. */
ply_estimate ply_estimate_of_amount(ply_estimate mean);

/* Gives a mean of 1s and 0s Wilson's interval, which has a width even if all trees agree. */
ply_estimate ply_estimate_of_share(ply_estimate share);

/* Student's t test of whether a geometric mean of ratios is 1, done on their logarithms. */
typedef struct {
    ply_estimate ratio; /* with the 95% t interval; for one tree, the value itself */
    double t, p;        /* two-sided; both NAN for one tree */
} ply_ratio_test;

/* Takes the samples as ply_mean_over_trees() does. */
ply_status ply_test_ratios(ply_sample *ratios, size_t count, ply_ratio_test *test,
                           ply_error *error);

/* The same test of whether a mean difference is 0. That takes the place of the ratio. */
ply_status ply_test_differences(ply_sample *differences, size_t count, ply_ratio_test *test,
                                ply_error *error);

/* Either test, from the mean of the logarithms or differences, and its standard error, which is NAN
 * if it is not known. */
ply_ratio_test ply_test_mean(double mean, double spread, size_t trees, ply_mean_kind kind);

/* The chance that a 95% interval leaves on each side. A few trees do not show a long tail, so 2.5%
 * is cut by n / (n + 6). The 6 is fitted. */
double ply_tail_chance(size_t trees);

/* Holm's correction of `count` p values, which rise, for their having been tested together. */
void ply_correct_by_holm(double *const *p, size_t count);

#endif
