#include "experiments/spec.h"

#include "base/text.h"
#include "experiments/spec/comments.h"
#include "experiments/spec/plugins.h"
#include "experiments/spec/race_rule.h"
#include "experiments/spec/sweeps.h"

#include <stdlib.h>
#include <string.h>

static ply_status keep_source(ply_lab *lab, const char *path, ply_spec *spec, ply_error *error) {
    const char *text = NULL;
    PLY_TRY(ply_files_read(&lab->files, path, &text, error));
    if (strlen(text) > PLY_MAX_SPEC_BYTES) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "%s: a spec is at most %d MiB", path,
                        PLY_MAX_SPEC_BYTES >> 20);
    }
    PLY_TRY(PLY_ARENA_COPY(&spec->memory, spec->path, path, error));
    return PLY_ARENA_COPY(&spec->memory, spec->text, text, error);
}

static const ply_param main_place = {
    .name = "main", .type = PLY_PARAM_INTEGER, .min = 1, .max = 1000};
static const ply_param version = {
    .name = "version", .type = PLY_PARAM_INTEGER, .min = 1, .max = 1000};

static ply_status read_number(const ply_spec *spec, const ply_spec_entry *entry,
                              const ply_param *param, int64_t *number, ply_error *error) {
    ply_value value;
    if (ply_value_parse(param, entry->text, &value, error) != PLY_OK) {
        ply_error_locate(error, "%s", entry->key);
        return ply_spec_locate(spec, entry->line, error);
    }
    *number = value.number;
    return PLY_OK;
}

static ply_status read_experiment(ply_spec *spec, const ply_spec_section *section,
                                  ply_error *error) {
    for (size_t i = 0; i < section->entry_count; i++) {
        const ply_spec_entry *entry = &section->entries[i];
        if (strcmp(entry->key, "title") == 0) {
            spec->title = entry->text;
        } else if (strcmp(entry->key, "summary") == 0) {
            spec->summary = entry->text;
        } else if (strcmp(entry->key, "costs") == 0) {
            spec->has_measured_costs = ply_name_equal(entry->text, "measured");
            if (!spec->has_measured_costs) {
                ply_error_set(error, PLY_BAD_INPUT,
                              "costs can only be 'measured'; other costs are keys of a sweep");
                return ply_spec_locate(spec, entry->line, error);
            }
        } else if (strcmp(entry->key, ply_param_rounds.name) == 0) {
            PLY_TRY(read_number(spec, entry, &ply_param_rounds, &spec->cost_rounds, error));
        } else if (strcmp(entry->key, main_place.name) == 0) {
            PLY_TRY(read_number(spec, entry, &main_place, &spec->main_place, error));
        } else if (strcmp(entry->key, version.name) == 0) {
            PLY_TRY(read_number(spec, entry, &version, &spec->version, error));
        } else {
            ply_suggestion suggestion = {.typed = entry->key};
            ply_suggestion_offer(&suggestion, ply_param_rounds.name);
            ply_suggestion_offer(&suggestion, main_place.name);
            ply_suggestion_offer(&suggestion, version.name);
            ply_suggestion_offer(&suggestion, "title");
            ply_suggestion_offer(&suggestion, "summary");
            ply_suggestion_offer(&suggestion, "plugin");
            ply_suggestion_offer(&suggestion, "costs");
            ply_suggestion_report(&suggestion, "key of [experiment]", error);
            return ply_spec_locate(spec, entry->line, error);
        }
    }
    if (spec->cost_rounds > 0 && !spec->has_measured_costs) {
        ply_error_set(error, PLY_BAD_INPUT,
                      "rounds are those of measuring, so they need costs = measured");
        return ply_spec_locate(spec, section->line, error);
    }
    return PLY_OK;
}

/* An empty sweep would silently stand for one run with every default. */
static ply_status refuse_empty_sections(const ply_spec *spec, const ply_spec_outline *outline,
                                        ply_error *error) {
    for (size_t kind = PLY_SECTION_SWEEP; kind < PLY_SECTION_KINDS; kind++) {
        for (size_t i = 0; i < outline->counts[kind]; i++) {
            if (outline->sections[kind][i].entry_count == 0) {
                ply_error_set(error, PLY_BAD_INPUT, "the section is empty; fill it or remove it");
                return ply_spec_locate(spec, outline->sections[kind][i].line, error);
            }
        }
    }
    if (outline->counts[PLY_SECTION_SWEEP] + outline->counts[PLY_SECTION_MATCH] == 0) {
        ply_error_set(error, PLY_BAD_INPUT, "the spec has no [sweep] section, so it has no runs");
        return ply_spec_locate(spec, 1, error);
    }
    return PLY_OK;
}

