#include "tests/support/command.h"
#include "tests/support/query.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK "archive check s.ini --archive a"
#define assert_fault(result, part) check_result((result), 1, (part), __FILE__, __LINE__)

/* The first line of the cell's file that starts so, with its line end. */
static const char *row_of(const char *start, char row[PLY_MESSAGE_SIZE]) {
    char *text = read_text(SUITE_CELL, NULL);
    const char *at = strstr(text, start);
    require(at != NULL, "no row starts with %s", start);
    snprintf(row, PLY_MESSAGE_SIZE, "%.*s", (int)strcspn(at, "\n") + 1, at);
    free(text);
    return row;
}

static void assert_same_text(const char *path, const char *other_path) {
    char *text = read_text(path, NULL);
    char *other = read_text(other_path, NULL);
    assert_string_equal(text, other);
    free(text);
    free(other);
}

static void a_loaded_archive_is_the_sweep_without_the_host(void **state) {
    (void)state;
    archive_suite(
        "[sweep]\nmax-relative-nodes = 2\n" SUITE_SWEEP(SUITE_ALGORITHMS, "shared-memory, ideal")
            SUITE_RACE "[figure f]\nx = algorithm\ny = speedup\nseries = machine\npanels = tree\n");
    assert_prints(plylab("archive load s.ini --archive a --db l.db"), "rows loaded into l.db");
    assert_prints(plylab("plot s.ini --db l.db --out loaded"), "f.csv");
    assert_prints(plylab("plot s.ini --db s.db --out swept"), "f.csv");
    assert_same_text("loaded/f.csv", "swept/f.csv");
    assert_prints(plylab("compare ybwc pv-split --race s.ini --db l.db"), "ybwc");
    assert_query("l.db",
                 "SELECT count(host_seconds), count(cpu_seconds), count(pv), "
                 "sum(status = 'budget') > 0 FROM runs",
                 "0|0|0|1");
    assert_query("s.db",
                 "UPDATE runs SET pv = NULL, cause = NULL; DELETE FROM iterations; "
                 "DELETE FROM actors",
                 "");
    assert_same_rows("l.db", "s.db");
    assert_prints(plylab("sweep s.ini --db l.db"), " 0 done now");
    assert_prints(plylab("archive write s.ini --db l.db --archive again"), "4 of 4 cells");
    assert_same_text(SUITE_CELL, "again/s/v1/chess-like_ideal_8.csv");
}

static void a_time_of_the_host_is_never_read_as_zero(void **state) {
    (void)state;
    archive_suite(SUITE "[figure f]\nx = algorithm\ny = host-seconds\nseries = machine\n"
                        "panels = tree\n");
    assert_prints(plylab("archive load s.ini --archive a --db l.db"), "rows loaded");
    assert_bad_input(plylab("plot s.ini --db l.db"), "it came from an archive");
    assert_prints(plylab("archive load s.ini --archive a --db s.db"), "rows loaded");
    assert_query("s.db", "SELECT count(*) FROM runs WHERE host_seconds IS NULL OR pv IS NULL", "0");
}

static void only_complete_cells_are_written(void **state) {
    (void)state;
    write_text("s.ini", SUITE);
    assert_prints(plylab("sweep s.ini --db s.db --set machine=ideal"), "done now");
    assert_query("s.db", "DELETE FROM runs WHERE tree != 'chess-like' AND seed = 8", "");
    command_result result = plylab("archive write s.ini --db s.db --archive a");
    assert_contains(result.out, "chess-like_shared-memory_8: not complete: ");
    assert_contains(result.out, "lifelike-othello_ideal_8: not complete: ");
    assert_prints(result, "s: 1 of 4 cells written to a/s/v1\n");
    assert_true(file_exists(SUITE_CELL));
    assert_false(file_exists("a/s/v1/lifelike-othello_ideal_8.csv"));
    assert_prints(plylab(CHECK), "a/s/v1/lifelike-othello_ideal_8.csv: missing");
    assert_fault(plylab(CHECK " --whole"), "s: --whole needs every cell, but the archive lacks 3");
    assert_query("s.db", "UPDATE runs SET value = value + 1 WHERE algorithm = 'ybwc' AND seed = 2",
                 "");
    assert_fault(plylab("archive write s.ini --db s.db --archive b"), "a run is wrong: ybwc");
    assert_false(file_exists("b"));
}

