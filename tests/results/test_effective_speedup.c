/* Effective speedup on made-up curves, whose answer is known. */
#include "results/effective_speedup.h"
#include "tests/support/test.h"

enum { TREES = 200, DEPTHS = 16, LIMIT = 1 << 16 };

static ply_regret_step steps[TREES][2][DEPTHS];
static ply_curve_pair pairs[TREES];

static double uniform(uint64_t key, uint64_t counter) {
    return (double)ply_reduce(ply_hash(ply_mix(key), counter), 1 << 20) / (1 << 20);
}

/* Each iteration takes three times as long as the last, and errs less often. Two searches with the
 * same `luck` make the same moves. */
static ply_regret_curve make_curve(uint64_t tree, uint64_t luck, double speed, int64_t limit,
                                   ply_regret_step *room) {
    ply_regret_curve curve = {.time_limit = limit, .first_move_regret = 1, .steps = room};
    double time = 100 * pow(3, uniform(tree, 0)) / speed;
    while (curve.count < DEPTHS && time <= (double)limit) {
        const bool errs = uniform(tree, luck) < 1 - 0.1 * (double)(curve.count + 1);
        room[curve.count++] = (ply_regret_step){(int64_t)time, errs ? 1 : 0};
        time *= 3;
    }
    return curve;
}

static ply_effective_speedup estimate(size_t count) {
    ply_effective_speedup speedup;
    ply_error error;
    assert_int_equal(ply_effective_speedup_of(pairs, count, &speedup, &error), PLY_OK);
    return speedup;
}

static ply_effective_speedup timed(uint64_t sample, uint64_t luck, double speed,
                                   int64_t processors) {
    for (size_t i = 0; i < TREES; i++) {
        const uint64_t tree = sample * TREES + i;
        pairs[i] = (ply_curve_pair){(int64_t)i, make_curve(tree, luck, speed, LIMIT, steps[i][0]),
                                    make_curve(tree, 1, 1, LIMIT * processors, steps[i][1])};
    }
    return estimate(TREES);
}

static void assert_near(double value, double expected, double share) {
    if (!(fabs(value / expected - 1) <= share)) {
        fail_msg("%g is not near %g", value, expected);
    }
}

static void a_faster_copy_gives_its_speed(void **state) {
    (void)state;
    assert_near(timed(0, 1, 1, 1).estimate.value, 1, 1e-9);
    const ply_effective_speedup speedup = timed(0, 1, 5, 8);
    assert_near(speedup.estimate.value, 5, 0.025); /* the places are 2.2% apart */
    assert_int_equal(speedup.bound, PLY_EXACT);
    assert_near(speedup.estimate.low, 5, 0.1);
    assert_near(speedup.estimate.high, 5, 0.1);
}

static void beyond_the_serial_curve_it_is_a_bound(void **state) {
    (void)state;
    const ply_effective_speedup speedup = timed(0, 1, 20, 4);
    assert_int_equal(speedup.bound, PLY_AT_LEAST);
    assert_true(speedup.estimate.value > 3 && speedup.estimate.value < 20);
}

static void the_interval_covers_when_the_moves_differ(void **state) {
    (void)state;
    enum { SAMPLES = 20 };
    int32_t covered = 0;
    int32_t shown_faster = 0;
    for (uint64_t sample = 0; sample < SAMPLES; sample++) {
        const ply_estimate found = timed(sample, 2, 6, 64).estimate;
        covered += found.low <= 6 && 6 <= found.high;
        shown_faster += found.low > 1;
    }
    assert_in_range(covered, 17, SAMPLES);
    assert_in_range(shown_faster, 10, SAMPLES);
}

static ply_effective_speedup of_one_tree(ply_regret_step *run, size_t run_count,
                                         ply_regret_step *serial, size_t serial_count) {
    pairs[0] = (ply_curve_pair){
        0, {.count = run_count, .steps = run}, {.count = serial_count, .steps = serial}};
    return estimate(1);
}

static void the_serial_curve_is_pooled_and_read_in_log_time(void **state) {
    (void)state;
    ply_regret_step falling[] = {{100, 8}, {400, 4}, {1600, 2}};
    assert_near(of_one_tree((ply_regret_step[]){{10, 3}}, 1, falling, 3).estimate.value, 80, 1e-9);
    /* The middle two become a regret of 4 at the time 800. */
    ply_regret_step bumpy[] = {{100, 8}, {400, 3}, {1600, 5}, {3200, 2}};
    assert_near(of_one_tree((ply_regret_step[]){{10, 3}}, 1, bumpy, 4).estimate.value, 160, 1e-9);
    assert_int_equal(of_one_tree((ply_regret_step[]){{10, 9}}, 1, falling, 3).bound, PLY_AT_MOST);
    assert_int_equal(of_one_tree((ply_regret_step[]){{10, 1}}, 1, falling, 3).bound, PLY_AT_LEAST);
}

