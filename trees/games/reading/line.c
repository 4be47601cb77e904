/* Moves after a position are played. Only scores, a notation's own operations and marked comments
 * are passed over in silence: other text draws a warning, or an error where moves are expected. */
#include "trees/games/reading/line.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    const ply_notation *notation;
    ply_read_position *read;
    const ply_warnings *warnings;
    ply_error *error;
    bool from_start;    /* no position is written out */
    bool expects_moves; /* the word `moves`, a move number or a move has come */
    bool is_announced;  /* one of the first two came before any move */
    bool is_closed;     /* a quote or a result has ended the position and its moves */
    int32_t numbers;    /* passed over so far */
    const char *first_move, *moves_end;
} reader;

static bool skip_word(const char **text, const char *word) {
    const size_t length = strlen(word);
    const bool found =
        strncasecmp(*text, word, length) == 0 && !isalnum((unsigned char)(*text)[length]);
    *text += found ? length + strspn(*text + length, " :") : 0;
    return found;
}

/* Engines are sent "position fen ..." and "position startpos". */
static const char *skip_preamble(const char *line) {
    line += strspn(line, " \"'");
    skip_word(&line, "position");
    skip_word(&line, "fen");
    return line;
}

static bool skip_start(const char **text) {
    return skip_word(text, "start") || skip_word(text, "startpos");
}

static bool starts_with_moves(const ply_replay *replay, const char *text) {
    return skip_word(&text, "moves") ||
           (!replay->game->written_as_moves &&
            (ply_move_number_length(replay, text) > 0 || ply_move_length(replay, text) > 0));
}

static ply_status read_root(reader *in) {
    ply_replay *replay = &in->read->replay;
    const ply_game *game = replay->game;
    game->start(&replay->position);
    in->from_start = true;
    if (skip_start(&in->at)) {
        return PLY_OK;
    }
    const char *end = in->at;
    ply_position position = {0};
    const ply_status status = in->notation->parse != NULL
                                  ? in->notation->parse(&end, &position, in->warnings, in->error)
                                  : game->parse(&end, &position, in->error);
    if (status != PLY_OK) {
        return starts_with_moves(replay, in->at) ? PLY_OK : status;
    }
    if (game->written_as_moves && (size_t)(end - in->at) < sizeof replay->moves) {
        memcpy(replay->moves, in->at, (size_t)(end - in->at));
    }
    replay->position = position;
    in->from_start = false;
    in->at = end;
    return PLY_OK;
}

/* Of a score such as -2, +0.35 or [0.5]. */
static size_t number_length(const char *text) {
    const char *digits = text + (*text == '[');
    digits += *digits == '+' || *digits == '-';
    const char *end = digits + strspn(digits, PLY_DIGITS);
    if (end > digits && *end == '.') {
        end += 1 + strspn(end + 1, PLY_DIGITS);
    }
    return end > digits && ply_ends_word(*end) ? (size_t)(end - text) + (*end == ']') : 0;
}

static void note_score(const reader *in, const char *number) {
    char *end = NULL;
    const int64_t value = strtoll(number, &end, 10);
    const bool is_doubtful = in->notation->could_be_part != NULL && !in->is_closed &&
                             *number != '+' && end > number && *end != '.' &&
                             in->notation->could_be_part(value);
    if (in->read->score == PLY_NO_SCORE) {
        in->read->score = is_doubtful ? PLY_DOUBTFUL_SCORE : PLY_SURE_SCORE;
    }
}

static void ignore_rest(reader *in) {
    ply_warn(in->warnings, "'%.60s' after the position is ignored; # before it marks a comment",
             in->at);
    in->at += strlen(in->at);
}

/* A quote right after c4 closes a cell that ends with that move, and opens no comment of EPD. */
static bool read_operations(const reader *in, const char *text) {
    return in->notation->read_operations != NULL &&
           text[ply_move_length(&in->read->replay, text)] != '"' &&
           in->notation->read_operations(text, in->read->name);
}

/* Among moves, c5 is a move, and D5 or an unknown opcode is a mistyped one. To take them for
 * operations would drop the rest of the line. */
