/* A database of a released format must open whole in every later version. */
#include "tests/support/command.h"
#include "tests/support/query.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>

static void restore(const char *path) {
    char *dump = read_text(PLY_SOURCE_DIR "/tests/results/format_1.sql", NULL);
    assert_query(path, dump, "");
    free(dump);
}

/* Any writer migrates the file. This one adds a run of its own. */
static void write_to(const char *path) {
    assert_prints(plylab("run --depth 1 --baseline none --db %s", path), "leaves");
}

/* Expects `path` to have each row of old.db, in the columns that old.db has. */
static void assert_has_old_rows(const char *path) {
    static const char queries[] =
        "SELECT printf('SELECT count(*) > 0 FROM old.%s; SELECT %s FROM old.%s EXCEPT SELECT %s "
        "FROM main.%s', owner, columns, owner, columns, owner) FROM ("
        "SELECT t.name AS owner, group_concat('[' || c.name || ']') AS columns "
        "FROM sqlite_master AS t, pragma_table_info(t.name) AS c GROUP BY t.name)";
    sqlite3 *old = NULL;
    sqlite3_stmt *each = NULL;
    int32_t tables = 0;
    sqlite3_open("old.db", &old);
    sqlite3_prepare_v2(old, queries, -1, &each, NULL);
    for (; sqlite3_step(each) == SQLITE_ROW; tables++) {
        char *sql = sqlite3_mprintf("ATTACH 'old.db' AS old; %s", sqlite3_column_text(each, 0));
        assert_query(path, sql, "1");
        sqlite3_free(sql);
    }
    sqlite3_finalize(each);
    sqlite3_close(old);
    assert_int_equal(tables, 12);
}

static void it_is_read_and_left_as_it_is(void **state) {
    (void)state;
    restore("old.db");
    const file_snapshot before = take_snapshot("old.db");
    assert_prints(plylab("export --db old.db"), ",failed,it was still running");
    assert_prints(plylab("export --db old.db --format json"), "\"value\":3.5,");
    assert_prints(plylab("compare ybwc negascout --metric time --db old.db"), "ybwc");
    assert_untouched(before);
}

#define as_reader(...)                                                                             \
    finish_command(start_plylab_under((host_terms){.is_unprivileged = true}, __VA_ARGS__))

/* The runs of today's code are put into the old layout, so that a figure finds them. */
static void write_protected_it_is_plotted_exported_and_merged(void **state) {
    (void)state;
    write_text("s.ini", "[sweep]\ndepth = 2\nseed = 1..3\n[figure f]\nx = depth\ny = leaves\n");
    assert_prints(plylab("sweep s.ini --db old.db"), "3 done now");
    assert_query("old.db",
                 "DROP VIEW tidy; DROP VIEW spec_runs; DROP TRIGGER forget_spec; "
                 "DROP TABLE swept_specs; DROP TABLE spec_requests; DROP TABLE mixed_columns; "
                 "DROP VIEW speedups; DROP TRIGGER forget_timed_run; DROP TABLE timed_runs; "
                 "ALTER TABLE moves DROP book; ALTER TABLE moves DROP unsearched; "
                 "DROP TABLE true_values; ALTER TABLE iterations DROP regret; "
                 "CREATE VIEW speedups AS SELECT *, 1 AS speedup, 0 AS search_overhead, "
                 "0 AS synchronisation_overhead, 0 AS communication_overhead FROM baselines; "
                 "ALTER TABLE runs DROP exactness; ALTER TABLE runs DROP regret; "
                 "ALTER TABLE runs DROP right_move; ALTER TABLE runs DROP value_error; "
                 "ALTER TABLE runs DROP depth_reached; "
                 "ALTER TABLE runs DROP cpu_seconds; PRAGMA user_version = 1",
                 "");
    assert_int_equal(chmod("old.db", 0444) | chmod(".", 0777), 0);
    const file_snapshot before = take_snapshot("old.db");
    assert_prints(as_reader("plot s.ini --db old.db"), "f.csv");
    assert_prints(as_reader("export --db old.db --rows tidy --format json"),
                  "\"cpu_seconds\":null");
    assert_prints(as_reader("merge --db merged.db old.db"), "3 of the shards' 3 runs");
    assert_untouched(before);
}

/* As after a revision, the runs cannot be found, so the figure can come only from its JSON. */
static void its_figures_are_still_drawn(void **state) {
    (void)state;
    restore("old.db");
    assert_query("old.db", "UPDATE runs SET identity = 'of other code'", "");
    assert_prints(plylab("report --db old.db --out ."), "report.html");
    char *report = read_text("report.html", NULL);
    assert_contains(report, "A sample of format 1");
    assert_contains(report, "Geometric mean over 2 trees");
    free(report);
}

static void a_writer_keeps_every_row(void **state) {
    (void)state;
    restore("old.db");
    restore("written.db");
    write_to("written.db");
    assert_has_old_rows("written.db");
}

static void a_merge_takes_every_run(void **state) {
    (void)state;
    restore("old.db");
    assert_prints(plylab("merge --db merged.db old.db"), "");
    assert_query("merged.db",
                 "ATTACH 'old.db' AS old; SELECT (SELECT count(*) FROM old.moves) = count(*) FROM "
                 "moves; SELECT identity, status, nodes, speedup FROM old.runs EXCEPT "
                 "SELECT identity, status, nodes, speedup FROM runs",
                 "1");
}

