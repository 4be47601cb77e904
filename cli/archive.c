/* plylab archive: writes a suite's archive from a database, loads it into one, or checks it. */
#include "cli/suites.h"
#include "experiments/archive/audit.h"
#include "experiments/archive/load.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const ply_param work_param = {
    .name = "work", .type = PLY_PARAM_INTEGER, .max = INT64_MAX, .fallback = "1e8"};
static const ply_param seed_param = {
    .name = "sample-seed", .type = PLY_PARAM_INTEGER, .max = INT64_MAX, .fallback = "1"};

/* One suite, among `suite_count`. */
typedef struct {
    ply_lab *lab;
    const cli_arguments *arguments;
    cli_suite of;
    size_t suite_count;
    bool has_faults; /* in any suite so far; they have been told */
} task;

static ply_status write_cells(task *in, ply_store *store, ply_error *error) {
    const ply_suite *suite = &in->of.suite;
    const char *folder = cli_option_text(in->arguments, "archive", NULL);
    size_t written = 0;
    for (const ply_suite_cell *cell = suite->cells; cell < suite->cells + suite->cell_count;
         cell++) {
        ply_cell_gaps gaps;
        char text[PLY_MESSAGE_SIZE];
        PLY_TRY(ply_archive_write_cell(in->lab, suite, cell, store, folder, &gaps, error));
        if (ply_cell_has_gaps(&gaps)) {
            fflush(stdout);
            fprintf(gaps.failed + gaps.wrong > 0 ? stderr : stdout, "%s: not complete: %s\n",
                    cell->name, ply_cell_gaps_text(&gaps, text));
        } else {
            printf("%s: written\n", cell->name);
            written++;
        }
        in->has_faults |= gaps.failed + gaps.wrong > 0;
    }
    printf("%s: %zu of %zu cells written to %s/%s/v%" PRId64 "\n", suite->name, written,
           suite->cell_count, folder, suite->name, suite->spec->version);
    return PLY_OK;
}

static ply_status write_suite(task *in, ply_error *error) {
    ply_store *store = NULL;
    PLY_TRY(ply_store_open_to_read(cli_option_text(in->arguments, "db", NULL), &store, error));
    const ply_status status = write_cells(in, store, error);
    ply_store_close(store);
    return status;
}

/* Names each missing cell, and counts the rows that are not stale. */
static size_t survey(const ply_archive *archive, size_t *missing) {
    size_t rows = 0;
    *missing = 0;
    for (size_t i = 0; i < archive->suite->cell_count; i++) {
        const ply_archived_cell *cell = &archive->cells[i];
        if (cell->rows.count == 0 && cell->fault == NULL) {
            printf("%s: missing\n", cell->path);
            ++*missing;
        }
        for (size_t at = 0; at < cell->rows.count; at++) {
            rows += !cell->rows.of[at].is_stale;
        }
    }
    return rows;
}

static ply_status load_suite(task *in, ply_error *error) {
    const ply_archive *archive = &in->of.archive;
    const char *path = cli_option_text(in->arguments, "db", NULL);
    ply_audit audit = {.findings = &cli_warnings};
    ply_audit_files(archive, &audit);
    ply_store *store = NULL;
    PLY_TRY(ply_store_open_to_write(path, in->lab->params, &store, error));
    const ply_status status = ply_archive_load(in->lab, archive, store, error);
    ply_store_close(store);
    PLY_TRY(status);
    size_t missing = 0;
    const size_t rows = survey(archive, &missing);
    printf("%s: %zu rows loaded into %s%s\n", archive->suite->name, rows, path,
           audit.faults > 0 ? ", without those of the warnings" : "");
    return PLY_OK;
}

static ply_status audit_races(task *in, ply_audit *audit, ply_error *error) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/plylab-XXXXXX", folder != NULL ? folder : P_tmpdir);
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        return PLY_FAIL(error, PLY_SYSTEM_ERROR, "%.500s: cannot make a temporary database: %s",
                        path, strerror(errno));
    }
    close(descriptor);
    ply_store *store = NULL;
    ply_status status = ply_store_open_to_write(path, in->lab->params, &store, error);
    if (status == PLY_OK) {
        status = ply_audit_races(in->lab, &in->of.archive, store, audit, error);
    }
    ply_store_close(store);
    unlink(path);
    return status;
}

static void tell_fault(void *context, const char *message) {
    (void)context;
    fflush(stdout);
    fprintf(stderr, "plylab: %s\n", message);
}