static ply_status read_sections(ply_lab *lab, const char *const *overrides, size_t override_count,
                                ply_spec *spec, ply_error *error) {
    ply_spec_outline outline;

    PLY_TRY(ply_spec_read_outline(spec, &outline, error));
    PLY_TRY(ply_spec_load_plugins(lab, spec, &outline, error));
    if (outline.counts[PLY_SECTION_EXPERIMENT] > 0) {
        PLY_TRY(read_experiment(spec, outline.sections[PLY_SECTION_EXPERIMENT], error));
    }
    PLY_TRY(refuse_empty_sections(spec, &outline, error));
    PLY_TRY(ply_spec_check_comments(lab, spec, &outline, error));
    spec->figure_count = outline.counts[PLY_SECTION_FIGURE];
    spec->figures = outline.sections[PLY_SECTION_FIGURE];
    spec->reference_count = outline.counts[PLY_SECTION_REFERENCE];
    spec->references = outline.sections[PLY_SECTION_REFERENCE];
    spec->has_matches = outline.counts[PLY_SECTION_MATCH] > 0;
    if (spec->has_matches && (outline.counts[PLY_SECTION_SWEEP] + spec->reference_count > 0 ||
                              spec->has_measured_costs)) {
        ply_error_set(
            error, PLY_BAD_INPUT,
            "matches need a spec of their own, with no sweep, reference or measured costs");
        return ply_spec_locate(spec, outline.sections[PLY_SECTION_MATCH]->line, error);
    }
    PLY_TRY(ply_spec_build_sweeps(lab, spec, &outline, overrides, override_count, error));
    if (outline.counts[PLY_SECTION_RACE] > 0) {
        PLY_TRY(ply_spec_read_race(lab, spec, outline.sections[PLY_SECTION_RACE], error));
    }
    for (size_t i = 0; i < override_count; i++) {
        spec->overrides = ply_arena_join(&spec->memory, spec->overrides, "\n", overrides[i]);
    }
    return ply_arena_status(&spec->memory, error);
}

ply_status ply_spec_read(ply_lab *lab, const char *path, const char *const *overrides,
                         size_t override_count, ply_spec **spec, ply_error *error) {
    *spec = malloc(sizeof **spec);
    if (*spec == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    **spec = (ply_spec){.overrides = "", .title = "", .summary = "", .version = 1};
    ply_status status = keep_source(lab, path, *spec, error);
    if (status == PLY_OK) {
        status = read_sections(lab, overrides, override_count, *spec, error);
    }
    if (status != PLY_OK) {
        ply_spec_destroy(*spec);
        *spec = NULL;
    }
    return status;
}

ply_status ply_spec_find_main_place(const char *path, const char *text, int64_t *place,
                                    ply_error *error) {
    ply_spec spec = {.path = path, .text = text};
    ply_spec_outline outline;
    ply_status status = ply_spec_read_outline(&spec, &outline, error);
    if (status == PLY_OK && outline.counts[PLY_SECTION_EXPERIMENT] > 0) {
        status = read_experiment(&spec, outline.sections[PLY_SECTION_EXPERIMENT], error);
    }
    *place = spec.main_place;
    ply_arena_release(&spec.memory);
    return status;
}

void ply_spec_destroy(ply_spec *spec) {
    if (spec != NULL) {
        ply_arena_release(&spec->memory);
    }
    free(spec);
}

ply_command_line ply_sweep_command(const ply_lab *lab, const ply_spec *spec,
                                   const char *store_path) {
    ply_command_line command =
        ply_command(lab->plugins, "sweep", spec->path, "--db", store_path, NULL);
    ply_command_line overrides = {""};
    ply_text_append(overrides.text, sizeof overrides.text, "%s", spec->overrides);
    for (char *rest = overrides.text; rest != NULL && *rest != '\0';) {
        ply_command_add_flag(&command, "set", strsep(&rest, "\n"));
    }
    return command;
}
