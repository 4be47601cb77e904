#include "experiments/archive/csv.h"

#include <inttypes.h>
#include <stdlib.h>

enum { IDENTITY_DIGITS = 8, MOST_DIGITS = 18 };

static const char *const role_names[] = {
    [PLY_BASELINE_ROW] = "base", [PLY_TUNING_ROW] = "tune", [PLY_REPORTED_ROW] = "report"};

/* The counts of node types are 0 unless they are measured, so only then are they written. */
static size_t counts_kept(const ply_cell_rows *rows) {
    return ply_spec_has_axis(rows->suite->spec, &ply_param_node_types) ? PLY_COUNT_KINDS
                                                                       : PLY_SPLITS_TYPE_1;
}

static const char *header_of(const ply_cell_rows *rows, char header[2 * PLY_MESSAGE_SIZE]) {
    const size_t size = (size_t)2 * PLY_MESSAGE_SIZE;
    snprintf(header, size, "role");
    for (size_t i = 0; i < rows->suite->key_count; i++) {
        char key[PLY_NAME_SIZE];
        ply_name_to_key(rows->suite->keys[i]->name, key);
        ply_text_append(header, size, ",%s", key);
    }
    ply_text_append(header, size, ",identity,status,value,best_move");
    for (size_t i = 0; i < counts_kept(rows); i++) {
        ply_text_append(header, size, ",%s", ply_count_infos[i].name);
    }
    return header;
}

void ply_cell_rows_write(const ply_cell_rows *rows, FILE *out) {
    char header[2 * PLY_MESSAGE_SIZE];
    const size_t counts = counts_kept(rows);
    fprintf(out, "%s\n", header_of(rows, header));
    for (const ply_cell_row *row = rows->of; row < rows->of + rows->count; row++) {
        char number[PLY_NUMBER_SIZE];
        fputs(role_names[row->role], out);
        for (size_t i = 0; i < rows->suite->key_count; i++) {
            fprintf(out, ",%s", row->keys[i]);
        }
        fprintf(out, ",%08" PRIx32 ",%s,%s,", row->identity, ply_run_status_name(row->run.status),
                ply_brief_run_value(&row->run, number));
        if (row->run.best_move != PLY_NO_MOVE) {
            fprintf(out, "%u", row->run.best_move);
        }
        for (size_t i = 0; i < counts; i++) {
            fprintf(out, ",%" PRId64, row->run.counts.of[i]);
        }
        fputc('\n', out);
    }
}

static size_t count_letter(const char *text, char letter) {
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == letter;
    }
    return count;
}

static bool consists_of(const char *text, const char *letters, size_t fewest, size_t most) {
    const size_t length = strspn(text, letters);
    return text[length] == '\0' && fewest <= length && length <= most;
}

static ply_status read_count(const char *column, const char *text, int64_t least, int64_t most,
                             int64_t *count, ply_error *error) {
    *count = strtoll(text, NULL, 10);
    return consists_of(text, PLY_DIGITS, 1, MOST_DIGITS) && least <= *count && *count <= most
               ? PLY_OK
               : PLY_FAIL(error, PLY_BAD_INPUT, "%s cannot be '%.100s'", column, text);
}

static ply_status read_run(char *rest, size_t counts, ply_brief_run *run, ply_error *error) {
    const char *const statuses[] = {ply_run_status_name(PLY_RUN_OK),
                                    ply_run_status_name(PLY_RUN_BUDGET)};
    size_t place = 0;
    PLY_TRY(ply_name_find(strsep(&rest, ","), statuses, 2, "status", &place, error));
    run->status = place == 0 ? PLY_RUN_OK : PLY_RUN_BUDGET;
    PLY_TRY(ply_brief_run_read_value(run, strsep(&rest, ","), error));
    const char *text = strsep(&rest, ",");
    int64_t move = PLY_NO_MOVE;
    PLY_TRY(text[0] != '\0' ? read_count("best_move", text, 0, PLY_NO_MOVE - 1, &move, error)
                            : PLY_OK);
    run->best_move = (ply_move)move;
    for (size_t i = 0; i < counts; i++) {
        const bool divides = i == PLY_TIME || i == PLY_ACTORS;
        PLY_TRY(read_count(ply_count_infos[i].name, strsep(&rest, ","), divides, INT64_MAX,
                           &run->counts.of[i], error));
    }
    return PLY_OK;
}

static ply_status read_row(const ply_cell_rows *rows, char *rest, size_t commas, ply_cell_row *row,
                           ply_error *error) {
    if (count_letter(rest, ',') != commas) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "the header has %zu fields, and this row %zu",
                        commas + 1, count_letter(rest, ',') + 1);
    }
    size_t role = 0;
    PLY_TRY(ply_name_find(strsep(&rest, ","), role_names, sizeof role_names / sizeof role_names[0],
                          "role", &role, error));
    row->role = (ply_row_role)role;
    for (size_t i = 0; i < rows->suite->key_count; i++) {
        row->keys[i] = strsep(&rest, ",");
    }
    const char *identity = strsep(&rest, ",");
    if (!consists_of(identity, PLY_DIGITS "abcdef", IDENTITY_DIGITS, IDENTITY_DIGITS)) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "identity cannot be '%.100s'", identity);
    }
    row->identity = (uint32_t)strtoul(identity, NULL, 16);
    return read_run(rest, counts_kept(rows), &row->run, error);
}

ply_status ply_cell_rows_read(const char *path, const char *text, ply_arena *memory,
                              ply_cell_rows *rows, ply_error *error) {
    char header[2 * PLY_MESSAGE_SIZE];
    char *rest = NULL;
    PLY_TRY(PLY_ARENA_COPY(memory, rest, text, error));
    PLY_TRY(PLY_ARENA_ALLOCATE(memory, rows->of, count_letter(text, '\n') + 1, error));
    if (strcmp(strsep(&rest, "\n"), header_of(rows, header)) != 0) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "%.300s:1: these are not the columns of today's suite and counts", path);
    }
    const size_t commas = count_letter(header, ',');
    for (rows->count = 0; rest != NULL && *rest != '\0'; rows->count++) {
        ply_cell_row *row = &rows->of[rows->count];
        row->line = (int32_t)rows->count + 2;
        if (read_row(rows, strsep(&rest, "\n"), commas, row, error) != PLY_OK) {
            ply_error_locate(error, "%s:%d", path, row->line);
            return error->status;
        }
    }
    return rows->count > 0 ? PLY_OK
                           : PLY_FAIL(error, PLY_BAD_INPUT, "%.300s:2: there are no rows", path);
}
