#include "results/schema.h"

#include "base/counts.h"
#include "base/text.h"
#include "results/score_columns.h"
#include "results/tidy.h"

#include <inttypes.h>
#include <string.h>

/* As format 1 has the view. */
#define SPEEDUPS                                                                                   \
    "CREATE VIEW speedups AS SELECT link.run_id, link.baseline, link.baseline_id,\n"               \
    "  1.0 * serial.time / run.time AS speedup,\n"                                                 \
    "  1.0 * run.time_search / serial.time - 1 AS search_overhead,\n"                              \
    "  1.0 * run.time_idle / serial.time AS synchronisation_overhead,\n"                           \
    "  1.0 * run.time_communication / serial.time AS communication_overhead\n"                     \
    "  FROM baselines AS link JOIN runs AS run ON run.id = link.run_id\n"                          \
    "  LEFT JOIN runs AS serial\n"                                                                 \
    "  ON serial.id = link.baseline_id AND serial.status = 'ok' AND run.status = 'ok'"

static const char *const format_1[] = {
    "CREATE TABLE runs (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  identity TEXT NOT NULL,\n"
    "  tree_revision INTEGER NOT NULL,\n"
    "  algorithm_revision INTEGER NOT NULL,\n"
    "  engine_revision INTEGER NOT NULL,\n"
    "  table_revision INTEGER NOT NULL,\n"
    "  machine_revision INTEGER NOT NULL,\n"
    "  tree_digest TEXT,\n"
    "  program_version TEXT NOT NULL,\n"
    "  max_nodes INTEGER NOT NULL,\n"
    "  status TEXT NOT NULL,\n"
    "  cause TEXT,\n"
    "  value NUMERIC,\n"
    "  lower_bound NUMERIC,\n"
    "  upper_bound NUMERIC,\n"
    "  best_move INTEGER,\n"
    "  pv TEXT,\n"
    "  baseline TEXT,\n"
    "  speedup REAL,\n"
    "  host_seconds REAL)",

    "CREATE INDEX runs_by_identity ON runs (identity)",

    "CREATE TABLE iterations (\n"
    "  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,\n"
    "  depth INTEGER NOT NULL, value NUMERIC, best_move INTEGER,\n"
    "  leaves INTEGER NOT NULL, nodes INTEGER NOT NULL, passes INTEGER NOT NULL,\n"
    "  time INTEGER NOT NULL,\n"
    "  PRIMARY KEY (run_id, depth)) WITHOUT ROWID",

    "CREATE TABLE actors (\n"
    "  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,\n"
    "  actor INTEGER NOT NULL, leaves INTEGER NOT NULL, nodes INTEGER NOT NULL,\n"
    "  messages INTEGER NOT NULL, time_search INTEGER NOT NULL, time_idle INTEGER NOT NULL,\n"
    "  time_communication INTEGER NOT NULL,\n"
    "  PRIMARY KEY (run_id, actor)) WITHOUT ROWID",

    "CREATE TABLE baselines (\n"
    "  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,\n"
    "  baseline TEXT NOT NULL,\n"
    "  baseline_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,\n"
    "  PRIMARY KEY (run_id, baseline)) WITHOUT ROWID",

    "CREATE INDEX baselines_by_baseline ON baselines (baseline_id)",

    "CREATE TABLE pending_links (\n"
    "  baseline TEXT NOT NULL, run_identity TEXT NOT NULL, run_max_nodes INTEGER NOT NULL,\n"
    "  baseline_identity TEXT NOT NULL, baseline_max_nodes INTEGER NOT NULL,\n"
    "  UNIQUE (run_identity, run_max_nodes, baseline, baseline_identity, baseline_max_nodes))",

    "CREATE TABLE parameters (name TEXT PRIMARY KEY, help TEXT)",

    "CREATE TABLE specs (\n"
    "  text TEXT NOT NULL, path TEXT NOT NULL, title TEXT NOT NULL, overrides TEXT NOT NULL,\n"
    "  report TEXT, UNIQUE (text, overrides))",

    "CREATE TABLE citations (algorithm TEXT PRIMARY KEY, title TEXT, citation TEXT)",

    "CREATE TABLE matches (\n"
    "  id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, tree TEXT NOT NULL,\n"
    "  first TEXT NOT NULL, second TEXT NOT NULL,\n"
    "  first_settings TEXT NOT NULL, second_settings TEXT NOT NULL, position TEXT,\n"
    "  seed INTEGER NOT NULL, opening_plies INTEGER NOT NULL, max_plies INTEGER NOT NULL,\n"
    "  program_version TEXT NOT NULL)",

    "CREATE TABLE games (\n"
    "  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,\n"
    "  game INTEGER NOT NULL, starter TEXT NOT NULL, opening TEXT NOT NULL,\n"
    "  result INTEGER NOT NULL, margin NUMERIC NOT NULL, ending TEXT NOT NULL,\n"
    "  plies INTEGER NOT NULL, digest INTEGER NOT NULL,\n"
    "  PRIMARY KEY (match_id, game)) WITHOUT ROWID",

    "CREATE TABLE moves (\n"
    "  match_id INTEGER NOT NULL, game INTEGER NOT NULL, ply INTEGER NOT NULL,\n"
    "  player TEXT NOT NULL, move TEXT NOT NULL, depth INTEGER NOT NULL, value NUMERIC,\n"
    "  time INTEGER NOT NULL, allotted INTEGER, PRIMARY KEY (match_id, game, ply),\n"
    "  FOREIGN KEY (match_id, game) REFERENCES games ON DELETE CASCADE) WITHOUT ROWID",

    /* Few clients enforce foreign keys, and a deleted row's id is used again. */
    "CREATE TRIGGER forget_run AFTER DELETE ON runs BEGIN\n"
    "  DELETE FROM iterations WHERE run_id = old.id;\n"
    "  DELETE FROM actors WHERE run_id = old.id;\n"
    "  DELETE FROM baselines WHERE run_id = old.id OR baseline_id = old.id;\n"
    "END",

    "CREATE TRIGGER forget_link AFTER DELETE ON baselines BEGIN\n"
    "  UPDATE runs SET speedup = NULL WHERE id = old.run_id AND baseline = old.baseline;\n"
    "END",

    "CREATE TRIGGER forget_match AFTER DELETE ON matches BEGIN\n"
    "  DELETE FROM games WHERE match_id = old.id;\n"
    "END",

    "CREATE TRIGGER forget_game AFTER DELETE ON games BEGIN\n"
    "  DELETE FROM moves WHERE match_id = old.match_id AND game = old.game;\n"
    "END",

    SPEEDUPS,

    NULL,
};