static ply_status check_suite(task *in, ply_error *error) {
    const ply_archive *archive = &in->of.archive;
    int64_t work = 0;
    int64_t seed = 0;
    PLY_TRY(cli_option_number(in->arguments, &work_param, &work, error));
    PLY_TRY(cli_option_number(in->arguments, &seed_param, &seed, error));
    size_t missing = 0;
    const size_t rows = survey(archive, &missing);
    ply_audit audit = {.findings = &(ply_warnings){tell_fault, NULL}};
    if (missing > 0 && cli_option_given(in->arguments, "whole")) {
        audit.faults = missing;
        ply_warn(audit.findings, "%s: --whole needs every cell, but the archive lacks %zu",
                 archive->suite->name, missing);
    }
    ply_audit_files(archive, &audit);
    PLY_TRY(audit_races(in, &audit, error));
    const size_t before_sample = audit.faults;
    PLY_TRY(ply_audit_sample(in->lab, archive, (uint64_t)seed, work / (int64_t)in->suite_count,
                             &audit, error));
    printf("%s: %zu of %zu cells, %zu current rows; %zu done again, with %" PRId64
           " nodes and messages; %zu fault%s\n",
           archive->suite->name, archive->suite->cell_count - missing, archive->suite->cell_count,
           rows, audit.sampled, audit.sampled_work, audit.faults, audit.faults == 1 ? "" : "s");
    if (audit.faults > before_sample) {
        tell_fault(NULL, "if the code has changed, raise its revision; if the row was edited, "
                         "restore or delete it");
    }
    if (audit.faults > 0) {
        fflush(stdout);
        fprintf(stderr, "plylab: this renews what is stale or missing%s: %s\n",
                archive->folder == NULL ? ", from the top of the source; then build again" : "",
                ply_archive_renewal(in->lab, archive).text);
        in->has_faults = true;
    }
    return PLY_OK;
}

typedef enum { WRITE, LOAD, CHECK, ACTION_COUNT } action;

static const char *const action_names[ACTION_COUNT] = {"write", "load", "check"};

static ply_status check_options(const cli_arguments *arguments, action chosen, ply_error *error) {
    for (const char *const *name = (const char *const[]){"work", "sample-seed", "whole", NULL};
         chosen != CHECK && *name != NULL; name++) {
        if (cli_option_given(arguments, *name)) {
            return PLY_FAIL(error, PLY_BAD_INPUT, "--%s goes only with 'archive check'", *name);
        }
    }
    if (cli_option_given(arguments, "db") != (chosen != CHECK)) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "'archive %s' %s", action_names[chosen],
                        chosen == CHECK ? "takes no --db" : "needs a database: add --db FILE");
    }
    if (chosen == WRITE && !cli_option_given(arguments, "archive")) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "'archive write' needs a folder: add --archive DIR, which at the top of "
                        "plylab's source is --archive archive");
    }
    return PLY_OK;
}

static const char *suite_at(const cli_arguments *arguments, size_t index) {
    return arguments->operand_count > 1 ? arguments->operands[index + 1]
                                        : cli_standard_suite(index);
}

static ply_status act_on(task *in, action chosen, const char *path, ply_error *error) {
    if (chosen == WRITE) {
        PLY_TRY(cli_suite_open(in->lab, path, &in->of, error));
        return write_suite(in, error);
    }
    PLY_TRY(cli_suite_open_archived(in->lab, path, in->arguments, &in->of, error));
    return chosen == LOAD ? load_suite(in, error) : check_suite(in, error);
}

static ply_status run(ply_lab *lab, const cli_arguments *arguments, ply_error *error) {
    task in = {.lab = lab, .arguments = arguments};
    size_t chosen = 0;
    PLY_TRY(ply_name_find(arguments->operands[0], action_names, ACTION_COUNT, "action of archive",
                          &chosen, error));
    PLY_TRY(check_options(arguments, (action)chosen, error));
    while (suite_at(arguments, in.suite_count) != NULL) {
        in.suite_count++;
    }
    for (size_t i = 0; i < in.suite_count; i++) {
        const ply_status status = act_on(&in, (action)chosen, suite_at(arguments, i), error);
        cli_suite_close(&in.of);
        PLY_TRY(status);
    }
    return in.has_faults ? CLI_FAIL_AS_TOLD(error) : PLY_OK;
}

const cli_verb cli_archive_verb = {
    .name = "archive",
    .usage = "write|load|check [SPEC]... [--db FILE] [--archive DIR]",
    .summary = "Write a suite's archive from a database, load it into one, or check it",
    .options =
        (const cli_option[]){
            {"db", "FILE", "the database to write the archive from, or to load it into", false},
            {"archive", "DIR", "the archive's folder; by default the archive that is built in",
             false},
            {"work", "N", "check: the nodes and messages of the sample; by default 1e8", false},
            {"sample-seed", "N", "check: draws another sample; by default 1", false},
            {"whole", NULL, "check: count a missing cell as a fault", false},
            {0},
        },
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
