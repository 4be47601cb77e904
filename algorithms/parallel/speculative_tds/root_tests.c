#include "algorithms/parallel/speculative_tds/root_tests.h"

#include "algorithms/parallel/speculative_tds/messages.h"
#include "algorithms/parallel/speculative_tds/speculation.h"

/* Whether the root's value reaches `value`. */
typedef struct {
    ply_score value;
    uint32_t number; /* from 1 in the whole run; it stands for a child's place */
    uint16_t level;
    bool will_reach; /* the forecast */
} root_test;

typedef struct {
    int32_t depth;
    ply_score guess;
    ply_mt_bounds bounds;
    int64_t step_up, step_down; /* to the next test, while nothing is expected on that side */
    uint32_t started, running;
    root_test tests[PLY_STDS_CONCURRENT_TESTS]; /* the running ones, oldest first */
} iteration;

struct ply_root_tests {
    ply_stds_processor *processor;
    uint64_t key;           /* of the root */
    uint32_t last_number;   /* of a test */
    int32_t needed, latest; /* the depths of the first and the last iteration that run */
    iteration iterations[]; /* by depth */
};

/* The next test lies strictly between these. */
typedef struct {
    int64_t reached, missed;
} bracket;

enum { BELOW_ALL = -PLY_MAX_SCORE - 1, ABOVE_ALL = PLY_MAX_SCORE + 2 };

ply_root_tests *ply_root_tests_create(ply_stds_processor *self) {
    const ply_worker *worker = self->worker;
    ply_root_tests *tests = ply_allocate(
        worker->cpu, sizeof *tests + ((size_t)worker->tree->depth + 1) * sizeof(iteration));
    tests->processor = self;
    tests->latest = -1;
    return tests;
}

static ply_route_heading heading_of(const ply_root_tests *tests, const root_test *test) {
    return (ply_route_heading){tests->key,
                               {.processor = tests->processor->worker->id,
                                .place = test->number,
                                .level = test->level,
                                .is_refuted = !test->will_reach}};
}

static uint16_t level_of(const ply_root_tests *tests, const iteration *pass, uint32_t index) {
    return tests->processor->options.priorities && (pass->depth != tests->needed || index > 0);
}

static void remove_test(iteration *pass, uint32_t index) {
    pass->running--;
    memmove(&pass->tests[index], &pass->tests[index + 1],
            (pass->running - index) * sizeof(root_test));
}

static bracket forecast_bracket(const iteration *pass) {
    bracket around = {ply_score_max(pass->bounds.lower, BELOW_ALL),
                      ply_score_min(pass->bounds.upper + 1, ABOVE_ALL)};
    for (const root_test *test = pass->tests; test < pass->tests + pass->running; test++) {
        if (test->will_reach && test->value > around.reached) {
            around.reached = test->value;
        }
    }
    for (const root_test *test = pass->tests; test < pass->tests + pass->running; test++) {
        if (test->value > around.reached && test->value < around.missed) {
            around.missed = test->value;
        }
    }
    return around;
}

/* Returns the step, and makes the next one half as long again. */
static int64_t take_step(int64_t *step) {
    const int64_t taken = *step;
    *step += taken < PLY_INFINITY ? (taken + 1) / 2 : 0;
    return taken;
}

/* First the guess; then away from it in growing steps; and once the value is enclosed, by halves.
 */
static root_test choose_test(iteration *pass, bracket around) {
    int64_t value = around.reached + (around.missed - around.reached) / 2;
    bool will_reach = value <= pass->guess;
    if (around.reached == BELOW_ALL && around.missed == ABOVE_ALL) {
        value = pass->guess;
        will_reach = true;
    } else if (around.missed == ABOVE_ALL) {
        value = around.reached + take_step(&pass->step_up);
        will_reach = false;
    } else if (around.reached == BELOW_ALL) {
        value = around.missed - take_step(&pass->step_down);
        will_reach = true;
    }
    value = value <= around.reached ? around.reached + 1 : value;
    value = value >= around.missed ? around.missed - 1 : value;
    return (root_test){.value = (ply_score)value, .will_reach = will_reach};
}

