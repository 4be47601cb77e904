/* Files of positions and of recorded games, as they are published. */
#include "base/text.h"
#include "tests/support/command.h"
#include "tests/support/query.h"
#include "tests/trees/games/fixture.h"
#include "trees/games/position_list.h"

#include <stdio.h>
#include <string.h>

#define LONE_ROOK "4k3/8/8/8/8/8/8/4K2R w K -"
#define AFTER_E4_E5 "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"
#define AFTER_D4 "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq -"

enum { LOG_SIZE = 8192 };

/* Positions, names and warnings, a line each in the order of their coming. */
static ply_status log_line(void *context, const char *line, ply_error *error) {
    (void)error;
    ply_text_append(context, LOG_SIZE, "%s\n", line);
    return PLY_OK;
}

static void log_warning(void *context, const char *message) {
    log_line(context, message, NULL);
}

static ply_status read_file(const ply_game *game, const char *text, bool skips_bad,
                            char log[LOG_SIZE], ply_error *error) {
    ply_files files = {0};
    const ply_warnings warnings = {log_warning, log};
    const ply_position_reading reading = {.visit = log_line,
                                          .context = log,
                                          .name = log_line,
                                          .warnings = &warnings,
                                          .skips_bad = skips_bad};
    log[0] = '\0';
    PLY_TRY(ply_files_provide(&files, "f", text, error));
    const ply_status status = ply_position_list_visit(game, &files, "f", &reading, error);
    ply_files_release(&files);
    return status;
}

static void expect_log(const ply_game *game, const char *text, const char *expected) {
    char log[LOG_SIZE];
    ply_error error;
    assert_ok(read_file(game, text, false, log, &error));
    assert_string_equal(log, expected);
}

static void each_game_gives_the_end_of_its_main_line(void **state) {
    (void)state;
    expect_log(CHESS,
               "% an escape\n{ A preface,\n1. d4 }\n"
               "[Event \"The \\\"Open\\\"\"]\n[White \"A\"] [Black \"B\"]\n\n"
               "1. e4 {[%clk 0:01:00] 1-0\n} (1. d4 ; d5)\n (1. c4 *)) ; e6\n1... e5 $2 1-0\n\n"
               "[Event \"?\"]\n[SetUp \"1\"]\n[FEN \"" LONE_ROOK " 0 1\"]\n\n"
               "[Event \"?\"]\n[ECO \"A40\"]\n[Opening \"Queen's pawn\"]\n1 d4\n"
               "[Variant \"From Position\"]\n[FEN \"" LONE_ROOK "\"]\n7. O-O *\n",
               AFTER_E4_E5 "\nA - B, The \"Open\"\n" LONE_ROOK "\n" AFTER_D4
                           "\nA40 Queen's pawn\n4k3/8/8/8/8/8/8/5RK1 b - -\n");
    expect_log(CHECKERS,
               "[Event \"One\"]\n[FEN \"W:W18:B3.\"]\n*\n"
               "[GameType \"21,B,8,8,N1,0\"]\n[FEN \"B:W6,14,30:B2\"]\n1. 2x18*(!) 30-26 1-1\n",
               "W:W18:B3\nOne\nB:W26:B18\n");
    expect_log(OTHELLO, "[Event \"Open\"]\n1. F5 D6\n2. C3\n33-31\n",
               "------------------X--------XX------OXX-----O-------------------- O\nOpen\n");
}

static void games_without_tags_are_told_from_lines(void **state) {
    (void)state;
    expect_log(CHESS, "1. e4\ne5 *\n\n1. d4 *\n", AFTER_E4_E5 "\n" AFTER_D4 "\n");
    expect_log(CHESS, "1. e4 e5\n1. d4\n" LONE_ROOK " bm O-O; id \"a; b\";\n",
               AFTER_E4_E5 "\ne4 e5\n" AFTER_D4 "\nd4\n" LONE_ROOK "\na; b\n");
    expect_log(CHECKERS, "[FEN \"W:W18:B3\"] +40\nW:W19:B3\n", "W:W18:B3\nW:W19:B3\n");
    expect_log(CHECKERS, "[FEN \"W:W18:B3\"]\n1. 18-15\n", "B:W15:B3\n");
}

