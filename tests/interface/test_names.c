/* Users' scripts rely on the names of a release. names.txt lists them, each after the place that it
 * stands in, and none may go. With --write, the names that are new are added to the list. */
#include "algorithms/params.h"
#include "base/text.h"
#include "experiments/analysis/figure/keys.h"
#include "experiments/lab/match_params.h"
#include "experiments/spec/race_rule.h"
#include "tests/support/json.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIST PLY_SOURCE_DIR "/tests/interface/names.txt"

/* Between them these use each kind of section, and the keys that no table lists. */
static const char sweeps[] = "[experiment]\ntitle = t\nsummary = s\nmain = 1\nversion = 1\n"
                             "[sweep]\nalgorithm = pvs, ybwc\ndepth = 2\nbranching = 3\n"
                             "zip = depth, branching\n"
                             "[figure f]\nx = algorithm\ny = leaves, nodes\n"
                             "[figure a]\nx = depth\ny = leaves\nseries = algorithm\n"
                             "relative-to = minimal-tree\nagainst = pvs\n"
                             "[reference f]\nsource = s\nmetric = nodes\nx = pvs\ny = 1\n";
static const char matches[] = "[match a]\ntree = tic-tac-toe\nfirst = random\nsecond = pvs\n"
                              "second-depth = 1\ngames = 2\n[figure m]\nx = match\n";
static const char suite[] = "[sweep]\nalgorithm = ybwc\ntree = independent\nmachine = ideal\n"
                            "depth = 2\nseed = 1..3\n[race]\namong = algorithm\n";

/* A set of lines is a JSON object with a key for each. */
static void add(json_t *names, const char *place, const char *name) {
    char line[PLY_MESSAGE_SIZE] = "";
    ply_text_append(line, sizeof line, "%s: %s", place, name);
    json_object_set_new(names, line, json_null());
}

static void add_each(json_t *names, const char *place, const char *const *list) {
    for (; *list != NULL; list++) {
        add(names, place, *list);
    }
}

/* All switches have the same words, so one stands for them. */
static void add_words(json_t *names, const ply_param *const *params) {
    for (; *params != NULL; params++) {
        char place[PLY_MESSAGE_SIZE];
        snprintf(place, sizeof place, "value of %s", (*params)->name);
        for (const ply_word *word = (*params)->words; word != NULL && word->name != NULL; word++) {
            if ((*params)->words != ply_switch_words || *params == &ply_param_deepening) {
                add(names, place, word->name);
            }
        }
    }
}

static void add_declared(json_t *names) {
    ply_error error;
    ply_lab *lab = NULL;
    assert_ok(ply_lab_create(&lab, &error));
    add_words(names, lab->params);
    add_words(names, ply_match_params);
    ply_lab_destroy(lab);
    add_each(names, "key of [figure]", ply_figure_keys);
    add_each(names, "key of [figure] for matches", ply_match_figure_keys);
    add_each(names, "key of [reference]", ply_reference_keys);
    for (size_t i = 0; ply_race_key_at(i) != NULL; i++) {
        add(names, "key of [race]", ply_race_key_at(i));
    }
    ply_metric metric;
    for (size_t i = 0; ply_metric_at(i, &metric); i++) {
        add(names, "metric", metric.name);
    }
}

/* The names that start the entries of a help text. The parameters are left to `plylab list`. */
static json_t *entries_of(command_result help) {
    require(help.status == 0, "%s", help.err);
    json_t *entries = json_array();
    char *rest = help.out;
    for (char *line = NULL; (line = strsep(&rest, "\n")) != NULL;) {
        if (strncmp(line, "Parameters", strlen("Parameters")) == 0) {
            break;
        }
        if (strspn(line, " ") == 2) {
            json_array_append_new(entries, json_stringn(line + 2, strcspn(line + 2, " ")));
        }
    }
    release_result(&help);
    return entries;
}

static void add_strings(json_t *names, const char *place, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        add(names, place, json_string_value(json_array_get(array, i)));
    }
}

static void add_verbs(json_t *names) {
    json_t *verbs = entries_of(plylab("--help"));
    add_strings(names, "verb", verbs);
    for (size_t i = 0; i < json_array_size(verbs); i++) {
        const char *verb = json_string_value(json_array_get(verbs, i));
        char place[PLY_MESSAGE_SIZE];
        snprintf(place, sizeof place, "flag of %s", verb);
        json_t *flags = entries_of(plylab("%s --help", verb));
        add_strings(names, place, flags);
        json_decref(flags);
    }
    json_decref(verbs);
}

/* An object under one of these keys has a field for each parameter, as a run's own JSON has. */
static const char *const settings_keys[] = {"parameters",     "fixed",           "a", "b",
                                            "first_settings", "second_settings", NULL};

static void add_fields(json_t *names, const char *place, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_fields(names, place, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        add(names, place, key);
        if (!ply_name_is_among(key, settings_keys)) {
            char below[PLY_MESSAGE_SIZE];
            snprintf(below, sizeof below, "%s, in %s", place, key);
            add_fields(names, below, json_object_iter_value(at));
        }
    }
}

/* Takes over the value. */
static void add_json(json_t *names, const char *source, json_t *value) {
    char place[PLY_MESSAGE_SIZE];
    snprintf(place, sizeof place, "field of %s", source);
    add_fields(names, place, value);
    json_decref(value);
}