static void a_changed_digit_is_found_by_the_sample(void **state) {
    (void)state;
    char row[PLY_MESSAGE_SIZE];
    char changed[PLY_MESSAGE_SIZE];
    archive_suite(SUITE);
    assert_prints(plylab(CHECK " --whole"), "; 0 faults");
    const size_t last = strlen(row_of("report,ybwc,", row)) - 2;
    memcpy(changed, row, sizeof row);
    changed[last] = row[last] == '1' ? '2' : '1';
    replace_in_file(SUITE_CELL, row, changed);
    assert_fault(plylab(CHECK), "seed=1 now gives peak_bytes ");
    assert_prints(plylab(CHECK " --work 0"), "; 0 done again, with 0 nodes and messages; 0 faults");
}

static void the_sample_follows_its_seed_and_keeps_to_its_work(void **state) {
    (void)state;
    archive_suite(SUITE);
    command_result first = plylab(CHECK " --work 30000");
    command_result other = plylab(CHECK " --work 30000 --sample-seed 2");
    assert_prints(plylab(CHECK " --work 30000"), first.out);
    assert_string_not_equal(first.out, other.out);
    const char *work = strstr(first.out, "with ");
    require(work != NULL, "%s", first.out);
    assert_between(strtol(work + strlen("with "), NULL, 10), 25000, 30000);
    release_result(&first);
    release_result(&other);
}

static void another_revision_makes_its_rows_stale_and_only_those_are_renewed(void **state) {
    (void)state;
    archive_suite("[sweep]\n" SUITE_SWEEP("ybwc, speculative-tds", "ideal") SUITE_RACE);
    assert_prints(plylab(CHECK " --work 0"), "0 faults");
    command_result result = plylab(CHECK " --work 0 --plugin " NEWCOMERS);
    assert_contains(result.err, "has changed: speculative-tds\n");
    assert_contains(result.err, "plylab archive load s.ini --db out/s.db ");
    assert_fault(result, "&& plylab archive write s.ini --db out/s.db --archive a");
    assert_prints(plylab("archive load s.ini --db out/s.db --archive a --plugin " NEWCOMERS),
                  "are stale");
    assert_query("out/s.db", "SELECT DISTINCT algorithm FROM runs ORDER BY 1", "negascout ybwc");
    assert_prints(plylab("sweep s.ini --db out/s.db --plugin " NEWCOMERS), "done now");
    assert_query("out/s.db", "SELECT DISTINCT algorithm FROM runs WHERE host_seconds IS NOT NULL",
                 "speculative-tds");
    assert_prints(plylab("archive write s.ini --db out/s.db --archive a --plugin " NEWCOMERS),
                  "2 of 2");
    assert_prints(plylab(CHECK " --work 0 --plugin " NEWCOMERS), "0 faults");
}

static void a_changed_spec_makes_rows_stale_and_a_new_version_has_none(void **state) {
    (void)state;
    archive_suite(SUITE);
    replace_in_file("s.ini", "table-bits = 12", "table-bits = 13");
    assert_fault(plylab(CHECK), "has changed: negascout, parallel-aspiration, pv-split");
    write_text("s.ini", "[experiment]\nversion = 2\n" SUITE);
    assert_prints(plylab(CHECK), "a/s/v2/chess-like_ideal_8.csv: missing");
}

static void a_cell_must_be_just_what_its_race_asks_for(void **state) {
    (void)state;
    char row[PLY_MESSAGE_SIZE];
    char twice[2 * PLY_MESSAGE_SIZE];
    archive_suite(SUITE);
    row_of("tune,ybwc,", row);
    snprintf(twice, sizeof twice, "%s%s", row, row);
    replace_in_file(SUITE_CELL, row, twice);
    assert_fault(plylab(CHECK " --work 0"), "does not ask for this row of ybwc,grain=1,seed=101");
    replace_in_file(SUITE_CELL, twice, "");
    assert_fault(plylab(CHECK " --work 0"), "1 run missing: ybwc,grain=1,seed=101");
    archive_suite(SUITE);
    replace_in_file("s.ini", "1..8,", "1..7,");
    assert_fault(plylab(CHECK " --work 0"), "does not ask for this row of negascout,seed=8");
    write_text("s.ini", SUITE);
    replace_in_file("s.ini", "ybwc,", "ybwc, dts,");
    assert_fault(plylab(CHECK " --work 0"), "3 runs missing, such as dts,grain=1,seed=101");
    write_text("s.ini", SUITE);
    write_text("a/s/v1/other.csv", "");
    assert_fault(plylab(CHECK " --work 0"), "other.csv: the suite has no such cell");
}

static void a_row_with_another_value_than_its_baseline_is_not_ranked(void **state) {
    (void)state;
    char row[PLY_MESSAGE_SIZE];
    char changed[2 * PLY_MESSAGE_SIZE];
    archive_suite(SUITE);
    row_of("report,ybwc,", row);
    const char *after_value = strchr(strstr(row, ",ok,") + strlen(",ok,"), ',');
    snprintf(changed, sizeof changed, "%.*s7%s", (int)(after_value - row), row, after_value);
    replace_in_file(SUITE_CELL, row, changed);
    assert_bad_input(plylab("rank --suite s.ini --archive a"), "another value than its baseline");
}

