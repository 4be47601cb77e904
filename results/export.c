#include "results/export.h"

#include "base/csv.h"
#include "base/json.h"
#include "base/text.h"
#include "results/database.h"

#include <stdlib.h>

#define MATCH_COLUMNS                                                                              \
    "SELECT tree, first, first_settings, second, second_settings, position, seed, opening_plies, " \
    "max_plies, identity, game, "

static const char list_games[] = MATCH_COLUMNS
    "starter, opening, result, margin, ending, plies, printf('%016x', digest) AS digest, "
    "program_version FROM games JOIN matches ON matches.id = match_id "
    "ORDER BY 1, 2, 3, 4, 5, 6, 7, 8, 9, identity, game";

#define LIST_MOVES(flags)                                                                          \
    MATCH_COLUMNS "ply, player, move, depth, value, time, allotted, " flags " "                    \
                  "FROM moves JOIN matches ON matches.id = match_id "                              \
                  "ORDER BY 1, 2, 3, 4, 5, 6, 7, 8, 9, identity, game, ply"

/* These are stored as JSON. */
static const char *const json_columns[] = {"pv", "first_settings", "second_settings", NULL};

/* A field is a few bytes, so the stream is locked once and written a byte at a time. */
static void write_plain(const char *text, FILE *out) {
    for (; *text != '\0'; text++) {
        putc_unlocked(*text, out);
    }
}

static void write_integer(int64_t number, FILE *out) {
    char text[PLY_NUMBER_SIZE];
    char *first = text + sizeof text - 1;
    *first = '\0';
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    write_plain(number < 0 ? "-" : "", out);
    write_plain(first, out);
}

/* Fifteen digits show 0.7 as it was typed; seventeen always read back as the same double. */
static void write_real(double number, FILE *out) {
    char text[PLY_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number) {
        snprintf(text, sizeof text, "%.17g", number);
    }
    write_plain(text, out);
}

static bool needs_no_escape(const char *text) {
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
        text++;
    }
    return *text == '\0';
}

static ply_status write_text(const char *text, ply_export_format format, FILE *out,
                             ply_error *error) {
    if (text == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    if (format == PLY_EXPORT_CSV) {
        ply_write_csv_text(text, out);
        return PLY_OK;
    }
    if (needs_no_escape(text)) {
        putc_unlocked('"', out);
        write_plain(text, out);
        putc_unlocked('"', out);
        return PLY_OK;
    }
    json_t *string = ply_json_text(text);
    if (string == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    json_dumpf(string, out, JSON_ENCODE_ANY);
    json_decref(string);
    return PLY_OK;
}

static ply_status write_value(sqlite3_stmt *row, int column, ply_export_format format, FILE *out,
                              ply_error *error) {
    const int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL) {
        write_plain(format == PLY_EXPORT_JSON ? "null" : "", out);
    } else if (type == SQLITE_INTEGER) {
        write_integer(sqlite3_column_int64(row, column), out);
    } else if (type == SQLITE_FLOAT) {
        write_real(sqlite3_column_double(row, column), out);
    } else {
        const char *text = (const char *)sqlite3_column_text(row, column);
        if (format != PLY_EXPORT_JSON || text == NULL ||
            !ply_name_is_among(sqlite3_column_name(row, column), json_columns)) {
            return write_text(text, format, out, error);
        }
        write_plain(text, out);
    }
    return PLY_OK;
}

static ply_status write_fields(sqlite3_stmt *row, ply_export_format format, bool names, bool values,
                               FILE *out, ply_error *error) {
    const int count = sqlite3_column_count(row);
    for (int column = 0; column < count; column++) {
        write_plain(column > 0 ? "," : "", out);
        if (names) {
            PLY_TRY(write_text(sqlite3_column_name(row, column), format, out, error));
        }
        if (values) {
            write_plain(names ? ":" : "", out);
            PLY_TRY(write_value(row, column, format, out, error));
        }
    }
    return PLY_OK;
}

static ply_status write_csv(ply_store *store, sqlite3_stmt *rows, FILE *out, ply_error *error) {
    bool has_row = true;
    for (bool header = true; has_row && !ferror(out); header = false) {
        PLY_TRY(write_fields(rows, PLY_EXPORT_CSV, header, !header, out, error));
        putc_unlocked('\n', out);
        PLY_TRY(ply_db_step(store, rows, &has_row, error));
    }
    return PLY_OK;
}

static ply_status write_json(ply_store *store, sqlite3_stmt *rows, FILE *out, ply_error *error) {
    bool has_row = false;
    PLY_TRY(ply_db_step(store, rows, &has_row, error));
    write_plain("[\n", out);
    while (has_row && !ferror(out)) {
        putc_unlocked('{', out);
        PLY_TRY(write_fields(rows, PLY_EXPORT_JSON, true, true, out, error));
        PLY_TRY(ply_db_step(store, rows, &has_row, error));
        write_plain(has_row ? "},\n" : "}\n", out);
    }
    write_plain("]\n", out);
    return PLY_OK;
}

static ply_status write_query(ply_store *store, const char *sql, ply_export_format format,
                              FILE *out, ply_error *error) {
    sqlite3_stmt *rows = NULL;
    if (sqlite3_prepare_v2(store->db, sql, -1, &rows, NULL) != SQLITE_OK) {
        return ply_db_fail(store, error);
    }
    flockfile(out);
    const ply_status status =
        (format == PLY_EXPORT_CSV ? write_csv : write_json)(store, rows, out, error);
    funlockfile(out);
    sqlite3_finalize(rows);
    return status;
}

ply_status ply_export_chosen(ply_store *store, const ply_export_choice *choice,
                             ply_export_format format, FILE *out, ply_error *error) {
    PLY_TRY(ply_store_begin_reading(store, error));
    sqlite3_str *sql = sqlite3_str_new(store->db);
    ply_status status = ply_export_compose_query(store, choice, sql, error);
    if (status == PLY_OK) {
        status = write_query(store, sqlite3_str_value(sql), format, out, error);
    }
    sqlite3_free(sqlite3_str_finish(sql));
    return ply_store_end(store, status, error);
}

ply_status ply_export(ply_store *store, ply_export_format format, FILE *out, ply_error *error) {
    return ply_export_chosen(store, &(ply_export_choice){0}, format, out, error);
}

ply_status ply_export_games(ply_store *store, ply_export_format format, FILE *out,
                            ply_error *error) {
    return write_query(store, list_games, format, out, error);
}

ply_status ply_export_moves(ply_store *store, ply_export_format format, FILE *out,
                            ply_error *error) {
    /* Format 1 knew no books, and did not record searches without an answer. */
    return write_query(store,
                       store->format > 1 ? LIST_MOVES("book, unsearched")
                                         : LIST_MOVES("0 AS book, NULL AS unsearched"),
                       format, out, error);
}
