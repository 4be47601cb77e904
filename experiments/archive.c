#include "experiments/archive.h"

#include "base/output.h"
#include "experiments/archive/csv.h"
#include "experiments/archive/shipped.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Where the source has the archive that is built in. */
#define SHIPPED_FOLDER "archive"

static const char *suite_folder(ply_arena *memory, const ply_suite *suite, const char *folder) {
    return ply_arena_text(memory, "%s/%s/v%" PRId64 "/", folder != NULL ? folder : SHIPPED_FOLDER,
                          suite->name, suite->spec->version);
}

static const char *cell_path(ply_arena *memory, const ply_suite *suite, const ply_suite_cell *cell,
                             const char *folder) {
    return ply_arena_text(memory, "%s%s.csv", suite_folder(memory, suite, folder), cell->name);
}

/* `text` is NULL for a file on disk. */
static ply_status read_cell(ply_lab *lab, ply_archive *archive, ply_archived_cell *cell,
                            const char *text, ply_error *error) {
    PLY_TRY(text == NULL ? ply_files_read(&lab->files, cell->path, &text, error) : PLY_OK);
    const ply_status status =
        ply_cell_rows_read(cell->path, text, &archive->memory, &cell->rows, error);
    if (status == PLY_BAD_INPUT) {
        cell->rows.count = 0;
        return PLY_ARENA_COPY(&archive->memory, cell->fault, error->message, error);
    }
    return status == PLY_OK ? ply_cell_rows_link(lab, &cell->rows, error) : status;
}

static ply_status add_file(ply_lab *lab, ply_archive *archive, ply_cell_file file,
                           ply_error *error) {
    for (size_t i = 0; i < archive->suite->cell_count; i++) {
        if (strcmp(archive->cells[i].path, file.path) == 0) {
            return read_cell(lab, archive, &archive->cells[i], file.text, error);
        }
    }
    PLY_TRY(PLY_ARENA_EXTEND(&archive->memory, archive->strays, archive->stray_count, error));
    archive->strays[archive->stray_count++] = file.path;
    return PLY_OK;
}

static ply_status add_shipped_files(ply_lab *lab, ply_archive *archive, ply_error *error) {
    const char *folder = suite_folder(&archive->memory, archive->suite, NULL);
    for (const ply_cell_file *file = ply_shipped_cell_files; file->path != NULL; file++) {
        const char *path = ply_arena_text(&archive->memory, SHIPPED_FOLDER "/%s", file->path);
        if (ply_prefix_length(path, folder) > 0) {
            PLY_TRY(add_file(lab, archive, (ply_cell_file){path, file->text}, error));
        }
    }
    return PLY_OK;
}

static int is_csv(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot != NULL && strcmp(dot, ".csv") == 0;
}

static ply_status add_files_on_disk(ply_lab *lab, ply_archive *archive, ply_error *error) {
    const char *folder = suite_folder(&archive->memory, archive->suite, archive->folder);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_csv, alphasort);
    if (count < 0 && (errno != ENOENT || access(archive->folder, F_OK) != 0)) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "%.500s: cannot read the archive: %s", folder,
                        strerror(errno));
    }
    ply_status status = PLY_OK;
    for (int i = 0; i < count; i++) {
        const char *path = ply_arena_text(&archive->memory, "%s%s", folder, entries[i]->d_name);
        status =
            status == PLY_OK ? add_file(lab, archive, (ply_cell_file){path, NULL}, error) : status;
        free(entries[i]);
    }
    free(entries);
    return status;
}

ply_status ply_archive_open(ply_lab *lab, const ply_suite *suite, const char *folder,
                            ply_archive *archive, ply_error *error) {
    *archive = (ply_archive){.suite = suite, .folder = folder};
    PLY_TRY(PLY_ARENA_ALLOCATE(&archive->memory, archive->cells, suite->cell_count, error));
    for (size_t i = 0; i < suite->cell_count; i++) {
        archive->cells[i] = (ply_archived_cell){
            .path = cell_path(&archive->memory, suite, &suite->cells[i], folder),
            .rows = {.suite = suite, .cell = &suite->cells[i]}};
    }
    PLY_TRY(folder != NULL ? add_files_on_disk(lab, archive, error)
                           : add_shipped_files(lab, archive, error));
    return ply_arena_status(&archive->memory, error);
}

void ply_archive_release(ply_archive *archive) {
    ply_arena_release(&archive->memory);
}

static ply_status fill_file(const void *rows, FILE *file, ply_error *error) {
    (void)error;
    ply_cell_rows_write(rows, file);
    return PLY_OK;
}

ply_status ply_archive_write_cell(ply_lab *lab, const ply_suite *suite, const ply_suite_cell *cell,
                                  ply_store *store, const char *folder, ply_cell_gaps *gaps,
                                  ply_error *error) {
    const ply_spec spec = ply_suite_spec_with(suite, cell->sweeps, cell->sweep_count);
    ply_arena memory = {0};
    ply_cell_rows rows = {.suite = suite, .cell = cell};
    const char *path = cell_path(&memory, suite, cell, folder);
    ply_status status = ply_cell_rows_collect(lab, &spec, store, &memory, &rows, gaps, error);
    status = status == PLY_OK ? ply_arena_status(&memory, error) : status;
    if (status == PLY_OK && !ply_cell_has_gaps(gaps)) {
        status = ply_write_file(path, fill_file, &rows, error);
    }
    ply_arena_release(&memory);
    return status;
}

ply_command_line ply_archive_renewal(const ply_lab *lab, const ply_archive *archive) {
    const char *spec = archive->suite->spec->path;
    char store[PLY_MESSAGE_SIZE];
    snprintf(store, sizeof store, "out/%s.db", archive->suite->name);
    ply_command_line line = ply_command(lab->plugins, "archive", "load", spec, "--db", store, NULL);
    if (archive->folder != NULL) {
        ply_command_add_flag(&line, "archive", archive->folder);
    }
    ply_text_append(line.text, sizeof line.text, " && %s && %s",
                    ply_command(lab->plugins, "sweep", spec, "--db", store, NULL).text,
                    ply_command(lab->plugins, "archive", "write", spec, "--db", store, "--archive",
                                archive->folder != NULL ? archive->folder : SHIPPED_FOLDER, NULL)
                        .text);
    return line;
}
