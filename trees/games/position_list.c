#include "trees/games/position_list.h"

#include "base/text.h"
#include "trees/games/reading/record.h"
#include "trees/games/reading/table.h"

#include <stdlib.h>
#include <string.h>

/* Of lines that were read with a warning; the rest are counted. Every bad line is told. */
enum { MOST_WARNINGS = 20, LINE_LIST_SIZE = 200 };

const ply_param ply_param_skip_bad_positions = {
    .name = "skip-bad-positions",
    .type = PLY_PARAM_CHOICE,
    .words = ply_switch_words,
    .fallback = "off",
    .help = "go on without the lines or games of positions that cannot be read, and name them",
};

typedef struct {
    const ply_game *game;
    const char *path;
    const ply_position_reading *how;
    size_t line; /* of what is being read */
    size_t good, bad, warned;
    size_t doubtful_line;  /* the first with a doubtful score; 0 if there is none */
    size_t variation_line; /* likewise, with variations */
    bool has_sure_score;
    ply_error first_fault;
    char bad_lines[LINE_LIST_SIZE]; /* their numbers, as far as there is room */
} file_reader;

static void warn_at_line(void *context, const char *message) {
    file_reader *in = context;
    if (++in->warned <= MOST_WARNINGS) {
        ply_warn(in->how->warnings, "%.400s:%zu: %s", in->path, in->line, message);
    }
}

static void note_fault(file_reader *in, ply_error *fault) {
    ply_error_locate(fault, "%s:%zu", in->path, in->line);
    if (in->bad == 0) {
        in->first_fault = *fault;
    }
    if (in->bad > 0 || in->how->skips_bad) {
        ply_warn(in->how->warnings, "%s", fault->message);
    }
    if (strlen(in->bad_lines) < LINE_LIST_SIZE - 2 * PLY_NUMBER_SIZE) {
        ply_text_append(in->bad_lines, LINE_LIST_SIZE, "%s%zu", in->bad > 0 ? ", " : "", in->line);
    } else if (strchr(in->bad_lines, '.') == NULL) {
        ply_text_append(in->bad_lines, LINE_LIST_SIZE, ", ...");
    }
    in->bad++;
}

static ply_status find_line(const ply_replay *replay, ply_played_line *line, ply_error *error) {
    PLY_TRY(ply_replay_whole_line(replay, line, error));
    return line->count > 0 ? PLY_OK
                           : PLY_FAIL(error, PLY_BAD_INPUT,
                                      "a book needs moves, and this is only a position; to start "
                                      "games from it, name the file as positions");
}

/* Takes the outcome of reading one position. Only a visitor's failure ends the reading. */
static ply_status take(file_reader *in, ply_status status, const ply_read_position *read,
                       ply_error *error) {
    ply_game_move moves[PLY_MAX_GAME_MOVES];
    if (status == PLY_OK && in->how->needs_a_move &&
        in->game->moves(&read->replay.position, moves) == 0) {
        status = PLY_FAIL(error, PLY_BAD_INPUT, "that game is already over");
    }
    ply_played_line line;
    if (status == PLY_OK && in->how->visit_line != NULL) {
        status = find_line(&read->replay, &line, error);
    }
    if (status != PLY_OK) {
        note_fault(in, error);
        return PLY_OK;
    }
    in->good++;
    in->has_sure_score |= read->score == PLY_SURE_SCORE;
    if (read->score == PLY_DOUBTFUL_SCORE && in->doubtful_line == 0) {
        in->doubtful_line = in->line;
    }
    if (in->how->visit_line != NULL) {
        if (read->replay.has_variations && in->variation_line == 0) {
            in->variation_line = in->line;
        }
        return in->how->visit_line(in->how->context, &line, error);
    }
    char text[PLY_POSITION_TEXT_SIZE];
    ply_replay_format(&read->replay, text);
    status = in->how->visit(in->how->context, text, error);
    if (status == PLY_OK && in->how->name != NULL && read->name[0] != '\0') {
        status = in->how->name(in->how->context, read->name, error);
    }
    if (status != PLY_OK) {
        ply_error_locate(error, "%s:%zu", in->path, in->line);
    }
    return status;
}

/* A spreadsheet saves an empty row as commas, and may put a comment in quotes. */
static bool holds_data(const char *line) {
    line += strspn(line, " ,\"");
    return strchr("#;%", *line) == NULL && strncmp(line, "//", 2) != 0;
}