static const char *const format_2[] = {
    "ALTER TABLE runs ADD cpu_seconds REAL",

    /* The id is a digest of the rest, and so the same in every file. */
    "CREATE TABLE swept_specs (\n"
    "  id INTEGER PRIMARY KEY, spec TEXT NOT NULL, text TEXT NOT NULL, overrides TEXT NOT NULL)",

    /* A request names its run by identity, so it holds whenever and wherever that is done. */
    "CREATE TABLE spec_requests (\n"
    "  identity TEXT NOT NULL, max_nodes INTEGER NOT NULL, spec_id INTEGER NOT NULL,\n"
    "  baseline TEXT NOT NULL, only_baseline INTEGER NOT NULL,\n"
    "  PRIMARY KEY (identity, max_nodes, spec_id, baseline)) WITHOUT ROWID",

    "CREATE TRIGGER forget_spec AFTER DELETE ON specs BEGIN\n"
    "  DELETE FROM swept_specs WHERE text = old.text AND overrides = old.overrides;\n"
    "END",

    "CREATE TRIGGER forget_swept_spec AFTER DELETE ON swept_specs BEGIN\n"
    "  DELETE FROM spec_requests WHERE spec_id = old.id;\n"
    "END",

    /* The range is of the budgets that a run answers, as in ply_store_find(). */
    "CREATE VIEW spec_runs AS SELECT run.id AS run_id, swept.spec, asked.spec_id,\n"
    "  nullif(asked.baseline, '') AS baseline, asked.only_baseline\n"
    "  FROM runs AS run CROSS JOIN spec_requests AS asked ON asked.identity = run.identity\n"
    "  AND asked.max_nodes >= CASE WHEN run.status IN ('ok', 'wrong')\n"
    "    THEN min(run.max_nodes, run.nodes + run.messages + 1) ELSE run.max_nodes END\n"
    "  AND asked.max_nodes <= CASE WHEN run.status IN ('ok', 'wrong')\n"
    "    THEN 9223372036854775807 ELSE run.max_nodes END\n"
    "  CROSS JOIN swept_specs AS swept ON swept.id = asked.spec_id",

    "CREATE TABLE mixed_columns (name TEXT PRIMARY KEY)",

    "ALTER TABLE moves ADD book INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE moves ADD unsearched INTEGER",

    "ALTER TABLE iterations ADD regret NUMERIC",

    /* The column `time_limit` of `runs` cannot tell which these are: it may be a plug-in's. */
    "CREATE TABLE timed_runs (\n"
    "  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,\n"
    "  time_limit INTEGER NOT NULL, first_move_regret NUMERIC)",

    "CREATE TRIGGER forget_timed_run AFTER DELETE ON runs BEGIN\n"
    "  DELETE FROM timed_runs WHERE run_id = old.id;\n"
    "END",

    "DROP VIEW speedups",

    SPEEDUPS "\n  AND run.id NOT IN (SELECT run_id FROM timed_runs)",

    "CREATE TABLE true_values (\n"
    "  tree TEXT NOT NULL, move INTEGER NOT NULL, score INTEGER NOT NULL,\n"
    "  PRIMARY KEY (tree, move)) WITHOUT ROWID",

    /* This only claims the name: ply_tidy_update() makes the view from the columns of the day. */
    "CREATE VIEW tidy AS SELECT id FROM runs",

    NULL,
};

/* Step N takes a file from format N to N + 1, so a new file takes them all. A released step never
 * changes. Counts and parameters get their columns from their declarations, and need no step. */
