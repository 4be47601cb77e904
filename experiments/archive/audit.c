#include "experiments/archive/audit.h"

#include "experiments/archive/load.h"
#include "experiments/run.h"

#include <inttypes.h>
#include <stdlib.h>

#define FIND(audit, ...) ((audit)->faults++, ply_warn((audit)->findings, __VA_ARGS__))

static void find_stale_rows(const ply_archived_cell *cell, ply_audit *audit) {
    char names[PLY_MESSAGE_SIZE] = "";
    const char *named = "";
    size_t stale = 0;
    for (size_t i = 0; i < cell->rows.count; i++) {
        const ply_cell_row *row = &cell->rows.of[i];
        stale += row->is_stale;
        if (row->is_stale && strcmp(named, row->keys[0]) != 0) {
            named = row->keys[0];
            ply_text_append(names, sizeof names, "%s%s", stale > 1 ? ", " : "", named);
        }
    }
    if (stale > 0) {
        FIND(audit, "%s: %zu of its %zu rows are stale, as a revision or the spec has changed: %s",
             cell->path, stale, cell->rows.count, names);
    }
}

void ply_audit_files(const ply_archive *archive, ply_audit *audit) {
    for (size_t i = 0; i < archive->suite->cell_count; i++) {
        if (archive->cells[i].fault != NULL) {
            FIND(audit, "%s", archive->cells[i].fault);
        }
        find_stale_rows(&archive->cells[i], audit);
    }
    for (size_t i = 0; i < archive->stray_count; i++) {
        FIND(audit, "%s: the suite has no such cell; remove the file", archive->strays[i]);
    }
}

/* Both lists are sorted, so the first difference is a row that only one of them has. */
static void compare_lists(const ply_archived_cell *cell, const ply_cell_rows *asked,
                          ply_audit *audit) {
    const ply_cell_rows *held = &cell->rows;
    const ply_suite *suite = held->suite;
    char name[PLY_MESSAGE_SIZE];
    for (size_t i = 0; i < held->count || i < asked->count; i++) {
        const int32_t order = i < held->count && i < asked->count
                                  ? ply_cell_row_compare(suite, &held->of[i], &asked->of[i])
                                  : (i < asked->count) - (i < held->count);
        if (order < 0) {
            FIND(audit, "%s:%d: the race does not ask for this row of %s", cell->path,
                 held->of[i].line, ply_cell_row_name(suite, &held->of[i], suite->key_count, name));
            return;
        }
        if (order > 0) {
            FIND(audit, "%s: the race asks for a row of %s that is not there", cell->path,
                 ply_cell_row_name(suite, &asked->of[i], suite->key_count, name));
            return;
        }
    }
}

static ply_status check_race(ply_lab *lab, const ply_archived_cell *cell, ply_store *store,
                             ply_audit *audit, ply_error *error) {
    ply_cell_rows asked = cell->rows;
    const ply_spec spec =
        ply_suite_spec_with(asked.suite, asked.cell->sweeps, asked.cell->sweep_count);
    ply_arena memory = {0};
    ply_cell_gaps gaps;
    const ply_status status =
        ply_cell_rows_collect(lab, &spec, store, &memory, &asked, &gaps, error);
    if (status == PLY_OK && ply_cell_has_gaps(&gaps)) {
        char text[PLY_MESSAGE_SIZE];
        FIND(audit, "%s: its race is not over: %s", cell->path, ply_cell_gaps_text(&gaps, text));
    } else if (status == PLY_OK) {
        compare_lists(cell, &asked, audit);
    }
    ply_arena_release(&memory);
    return status;
}

ply_status ply_audit_races(ply_lab *lab, const ply_archive *archive, ply_store *scratch,
                           ply_audit *audit, ply_error *error) {
    PLY_TRY(ply_archive_load(lab, archive, scratch, error));
    for (size_t i = 0; i < archive->suite->cell_count; i++) {
        const ply_archived_cell *cell = &archive->cells[i];
        if (cell->rows.count > 0 && !ply_cell_rows_are_stale(&cell->rows)) {
            PLY_TRY(check_race(lab, cell, scratch, audit, error));
        }
    }
    return PLY_OK;
}

