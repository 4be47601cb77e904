#include "tests/support/json.h"
#include "tests/support/query.h"
#include "tests/support/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_file(const char *path, const char *expected) {
    char *text = read_text(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void json_has_the_parameters_the_answer_and_the_counts(void **state) {
    (void)state;
    write_text("t", "[[2,4,6],[3,12,8],[14,5,2]]");
    json_t *run = json_from(plylab("run --Tree_File=t --ALGORITHM Alpha_Beta --json"));
    assert_string_equal(text_in(run, "algorithm"), "alpha-beta");
    assert_string_equal(text_in(run, "status"), "ok");
    assert_between(number_in(run, "depth"), 2, 2);
    assert_between(number_in(run, "value"), 3, 3);
    assert_between(number_in(run, "best_move"), 1, 1);
    assert_int_equal(json_array_size(json_object_get(run, "pv")), 2);
    assert_between(number_in(run, "leaves"), 9, 9);
    assert_between(number_in(run, "time"), 13000, 13000);
    assert_between(number_in(run, "speedup"), 1, 1);
    assert_null(json_object_get(run, "table_bits"));
    json_decref(run);
}

static void leaves_are_logged_for_max_in_the_files_units(void **state) {
    (void)state;
    write_text("t", "[[0.5,-1.25],3,[7,9]]");
    write_text("log", "what was here before, and is longer than what comes\n");
    assert_prints(plylab("run --tree-file t --root min --leaves log"), " 0.5\n");
    assert_file("log", "0.0 0.5\n0.1 -1.25\n1 3\n2.0 7\n");
    assert_prints(plylab("run --tree-file t --root min --algorithm mtdf --guess 0.5 --json"),
                  "\"passes\": 2,");
    assert_bad_input(plylab("run --tree-file t --algorithm mtdf --guess 0.001"),
                     "multiple of 0.01");
}

static void an_output_never_replaces_an_input_or_a_database(void **state) {
    (void)state;
    write_text("t", "[1,2]");
    assert_bad_input(plylab("run --tree-file t --leaves ./t"), "the file of --tree-file");
    assert_file("t", "[1,2]");
    assert_prints(plylab("run --tree-file t --db a.db"), "ok");
    assert_bad_input(plylab("run --leaves a.db"), "is a database");
    assert_prints(plylab("export --db a.db --format csv"), "alpha-beta");
    assert_bad_input(plylab("run --leaves b.db --db b.db"), "the file of --db");
    assert_bad_input(plylab("run --leaves no/such/folder --db b.db"), "cannot write");
    assert_false(file_exists("b.db"));
}

static void bad_flags_name_the_place_and_the_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"--algoritm mtdf", "--algoritm: unknown flag; did you mean --algorithm?"},
        {"--algorithm negascuot", "did you mean 'negascout'?"},
        {"--machine numa", "unknown machine 'numa'; see: plylab list machines\n"},
        {"--verbose", "--verbose: unknown flag; see: plylab run --help\n"},
        {"--slurm", "--slurm: is a flag of 'sweep', not of 'run'; see"},
        {"--machine netwrok", "did you mean 'network'?"},
        {"--tree chesslike", "did you mean 'chess-like'?"},
        {"--table shard", "did you mean 'shared'?"},
        {"--depth 2.5", "--depth: '2.5' is not a whole number"},
        {"--depth -1", "--depth: -1 is out of range"},
        {"--depth", "--depth: the value is missing"},
        {"--depth 2 --depth 3", "--depth: given twice"},
        {"--ordering 0,7", "write decimals with a point"},
        {"--processors 0", "out of range"},
        {"--json=yes", "takes no value"},
        {"stray", "unexpected argument 'stray'"},
        {"--tree-file absent", "absent"},
        {"--algorithm abdada --table local", "shared, distributed or manager"},
        {"--algorithm mtdf --guess 1 --guess-error 1", "not both"},
        {"--table shared --table-bits 3 --table-bits-per-processor 3", "not both"},
        {"--algorithm ybwc --machine threads --processors 5000", "at most 1024"},
        {"--leaf-cost 0", "at least 1"},
        {"--baseline ybwc", "is parallel"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_bad_input(plylab("run --db a.db %s", rows[i][0]), rows[i][1]);
        assert_false(file_exists("a.db"));
    }
    assert_bad_input(plylab("rnu"), "did you mean 'run'?");
}