static void its_runs_have_no_spec_and_no_processor_time(void **state) {
    (void)state;
    restore("old.db");
    assert_bad_input(plylab("export --db old.db --spec sample"), "no record of the runs of");
    assert_prints(plylab("merge --db old.db old.db"), "");
    assert_bad_input(plylab("export --db old.db --spec sample"), "no record of the runs of");
    assert_query("old.db",
                 "PRAGMA user_version; SELECT count(specs), count(cpu_seconds), "
                 "count(*) = (SELECT count(*) FROM runs), count(search_overhead) > 0 FROM tidy",
                 "2 0|0|1|1");
}

/* The plug-in that declared `reach` is not loaded, so only its values can tell. */
static void the_words_of_a_plug_in_are_set_apart(void **state) {
    (void)state;
    restore("old.db");
    assert_query("old.db",
                 "ALTER TABLE runs ADD reach INTEGER; INSERT INTO parameters VALUES ('reach', '');"
                 "UPDATE runs SET reach = CASE id WHEN 1 THEN 'far' ELSE 3 END",
                 "");
    const file_snapshot before = take_snapshot("old.db");
    assert_prints(plylab("export --db old.db --rows tidy --format json"),
                  "\"reach\":null,\"reach_word\":\"far\"");
    assert_prints(plylab("merge --db merged.db old.db"), "");
    assert_untouched(before);
    write_to("old.db");
    static const char sql[] = "SELECT DISTINCT reach, reach_word FROM tidy "
                              "WHERE coalesce(reach, reach_word) IS NOT NULL ORDER BY 1";
    assert_query("old.db", sql, "-|far 3|-");
    assert_query("merged.db", sql, "-|far 3|-");
}

#define SCORES "exactness, regret, right_move, value_error, depth_reached"

static void its_runs_are_scored_as_exact_ones(void **state) {
    (void)state;
    restore("old.db");
    assert_prints(plylab("export --db old.db --rows tidy --format json"),
                  "\"exactness\":\"exact\",\"regret\":0,\"right_move\":1,\"value_error\":0");
    assert_prints(plylab("merge --db merged.db old.db"), "");
    write_to("old.db");
    static const char sql[] = "SELECT DISTINCT status, " SCORES " = depth FROM tidy "
                              "WHERE status != 'ok' OR value IS NOT NULL ORDER BY 1";
    static const char expected[] = "budget|exact|-|-|-|- failed|-|-|-|-|- ok|exact|0|1|0|1";
    assert_query("old.db", sql, expected);
    assert_query("merged.db", sql, expected);
}

/* In either direction of a merge, neither column gets the other's numbers. */
static void a_parameter_keeps_the_name_of_a_score(void **state) {
    (void)state;
    restore("old.db");
    assert_query(
        "old.db",
        "ALTER TABLE runs ADD regret INTEGER; INSERT INTO parameters VALUES ('regret', '');"
        "UPDATE runs SET regret = 77",
        "");
    write_to("new.db");
    write_to("other.db");
    assert_prints(plylab("merge --db new.db old.db"), "");
    assert_prints(plylab("merge --db old.db other.db"), "");
    static const char sql[] =
        "SELECT DISTINCT regret, regret_ FROM tidy WHERE status = 'ok' ORDER BY 1";
    assert_query("new.db", sql, "-|0 77|0");
    assert_query("old.db", sql, "-|0 77|0");
}

/* The view is the last thing that the step makes. */
static void a_migration_that_fails_changes_nothing(void **state) {
    (void)state;
    restore("old.db");
    assert_query("old.db", "CREATE VIEW tidy AS SELECT 'mine'", "");
    const file_snapshot before = take_snapshot("old.db");
    assert_bad_input(plylab("run --depth 1 --db old.db"), "format 2 (view tidy already exists)");
    assert_untouched(before);
}

/* It fails if a released step of the schema is edited, where a new one should be added. */
static void once_migrated_it_is_laid_out_as_a_new_one(void **state) {
    (void)state;
    static const char differences[] =
        "ATTACH 'new.db' AS new;"
        "CREATE TEMP VIEW parts AS "
        "SELECT name, sql FROM main.sqlite_master WHERE name NOT IN ('runs', 'tidy') UNION ALL "
        "SELECT name, sql FROM new.sqlite_master WHERE name NOT IN ('runs', 'tidy') UNION ALL "
        "SELECT 'tidy.' || name, '' FROM pragma_table_info('tidy', 'main') UNION ALL "
        "SELECT 'tidy.' || name, '' FROM pragma_table_info('tidy', 'new') UNION ALL "
        "SELECT name, type || [notnull] FROM pragma_table_info('runs', 'main') UNION ALL "
        "SELECT name, type || [notnull] FROM pragma_table_info('runs', 'new');"
        "SELECT name FROM parts WHERE replace(name, 'tidy.', '') NOT IN "
        "(SELECT name FROM main.parameters) "
        "GROUP BY name, sql HAVING count(*) != 2";
    restore("old.db");
    write_to("old.db");
    write_to("new.db");
    assert_query("old.db", differences, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_is_read_and_left_as_it_is),
        scratch_test(write_protected_it_is_plotted_exported_and_merged),
        scratch_test(its_figures_are_still_drawn),
        scratch_test(a_writer_keeps_every_row),
        scratch_test(a_merge_takes_every_run),
        scratch_test(its_runs_have_no_spec_and_no_processor_time),
        scratch_test(the_words_of_a_plug_in_are_set_apart),
        scratch_test(its_runs_are_scored_as_exact_ones),
        scratch_test(a_parameter_keeps_the_name_of_a_score),
        scratch_test(a_migration_that_fails_changes_nothing),
        scratch_test(once_migrated_it_is_laid_out_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