/* Appends how a run differs from its row. */
static void describe_changes(const ply_brief_run *was, const ply_brief_run *is,
                             char text[PLY_MESSAGE_SIZE]) {
    char values[2][PLY_NUMBER_SIZE];
    if (was->value != is->value || was->score_places != is->score_places) {
        ply_text_append(text, PLY_MESSAGE_SIZE, "; value '%s', not '%s'",
                        ply_brief_run_value(is, values[0]), ply_brief_run_value(was, values[1]));
    }
    if (was->best_move != is->best_move) {
        ply_text_append(text, PLY_MESSAGE_SIZE, "; another best_move");
    }
    for (size_t i = 0; i < PLY_COUNT_KINDS; i++) {
        if (was->counts.of[i] != is->counts.of[i]) {
            ply_text_append(text, PLY_MESSAGE_SIZE, "; %s %" PRId64 ", not %" PRId64,
                            ply_count_infos[i].name, is->counts.of[i], was->counts.of[i]);
        }
    }
}

typedef struct {
    uint64_t lot;
    const ply_archived_cell *cell;
    const ply_cell_row *row;
} ticket;

static ply_status do_again(ply_lab *lab, ticket drawn, ply_audit *audit, ply_error *error) {
    const ply_suite *suite = drawn.cell->rows.suite;
    ply_plan plan;
    ply_outcome outcome;
    PLY_TRY(ply_cell_row_plan(lab, &drawn.cell->rows, drawn.row, &plan, error));
    ply_run(lab, &plan, NULL, &outcome);
    ply_outcome_release(&outcome);
    const ply_brief_run fresh = ply_brief_run_of(&outcome);
    char changes[PLY_MESSAGE_SIZE] = "";
    char name[PLY_MESSAGE_SIZE];
    if (fresh.status != drawn.row->run.status) {
        ply_text_append(changes, sizeof changes, "; status %s, not %s%s%s",
                        ply_run_status_name(fresh.status),
                        ply_run_status_name(drawn.row->run.status),
                        outcome.cause[0] != '\0' ? ": " : "", outcome.cause);
    } else {
        describe_changes(&drawn.row->run, &fresh, changes);
    }
    if (changes[0] != '\0') {
        FIND(audit, "%s:%d: %s now gives%s", drawn.cell->path, drawn.row->line,
             ply_cell_row_name(suite, drawn.row, suite->key_count, name), changes + 1);
    }
    return PLY_OK;
}

static int compare_tickets(const void *left, const void *right) {
    const ticket *a = left;
    const ticket *b = right;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

static ply_status draw_rows(ply_lab *lab, const ply_archive *archive, uint64_t seed, int64_t work,
                            ply_arena *memory, ply_audit *audit, ply_error *error) {
    ticket *tickets = NULL;
    size_t count = 0;
    for (size_t at = 0; at < archive->suite->cell_count; at++) {
        const ply_archived_cell *cell = &archive->cells[at];
        PLY_TRY(ply_cell_rows_lend_baselines(lab, &cell->rows, NULL, error));
        for (size_t i = 0; i < cell->rows.count; i++) {
            PLY_TRY(PLY_ARENA_EXTEND(memory, tickets, count, error));
            /* For one seed, the lots of different places differ. */
            tickets[count] = (ticket){ply_hash(ply_mix(seed), count), cell, &cell->rows.of[i]};
            count++;
        }
    }
    if (count > 0) {
        qsort(tickets, count, sizeof *tickets, compare_tickets);
    }
    for (size_t i = 0; i < count; i++) {
        const int64_t *counts = tickets[i].row->run.counts.of;
        const int64_t cost = counts[PLY_NODES] + counts[PLY_MESSAGES];
        if (cost <= work && !tickets[i].row->is_stale) {
            PLY_TRY(do_again(lab, tickets[i], audit, error));
            work -= cost;
            audit->sampled++;
            audit->sampled_work += cost;
        }
    }
    return PLY_OK;
}

ply_status ply_audit_sample(ply_lab *lab, const ply_archive *archive, uint64_t seed, int64_t work,
                            ply_audit *audit, ply_error *error) {
    ply_arena memory = {0};
    const ply_status status = draw_rows(lab, archive, seed, work, &memory, audit, error);
    ply_arena_release(&memory);
    return status;
}