static void what_does_not_apply_draws_a_warning(void **state) {
    (void)state;
    assert_prints(plylab("run --depth 2 --table-bits 10"), "table-bits does not apply");
    assert_prints(plylab("run --depth 2 --processors 4"), "the algorithm is sequential");
    assert_prints(plylab("run --depth 2 --tree independent --ordering 1"), "ordering does not");
    assert_prints(plylab("run --depth 2 --tree independent --deepening"), "no inner values");
    command_result quiet = plylab("run --depth 2 --algorithm ybwc --processors 4 --table-bits 9");
    assert_string_equal(quiet.err, "");
    release_result(&quiet);
}

static void a_run_stops_at_its_budget_with_no_value(void **state) {
    (void)state;
    json_t *run = json_from(plylab("run --max-nodes 100 --json"));
    assert_string_equal(text_in(run, "status"), "budget");
    assert_between(number_in(run, "nodes"), 100, 100);
    assert_true(json_is_null(json_object_get(run, "value")));
    assert_true(json_is_null(json_object_get(run, "speedup")));
    json_decref(run);
}

static void speedup_is_the_baselines_time_over_the_runs(void **state) {
    (void)state;
#define SETTING "--deepening on --table-bits 9 --transpositions 0.5 --history on --machine network "
    static const char *const rows[][2] = {
        {"negascout", "--algorithm negascout --table local"},
        {"mtdf", "--algorithm mtdf"},
        {"base", "--algorithm pvs --table shared"},
        {"self", "--algorithm pv-split"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        json_t *run = json_from(plylab(
            "run --json --algorithm pv-split --processors 4 " SETTING "--baseline %s", rows[i][0]));
        const double expected =
            (double)count_of(PLY_TIME, SETTING "%s", rows[i][1]) / number_in(run, "time");
        assert_between(number_in(run, "speedup") / expected, 1 - 1e-12, 1 + 1e-12);
        assert_between(number_in(run, "search_overhead") +
                           number_in(run, "synchronisation_overhead") +
                           number_in(run, "communication_overhead") - (4 / expected - 1),
                       -1e-12, 1e-12);
        json_decref(run);
    }
    assert_prints(plylab("run --json --baseline none"), "\"speedup\": null");
}

static void a_baselines_table_can_be_held_fixed(void **state) {
    (void)state;
#define DEEPENING "--deepening on --transpositions 0.5 "
    static const char *const tables[] = {"none", "shared --table-bits 3",
                                         "local --table-bits-per-processor 2"};
    const int64_t fixed =
        count_of(PLY_TIME, DEEPENING "--algorithm negascout --table shared --table-bits 16");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        json_t *run = json_from(plylab("run --json --algorithm ybwc --processors 4 " DEEPENING
                                       "--baseline-table-bits 16 --db a.db --table %s",
                                       tables[i]));
        assert_between(number_in(run, "speedup") * number_in(run, "time") / (double)fixed,
                       1 - 1e-12, 1 + 1e-12);
        json_decref(run);
    }
    assert_query("a.db", "SELECT baseline, count(*), count(DISTINCT baseline_id) FROM baselines",
                 "negascout,table-bits=16|3|1");
    assert_prints(plylab("run --baseline self --baseline-table-bits unlimited"),
                  "table-bits unlimited)");
}

static void a_baseline_is_stored_once(void **state) {
    (void)state;
    assert_prints(plylab("run --algorithm ybwc --processors 2 --db a.db"), "speedup");
    assert_prints(plylab("run --algorithm pv-split --processors 8 --latency 7 --db a.db"),
                  "speedup");
    assert_prints(plylab("run --algorithm ybwc --processors 2 --db a.db"), "speedup");
    json_t *rows = json_from(plylab("export --db a.db --format json"));
    assert_int_equal(json_array_size(rows), 3);
    json_decref(rows);
}

