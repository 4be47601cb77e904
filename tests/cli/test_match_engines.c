/* What authors of engines ask of a match: Elo, an SPRT, books, and equal terms. */
#include "tests/support/command.h"
#include "tests/support/query.h"

#include <stdlib.h>
#include <string.h>

#define DB "out/plylab.db"
#define FOUR "match --tree connect-four "
#define TESTED FOUR "--first pvs,depth=3 --second pvs,depth=1 --elo0 0 --elo1 100 "

static void assert_same_output(command_result a, command_result b) {
    assert_int_equal(a.status, 0);
    assert_string_equal(a.out, b.out);
    release_result(&a);
    release_result(&b);
}

static void assert_same_moves(void) {
    assert_query(DB,
                 "ATTACH 'other.db' AS other; SELECT count(*) > 0 AND count(*) = (SELECT count(*) "
                 "FROM moves) FROM (SELECT * FROM moves INTERSECT SELECT * FROM other.moves)",
                 "1");
}

static void elo_comes_from_whole_pairs(void **state) {
    (void)state;
    static const char *const match = FOUR "--first random --second random --games 5";
    assert_prints(plylab("%s", match), "games   5");
    assert_query(DB, "UPDATE games SET result = iif(game = 3, -1, 1)", "");
    assert_prints(plylab("%s", match), "pairs   0, 0, 1, 0, 1 with 0 to 2 points\nelo     +190.8");
    assert_prints(plylab("%s --json", match), "\"elo\": 190.848");
    assert_query(DB, "UPDATE games SET result = 1", "");
    assert_prints(plylab("%s --json", match), "\"elo\": null,\n  \"elo_low\": -83.0");
    write_text("m.ini", "[match]\ntree = connect-four\nfirst = random\nsecond = random\n"
                        "games = 4\n[figure f]\nx = games\ny = elo\n");
    assert_prints(plylab("plot m.ini"), "out/f.png");
    char *csv = read_text("out/f.csv", NULL);
    assert_contains(csv, "random,elo,4,-83.0");
    free(csv);
    assert_prints(plylab(FOUR "--first random --second random --games 1 --json"), "\"los\": null");
}

static void an_sprt_ends_at_the_same_pair_however_it_is_played(void **state) {
    (void)state;
    command_result whole = plylab(TESTED "--jobs 1");
    assert_contains(whole.out, "sprt    H1 accepted");
    const long games = strtol(strstr(whole.out, "games") + strlen("games"), NULL, 10);
    assert_in_range(games, 10, 100);
    assert_query(DB, "SELECT count(*) < 110 FROM games", "1");
    assert_prints(plylab(TESTED "--games %ld --db other.db", games - 2), "sprt    undecided");
    assert_same_output(whole, plylab(TESTED "--jobs 7 --db other.db"));
    assert_query("other.db", "DELETE FROM games WHERE game % 5 = 3", "");
    assert_same_output(plylab(TESTED "--json"), plylab(TESTED "--json --jobs 2 --db other.db"));
    assert_prints(plylab(FOUR "--first pvs,depth=1 --second pvs,depth=3 --elo0 0 --elo1 60 "
                              "--sprt-model normalized --json"),
                  "\"verdict\": \"H0\"");
    assert_prints(plylab(TESTED "--opening-plies 0 --games 100"), "it needs more openings");
}

#define BOOKED FOUR "--first pvs --second pvs --depth 1 --book book "
#define LINES                                                                                      \
    "SELECT group_concat(move, '') AS line FROM (SELECT * FROM moves WHERE book ORDER BY game, "   \
    "ply) GROUP BY game"

static void a_book_is_followed_by_weight_and_at_no_cost(void **state) {
    (void)state;
    write_text("book", "4453\n4453\n4453\n4411\n");
    assert_prints(plylab(BOOKED "--games 400 --max-plies 5"), "book    800 moves of the first");
    assert_query(DB, "SELECT line, count(*) BETWEEN 264 AND 336 FROM (" LINES ") GROUP BY 1",
                 "4411|0 4453|1");
    assert_query(DB, "SELECT book, min(ply), max(ply), max(time) > 0 FROM moves GROUP BY 1",
                 "0|4|4|1 1|0|3|0");
    assert_query(DB,
                 "SELECT count(*) FROM (SELECT DISTINCT game / 2, move FROM moves WHERE ply = 2)",
                 "200");
    assert_prints(plylab("export --rows moves --format json"), "\"book\":1");
    assert_prints(plylab(BOOKED "--book-plies 2 --json"), "\"second_book_moves\": 20");

    /* The moves make the match, and not their order in the file. */
    write_text("book", "4411\n4453\n4453\n4453\n");
    assert_prints(plylab(BOOKED "--max-plies 5"), "games   20");
    assert_query(DB, "SELECT count(*) FROM matches", "2");
    write_text("book", "4411\n4453\n");
    assert_prints(plylab(BOOKED "--max-plies 5"), "games   20");
    assert_query(DB, "SELECT count(*) FROM matches", "3");
}

