#include "base/array.h"
#include "base/json.h"
#include "base/version.h"
#include "results/database.h"
#include "results/matches.h"

#include <stdio.h>
#include <stdlib.h>

#define IDENTITY_FORMAT "printf('%016x%016x', ?1, ?2)"

static void bind_identity(sqlite3_stmt *statement, ply_identity identity) {
    ply_db_bind_integers(statement, 1, (int64_t[]){(int64_t)identity.high, (int64_t)identity.low},
                         2);
}

static void bind_texts(sqlite3_stmt *statement, int first, const char *const *texts, int count) {
    for (int i = 0; i < count; i++) {
        sqlite3_bind_text(statement, first + i, texts[i], -1, SQLITE_STATIC);
    }
}

static ply_status bind_settings(sqlite3_stmt *statement, int at, const ply_settings *settings,
                                ply_error *error) {
    json_t *object = ply_json_settings(settings);
    char *text = json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    json_decref(object);
    if (text == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    sqlite3_bind_text(statement, at, text, -1, free);
    return PLY_OK;
}

static ply_status add_match(ply_store *store, const ply_match_key *match, int64_t *id,
                            ply_error *error) {
    static const char sql[] =
        "INSERT OR IGNORE INTO matches (identity, seed, opening_plies, max_plies, tree, position, "
        "first, second, program_version, first_settings, second_settings) VALUES (" IDENTITY_FORMAT
        ", ?3, ?4, ?5, ?6, nullif(?7, ''), ?8, ?9, ?10, ?11, ?12)";
    sqlite3_stmt *insert = NULL;
    PLY_TRY(ply_db_prepare(store, sql, &insert, error));
    bind_identity(insert, match->identity);
    ply_db_bind_integers(insert, 3,
                         (int64_t[]){match->seed, match->opening_plies, match->max_plies}, 3);
    bind_texts(insert, 6,
               (const char *[]){match->tree, match->position, match->players[0], match->players[1],
                                ply_version()},
               5);
    PLY_TRY(bind_settings(insert, 11, match->settings[0], error));
    PLY_TRY(bind_settings(insert, 12, match->settings[1], error));
    PLY_TRY(ply_db_step(store, insert, NULL, error));
    return ply_db_number(
        store, id, error, "SELECT id FROM matches WHERE identity = '%016llx%016llx'",
        (unsigned long long)match->identity.high, (unsigned long long)match->identity.low);
}

static ply_status add_move(ply_store *store, int64_t match_id, const ply_game_record *game,
                           size_t ply, ply_error *error) {
    static const char sql[] =
        "INSERT OR IGNORE INTO moves (match_id, game, ply, player, depth, time, allotted, move, "
        "value, book, unsearched) "
        "VALUES (?, ?, ?, iif(?, 'second', 'first'), ?, ?, nullif(?, 0), ?, ?, ?, ?)";
    const ply_move_record *move = &game->moves[ply];
    sqlite3_stmt *insert = NULL;
    PLY_TRY(ply_db_prepare(store, sql, &insert, error));
    ply_db_bind_integers(insert, 1,
                         (int64_t[]){match_id, game->number, (int64_t)ply, move->player,
                                     move->depth, move->time, move->allotted},
                         7);
    bind_texts(insert, 8, (const char *[]){move->name}, 1);
    sqlite3_bind_double(insert, 9, move->value); /* SQLite stores NAN as NULL */
    ply_db_bind_integers(insert, 10, (int64_t[]){move->from_book, move->is_unsearched}, 2);
    return ply_db_step(store, insert, NULL, error);
}

static ply_status add_rows(ply_store *store, const ply_match_key *match,
                           const ply_game_record *game, ply_error *error) {
    static const char sql[] =
        "INSERT OR IGNORE INTO games (match_id, game, starter, result, plies, digest, opening, "
        "ending, margin) VALUES (?1, ?2, iif(?2 % 2, 'second', 'first'), ?3, ?4, ?5, ?6, ?7, ?8)";
    int64_t match_id = 0;
    sqlite3_stmt *insert = NULL;
    PLY_TRY(add_match(store, match, &match_id, error));
    PLY_TRY(ply_db_prepare(store, sql, &insert, error));
    ply_db_bind_integers(insert, 1,
                         (int64_t[]){match_id, game->number, game->result.result,
                                     (int64_t)game->plies, (int64_t)game->result.digest},
                         5);
    bind_texts(insert, 6, (const char *[]){game->opening, game->ending}, 2);
    sqlite3_bind_double(insert, 8, game->result.margin);
    PLY_TRY(ply_db_step(store, insert, NULL, error));
    for (size_t ply = 0; ply < game->plies; ply++) {
        PLY_TRY(add_move(store, match_id, game, ply, error));
    }
    return PLY_OK;
}

ply_status ply_store_add_game(ply_store *store, const ply_match_key *match,
                              const ply_game_record *game, ply_error *error) {
    PLY_TRY(ply_store_begin(store, error));
    return ply_store_end(store, add_rows(store, match, game, error), error);
}

/* Prepares a query that takes a match's identity and a game's number. */
static ply_status ask_about(ply_store *store, const char *sql, ply_identity match, int64_t number,
                            sqlite3_stmt **query, ply_error *error) {
    PLY_TRY(ply_db_prepare(store, sql, query, error));
    bind_identity(*query, match);
    sqlite3_bind_int64(*query, 3, number);
    return PLY_OK;
}

ply_status ply_store_has_game(ply_store *store, ply_identity match, int64_t number, bool *found,
                              ply_error *error) {
    static const char sql[] = "SELECT 1 FROM games JOIN matches ON matches.id = match_id "
                              "WHERE identity = " IDENTITY_FORMAT " AND game = ?3";
    sqlite3_stmt *query = NULL;
    PLY_TRY(ask_about(store, sql, match, number, &query, error));
    const ply_status status = ply_db_step(store, query, found, error);
    sqlite3_reset(query);
    return status;
}

/* From a row that has them in columns 1 to 3. */
static ply_game_result result_in(sqlite3_stmt *row) {
    return (ply_game_result){
        .played = true,
        .result = sqlite3_column_int(row, 1),
        .margin = sqlite3_column_double(row, 2),
        .digest = (uint64_t)sqlite3_column_int64(row, 3),
    };
}

ply_status ply_store_read_games(ply_store *store, ply_identity match, size_t count,
                                ply_game_result *results, ply_error *error) {
    static const char sql[] =
        "SELECT game, result, margin, digest FROM games JOIN matches ON matches.id = match_id "
        "WHERE identity = " IDENTITY_FORMAT
        " AND typeof(game) = 'integer' AND game BETWEEN 0 AND ?3";
    sqlite3_stmt *query = NULL;
    PLY_TRY(ask_about(store, sql, match, (int64_t)count - 1, &query, error));
    ply_status status = PLY_OK;
    while (ply_db_next(store, query, &status, error)) {
        results[sqlite3_column_int64(query, 0)] = result_in(query);
    }
    return status;
}

ply_status ply_store_read_game(ply_store *store, ply_identity match, int64_t number,
                               ply_game_record *game, ply_error *error) {
    static const char sql[] =
        "SELECT opening, result, margin, digest FROM games JOIN matches ON matches.id = match_id "
        "WHERE identity = " IDENTITY_FORMAT " AND game = ?3";
    sqlite3_stmt *query = NULL;
    *game = (ply_game_record){.number = number};
    PLY_TRY(ask_about(store, sql, match, number, &query, error));
    ply_status status = PLY_OK;
    while (ply_db_next(store, query, &status, error)) {
        game->result = result_in(query);
        snprintf(game->opening, sizeof game->opening, "%s", ply_db_text(query, 0));
    }
    return status;
}

static ply_status append_move(ply_game_record *game, sqlite3_stmt *row, ply_error *error) {
    PLY_TRY(PLY_ARRAY_RESERVE(game->moves, game->plies, 1, error));
    ply_move_record *move = &game->moves[game->plies++];
    *move = (ply_move_record){.player = sqlite3_column_int(row, 1),
                              .from_book = sqlite3_column_int(row, 2) != 0};
    snprintf(move->name, sizeof move->name, "%s", ply_db_text(row, 0));
    return PLY_OK;
}

ply_status ply_store_read_moves(ply_store *store, ply_identity match, ply_game_record *game,
                                ply_error *error) {
    static const char sql[] =
        "SELECT move, player = 'second', book FROM moves JOIN matches ON matches.id = match_id "
        "WHERE identity = " IDENTITY_FORMAT " AND game = ?3 ORDER BY ply";
    sqlite3_stmt *query = NULL;
    PLY_TRY(ask_about(store, sql, match, game->number, &query, error));
    ply_status status = PLY_OK;
    while (ply_db_next(store, query, &status, error)) {
        status = append_move(game, query, error);
    }
    return status;
}

#define COUNT_MOVES(condition)                                                                     \
    "SELECT player = 'second', count(*) FROM moves JOIN matches ON matches.id = match_id "         \
    "WHERE identity = " IDENTITY_FORMAT " AND game < ?3 AND " condition " GROUP BY 1"

ply_status ply_store_count_moves(ply_store *store, ply_identity match, int64_t count,
                                 ply_move_kind kind, int64_t moves[2], ply_error *error) {
    static const char *const sql[] = {
        [PLY_BOOK_MOVES] = COUNT_MOVES("book"), [PLY_UNSEARCHED_MOVES] = COUNT_MOVES("unsearched")};
    sqlite3_stmt *query = NULL;
    PLY_TRY(ask_about(store, sql[kind], match, count, &query, error));
    ply_status status = PLY_OK;
    while (ply_db_next(store, query, &status, error)) {
        moves[sqlite3_column_int(query, 0) != 0] += sqlite3_column_int64(query, 1);
    }
    return status;
}
