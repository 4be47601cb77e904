/* One position as people type it: with moves, scores and comments, and with mistakes. */
#include "base/hash.h"
#include "base/text.h"
#include "tests/trees/games/fixture.h"
#include "trees/games/reading/line.h"

#include <string.h>

#define GO (&ply_game_go)
#define AFTER_E4_E5 "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"
#define CHESS_START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
#define ROOKS "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
#define LONE_ROOK "4k3/8/8/8/8/8/8/4K2R w K -"
#define AFTER_F5_D6_C3 "------------------X--------XX------OXX-----O-------------------- O"
#define AFTER_11_15_23_19 "B:W19,21,22,24-32:B1-10,12,15"
#define GO_AFTER_TWO                                                                               \
    "........./........./........./........./....X..../........./..O....../........./......... X"
#define TWO_WAYS "B:W6,7,14,15:B2"

typedef struct {
    const ply_game *game;
    const char *text;
    const char *same_as; /* NULL if it is refused */
    const char *message; /* part of the error or the warnings; NULL for none at all */
} reading_case;

static void gather(void *context, const char *message) {
    ply_text_append(context, PLY_MESSAGE_SIZE, "%s\n", message);
}

static void check_cases(const reading_case *cases, size_t count) {
    for (const reading_case *of = cases; of < cases + count; of++) {
        char said[PLY_MESSAGE_SIZE] = "";
        const ply_warnings warnings = {gather, said};
        ply_read_position read;
        ply_error error = {0};
        const ply_status status = ply_position_read(of->game, of->text, &warnings, &read, &error);
        if (of->same_as == NULL) {
            require(status == PLY_BAD_INPUT, "'%s' is not refused", of->text);
            assert_contains(error.message, of->message);
            continue;
        }
        require(status == PLY_OK, "%s", error.message);
        const ply_position expected = position_of(of->game, of->same_as);
        require(of->game->key(&read.replay.position) == of->game->key(&expected),
                "'%s' is not '%s'", of->text, of->same_as);
        require(of->message != NULL ? strstr(said, of->message) != NULL : said[0] == '\0',
                "'%s' drew the warnings '%s'", of->text, said);
    }
}