/* As uct-root does. The run has the answer that its baseline has after four times as long. */
static void a_lone_answer_counts_over_many_trees(void **state) {
    (void)state;
    for (size_t tree = 0; tree < TREES; tree++) {
        ply_regret_curve serial = make_curve(tree, 1, 1, 4 * (int64_t)LIMIT, steps[tree][1]);
        steps[tree][0][0] = (ply_regret_step){LIMIT, serial.steps[serial.count - 1].regret};
        serial = make_curve(tree, 1, 1, 16 * (int64_t)LIMIT, steps[tree][1]);
        pairs[tree] = (ply_curve_pair){(int64_t)tree, {LIMIT, 1, 1, steps[tree][0], true}, serial};
    }
    const ply_effective_speedup speedup = estimate(TREES);
    assert_int_equal(speedup.bound, PLY_EXACT);
    assert_near(speedup.estimate.value, 4, 0.1);
    assert_int_equal(estimate(1).bound, PLY_EITHER_WAY);
}

/* Each tree's move comes right at some time, but that shows only at the next checkpoint. */
static void checkpoints_do_not_make_the_baseline_lag(void **state) {
    (void)state;
    for (size_t tree = 0; tree < TREES; tree++) {
        const double right_from = exp2(8 + 12 * (double)tree / TREES);
        ply_regret_curve curves[2];
        for (size_t side = 0; side < 2; side++) {
            const int64_t limit = side == 0 ? LIMIT : 8 * LIMIT;
            curves[side] = (ply_regret_curve){limit, 1, DEPTHS, steps[tree][side], true};
            for (size_t i = 0; i < DEPTHS; i++) {
                const int64_t time = limit >> (DEPTHS - 1 - i);
                const bool is_right = (double)time * (side == 0 ? 3 : 1) >= right_from;
                steps[tree][side][i] = (ply_regret_step){time, is_right ? 0 : 1};
            }
        }
        pairs[tree] = (ply_curve_pair){(int64_t)tree, curves[0], curves[1]};
    }
    assert_near(estimate(TREES).estimate.value, 3, 0.06);
}

static void a_regret_that_does_not_fall_gives_none(void **state) {
    (void)state;
    ply_regret_step level[] = {{10, 0}, {20, 0}};
    assert_int_equal(of_one_tree(level, 2, level, 2).bound, PLY_EITHER_WAY);
    /* Nor does it help that the first iteration is better than none. */
    pairs[0] = (ply_curve_pair){0, {40, 5, 2, level, false}, {160, 5, 2, level, false}};
    assert_int_equal(estimate(1).bound, PLY_EITHER_WAY);
}

/* After the second iteration the regret only creeps up, so the data fit any speedup. */
static void level_curves_give_a_wide_interval(void **state) {
    (void)state;
    for (size_t tree = 0; tree < TREES; tree++) {
        ply_regret_step *own = steps[tree][0];
        for (size_t i = 0; i < DEPTHS; i++) {
            own[i] = (ply_regret_step){INT64_C(8) << i,
                                       i == 0 ? 9 : uniform(tree, i) + 0.05 * (double)i};
        }
        pairs[tree] = (ply_curve_pair){(int64_t)tree,
                                       {LIMIT, 9, DEPTHS - 2, own, false},
                                       {4 * (int64_t)LIMIT, 9, DEPTHS, own, false}};
    }
    const ply_estimate found = estimate(TREES).estimate;
    assert_true(found.low < 0.1 && found.high > 10);
}

static void two_are_tested_on_the_same_draws(void **state) {
    (void)state;
    const ply_effective_speedup slow = timed(0, 1, 2, 8);
    const ply_effective_speedup fast = timed(0, 1, 4, 8);
    const ply_ratio_test test = ply_test_effective_speedups(&fast, &slow);
    assert_near(test.ratio.value, 2, 0.03);
    assert_true(test.p < 0.001);
    assert_true(ply_test_effective_speedups(&slow, &slow).p > 0.99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faster_copy_gives_its_speed),
        cmocka_unit_test(beyond_the_serial_curve_it_is_a_bound),
        cmocka_unit_test(the_interval_covers_when_the_moves_differ),
        cmocka_unit_test(the_serial_curve_is_pooled_and_read_in_log_time),
        cmocka_unit_test(a_lone_answer_counts_over_many_trees),
        cmocka_unit_test(checkpoints_do_not_make_the_baseline_lag),
        cmocka_unit_test(a_regret_that_does_not_fall_gives_none),
        cmocka_unit_test(level_curves_give_a_wide_interval),
        cmocka_unit_test(two_are_tested_on_the_same_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