static void a_damaged_file_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"role,", "part,", ":1: these are not the columns"},
        {"\nbase,", "\nbass,", ":2: unknown role 'bass'"},
        {",ok,", ",wrong,", ":2: unknown status 'wrong'"},
        {",ok,", ",ok,,", ":2: the header has 28 fields, and this row 29"},
        {",ok,", "0,ok,", ":2: identity cannot be"},
        {"\nbase,negascout,,2,", "x\nbase,negascout,,2,", ":2: peak_bytes cannot be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        archive_suite(SUITE);
        replace_in_file(SUITE_CELL, cases[i][0], cases[i][1]);
        assert_fault(plylab(CHECK " --work 0"), cases[i][2]);
        assert_bad_input(plylab("rank --suite s.ini --archive a"), cases[i][2]);
    }
}

static void sweeps_share_a_cell_and_namesakes_are_told_apart(void **state) {
    (void)state;
#define TREES "tree = independent\nmachine = ideal\nseed = 1..3\nschedule-seed = 1, 2\n"
    archive_suite("[sweep a]\nalgorithm = ybwc, negascout\ndepth = 2, 3\nprocessors = 2\n" TREES
                  "[sweep b]\nprocessors = 2\ndepth = 3\nalgorithm = dts\n" TREES
                  "[race]\namong = algorithm\n");
    assert_prints(plylab(CHECK " --whole"), "2 of 2 cells, 36 current rows; 36 done again");
    assert_true(file_exists("a/s/v1/independent_ideal_2_depth-3.csv"));
    assert_prints(plylab("archive load s.ini --archive a --db l.db"), "rows loaded");
    assert_query("l.db", "SELECT count(*), sum(only_baseline) FROM spec_runs", "30|6");
}

static void what_is_no_suite_or_no_request_is_refused(void **state) {
    (void)state;
    assert_bad_input(plylab("archive check speedup"), "a suite needs a [race] by speedup");
    write_text("s.ini", "[sweep]\nalgorithm = ybwc\nseed = 1\n[race]\namong = algorithm\n");
    assert_bad_input(plylab("archive check s.ini"), "s.ini:1: each sweep of a suite must state");
    assert_bad_input(plylab("archive wrote"), "did you mean 'write'?");
    assert_bad_input(plylab("archive load suite"), "needs a database");
    assert_bad_input(plylab("archive write suite --db s.db"), "needs a folder");
    assert_bad_input(plylab("archive load suite --db s.db --work 5"), "only with 'archive check'");
    assert_bad_input(plylab("archive check suite --archive nowhere"), "cannot read the archive");
}

static void inexact_runs_are_neither_archived_nor_ranked(void **state) {
    (void)state;
    archive_suite("[sweep]\n" SUITE_SWEEP("ybwc", "ideal") SUITE_RACE);
    assert_bad_input(plylab("rank uct-tree --suite s.ini --archive a --quick --dry-run"),
                     "uct-tree is not exact");
    static const char *const settings[] = {"horizon = 2", "time-limit = 2e4", "reductions = on"};
    for (size_t i = 0; i < sizeof settings / sizeof settings[0]; i++) {
        char spec[PLY_MESSAGE_SIZE];
        snprintf(spec, sizeof spec, "[sweep]\n%s\n" SUITE_SWEEP("ybwc", "ideal") SUITE_RACE,
                 settings[i]);
        write_text("s.ini", spec);
        assert_bad_input(plylab("archive write s.ini --db s.db --archive a"),
                         "a suite ranks exact searches, and its runs of ybwc are not exact");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_loaded_archive_is_the_sweep_without_the_host),
        scratch_test(a_time_of_the_host_is_never_read_as_zero),
        scratch_test(only_complete_cells_are_written),
        scratch_test(a_changed_digit_is_found_by_the_sample),
        scratch_test(the_sample_follows_its_seed_and_keeps_to_its_work),
        scratch_test(another_revision_makes_its_rows_stale_and_only_those_are_renewed),
        scratch_test(a_changed_spec_makes_rows_stale_and_a_new_version_has_none),
        scratch_test(a_cell_must_be_just_what_its_race_asks_for),
        scratch_test(a_row_with_another_value_than_its_baseline_is_not_ranked),
        scratch_test(a_damaged_file_is_named_with_its_line),
        scratch_test(sweeps_share_a_cell_and_namesakes_are_told_apart),
        scratch_test(what_is_no_suite_or_no_request_is_refused),
        scratch_test(inexact_runs_are_neither_archived_nor_ranked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
