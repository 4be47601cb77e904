/* Processor 0's null-window tests of the root. It does not wait for a test's result to choose the
 * next: it tests between the highest value that the root is forecast to reach and the lowest above
 * that which it is forecast to miss. Only results move the bounds, so a wrong forecast costs time
 * and nothing else. The oldest test of the shallowest iteration is needed, and the others are
 * speculative. */
#ifndef PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_ROOT_TESTS_H
#define PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_ROOT_TESTS_H

#include "algorithms/parallel/speculative_tds/processor.h"
#include "algorithms/sequential/mt.h"

enum {
    /* After it has started so many tests, an iteration runs one at a time. */
    PLY_STDS_CONCURRENT_TESTS = 64,
    /* Of the rest, 53 growing steps cross any range of scores, and 32 halve it down to one. */
    PLY_STDS_MOST_TESTS = PLY_STDS_CONCURRENT_TESTS + 53 + 32,
};

typedef struct ply_root_tests ply_root_tests;

/* They last until the run ends. */
ply_root_tests *ply_root_tests_create(ply_stds_processor *self);

/* Makes `depth` the iteration that is needed, and starts it at `guess` unless it runs already. */
void ply_root_tests_focus(ply_root_tests *tests, int32_t depth, ply_score guess);

/* What is proven of that iteration's value. */
ply_mt_bounds ply_root_tests_bounds(const ply_root_tests *tests);

/* Takes in a forecast or a result from the root. */
void ply_root_tests_hear(ply_root_tests *tests, ply_message *message);

#endif