static bool may_start_operations(const reader *in, size_t move) {
    if (!in->expects_moves || in->is_closed) {
        return true;
    }
    const size_t length = strcspn(in->at, " ;\"");
    char opcode[PLY_MOVE_NAME_SIZE];
    snprintf(opcode, sizeof opcode, "%.*s", (int)length, in->at);
    return move == 0 && read_operations(in, opcode) &&
           (strpbrk(opcode, PLY_DIGITS) == NULL || strncmp(in->at + length, " \"", 2) == 0);
}

/* A further column of a table may hold the best move as well as the moves to play. */
static void skip_columns(reader *in) {
    const ply_replay *replay = &in->read->replay;
    const char *next = in->at + strspn(in->at, " ,;|\"'");
    const char *after_word = next;
    const bool is_number = number_length(next) > 0;
    if (is_number) {
        note_score(in, next);
    }
    if (skip_word(&after_word, "moves") ||
        (!read_operations(in, next) && (ply_move_number_length(replay, next) > 0 ||
                                        (!is_number && ply_move_length(replay, next) > 0)))) {
        ply_warn(in->warnings,
                 "the moves after '%c' are not played; put a blank before them to play them, or # "
                 "to mark a comment",
                 *in->at);
    }
    in->at += strlen(in->at);
}

/* A suite's line may lack the opcode of its best move. */
static bool is_answer(const reader *in, size_t length) {
    const char *next = in->at + length + strspn(in->at + length, " !?");
    return !in->from_start && !in->expects_moves && read_operations(in, next + strspn(next, "; "));
}

static ply_status read_move(reader *in, size_t length) {
    if (is_answer(in, length)) {
        ply_warn(
            in->warnings,
            "the move %.*s is taken for the position's answer; put 'moves' before it to play it",
            (int)length, in->at);
        in->at += strlen(in->at);
        return PLY_OK;
    }
    if (in->is_closed && in->read->replay.plies > 0) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT,
                        "moves follow the end of the game; give each game a line");
    }
    in->first_move = in->first_move != NULL ? in->first_move : in->at;
    in->expects_moves = true;
    in->is_closed = false;
    PLY_TRY(ply_replay_move(&in->read->replay, &in->at, length, in->error));
    in->moves_end = in->at;
    return PLY_OK;
}

/* In a game that is written as moves, a number after a position is its score. */
static size_t move_length(const reader *in, const char *text) {
    const ply_replay *replay = &in->read->replay;
    return replay->game->written_as_moves && !in->from_start && !in->expects_moves
               ? 0
               : ply_move_length(replay, text);
}

static ply_status read_other_text(reader *in) {
    const size_t number = number_length(in->at);
    if (number > 0 && in->numbers <= in->notation->counters &&
        (!in->from_start || in->expects_moves)) {
        if (in->numbers++ == in->notation->counters) {
            note_score(in, in->at);
        }
        in->at += number;
    } else if (number == 0 && (in->expects_moves ? !in->is_closed
                                                 : in->from_start && strpbrk(in->at, PLY_DIGITS))) {
        return ply_refuse_word(&in->read->replay, &in->at, in->error);
    } else {
        ignore_rest(in);
    }
    return PLY_OK;
}

static ply_status read_word(reader *in) {
    const char *word = in->at;
    const size_t number = ply_move_number_length(&in->read->replay, word);
    const size_t move = move_length(in, word);
    if (number > 0 || skip_word(&in->at, "moves")) {
        in->is_announced |= !in->expects_moves;
        in->expects_moves = true;
        return number > 0 ? ply_replay_number(&in->read->replay, &in->at, number, in->error)
                          : PLY_OK;
    }
    if (may_start_operations(in, move) && read_operations(in, word)) {
        in->at += strlen(word);
        return PLY_OK;
    }
    if (move > 0) {
        return read_move(in, move);
    }
    if (ply_result_length(word) > 0) {
        in->is_closed = true;
        in->at += ply_result_length(word);
        return PLY_OK;
    }
    if (in->expects_moves || *word == '{') {
        in->read->replay.has_variations |= *word == '(';
        PLY_TRY(ply_skip_annotation(&in->at, in->error));
    }
    return in->at > word ? PLY_OK : read_other_text(in);
}

