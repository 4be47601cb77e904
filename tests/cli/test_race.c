#include "tests/support/command.h"
#include "tests/support/query.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* minimax has no grain, and is far behind the other two. */
#define GRID                                                                                       \
    "[sweep]\nalgorithm = ybwc, dts, minimax\ntree = chess-like\nbranching = 5\ndepth = 5\n"       \
    "deepening = on\ntable = shared\nmachine = shared-memory\nprocessors = 8\n"                    \
    "grain = 5, 4, 3, 2, 1\nseed = 1..8, 101..104\n"
#define TUNING "best-over = grain\ntuning-seeds = 101..104\n"
#define RACE "[race]\n" TUNING "among = algorithm\nleaders = 2\n"
#define FIGURE "[figure f]\nx = algorithm\ny = speedup\ncaption-in-picture = off\n"

static void assert_file_has(const char *path, const char *part) {
    char *text = read_text(path, NULL);
    assert_contains(text, part);
    free(text);
}

static void settings_are_halved_and_a_loser_gets_four_trees(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE);
    assert_prints(plylab("sweep s.ini --db s.db"),
                  "race: 44 of the grid's 132 runs; 2 contenders and 1 clear loser\n");
    assert_query("s.db",
                 "SELECT seed, count(*) FROM runs WHERE algorithm = 'ybwc' AND seed > 100 "
                 "GROUP BY 1",
                 "101|5 102|3 103|2 104|2");
    assert_query("s.db",
                 "SELECT algorithm, count(*), max(seed), count(DISTINCT grain), count(speedup) "
                 "FROM runs WHERE seed < 100 AND algorithm != 'negascout' GROUP BY 1",
                 "dts|8|8|1|8 minimax|4|4|0|4 ybwc|8|8|1|8");
    /* The three that went on are the best on the first tree, and the winner is the best on all. */
    assert_query("s.db",
                 "WITH own AS (SELECT * FROM runs WHERE algorithm = 'ybwc') SELECT "
                 "(SELECT count(*) FROM own WHERE seed = 102 AND grain IN (SELECT grain FROM own "
                 "WHERE seed = 101 ORDER BY speedup DESC LIMIT 3)), "
                 "(SELECT grain FROM own WHERE seed = 1) = (SELECT grain FROM own WHERE seed > 100 "
                 "GROUP BY 1 HAVING count(*) = 4 ORDER BY avg(ln(speedup)) DESC LIMIT 1)",
                 "3|1");
    assert_prints(plylab("sweep s.ini --db s.db"), "56 runs, 56 already stored, 0 done");
}

static void the_numbers_can_be_set(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE "first-trees = 2\nkeep-one-in = 3\nloser-trees = 6\n");
    assert_prints(plylab("sweep s.ini --db s.db"), "1 clear loser");
    assert_query("s.db",
                 "SELECT count(*) FROM runs WHERE algorithm = 'dts' AND seed > 100 GROUP BY seed;"
                 "SELECT count(*) FROM runs WHERE algorithm = 'minimax'",
                 "5 5 2 2 6");
    write_text("s.ini", GRID "[race]\n" TUNING "among = algorithm\nleaders = 3\n");
    assert_prints(plylab("sweep s.ini --db s.db"), "3 contenders and 0 clear losers");
}

static void tuning_ends_when_every_setting_is_stopped(void **state) {
    (void)state;
    write_text("s.ini", GRID "max-relative-time = 0.01\n" RACE);
    assert_prints(plylab("sweep s.ini --db s.db"), "stopped at the budget");
    assert_query("s.db",
                 "SELECT seed, count(*), sum(status = 'budget') FROM runs "
                 "WHERE algorithm = 'ybwc' AND seed > 100 GROUP BY 1",
                 "101|5|5");
}

static void one_round_on_all_trees_gives_the_figure_of_the_full_grid(void **state) {
    (void)state;
    write_text("full.ini", GRID FIGURE TUNING);
    write_text("raced.ini", GRID FIGURE "[race]\nfirst-trees = 4\n" TUNING);
    assert_prints(plylab("sweep full.ini --db full.db"), "144 done");
    assert_prints(plylab("sweep raced.ini --db raced.db"), "76 done");
    assert_prints(plylab("plot full.ini --db full.db --out full"), "f.csv");
    assert_prints(plylab("plot raced.ini --db raced.db --out raced"), "f.csv");
    char *full = read_text("full/f.csv", NULL);
    assert_contains(full, "grain");
    assert_file_has("raced/f.csv", full);
    free(full);
}