static void start_test_if_due(ply_root_tests *tests, iteration *pass) {
    const ply_stds_processor *self = tests->processor;
    ply_worker *worker = self->worker;
    const bracket around = forecast_bracket(pass);
    const uint32_t room =
        pass->started < PLY_STDS_CONCURRENT_TESTS ? self->options.concurrent_tests : 1;
    if (around.missed - around.reached <= 1 || pass->running >= room) {
        return;
    }
    root_test *test = &pass->tests[pass->running];
    *test = choose_test(pass, around);
    test->number = ++tests->last_number;
    test->level = level_of(tests, pass, pass->running++);
    pass->started++;
    ply_mt_show_test(worker, pass->depth, pass->bounds, test->value, NULL);
    ply_frame_root(worker, self->scratch, pass->depth, test->value - 1, test->value);
    tests->key = worker->tree->ops->key(worker->tree, self->scratch->node);
    ply_route_down(&self->router, ply_route_pack_search(&self->router, heading_of(tests, test),
                                                        self->scratch, NULL));
}

/* Aborts the tests that the bounds have answered, and starts at most one. */
static void review(ply_root_tests *tests, iteration *pass) {
    const ply_router *router = &tests->processor->router;
    ply_spend_on_steps(router->worker->cpu, pass->running);
    for (uint32_t index = 0; index < pass->running;) {
        root_test *test = &pass->tests[index];
        if (test->value <= pass->bounds.lower || test->value > pass->bounds.upper) {
            ply_route_down(router, ply_route_pack_order(router, &ply_route_abort_kind,
                                                        heading_of(tests, test)));
            remove_test(pass, index);
            continue;
        }
        if (test->level != level_of(tests, pass, index)) {
            test->level = level_of(tests, pass, index);
            ply_stds_send_priority(router, heading_of(tests, test));
        }
        index++;
    }
    start_test_if_due(tests, pass);
}

/* If the guess is right, two tests prove it. */
static void begin_iteration(ply_root_tests *tests, int32_t depth, ply_score guess) {
    iteration *pass = &tests->iterations[depth];
    *pass = (iteration){
        .depth = depth, .guess = guess, .bounds = PLY_MT_UNBOUNDED, .step_up = 1, .step_down = 1};
    tests->latest = depth;
    start_test_if_due(tests, pass);
    start_test_if_due(tests, pass);
}

/* By its first result, an iteration has put most of its best moves into the table. */
static void begin_next_iteration_if_due(ply_root_tests *tests) {
    const ply_stds_processor *self = tests->processor;
    const ply_mt_bounds bounds = tests->iterations[tests->latest].bounds;
    const ply_score bound = bounds.lower > -PLY_INFINITY ? bounds.lower : bounds.upper;
    if (self->options.overlap_iterations && tests->latest < self->worker->tree->depth &&
        bound < PLY_INFINITY && ply_stds_is_well_ordered(self)) {
        begin_iteration(tests, tests->latest + 1, ply_guess(self->worker->search, bound));
    }
}

void ply_root_tests_focus(ply_root_tests *tests, int32_t depth, ply_score guess) {
    tests->needed = depth;
    if (tests->latest < depth) {
        begin_iteration(tests, depth, guess);
    } else {
        review(tests, &tests->iterations[depth]);
    }
}

ply_mt_bounds ply_root_tests_bounds(const ply_root_tests *tests) {
    return tests->iterations[tests->needed].bounds;
}

static void hear_test(ply_root_tests *tests, iteration *pass, uint32_t index,
                      ply_message *message) {
    ply_worker *worker = tests->processor->worker;
    root_test *test = &pass->tests[index];
    if (message->kind == &ply_stds_forecast_kind) {
        test->will_reach = !PLY_PAYLOAD(ply_route_heading, message)->parent.is_refuted;
    } else {
        ply_mt_note(&pass->bounds, test->value,
                    ply_root_answer(worker, ply_route_frame_in(message)));
        ply_mt_show_bounds(worker, pass->depth, pass->bounds, NULL);
        remove_test(pass, index);
    }
    review(tests, pass);
}

/* A message that crossed an abort finds no test. */
void ply_root_tests_hear(ply_root_tests *tests, ply_message *message) {
    const uint32_t number = PLY_PAYLOAD(ply_route_heading, message)->parent.place;
    for (int32_t depth = tests->needed; depth <= tests->latest; depth++) {
        iteration *pass = &tests->iterations[depth];
        for (uint32_t index = 0; index < pass->running; index++) {
            if (pass->tests[index].number == number) {
                hear_test(tests, pass, index, message);
                begin_next_iteration_if_due(tests);
                return;
            }
        }
    }
}