static void searches_without_an_answer_are_counted(void **state) {
    (void)state;
    static const char *const match = FOUR "--first pvs,depth=2 --games 2 --max-plies 4 --second";
    assert_prints(plylab("%s pvs,max-nodes=1", match),
                  "0 searches of the first player and 4 of the second reached a limit");
    assert_prints(plylab("%s uct-root,processors=2,max-nodes=100 --json", match),
                  "\"second_unsearched_moves\": 4");
    assert_prints(plylab("%s random --json", match), "\"second_unsearched_moves\": 0");
    write_text("m.ini", "[match]\ntree = connect-four\nfirst = pvs\nsecond = random\ngames = 2\n"
                        "max-plies = 4\nfirst-depth = 2\nfirst-max-nodes = 1, 1000\n"
                        "[figure f]\nx = first-max-nodes\ny = score\n");
    assert_prints(plylab("sweep m.ini"), "4 games");
    command_result plot = plylab("plot m.ini");
    assert_non_null(strstr(plot.err, "searches reached a limit with no answer"));
    release_result(&plot);
}

static void hyatt_counts_from_the_end_of_the_book(void **state) {
    (void)state;
    write_text("book", "[Event \"a\"]\n\n1. e4 e5 (1... c5) 2. Nf3 {main} Nc6 *\n");
    assert_prints(plylab("match --tree chess --first pvs,time-allocation=hyatt --second pvs --book "
                         "book --clock 38e5 --games 1 --max-plies 6"),
                  "variations in ( ) are left out");
    assert_query(DB, "SELECT book, allotted FROM moves WHERE ply > 2", "1|- 0|200000 0|100000");
}

/* Three of its four lines end in the mate of White. */
#define TRAP "1. f3 e5 2. g4 Qh4#\n1. f3 e5 2. g4 Qh4#\n1. f4 e6 2. g4 Qh4#\n1. e4 e5\n"
#define TRAPPED "match --tree chess --second pvs --depth 1 --book book --max-plies 4 --games 40 "

static void a_learner_stops_repeating_a_losing_line(void **state) {
    (void)state;
    static const char *const losses =
        "SELECT count(*), count(DISTINCT digest) FROM games WHERE result < 0";
    write_text("book", TRAP);
    assert_prints(plylab(TRAPPED "--first pvs --db stubborn.db"), "games   40");
    assert_query("stubborn.db",
                 "SELECT count(*) > 8, count(DISTINCT digest) FROM games WHERE result < 0", "1|2");
    assert_prints(plylab(TRAPPED "--first pvs,book-learning=on --jobs 1"), "with book learning");
    assert_query(DB, losses, "2|2");
    /* It has backed up to its first move, and its opponent has learnt nothing. */
    assert_query(DB,
                 "SELECT count(*) FROM moves WHERE ply = 0 AND player = 'first' AND move GLOB 'f*'",
                 "2");
    assert_query(DB, "SELECT count(*) > 8 FROM games WHERE result > 0", "1");

    assert_prints(plylab(TRAPPED "--first pvs,book-learning=on --jobs 3 --db other.db"),
                  "losses  2");
    assert_query("other.db", "DELETE FROM games WHERE game > 6 OR game = 1", "");
    assert_prints(plylab(TRAPPED "--first pvs,book-learning=on --db other.db"), "losses  2");
    assert_same_moves();
}

static void a_learner_gives_up_only_its_last_choice(void **state) {
    (void)state;
    write_text("book", "1. f3 e5 2. g4 Qh4#\n1. f3 e5 2. e4\n");
    assert_prints(plylab(TRAPPED "--first pvs,book-learning=on"), "losses  1\n");
    assert_query(DB, "SELECT count(*) FROM moves WHERE ply = 0 AND book", "40");
}

