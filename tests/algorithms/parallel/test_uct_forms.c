/* The four parallel forms of UCT: what they have in common, and what sets each apart. */
#include "algorithms/schedulers/monte_carlo/tree.h"
#include "algorithms/schedulers/monte_carlo/ucb.h"
#include "tests/support/command.h"
#include "tests/support/query.h"
#include "tests/support/search.h"

#include <stdlib.h>

#define TREE "--branching 4 --depth 12 --ordering random --noise 0.05 "

static const char *const forms[] = {"uct-leaf", "uct-root", "uct-tree", "wu-uct"};

static void on_one_processor_each_is_uct(void **state) {
    (void)state;
    static const char *const settings[] = {
        TREE "--exploration 0.2 --schedule-seed 7", TREE "--playout static --machine server",
        TREE "--time-limit 1e6 --machine multicomputer --early-leaves 0.2",
        "--tree tic-tac-toe --depth 9 --machine ideal"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        traced_search serial = trace_search("%s --algorithm uct", settings[i]);
        char *expected = leaf_paths(&serial);
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            traced_search alone =
                trace_search("%s --algorithm %s --processors 1", settings[i], forms[form]);
            char *found = leaf_paths(&alone);
            assert_string_equal(found, expected);
            assert_memory_equal(&alone.outcome.counts, &serial.outcome.counts, sizeof(ply_counts));
            assert_int_equal(alone.outcome.best_move, serial.outcome.best_move);
            assert_int_equal(alone.outcome.value, serial.outcome.value);
            assert_int_equal(alone.outcome.iteration_count, serial.outcome.iteration_count);
            free(found);
            release_search(&alone);
        }
        free(expected);
        release_search(&serial);
    }
}

static void all_processors_together_do_the_simulations(void **state) {
    (void)state;
    static const char *const machines[] = {"ideal", "cloud", "threads"};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(machines); i++) {
        const char *const format =
            TREE "--algorithm %s --machine %s --processors 7 --simulations %d";
        const char *form = forms[i % COUNT_OF(forms)];
        assert_int_equal(count_of(PLY_LEAVES, format, form, machines[i / COUNT_OF(forms)], 3), 3);
        assert_int_equal(count_of(PLY_LEAVES, format, form, machines[i / COUNT_OF(forms)], 101),
                         101);
    }
}

static void each_answers_shortly_before_its_time_limit(void **state) {
    (void)state;
    static const char *const machines[] = {"shared-memory", "multicomputer", "network", "cluster",
                                           "desktop",       "server",        "hpc",     "cloud"};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(machines); i++) {
        const char *form = forms[i % COUNT_OF(forms)];
        const char *machine = machines[i / COUNT_OF(forms)];
        const int64_t time =
            count_of(PLY_TIME, TREE "--algorithm %s --machine %s --processors 11 --time-limit 8e6",
                     form, machine);
        require(time <= 8000000 && time > 4000000, "%s on %s: %d", form, machine, (int)time);
    }
}

/* Comparing a wide root's moves at the end takes about as long as an iteration. */
static void each_leaves_time_to_choose_its_move(void **state) {
    (void)state;
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        for (int limit = 2000000; limit < 2010000; limit += 2000) {
            const int64_t time = count_of(PLY_TIME,
                                          "--algorithm %s --branching 500 --depth 1 --processors 3 "
                                          "--time-limit %d",
                                          forms[form], limit);
            assert_between(time, limit - 100000, limit);
        }
    }
}

static void each_plays_go_under_a_clock(void **state) {
    (void)state;
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        assert_prints(plylab("match --tree go --first %s,processors=4,clock=1e8 --second random "
                             "--games 2 --max-plies 6 --db go.db",
                             forms[form]),
                      "score");
    }
    assert_query("go.db",
                 "SELECT count(*), sum(depth > 0 AND time BETWEEN allotted / 2 AND allotted) "
                 "FROM moves WHERE player = 'first'",
                 "24|24");
}

static void uct_leaf_grows_one_node_for_a_playout_on_each(void **state) {
    (void)state;
    const ply_counts counts =
        search(TREE "--algorithm uct-leaf --processors 8 --simulations 800").counts;
    assert_int_equal(counts.of[PLY_PEAK_STATES],
                     count_of(PLY_PEAK_STATES, TREE "--algorithm uct --simulations 100"));
    assert_int_equal(counts.of[PLY_MESSAGES], 100 * 2 * 7);
}

static void uct_root_sends_nothing_before_the_end(void **state) {
    (void)state;
    enum { PROCESSORS = 6 };
    traced_search traced = trace_search(TREE "--algorithm uct-root --processors %d", PROCESSORS);
    int64_t last_leaf[PROCESSORS] = {0};
    FOR_EVENTS (leaf, &traced, PLY_EVENT_LEAF) {
        last_leaf[leaf->actor] = leaf->time;
    }
    assert_int_equal(count_events(&traced, PLY_EVENT_MESSAGE, NULL), PROCESSORS - 1);
    FOR_EVENTS (message, &traced, PLY_EVENT_MESSAGE) {
        assert_between(last_leaf[message->actor], 1, message->time);
    }
    assert_int_equal(traced.outcome.counts.of[PLY_PEAK_STATES], 400 + PROCESSORS);
    release_search(&traced);
}