static void the_runs_depend_on_neither_jobs_nor_breaks_nor_other_runs(void **state) {
    (void)state;
    write_text("s.ini", GRID "max-relative-time = 0.6\n" RACE);
    assert_prints(plylab("sweep s.ini --db one.db --jobs 1"), "stopped at the budget");
    assert_prints(plylab("sweep s.ini --db many.db --jobs 5"), "done now");
    assert_same_rows("one.db", "many.db");
    static const char *const lost[] = {"seed != 101", "id % 3 = 0", "seed = 102 AND grain > 0",
                                       "algorithm = 'negascout'"};
    for (size_t i = 0; i < COUNT_OF(lost); i++) {
        char sql[PLY_MESSAGE_SIZE];
        snprintf(sql, sizeof sql, "DELETE FROM runs WHERE %s; SELECT changes() > 0", lost[i]);
        assert_query("many.db", sql, "1");
        assert_prints(plylab("sweep s.ini --db many.db"), "done now");
        assert_same_rows("one.db", "many.db");
    }
    write_text("full.ini", GRID "max-relative-time = 0.6\n");
    assert_prints(plylab("sweep full.ini --db full.db"), "144 done");
    assert_prints(plylab("sweep s.ini --db full.db"), " 0 done");
    assert_query("full.db",
                 "ATTACH 'one.db' AS one; WITH own AS (SELECT identity FROM runs WHERE id IN "
                 "(SELECT run_id FROM spec_runs WHERE spec = 's')) SELECT count(*) - (SELECT "
                 "count(*) FROM one.runs), sum(identity NOT IN (SELECT identity FROM one.runs)) "
                 "FROM own",
                 "0|0");
}

static void shards_go_stage_by_stage(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE);
    assert_prints(plylab("sweep s.ini --db local.db"), "done now");
    int stages = 0;
    for (bool is_over = false; !is_over; stages++) {
        assert_in_range(stages, 0, 5);
        is_over = true;
        for (int i = 1; i <= 2; i++) {
            command_result result = plylab("sweep s.ini --shard %d/2 --db %d.db %s", i, i,
                                           stages > 0 ? "--besides all.db" : "");
            assert_int_equal(result.status, 0);
            is_over &= strstr(result.err, "for its next stage, merge the shards") == NULL;
            release_result(&result);
        }
        assert_prints(plylab("merge --db all.db 1.db 2.db"), "runs were new");
    }
    assert_in_range(stages, 2, 5);
    assert_same_rows("local.db", "all.db");
}

static void a_dry_run_gives_the_most_that_it_can_come_to(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE);
    assert_prints(plylab("sweep s.ini --db s.db --dry-run"),
                  "60 runs, 0 already stored, 60 to do\nrace: at most 48 of the grid's 132 runs");
    assert_false(file_exists("s.db"));
    assert_prints(plylab("sweep s.ini --db s.db"), "done now");
    assert_prints(plylab("sweep s.ini --db s.db --dry-run"), "0 to do\nrace: 44 of the grid's");
}

static void the_other_verbs_take_the_reported_runs(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE FIGURE "[figure g]\nx = algorithm\ny = time\n"
                                         "relative-to = minimax\ncaption-in-picture = off\n");
    assert_prints(plylab("sweep s.ini --db s.db"), "done now");
    assert_prints(plylab("plot s.ini --db s.db"), "g.csv");
    assert_file_has("out/f.txt", "over 4 to 8 trees");
    assert_file_has("out/f.txt",
                    "best grain by speedup, raced on other trees (among seeds 101..104)");
    assert_file_has("out/f.txt", "4 trees first, and no more if the 95% interval of its paired "
                                 "ratio put it over 10% behind each of the 2 best");
    assert_file_has("out/g.txt", "over 4 trees of the ratio");
    assert_prints(plylab("report --db s.db"), "report.html");
    assert_file_has("out/report.html", "raced on other trees");
    assert_prints(plylab("compare ybwc dts --db s.db --race s.ini --json"), "\"trees\": 8,");
    assert_prints(plylab("compare ybwc dts minimax --db s.db --race s.ini"), "4 trees: too few");
    assert_bad_input(plylab("compare ybwc dts --db s.db --race s.ini --grain 5"),
                     "reports only each entrant's best setting");
    assert_prints(plylab("export --db s.db --spec s --rows tidy"), "minimax");

    assert_query("s.db", "DELETE FROM runs WHERE algorithm = 'dts' AND seed = 102", "");
    assert_bad_input(plylab("plot s.ini --db s.db"), "the database lacks runs");
    assert_bad_input(plylab("compare ybwc dts --db s.db --race s.ini"), "the race is not over");
    write_text("plain.ini", GRID);
    assert_bad_input(plylab("compare ybwc dts --db s.db --race plain.ini"), "has no [race]");
}

static void a_broken_run_holds_up_only_its_own_heat(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE FIGURE "panels = processors\n");
    assert_prints(plylab("sweep s.ini --db s.db"), "done now");
    assert_query("s.db",
                 "DELETE FROM runs WHERE seed != 101; UPDATE runs SET status = 'wrong', cause = "
                 "'it erred' WHERE algorithm = 'dts' AND grain = 5",
                 "");
    check_result(plylab("sweep s.ini --db s.db --set processors=8,12"), 1,
                 "so far; the rest waits for the runs that failed or were wrong", __FILE__,
                 __LINE__);
    assert_query("s.db",
                 "SELECT processors, algorithm, max(seed) FROM runs WHERE seed < 100 AND "
                 "algorithm IN ('dts', 'ybwc') GROUP BY 1, 2",
                 "8|ybwc|4 12|dts|8 12|ybwc|8");
    check_result(plylab("plot s.ini --db s.db"), 1, "gave a wrong answer", __FILE__, __LINE__);
}