static void every_bad_game_is_named_and_none_hides_the_next(void **state) {
    (void)state;
    const char *text = "My games\n"
                       "[Event \"a\"]\n1. e4 e5\n2. Ke3 *\n"
                       "[Event \"b\"]\n1. e4 {open\n"
                       "[Variant \"Atomic\"]\n1. e4 {x} *\n"
                       "[SetUp \"1\"]\n1. e4 *\n"
                       "[Event \"good\"]\n1. d4 *\n";
    char log[LOG_SIZE];
    ply_error error;
    assert_refused(read_file(CHESS, text, false, log, &error), "f:1: 'My games' is in no game");
    assert_contains(error.message, "5 lines are bad (1, 4, 6, 7, 9)");
    assert_ok(read_file(CHESS, text, true, log, &error));
    assert_contains(log, "f:4: the move Ke3 (ply 3) is not legal");
    assert_contains(log, "f:6: a {comment} is not closed");
    assert_contains(log, "f:7: the game is of the variant 'Atomic'");
    assert_contains(log, "f:9: the game has the tag SetUp");
    assert_contains(log, AFTER_D4 "\ngood\nf: 5 of 6 positions are left out");
    assert_refused(read_file(CHECKERS, "[GameType \"20\"]\n1. 32-28 *", true, log, &error),
                   "GameType 20");
}

static void one_sure_score_shows_what_the_others_are(void **state) {
    (void)state;
    expect_log(CONNECT_FOUR, "4453 2\n4454 -3\n", "4453\n4454\n");
    char log[LOG_SIZE];
    ply_error error;
    assert_ok(read_file(CONNECT_FOUR, "moves,score\n4453 2\n4454 3\n", false, log, &error));
    assert_contains(log, "f:1: 'moves,score' is taken for the header");
    assert_contains(log, "f:2: here and in any like line, the number");
}

static void a_header_names_the_column(void **state) {
    (void)state;
    expect_log(CHESS, "Id,Moves,FEN,Rating\n\"a,b\",e1g1," LONE_ROOK " 0 1,1500\n",
               "f:1: 'Id,Moves,FEN,Rating' is taken for the header of a table, of which column 3 "
               "is read\n" LONE_ROOK "\n");
    expect_log(CHECKERS, "id,board\n1,W:W18:B3,4\n2,\"W:W19:B3,4\"\n",
               "f:1: 'id,board' is taken for the header of a table, of which column 2 is read\n"
               "W:W18:B3,4\nW:W19:B3,4\n");
    char log[LOG_SIZE];
    ply_error error;
    assert_refused(read_file(CHECKERS, "fen,score\nW:W18:B3,4,5\n", false, log, &error),
                   "f:2: put the position in quotes");
}

static void tabs_may_part_the_columns(void **state) {
    (void)state;
    expect_log(CHESS, "eco\tname\tpgn\nC20\tKing's pawn, open\t1.\u00a0e4 e5\n\t\t\nA40\t\td4\t7\n",
               "f:1: 'eco name pgn' is taken for the header of a table, of which column 3 is "
               "read\n" AFTER_E4_E5 "\ne4 e5\n" AFTER_D4 "\nd4\n");
}