static void a_kept_table_repeats_and_saves_time(void **state) {
    (void)state;
    static const char *const match =
        FOUR "--first abdada,processors=4,keep-table=on --second "
             "pvs,table=local,keep-table=on --table-bits 10 --clock 4e6 --games 4";
    assert_same_output(plylab("%s --jobs 1", match), plylab("%s --jobs 3 --db other.db", match));
    assert_same_moves();
    assert_prints(plylab(FOUR "--first pvs,keep-table=on --second pvs --table local --depth 6 "
                              "--deepening off --games 4 --db time.db"),
                  "games   4");
    assert_query("time.db", "SELECT player FROM moves GROUP BY 1 ORDER BY sum(time)",
                 "first second");
}

static void a_time_limit_and_a_horizon_hold_for_each_move(void **state) {
    (void)state;
    assert_prints(
        plylab(FOUR "--first pvs,time-limit=2e6 --second pvs,horizon=5 --games 2 --max-plies 4"),
        "games   2");
    assert_query(
        DB, "SELECT min(time), max(allotted), max(depth) > 4 FROM moves WHERE player = 'first'",
        "2000000|2000000|1");
    assert_query(DB, "SELECT DISTINCT depth FROM moves WHERE player = 'second'", "5");
    assert_prints(
        plylab(FOUR "--first pvs,depth=12,horizon=3,extensions=on --second random --games 2"),
        "games   2");
}

static void unequal_defaults_draw_a_warning_whose_cure_works(void **state) {
    (void)state;
    static const char *const quiet[] = {
        "--first mtdf --second pvs --table shared", "--first mtdf --second pvs,table=none",
        "--first mtdf --second random", "--first pvs --second scout"};
    assert_prints(
        plylab(FOUR "--first mtdf --second pvs --games 1"),
        "unequal terms: table shared against none; to make those equal, add --table shared");
    for (size_t i = 0; i < COUNT_OF(quiet); i++) {
        command_result result = plylab(FOUR "%s --games 1", quiet[i]);
        assert_string_equal(result.err, "");
        assert_prints(result, "games   1");
    }
    write_text("m.ini", "[match]\ntree = go\nfirst = pvs, mtdf\nsecond = pvs\n");
    assert_prints(plylab("sweep m.ini --dry-run"), "mtdf and pvs play on unequal terms");
}

static void what_cannot_work_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"pvs --elo0 0", "both elo0 and elo1"},
        {"pvs --elo0 5 --elo1 5", "greater than elo0"},
        {"pvs --elo0 0 --elo1 5 --games 7", "must be even"},
        {"pvs --elo0 0 --elo1 500 --sprt-model normalized", "within -100..100"},
        {"pvs,elo0=0", "belongs to the match"},
        {"pvs --elo0 0 --elo1 5 --book book --book-learning on", "independent pairs"},
        {"pvs,time-limit=9 --clock 9", "only one"},
        {"ybwc,processors=2,table=local,keep-table=on", "local tables of several processors"},
        {"pvs,book=none", "none"},
        {"pvs,book=bad", "bad:2: a book needs moves"},
    };
    write_text("book", "44\n");
    write_text("bad", "44\nstart\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_bad_input(plylab(FOUR "--second random --first %s", cases[i][0]), cases[i][1]);
    }
    write_text(
        "m.ini",
        "[match]\ntree = connect-four\nfirst = random\nsecond = random\nfirst-book = book\n");
    assert_bad_input(plylab("sweep m.ini --set book-learning=on --shard 1/2"), "sweep it whole");
    assert_bad_input(plylab("sweep m.ini --set elo0=0 --set elo1=5 --shard 1/2"), "an SPRT needs");
    assert_false(file_exists(DB));
    assert_prints(plylab("sweep m.ini --set book-learning=on --dry-run"), "20 to do");
    assert_prints(plylab("sweep m.ini --set book-learning=on,off --set games=5,8"), "16 done now");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(elo_comes_from_whole_pairs),
        scratch_test(an_sprt_ends_at_the_same_pair_however_it_is_played),
        scratch_test(a_book_is_followed_by_weight_and_at_no_cost),
        scratch_test(searches_without_an_answer_are_counted),
        scratch_test(hyatt_counts_from_the_end_of_the_book),
        scratch_test(a_learner_stops_repeating_a_losing_line),
        scratch_test(a_learner_gives_up_only_its_last_choice),
        scratch_test(a_kept_table_repeats_and_saves_time),
        scratch_test(a_time_limit_and_a_horizon_hold_for_each_move),
        scratch_test(unequal_defaults_draw_a_warning_whose_cure_works),
        scratch_test(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