static void add_lists(json_t *names) {
    static const char *const lists[] = {"list algorithms",  "list trees",      "list machines",
                                        "list experiments", "list parameters", "list counts"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_t *list = json_from(plylab("%s --json", lists[i]));
        for (size_t at = 0; at < json_array_size(list); at++) {
            const json_t *entry = json_array_get(list, at);
            add(names, lists[i], text_in(entry, "name"));
            add_strings(names, "shipped figure", json_object_get(entry, "figures"));
        }
        add_json(names, lists[i], list);
    }
}

static void add_outputs(json_t *names) {
    add_json(names, "run", json_from(plylab("run --tree tic-tac-toe --depth 2 --json")));
    add_json(names, "run", json_from(plylab("run --depth 2 --move-order --json")));
    add_json(names, "tree", json_from(plylab("tree --depth 2 --json")));
    add_json(names, "compare", json_from(plylab("compare pvs ybwc --json")));
    add_json(names, "compare with many", json_from(plylab("compare pvs all-parallel --json")));
    add_json(names, "match",
             json_from(plylab("match --tree tic-tac-toe --first random --second random --json")));
    assert_prints(plylab("run --algorithm ybwc --processors 2 --depth 4 --trace t.json"), "ok");
    add_json(names, "a trace", json_load_file("t.json", 0, NULL));
}

static void add_header(json_t *names, const char *place, const char *path) {
    char *text = read_text(path, NULL);
    char *rest = text;
    for (char *header = strsep(&rest, "\n"); header != NULL;) {
        add(names, place, strsep(&header, ","));
    }
    free(text);
}

static void add_suite(json_t *names) {
    write_text("suite.ini", suite);
    assert_prints(plylab("sweep suite.ini --db suite.db"), "done now");
    assert_prints(plylab("archive write suite.ini --db suite.db --archive a"), "1 of 1 cells");
    add_header(names, "column of an archive", "a/suite/v1/independent_ideal.csv");
    add_json(names, "rank", json_from(plylab("rank dts --suite suite.ini --archive a --json")));
}

static int add_column(void *names, int count, char **values, char **headings) {
    (void)count;
    (void)headings;
    add(names, values[0], values[1]);
    return 0;
}

static void add_columns(json_t *names) {
    static const char sql[] = "SELECT 'column of ' || t.name, c.name FROM sqlite_master AS t, "
                              "pragma_table_info(t.name) AS c";
    sqlite3 *db = NULL;
    assert_int_equal(sqlite3_open("out/plylab.db", &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, sql, add_column, names, NULL), SQLITE_OK);
    sqlite3_close(db);
    add_header(names, "column of a figure", "out/f.csv");
    add_header(names, "column of a figure", "out/a.csv");
    add_header(names, "column of a figure of matches", "out/m.csv");
}

static json_t *present_names(void) {
    write_text("sweeps.ini", sweeps);
    write_text("matches.ini", matches);
    assert_prints(plylab("sweep sweeps.ini"), "done now");
    assert_prints(plylab("sweep matches.ini"), "");
    assert_prints(plylab("plot sweeps.ini"), "f.csv");
    assert_prints(plylab("plot matches.ini"), "m.csv");
    json_t *names = json_object();
    add_declared(names);
    add_verbs(names);
    add_lists(names);
    add_outputs(names);
    add_columns(names);
    add_suite(names);
    return names;
}

/* Returns how many of the present names the list lacks. */
static size_t require_listed_names(const json_t *present) {
    char *text = read_text(LIST, NULL);
    size_t listed = 0;
    for (char *rest = text; *rest != '\0'; listed++) {
        const char *line = strsep(&rest, "\n");
        require(rest != NULL && json_object_get(present, line) != NULL,
                "a released name has gone, and must be brought back: %s", line);
    }
    free(text);
    return json_object_size(present) - listed;
}

static void no_name_has_gone_and_the_new_ones_are_listed(void **state) {
    (void)state;
    json_t *present = present_names();
    const size_t unlisted = require_listed_names(present);
    require(unlisted == 0, "%zu names are new: run scripts/regenerate", unlisted);
    json_decref(present);
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void write_the_list(void **state) {
    (void)state;
    json_t *present = present_names();
    if (file_exists(LIST)) {
        require_listed_names(present);
    }
    const char **lines = calloc(json_object_size(present), sizeof *lines);
    FILE *file = fopen(LIST, "w");
    require(lines != NULL && file != NULL, "cannot write %s", LIST);
    size_t count = 0;
    for (void *at = json_object_iter(present); at != NULL;
         at = json_object_iter_next(present, at)) {
        lines[count++] = json_object_iter_key(at);
    }
    qsort(lines, count, sizeof *lines, by_text);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "%s\n", lines[i]);
    }
    assert_int_equal(fclose(file), 0);
    free(lines);
    json_decref(present);
}

int main(int argc, char **argv) {
    const struct CMUnitTest writing[] = {scratch_test(write_the_list)};
    const struct CMUnitTest tests[] = {scratch_test(no_name_has_gone_and_the_new_ones_are_listed)};
    return argc == 2 && strcmp(argv[1], "--write") == 0
               ? cmocka_run_group_tests(writing, NULL, NULL)
               : cmocka_run_group_tests(tests, NULL, NULL);
}