static const char *const *const migrations[PLY_STORE_FORMAT] = {format_1, format_2};

ply_status ply_schema_check_marks(const ply_store *store, int64_t application_id, int64_t format,
                                  ply_error *error) {
    if (application_id != PLY_STORE_APPLICATION_ID || format < 1) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "%s: not a plylab database; it was left as it is",
                        store->path);
    }
    if (format > PLY_STORE_FORMAT) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "%s: its format %" PRId64 " is newer than this program's %d; use a newer "
                        "plylab, or another file",
                        store->path, format, PLY_STORE_FORMAT);
    }
    return PLY_OK;
}

ply_status ply_schema_format(ply_store *store, int64_t *format, ply_error *error) {
    int64_t application_id = 0;
    int64_t objects = 0;
    PLY_TRY(ply_db_number(store, &objects, error, "SELECT count(*) FROM sqlite_master"));
    *format = 0;
    if (objects == 0) {
        return PLY_OK;
    }
    PLY_TRY(ply_db_number(store, &application_id, error, "PRAGMA application_id"));
    PLY_TRY(ply_db_number(store, format, error, "PRAGMA user_version"));
    return ply_schema_check_marks(store, application_id, *format, error);
}

bool ply_schema_takes_from_settings(const ply_param *param) {
    return strcmp(param->name, "max-nodes") != 0 && strcmp(param->name, "baseline") != 0 &&
           strcmp(param->name, "baseline-table-bits") != 0;
}

static ply_status add_column(ply_store *store, const char *name, const char *type, bool *was_there,
                             ply_error *error) {
    int64_t matches = 0;
    PLY_TRY(ply_db_number(
        store, &matches, error,
        "SELECT count(*) FROM pragma_table_info('runs') WHERE name = %Q COLLATE NOCASE", name));
    *was_there = matches > 0;
    return *was_there ? PLY_OK
                      : ply_db_execute(store, error, "ALTER TABLE runs ADD \"%w\" %s", name, type);
}

/* SQLite keeps a word such as `unlimited` as text in a column of numbers. */
static const char *column_type(const ply_param *param) {
    if (param->type == PLY_PARAM_INTEGER) {
        return "INTEGER";
    }
    return param->type == PLY_PARAM_DECIMAL ? "NUMERIC" : "TEXT";
}

static ply_status add_parameter(ply_store *store, const ply_param *param, ply_error *error) {
    char name[PLY_NAME_SIZE];
    ply_name_to_key(param->name, name);
    int64_t known = 0;
    PLY_TRY(ply_db_number(store, &known, error, "SELECT 1 FROM parameters WHERE name = %Q", name));
    if (known != 0) {
        return PLY_OK;
    }
    bool taken = false;
    PLY_TRY(ply_score_columns_give_way(store, name, error));
    PLY_TRY(add_column(store, name, column_type(param), &taken, error));
    if (taken) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "%s: the parameter %s has the name of another column; rename it",
                        store->path, param->name);
    }
    return ply_db_execute(store, error, "INSERT INTO parameters VALUES (%Q, %Q)", name,
                          param->help);
}

static ply_status change_layout(ply_store *store, ply_error *error) {
    for (const char *const *sql = migrations[store->format]; *sql != NULL; sql++) {
        PLY_TRY(ply_db_execute(store, error, "%s", *sql));
    }
    return migrations[store->format] == format_2 ? ply_score_columns_add(store, error) : PLY_OK;
}

static ply_status take_step(ply_store *store, ply_error *error) {
    const ply_status status = change_layout(store, error);
    /* A step is valid on any store of its format, but a user may have taken one of its names. */
    if (status != PLY_OK && sqlite3_errcode(store->db) == SQLITE_ERROR) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "%s: cannot be brought to format %" PRId64
                        " (%s), and was left as it is; give yours another name",
                        store->path, store->format + 1, sqlite3_errmsg(store->db));
    }
    PLY_TRY(status);
    store->format++;
    return ply_db_execute(store, error, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                          PLY_STORE_APPLICATION_ID, (int)store->format);
}

ply_status ply_schema_update(ply_store *store, ply_error *error) {
    /* Another writer may have migrated the file since it was opened. */
    PLY_TRY(ply_schema_format(store, &store->format, error));
    const bool has_unknown_words = store->format == 1;
    while (store->format < PLY_STORE_FORMAT) {
        PLY_TRY(take_step(store, error));
    }
    PLY_TRY(ply_score_columns_find(store, error));
    for (size_t i = 0; i < PLY_COUNT_KINDS; i++) {
        bool was_there = false;
        PLY_TRY(add_column(store, ply_count_infos[i].name, "INTEGER", &was_there, error));
    }
    for (size_t i = 0; i < store->param_count; i++) {
        PLY_TRY(add_parameter(store, store->params[i], error));
        PLY_TRY(ply_tidy_note_parameter(store, store->params[i], error));
    }
    PLY_TRY(has_unknown_words ? ply_tidy_note_words(store, "runs", error) : PLY_OK);
    return ply_tidy_update(store, error);
}