static ply_status read_cell(file_reader *in, const char *cell, ply_error *error) {
    const ply_warnings warnings = {warn_at_line, in};
    ply_read_position read = {0};
    if (cell == NULL) {
        const ply_status status =
            PLY_FAIL(error, PLY_BAD_INPUT,
                     "put the position in quotes, or the next column could be one of its squares");
        return take(in, status, &read, error);
    }
    char *plain = ply_notation_plain_copy(cell, strlen(cell));
    if (plain == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    const ply_status status = ply_line_read(in->game, plain, &warnings, &read, error);
    free(plain);
    return take(in, status, &read, error);
}

/* Cuts the plain `text` into its lines, and likewise `saved`, which still has a table's tabs. */
static ply_status read_rows(file_reader *in, char *text, char *saved, ply_error *error) {
    const ply_warnings warnings = {warn_at_line, in};
    ply_position_column column = {0};
    for (in->line = 1; text != NULL && saved != NULL; in->line++) {
        char *line = strsep(&text, "\n");
        char *saved_line = strsep(&saved, "\n");
        if (!holds_data(line)) {
            continue;
        }
        if (in->good + in->bad == 0 && !ply_line_starts_with_position(in->game, line) &&
            (ply_find_position_column(line, &column) ||
             ply_find_position_column(saved_line, &column))) {
            ply_warn(&warnings,
                     "'%.60s' is taken for the header of a table, of which column %zu is read",
                     line, column.index + 1);
            continue;
        }
        char *row = column.separator == '\t' ? saved_line : line;
        PLY_TRY(read_cell(in, ply_cut_position_cell(row, column), error));
    }
    return PLY_OK;
}

static ply_status read_lines(file_reader *in, char *text, const char *saved, ply_error *error) {
    char *copy = strdup(saved);
    if (copy == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    const ply_status status = read_rows(in, text, copy, error);
    free(copy);
    return status;
}

static void count_lines(file_reader *in, const char **counted, const char *end) {
    for (; *counted < end; ++*counted) {
        in->line += **counted == '\n';
    }
}

static ply_status read_records(file_reader *in, const char *text, ply_error *error) {
    const ply_warnings warnings = {warn_at_line, in};
    const char *counted = text;
    for (in->line = 1; ply_record_find(&text);) {
        ply_read_position read;
        const char *fault = NULL;
        count_lines(in, &counted, text);
        const ply_status status = ply_record_read(in->game, &text, &warnings, &read, &fault, error);
        if (status != PLY_OK) {
            count_lines(in, &counted, fault);
        }
        PLY_TRY(take(in, status, &read, error));
    }
    return PLY_OK;
}

/* Games have tags, or start with move 1 and go on over several lines. A position of checkers may
 * itself be written as a tag. Each line is cut off while it is looked at. */
static bool holds_records(const ply_game *game, char *text) {
    bool has_tags = false;
    bool starts_with_game = false;
    size_t lines = 0;
    size_t first_moves = 0;
    size_t positions = 0;
    for (char *rest = text; rest != NULL;) {
        const char *line = strsep(&rest, "\n");
        line += strspn(line, " ");
        if (holds_data(line)) {
            const bool has_first_move = !game->written_as_moves && strncmp(line, "1.", 2) == 0;
            starts_with_game |= lines++ == 0 && (has_first_move || *line == '{');
            has_tags |= ply_starts_tag(line);
            first_moves += has_first_move;
            positions += !has_first_move && ply_line_starts_with_position(game, line);
        }
        if (rest != NULL) {
            rest[-1] = '\n';
        }
    }
    return has_tags ? positions < lines : starts_with_game && positions + first_moves < lines;
}

static ply_status conclude(const file_reader *in, ply_error *error) {
    const ply_warnings *warnings = in->how->warnings;
    if (in->warned > MOST_WARNINGS) {
        ply_warn(warnings, "%.400s: %zu more warnings are not shown", in->path,
                 in->warned - MOST_WARNINGS);
    }
    /* One sure score shows what the others are. */
    if (in->doubtful_line != 0 && !in->has_sure_score) {
        ply_warn(warnings, "%.400s:%zu: here and in any like line, " PLY_DOUBTFUL_SCORE_WARNING,
                 in->path, in->doubtful_line);
    }
    if (in->variation_line != 0) {
        ply_warn(warnings,
                 "%.400s:%zu: here and in any like line, variations in ( ) are left out; give each "
                 "a line or game of its own",
                 in->path, in->variation_line);
    }
    if (in->bad == 0) {
        return in->good > 0
                   ? PLY_OK
                   : PLY_FAIL(error, PLY_BAD_INPUT, "%.400s: it holds no position", in->path);
    }
    if (in->how->skips_bad && in->good > 0) {
        ply_warn(warnings, "%.400s: %zu of %zu positions are left out", in->path, in->bad,
                 in->bad + in->good);
        return PLY_OK;
    }
    *error = in->first_fault;
    if (in->bad > 1) {
        ply_text_append(error->message, sizeof error->message, "; %zu lines are bad (%s)", in->bad,
                        in->bad_lines);
    }
    if (in->good > 0) {
        ply_text_append(error->message, sizeof error->message,
                        "; --skip-bad-positions (in a spec, skip-bad-positions = on) goes on with "
                        "the other %zu",
                        in->good);
    }
    return error->status;
}

ply_status ply_position_list_visit(const ply_game *game, ply_files *files, const char *path,
                                   const ply_position_reading *reading, ply_error *error) {
    const char *saved = NULL;
    PLY_TRY(ply_files_read(files, path, &saved, error));
    char *text = ply_notation_plain_copy(saved, strlen(saved));
    if (text == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    file_reader in = {.game = game, .path = path, .how = reading};
    const ply_status status = holds_records(game, text) ? read_records(&in, text, error)
                                                        : read_lines(&in, text, saved, error);
    free(text);
    return status == PLY_OK ? conclude(&in, error) : status;
}

ply_status ply_position_list_read(const ply_game *game, ply_files *files, const char *path,
                                  ply_position_visitor visit, void *context, ply_error *error) {
    const ply_position_reading reading = {.visit = visit, .context = context};
    return ply_position_list_visit(game, files, path, &reading, error);
}