/* Each tree has one playout, so only the merged means can show the best move and its value. */
static void uct_root_merges_every_tree(void **state) {
    (void)state;
    for (int seed = 1; seed <= 10; seed++) {
        traced_search traced = trace_search("--algorithm uct-root --branching 40 --depth 1 "
                                            "--processors 13 --simulations 13 --seed %d",
                                            seed);
        ply_score best = -PLY_INFINITY;
        FOR_EVENTS (leaf, &traced, PLY_EVENT_LEAF) {
            best = ply_score_max(best, -leaf->value);
        }
        assert_int_equal(traced.outcome.value, best);
        release_search(&traced);
    }
}

/* A few of these trees' leaves take as long as dozens of playouts. */
static void uct_root_does_not_wait_for_a_late_tree(void **state) {
    (void)state;
    int64_t left_out = 0;
    for (int seed = 1; seed <= 3; seed++) {
        const ply_counts counts =
            search("--algorithm uct-root --tree lifelike-chess --depth 12 "
                   "--machine server --processors 128 --time-limit 2e6 --seed %d",
                   seed)
                .counts;
        assert_between(counts.of[PLY_TIME], 1800000, 2000000);
        left_out += counts.of[PLY_ABORTS];
    }
    assert_between(left_out, 1, 30);
    assert_int_equal(
        count_of(PLY_ABORTS,
                 TREE "--algorithm uct-root --processors 64 --machine cloud --time-limit 2e6"),
        0);
}

/* What an observer finds in processor 0's tree. */
static struct {
    void (*program)(ply_worker *worker);
    const ply_worker *first;
    int64_t lowered_means, busy_moves, uncounted_visits; /* summed over the leaves' events */
    int64_t left_over, final_visits;                     /* when the move is chosen */
} inside;

static void watched_program(ply_worker *worker) {
    inside.first = worker->id == 0 ? worker : inside.first;
    inside.program(worker);
}

static void inspect(const ply_uct_node *node, bool has_ended) {
    inside.left_over += has_ended && node->under_way > 0;
    for (const ply_uct_child *child = node->children; child < node->children + node->tried;
         child++) {
        const ply_uct_tally tally = child->tally;
        const bool is_lowered = tally.visits > 0 && child->mean < tally.rewards / tally.visits;
        inside.lowered_means += is_lowered;
        inside.left_over += has_ended && (is_lowered || child->under_way > 0);
        inside.busy_moves += tally.visits > 0 && child->under_way > 0;
        inside.uncounted_visits +=
            child->uncertainty != ply_ucb_uncertainty(tally.visits + child->under_way);
        if (child->node != NULL) {
            inspect(child->node, has_ended);
        }
    }
}

static void see(void *context, const ply_event *event) {
    (void)context;
    const ply_uct_node *root = ((const ply_uct_handle *)inside.first->state)->root;
    inspect(root, event->kind == PLY_EVENT_NOTE);
    inside.final_visits = event->kind == PLY_EVENT_NOTE ? root->tally.visits : 0;
}

static void look_inside(const char *form) {
    ply_error error;
    ply_lab *lab = NULL;
    assert_ok(ply_lab_create(&lab, &error));
    ply_plan plan = plan_of(lab, TREE "--algorithm %s --processors 8 --simulations 300", form);
    ply_algorithm watched = *plan.algorithm;
    memset(&inside, 0, sizeof inside);
    inside.program = watched.program;
    watched.program = watched_program;
    plan.algorithm = &watched;
    const ply_observer observer = {PLY_EVENT_BIT(PLY_EVENT_LEAF) | PLY_EVENT_BIT(PLY_EVENT_NOTE),
                                   see, NULL};
    ply_outcome outcome;
    ply_run(lab, &plan, &observer, &outcome);
    ply_outcome_release(&outcome);
    ply_lab_destroy(lab);
    assert_int_equal(inside.final_visits, 300);
    assert_int_equal(inside.uncounted_visits, 0);
    assert_true(inside.busy_moves > 300);
}

static void uct_tree_returns_all_virtual_loss(void **state) {
    (void)state;
    look_inside("uct-tree");
    assert_true(inside.lowered_means > 300);
    assert_int_equal(inside.left_over, 0);
}

static void wu_uct_lowers_no_mean(void **state) {
    (void)state;
    look_inside("wu-uct");
    assert_int_equal(inside.lowered_means, 0);
    assert_int_equal(inside.left_over, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_one_processor_each_is_uct),
        cmocka_unit_test(all_processors_together_do_the_simulations),
        cmocka_unit_test(each_answers_shortly_before_its_time_limit),
        cmocka_unit_test(each_leaves_time_to_choose_its_move),
        scratch_test(each_plays_go_under_a_clock),
        cmocka_unit_test(uct_leaf_grows_one_node_for_a_playout_on_each),
        cmocka_unit_test(uct_root_sends_nothing_before_the_end),
        cmocka_unit_test(uct_root_merges_every_tree),
        cmocka_unit_test(uct_root_does_not_wait_for_a_late_tree),
        cmocka_unit_test(uct_tree_returns_all_virtual_loss),
        cmocka_unit_test(wu_uct_lowers_no_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
