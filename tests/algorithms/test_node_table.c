/* Which requests for one position share a pending search. */
#include "algorithms/engines/deepening.h"
#include "algorithms/schedulers/table_driven/node_table.h"
#include "algorithms/sequential/searches.h"
#include "tests/support/search.h"

typedef struct {
    int16_t depth, ply;
    ply_score beta;
    bool is_new;
} request;

static const request requests[] = {
    {3, 1, 5, true}, {3, 1, 5, false}, {2, 1, 5, true}, {3, 1, 6, true},
    {3, 3, 5, true}, {3, 3, 5, false}, {3, 0, 5, true},
};

static bool was_new[COUNT_OF(requests)];

static ply_answer add_requests(ply_worker *worker, int32_t depth, ply_score guess) {
    (void)guess;
    ply_node_table table = {.worker = worker};
    ply_frame *task = ply_frames_create(worker, 1);
    ply_rank *rank = ply_allocate(worker->cpu, ply_rank_size((uint32_t)depth));
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        ply_frame_root(worker, task, requests[i].depth, requests[i].beta - 1, requests[i].beta);
        task->ply = requests[i].ply;
        rank->length = (uint16_t)requests[i].ply;
        was_new[i] = ply_node_table_add(&table, 1, task, rank, (ply_caller){.place = i});
    }
    return ply_pass(worker, ply_alpha_beta_search, depth, -PLY_INFINITY, PLY_INFINITY);
}

static void only_requests_of_one_depth_ply_and_window_are_joined(void **state) {
    (void)state;
    const ply_algorithm algorithm = {.name = "adder", .iterate = add_requests};
    ply_error error;
    ply_lab *lab = NULL;
    ply_outcome outcome;
    assert_ok(ply_lab_create(&lab, &error));
    assert_ok(ply_lab_add_algorithm(lab, &algorithm, &error));
    const ply_plan plan = plan_of(lab, "--algorithm adder --branching 2 --depth 6");
    ply_run(lab, &plan, NULL, &outcome);
    assert_int_equal(outcome.status, PLY_RUN_OK);
    ply_outcome_release(&outcome);
    ply_lab_destroy(lab);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        assert_int_equal(was_new[i], requests[i].is_new);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_requests_of_one_depth_ply_and_window_are_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