static void moves_after_a_position_are_played(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHESS, "startpos e2e4 e7e5", AFTER_E4_E5, NULL},
        {CHESS, "position startpos moves e2e4 e7e5", AFTER_E4_E5, NULL},
        {CHESS, "position fen " CHESS_START " 0 1 moves e2e4 e7e5", AFTER_E4_E5, NULL},
        {CHESS, CHESS_START " e4 e5 id \"open\";", AFTER_E4_E5, NULL},
        {CHESS, "1.e4! {best} (1.d4 (1.c4) d5 {)}) 1...e5 $1 += 1/2-1/2", AFTER_E4_E5, NULL},
        {CHESS, "e2\u2013e4, e7\u2013e5 # open", AFTER_E4_E5, NULL},
        {CHESS, ROOKS " 0-0 O-O-O", "2kr3r/8/8/8/8/8/8/R4RK1 w - -", NULL},
        {CHESS, ROOKS " e1c1 e8g8", "r4rk1/8/8/8/8/8/8/2KR3R w - -", NULL},
        {CHESS, "k7/6PP/8/8/8/8/8/K7 w - - g8=N Ka7 h7h8r", "6NR/k7/8/8/8/8/8/K7 b - -", NULL},
        {CHESS, "k7/3p4/8/4P3/8/8/8/K7 b - - d5 exd6 e.p.", "k7/8/3P4/8/8/8/8/K7 b - -", NULL},
        {CHESS, "k7/8/8/8/8/2p5/1P1B4/K7 w - - moves bxc3", "k7/8/8/8/8/2P5/3B4/K7 b - -", NULL},
        {CHESS, "k7/8/8/8/8/2p5/1P1B4/K7 w - - 1. \u2657xc3", "k7/8/8/8/8/2B5/1P6/K7 b - -", NULL},
        {CHESS, CHESS_START " c4 c5", "1. c4 c5", NULL},
        {CHECKERS, "B:W21-32:B1-12 11-15 23-19", AFTER_11_15_23_19, NULL},
        {CHECKERS, "1.11-15 23-19 1-0", AFTER_11_15_23_19, NULL},
        {CHECKERS, "[FEN \"B:W21-32:B1-12.\"] 1. 11-15 23-19 *", AFTER_11_15_23_19, NULL},
        {CHECKERS, TWO_WAYS " moves 2x 9x18", "W:W7,15:B18", NULL},
        {CHECKERS, "B:W6,14,30:B2 moves 2-18", "W:W30:B18", NULL},
        {OTHELLO, "start f5d6c3", AFTER_F5_D6_C3, NULL},
        {OTHELLO, "f5d6c3", AFTER_F5_D6_C3, NULL},
        {OTHELLO, "1. F5 D6 2. C3 +2", AFTER_F5_D6_C3, NULL},
        {CONNECT_FOUR, "start 4453", "4453", NULL},
        {CONNECT_FOUR, "44 moves 5 3", "4453", NULL},
        {TIC_TAC_TOE, "start b2 a1", "O---X----", NULL},
        {TIC_TAC_TOE, "----X---- a1 c1", "O-X-X----", NULL},
        {TIC_TAC_TOE, "b2a1", "O---X----", NULL},
        {GO, "start E5 c3", GO_AFTER_TWO, NULL},
        {GO, "E5 C3 pass pass", GO_AFTER_TWO " pass pass", NULL},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void bad_moves_are_refused(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHESS, "startpos e2e4 e2e4", NULL, "e2e4 (ply 2) is not legal"},
        {CHESS, "startpos e2e4 e7e9", NULL, "'e7e9' is not a move"},
        {CHESS, "startpos Sf3 d5", NULL, "'Sf3' is not a move"},
        {CHESS, "1. e4 -- 2. d4", NULL, "'--' is not a move"},
        {CHESS, "1. e4 (1. d4 e5", NULL, "not closed"},
        {CHESS, "1. e4 e5 1. d4 d5", NULL, "move 1 comes again"},
        {CHESS, "1. e4 e5 1-0 d4", NULL, "end of the game"},
        {CHESS, "f3 e5 g4 Qh4# a3", NULL, "the game is over"},
        {CHESS, "1k6/8/8/8/8/8/4K3/R6R w - - Rd1", NULL, "could be R"},
        {CHESS, "k7/7P/8/8/8/8/8/K7 w - - h8", NULL, "not legal"},
        {CHESS, "k7/8/8/3p4/4P3/8/8/K7 w - - d5", NULL, "not legal"},
        {CHECKERS, TWO_WAYS " 2x18", NULL, "could be 2x"},
        {CHECKERS, TWO_WAYS " 2x9", NULL, "not legal"},
        {OTHELLO, "f5f5", NULL, "ply 2"},
        {OTHELLO, "start f5z9", NULL, "not a move"},
        {OTHELLO, "f5 pass", NULL, "not legal"},
        {GO, "E5 I5", NULL, "not legal"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void a_position_is_read_whole_or_refused(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHECKERS, "B:W21-32:B1\u201312", "start", NULL},
        {CHECKERS, "B:W21,22:B1,2:WK5", "B:W21,22,K5:B1,2", NULL},
        {CHECKERS, "B:W21,22,:B1,2:H0:F1,,,", "B:W21,22:B1,2", NULL},
        {CHECKERS, "B:W21-32:B1 2 3 4", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1,2,,3,4", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1;2;3", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1,2 K3", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1.2", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1..12", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1 - 12", NULL, "one comma"},
        {CHECKERS, "B:W21-32:B1,2 5-8,9", NULL, "one comma"},
        {CHECKERS, "B:W21:B1:5", NULL, "reads like"},
        {CHECKERS, "B:W21 22:B1", NULL, "reads like"},
        {CONNECT_FOUR, "44 53", NULL, "nothing between"},
        {CONNECT_FOUR, "44,5,3", NULL, "nothing between"},
        {CONNECT_FOUR, "44-5", NULL, "nothing between"},
        {TIC_TAC_TOE, "XO-/---/-X O", NULL, "only 8"},
        {TIC_TAC_TOE, "X O - - - - - X O", "XO-----XO", NULL},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void what_could_be_data_draws_a_warning(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHESS, CHESS_START " 0 1 [0.5]", "start", NULL},
        {CHESS, CHESS_START " bm e4", "start", NULL},
        {CHESS, CHESS_START " c4 \"a comment\";", "start", NULL},
        {CHESS, CHESS_START " D1 20; D2 400;", "start", NULL},
        {CHESS, CHESS_START " own 3; id x;", "start", NULL},
        {CHESS, CHESS_START " # e4 e5", "start", NULL},
        {CHESS, CHESS_START " then e4 e5", "start", "'then e4 e5' after the position is ignored"},
        {CHESS, CHESS_START " then e4 e5;", "start", "is ignored"},
        {CHESS, CHESS_START " " LONE_ROOK, "start", "is ignored"},
        {CHESS, CHESS_START ",e2e4 e7e5", "start", "are not played"},
        {CHESS, CHESS_START "; moves e2e4", "start", "are not played"},
        {CHESS, CHESS_START " e4", "e4", "the move e4 is played"},
        {CHESS, CHESS_START "\nmoves e4", "start", "only the first line"},
        {CHESS, CHESS_START " 0 1 e4 dm 21", "start", "taken for the position's answer"},
        {CHESS, CHESS_START " e4!; id x;", "start", "taken for the position's answer"},
        {CHECKERS, "B:W21:B1,2,-150", "B:W21:B1,2", NULL},
        {CONNECT_FOUR, "4453 2 1234 90", "4453", "taken for a score"},
        {CHECKERS, "B:W21:B1,2 150", "B:W21:B1,2", NULL},
        {CHECKERS, "\"B:W21:B1,2\",5", "B:W21:B1,2", NULL},
        {CHECKERS, "B:W21:B1,2 5", "B:W21:B1,2", "taken for a score"},
        {CHECKERS, "B:W21:B1 -12", "B:W21:B1", "taken for a score"},
        {CONNECT_FOUR, PONS_1 " -1", PONS_1, NULL},
        {CONNECT_FOUR, "4455 18", "4455", NULL},
        {CONNECT_FOUR, "44 5", "44", "taken for a score"},
        {OTHELLO, FFO_1 "; G8:+18;", FFO_1, NULL},
        {TIC_TAC_TOE, "start 5 1", "start", "is ignored"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void no_move_is_taken_for_an_operation_of_epd(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHESS, "\"1. e4 c5\"", "e4 c5", NULL},
        {CHESS, "\"1. d4 d5 2. c4\",\"Queen's Gambit\"", "d4 d5 c4", NULL},
        {CHESS, "\"c4\"", "c4", NULL},
        {CHESS, "1. e4 c6 \"Caro-Kann\"", "e4 c6", "is ignored"},
        {CHESS, "\"e4\",\"c5\"", "e4", "are not played"},
        {CHESS, "1. e4 D5 2. exd5", NULL, "'D5' is not a move"},
        {CHESS, "1. e4 c55 2. Nf3", NULL, "'c55' is not a move"},
        {CHESS, "1. e4 e5 2. Nf 3 ; open", NULL, "'Nf' is not a move"},
        {CHESS, "1. e4 e5 bm Nf3; id x;", "e4 e5", NULL},
        {CHESS, "1. e4 e5 c0 \"a comment\";", "e4 e5", NULL},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void impossible_rights_are_dropped(void **state) {
    (void)state;
    static const reading_case cases[] = {
        {CHESS, "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", ROOKS, NULL},
        {CHESS, "r3k2r/8/8/8/8/8/8/R3K2R w Ha -", "r3k2r/8/8/8/8/8/8/R3K2R w Kq -", NULL},
        {CHESS, "4k3/8/8/8/8/8/8/4K2R w K--- 0 1", LONE_ROOK, NULL},
        {CHESS, "4k3/8/8/8/8/8/8/4K2R w K bm O-O;", LONE_ROOK, NULL},
        {CHESS, "4k3/8/8/8/8/8/8/4K2R w KQk -", LONE_ROOK, "right Qk is dropped"},
        {CHESS, "4k3/8/8/2P5/8/8/8/4K3 w - d6", "4k3/8/8/2P5/8/8/8/4K3 w", "d6 is dropped"},
        {CHESS, "4k3/8/8/8/2pP4/8/8/4K3 w - d3", "4k3/8/8/8/2pP4/8/8/4K3 w", "d3 is dropped"},
        {CHESS, "k6R/8/1N6/8/R7/8/8/K7 b", "k6R/8/1N6/8/R7/8/8/K7 b - -", "more than two"},
        {CHESS, "7k/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "7k/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "than 8"},
    };
    check_cases(cases, COUNT_OF(cases));
}

/* Only a composed position's tree has the larger lists of moves. */
static void composed_men_have_room_for_their_moves(void **state) {
    (void)state;
    const char *const texts[] = {"start", "1Q1Q1Qrk/Q5pp/3Q2Q1/1Q5Q/Q3Q3/2Q4Q/Q4Q2/K2Q4 w"};
    uint32_t counts[2];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ply_error error;
        ply_tree *tree = NULL;
        ply_game_move moves[PLY_MAX_GAME_MOVES];
        const ply_position position = position_of(CHESS, texts[i]);
        assert_ok(ply_game_open_at(CHESS, &position, 1, &tree, &error));
        counts[i] = tree->max_children;
        assert_true(CHESS->moves(&position, moves) <= tree->max_children);
        ply_tree_close(tree);
    }
    assert_int_equal(counts[0], 218);
    assert_int_equal(counts[1], PLY_MAX_GAME_MOVES);
}

/* Returns how many passes it left out of the text. */
static size_t write_random_game(const ply_game *game, uint64_t seed, ply_position *position,
                                char *text, size_t size) {
    size_t passes = 0;
    ply_game_move moves[PLY_MAX_GAME_MOVES];
    game->start(position);
    for (uint32_t ply = 0, count = 0; ply < 200 && (count = game->moves(position, moves)) > 0;
         ply++) {
        char name[PLY_MOVE_NAME_SIZE];
        ply_game_follow(game, position, (ply_move)ply_reduce(ply_hash(seed, ply), count), name);
        if (game == OTHELLO && seed % 2 == 0 && strcmp(name, "pass") == 0) {
            passes++;
        } else {
            ply_text_append(text, size, " %s", name);
        }
    }
    return passes;
}

static void random_games_read_back_from_their_moves(void **state) {
    (void)state;
    ply_game plain = ply_game_checkers; /* as a plug-in's game, which has no notation */
    plain.notation = NULL;
    const ply_game *const games[] = {ALL_GAMES, GO, &plain};
    size_t unwritten_passes = 0;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        for (uint64_t seed = 0; seed < 40; seed++) {
            char text[4096] = "start";
            ply_position played = {0};
            unwritten_passes += write_random_game(games[i], seed, &played, text, sizeof text);
            const ply_position read = position_of(games[i], text);
            require(games[i]->key(&read) == games[i]->key(&played), "misread: %s", text);
        }
    }
    assert_true(unwritten_passes > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_after_a_position_are_played),
        cmocka_unit_test(bad_moves_are_refused),
        cmocka_unit_test(a_position_is_read_whole_or_refused),
        cmocka_unit_test(what_could_be_data_draws_a_warning),
        cmocka_unit_test(no_move_is_taken_for_an_operation_of_epd),
        cmocka_unit_test(impossible_rights_are_dropped),
        cmocka_unit_test(composed_men_have_room_for_their_moves),
        cmocka_unit_test(random_games_read_back_from_their_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