static ply_status read_rest(reader *in) {
    for (;;) {
        in->at += strspn(in->at, " ");
        const char next = *in->at;
        if (next == '\0' || next == '#' || next == '%' || strncmp(in->at, "//", 2) == 0) {
            return PLY_OK;
        }
        if (next == ',' && in->expects_moves && !in->is_closed &&
            move_length(in, in->at + 1 + strspn(in->at + 1, " ")) > 0) {
            in->at++;
        } else if (next == '"' || next == '\'' || next == ']') {
            in->is_closed = true;
            in->at++;
        } else if (next == ',' || next == ';' || next == '|') {
            skip_columns(in);
        } else {
            PLY_TRY(read_word(in));
        }
    }
}

static ply_status read_line(reader *in) {
    PLY_TRY(read_root(in));
    PLY_TRY(read_rest(in));
    if (in->first_move == NULL) {
        return PLY_OK;
    }
    const size_t length = (size_t)(in->moves_end - in->first_move);
    if (in->read->replay.plies == 1 && !in->from_start && !in->is_announced) {
        ply_warn(in->warnings,
                 "the move %.*s is played; put 'moves' before it if that is meant, or # if it is "
                 "the position's answer",
                 (int)length, in->first_move);
    }
    if (in->read->name[0] == '\0' && in->from_start && length < PLY_POSITION_NAME_SIZE) {
        ply_position_name_append(in->read->name, in->first_move, length);
    }
    return PLY_OK;
}

ply_status ply_line_read(const ply_game *game, const char *line, const ply_warnings *warnings,
                         ply_read_position *read, ply_error *error) {
    *read = (ply_read_position){.replay.game = game};
    reader in = {.at = skip_preamble(line),
                 .notation = ply_notation_of(game),
                 .read = read,
                 .warnings = warnings,
                 .error = error};
    const ply_status status = read_line(&in);
    if (status != PLY_OK) {
        ply_error_locate(error, "illegal %s position '%.100s'", game->name,
                         line + strspn(line, " \"'"));
    }
    return status;
}

bool ply_line_starts_with_position(const ply_game *game, const char *line) {
    ply_position position = {0};
    ply_error ignored;
    line = skip_preamble(line);
    return skip_start(&line) || game->parse(&line, &position, &ignored) == PLY_OK;
}

typedef struct {
    const char *line;
    const ply_warnings *warnings;
} typed_position;

static void warn_of_typed(void *context, const char *message) {
    const typed_position *typed = context;
    ply_warn(typed->warnings, "position '%.100s': %s", typed->line, message);
}

ply_status ply_position_read(const ply_game *game, const char *text, const ply_warnings *warnings,
                             ply_read_position *read, ply_error *error) {
    const size_t length = strcspn(text, "\n");
    char *line = ply_notation_plain_copy(text, length);
    if (line == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    typed_position typed = {line, warnings};
    const ply_warnings located = {warn_of_typed, &typed};
    ply_status status = ply_line_read(game, line, NULL, read, error);
    char standard[PLY_POSITION_TEXT_SIZE] = "";
    if (status == PLY_OK && warnings != NULL) {
        ply_replay_format(&read->replay, standard);
    }
    /* A standard text is what an earlier reading made, and that has warned already. */
    if (standard[0] != '\0' && strcmp(standard, line) != 0) {
        status = ply_line_read(game, line, &located, read, error);
    }
    if (status == PLY_OK && read->score == PLY_DOUBTFUL_SCORE) {
        ply_warn(&located, PLY_DOUBTFUL_SCORE_WARNING);
    }
    if (status == PLY_OK && text[length + strspn(text + length, " \t\r\n")] != '\0') {
        ply_warn(warnings, "only the first line of the position is read; put several lines in a "
                           "file, and name that as positions");
    }
    free(line);
    return status;
}