/* The first and third iterations end with a move, but no value. */
static void an_iteration_without_a_value_is_stored(void **state) {
    (void)state;
    assert_prints(
        plylab("run --algorithm mtd-best --deepening --depth 3 --baseline none --db a.db"), "ok");
    assert_query("a.db", "SELECT depth, value IS NULL FROM iterations", "1|1 2|0 3|1");
}

static void the_variation_reaches_a_leaf_with_the_value(void **state) {
    (void)state;
    static const char *const searches[] = {"mtdf --table none", "negascout",
                                           "ab-sss --table-bits 3", "ybwc --processors 3"};
    static const char *const trees[] = {"independent", "ordered --transpositions 0.9"};
    double left_short = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(searches); i++) {
        char shape[PLY_MESSAGE_SIZE];
        snprintf(shape, sizeof shape, "--tree %s --branching 3 --depth 5 --seed %zu", trees[i % 2],
                 i);
        json_t *run = json_from(plylab("run --json %s --algorithm %s", shape, searches[i / 2]));
        json_t *lists = json_from(plylab("tree --format json %s", shape));
        const json_t *pv = json_object_get(run, "pv");
        const json_t *node = lists;
        for (size_t ply = 0; ply < json_array_size(pv); ply++) {
            node = json_array_get(node, (size_t)json_integer_value(json_array_get(pv, ply)));
        }
        assert_true(json_equal(node, json_object_get(run, "value")));
        left_short += 5 - number_in(run, "pv_searched");
        json_decref(lists);
        json_decref(run);
    }
    assert_true(left_short > 0);
}

static void the_list_says_which_algorithms_take_selective_options(void **state) {
    (void)state;
    json_t *list = json_from(plylab("list algorithms --json"));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        command_result run = plylab("run --algorithm %s --branching 2 --depth 3 --reductions on",
                                    text_in(entry, "name"));
        if (json_is_true(json_object_get(entry, "selective"))) {
            assert_prints(run, "heuristic");
        } else {
            assert_bad_input(run, "cannot have reductions");
        }
    }
    json_decref(list);
    assert_prints(plylab("list algorithms"), "selective: no");
}

static void every_list_is_an_array_of_named_objects(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"algorithms", "ybwc"},     {"trees", "chess-like"},      {"machines", "threads"},
        {"experiments", "storage"}, {"parameters", "table-bits"}, {"counts", "time_idle"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        json_t *list = json_from(plylab("list %s --json", rows[i][0]));
        size_t found = 0;
        for (size_t entry = 0; entry < json_array_size(list); entry++) {
            found += strcmp(text_in(json_array_get(list, entry), "name"), rows[i][1]) == 0;
            assert_string_not_equal(text_in(json_array_get(list, entry), "summary"), "");
        }
        assert_int_equal(found, 1);
        json_decref(list);
        assert_prints(plylab("list %s", rows[i][0]), rows[i][1]);
    }
    assert_bad_input(plylab("list algorithm"), "did you mean 'algorithms'?");
    assert_bad_input(plylab("list"), "usage: plylab list");
}

static void json_spells_a_name_as_its_column_does(void **state) {
    (void)state;
    assert_prints(plylab("list machines --json"), "\"leaf_cost\": 1000");
    assert_prints(plylab("list machines"), "leaf-cost 1000");
    assert_prints(plylab("run --depth 1 --json"), "\"program_version\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(json_has_the_parameters_the_answer_and_the_counts),
        scratch_test(leaves_are_logged_for_max_in_the_files_units),
        scratch_test(an_output_never_replaces_an_input_or_a_database),
        scratch_test(bad_flags_name_the_place_and_the_cause),
        scratch_test(what_does_not_apply_draws_a_warning),
        scratch_test(a_run_stops_at_its_budget_with_no_value),
        scratch_test(speedup_is_the_baselines_time_over_the_runs),
        scratch_test(a_baselines_table_can_be_held_fixed),
        scratch_test(a_baseline_is_stored_once),
        scratch_test(an_iteration_without_a_value_is_stored),
        scratch_test(the_variation_reaches_a_leaf_with_the_value),
        scratch_test(the_list_says_which_algorithms_take_selective_options),
        scratch_test(every_list_is_an_array_of_named_objects),
        scratch_test(json_spells_a_name_as_its_column_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