static void published_quirks_have_their_perft(void **state) {
    (void)state;
    static const struct {
        const char *game, *text, *counts;
    } cases[] = {
        {"chess", "startpos e2e4 e7e5", "1 29\n"},
        {"chess", "[Event \"x\"]\n[FEN \"" LONE_ROOK " 0 1\"]\n\n*", "1 15\n2 66\n"},
        {"chess", "4k3/8/8/8/8/8/8/4K2R w KQ -", "1 15\n2 66\n"},
        {"chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "1 26\n2 568\n"},
        {"chess", "4k3/8/8/2P5/8/8/8/4K3 w - d6", "2 29\n"},
        {"chess", "7k/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "2 56\n"},
        {"checkers", "[Event \"x\"]\n[FEN \"W:W18:B3.\"]\n*", "1 2\n2 4\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("p", cases[i].text);
        assert_prints(
            plylab("tree --tree %s --positions p --depth 2 --format perft", cases[i].game),
            cases[i].counts);
    }
}

static void a_line_may_end_with_a_nul(void **state) {
    (void)state;
    static const char saved[] = "4453\0\r\n44\r\0\n4\0\n5\0";
    FILE *file = fopen("nul.txt", "wb");
    require(file != NULL, "cannot write the file");
    fwrite(saved, 1, sizeof saved - 1, file);
    fclose(file);
    ply_files files = {0};
    const char *text = NULL;
    ply_error error;
    assert_ok(ply_files_read(&files, "nul.txt", &text, &error));
    assert_string_equal(text, "4453\n44\n4\n5");
    ply_files_release(&files);
}

#define SWEEP "[sweep]\ntree = chess\ndepth = 1\nbaseline = none\n"

static void a_flag_or_a_key_goes_on_without_bad_lines(void **state) {
    (void)state;
    write_text("set.epd", "8/8 w\n4k3/8/8/8/8/8/8/4K2R w KQ - id \"r\u00e9\";\nstartpos e5\nd4\n");
    command_result result = plylab("run --tree chess --positions set.epd");
    assert_contains(result.err, "set.epd:3: illegal chess position 'startpos e5'");
    assert_contains(result.err, "2 lines are bad (1, 3); --skip-bad-positions");
    assert_bad_input(result, "set.epd:1: illegal chess position '8/8 w'");

    result = plylab("run --tree chess --depth 1 --positions set.epd --skip-bad-positions --json");
    const char *warning = strstr(result.err, "set.epd:2: castling right Q is dropped");
    require(warning != NULL && strstr(warning + 1, "set.epd:2") == NULL, "%s", result.err);
    assert_null(strstr(result.err, "ignored"));
    assert_prints(result, "\"position_name\": \"r\u00e9\"");

    write_text("skip.ini", SWEEP "positions = set.epd\nskip-bad-positions = on\n"
                                 "[figure f]\nx = algorithm\ny = leaves\n");
    result = plylab("sweep skip.ini --db runs.db");
    assert_null(strstr(result.err, "ignored"));
    assert_prints(result, "2 of 4 positions are left out");
    assert_prints(plylab("plot skip.ini --db runs.db --out ."), "");
    assert_bad_input(plylab("sweep skip.ini --db runs.db --set skip-bad-positions=on,off"),
                     "one value");

    /* Neither the key nor the way of writing a position is part of a run. */
    write_text("plain.ini", SWEEP "position = " LONE_ROOK ", " AFTER_D4 "\n");
    assert_prints(plylab("sweep plain.ini --db runs.db"), "");
    assert_query("runs.db", "SELECT count(*) FROM runs", "2");
}

static void moves_make_another_run_than_the_position_before_them(void **state) {
    (void)state;
    write_text("start.ini", SWEEP "position = startpos\n");
    write_text("moves.ini", SWEEP "position = startpos e2e4 e7e5\n");
    assert_prints(plylab("sweep start.ini --db runs.db"), "");
    assert_prints(plylab("sweep moves.ini --db runs.db"), "");
    assert_query("runs.db", "SELECT leaves FROM runs WHERE position = '" AFTER_E4_E5 "'", "29");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_gives_the_end_of_its_main_line),
        cmocka_unit_test(games_without_tags_are_told_from_lines),
        cmocka_unit_test(every_bad_game_is_named_and_none_hides_the_next),
        cmocka_unit_test(one_sure_score_shows_what_the_others_are),
        cmocka_unit_test(a_header_names_the_column),
        cmocka_unit_test(tabs_may_part_the_columns),
        scratch_test(published_quirks_have_their_perft),
        scratch_test(a_line_may_end_with_a_nul),
        scratch_test(a_flag_or_a_key_goes_on_without_bad_lines),
        scratch_test(moves_make_another_run_than_the_position_before_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