static void what_cannot_be_raced_is_refused_before_any_run(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {GRID "[race]\nbest-by = time\n", "s.ini:12: a race needs best-over"},
        {GRID "[race]\nbest-over = grain\n", "s.ini:13: best-over needs tuning-seeds"},
        {GRID "[race]\namong = algorithm\nfirst-trees = 2\n", "first-trees needs best-over"},
        {GRID "[race]\n" TUNING "margin = 5%\n", "margin needs among"},
        {GRID "[race mine]\namong = algorithm\n", "[race] takes no name"},
        {GRID RACE "loser-tree = 4\n", "did you mean 'loser-trees'"},
        {GRID RACE "loser-trees = 2\n", "s.ini:17: loser-trees"},
        {GRID RACE "keep-one-in = 1\n", "keep-one-in"},
        {GRID RACE "margin =\n", "margin has no value"},
        {GRID RACE "max-relative-time = 2\n", "put it in a [sweep]"},
        {GRID RACE "best-by = cpu-seconds\n", "each host would choose other runs"},
        {GRID RACE "best-by = search-overhead\n", "can be zero or negative"},
        {GRID "[race]\namong = depth\n", "compared on the same trees"},
        {GRID "max-relative-time = 1, 2\n[race]\namong = max-relative-time\n", "is a limit"},
        {GRID "[race]\namong = etc\n", "etc is a key of no sweep"},
        {GRID "[race]\n" TUNING "among = grain\n", "only once"},
        {GRID "[race]\nbest-over = grain\ntuning-seeds = 50\n", "must include some of tuning"},
        {GRID "[race]\nbest-over = grain\ntuning-seeds = 1..200\n", "none is left to report on"},
        {GRID "baseline = none\n" RACE, "set best-by = time"},
        {"[sweep]\nalgorithm = ybwc\nmachine = threads\n[race]\namong = algorithm\n", "on threads"},
        {"[sweep a]\nalgorithm = pvs\nseed = 1..5\n[sweep b]\nalgorithm = mtdf\nseed = 2..6\n"
         "[race]\namong = algorithm\n",
         "need the same seeds"},
        {"[match]\ntree = othello\nfirst = pvs\nsecond = random\n[race]\namong = first\n",
         "not among matches"},
        {GRID RACE FIGURE TUNING, "move it to [race]"},
        {GRID RACE FIGURE "series = grain\n", "the race tunes grain"},
        {GRID RACE FIGURE "where = grain:2\n", "the race tunes grain"},
        {GRID RACE FIGURE "average-over = depth\n", "takes no average-over"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("s.ini", cases[i][0]);
        assert_bad_input(plylab("sweep s.ini --db s.db"), cases[i][1]);
        assert_false(file_exists("s.db"));
    }
}

static void a_race_with_nothing_to_decide_says_so(void **state) {
    (void)state;
    write_text("s.ini", GRID RACE);
    assert_prints(plylab("sweep s.ini --set grain=2"), "no choice of settings to tune");
    assert_prints(plylab("sweep s.ini --set algorithm=dts"), "1 of the race's 1 heats have one");
}

static void a_doubtful_tuning_draws_a_warning(void **state) {
    (void)state;
    write_text("s.ini", GRID "[race]\nbest-over = grain\ntuning-seeds = 101..106\n");
    assert_prints(plylab("sweep s.ini"), "2 of the tuning-seeds are in no sweep");
    write_text("s.ini",
               GRID "history = off, on\n[race]\nbest-over = history\ntuning-seeds = 101\n");
    assert_prints(plylab("sweep s.ini --set grain=2"), "settings have different baselines");
    write_text("s.ini", GRID RACE);
    command_result quiet = plylab("sweep s.ini");
    assert_null(strstr(quiet.err, "warning"));
    release_result(&quiet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(settings_are_halved_and_a_loser_gets_four_trees),
        scratch_test(the_numbers_can_be_set),
        scratch_test(tuning_ends_when_every_setting_is_stopped),
        scratch_test(one_round_on_all_trees_gives_the_figure_of_the_full_grid),
        scratch_test(the_runs_depend_on_neither_jobs_nor_breaks_nor_other_runs),
        scratch_test(shards_go_stage_by_stage),
        scratch_test(a_dry_run_gives_the_most_that_it_can_come_to),
        scratch_test(the_other_verbs_take_the_reported_runs),
        scratch_test(a_broken_run_holds_up_only_its_own_heat),
        scratch_test(what_cannot_be_raced_is_refused_before_any_run),
        scratch_test(a_race_with_nothing_to_decide_says_so),
        scratch_test(a_doubtful_tuning_draws_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
