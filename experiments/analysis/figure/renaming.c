/* The key `labels`: other names for what a legend shows. */
#include "base/text.h"
#include "experiments/analysis/figure/keys.h"
#include "experiments/spec/syntax.h"

#define FORM "the form is 'mtdf: MTD, depth 6: d = 6'"

/* The first of `marks` that is outside double quotes, or the text's end. */
static char *find_unquoted(char *text, const char *marks) {
    for (bool quoted = false; *text != '\0' && (quoted || strchr(marks, *text) == NULL); text++) {
        quoted ^= *text == '"';
    }
    return text;
}

static char *unquoted(char *text) {
    text = ply_spec_trim(text);
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"') {
        return text;
    }
    text[length - 1] = '\0';
    return text + 1;
}

/* Takes one pair off `*rest`. Its label runs to the comma before the next name. */
static ply_status take_pair(ply_draft *draft, char **rest, const char *sign, ply_renaming *pair) {
    char *middle = find_unquoted(*rest, sign);
    if (*middle == '\0') {
        return PLY_FAIL(draft->error, PLY_BAD_INPUT, "labels gives '%.100s' no new name; " FORM,
                        *rest);
    }
    char *next_sign = find_unquoted(middle + 1, sign);
    char *end = NULL;
    for (char *at = find_unquoted(middle + 1, ","); *next_sign != '\0' && at < next_sign;
         at = find_unquoted(at + 1, ",")) {
        end = at;
    }
    if (*next_sign != '\0' && end == NULL) {
        return PLY_FAIL(draft->error, PLY_BAD_INPUT,
                        "labels needs a comma between two names, and double quotes around a label "
                        "with '%s' in it",
                        sign);
    }
    *middle = '\0';
    if (end != NULL) {
        *end = '\0';
    }
    *pair =
        (ply_renaming){.name = unquoted(*rest),
                       .label = ply_arena_text(&draft->figure->memory, "%s", unquoted(middle + 1))};
    *rest = end != NULL ? end + 1 : NULL;
    if (pair->name[0] == '\0' || pair->label[0] == '\0') {
        return PLY_FAIL(draft->error, PLY_BAD_INPUT, "labels has an empty name; " FORM);
    }
    return PLY_OK;
}

ply_status ply_draft_read_renamings(ply_draft *draft) {
    const char *text = ply_draft_turn_to(draft, draft->section, "labels");
    if (text == NULL) {
        return PLY_OK;
    }
    char *rest = NULL;
    PLY_TRY(PLY_ARENA_COPY(&draft->spec->memory, rest, text, draft->error));
    const char *sign = *find_unquoted(rest, ":") != '\0' ? ":" : "=";
    while (rest != NULL) {
        PLY_TRY(PLY_ARENA_EXTEND(&draft->spec->memory, draft->renamings, draft->renaming_count,
                                 draft->error));
        ply_renaming *pair = &draft->renamings[draft->renaming_count++];
        PLY_TRY(take_pair(draft, &rest, sign, pair));
        for (const ply_renaming *earlier = draft->renamings; earlier < pair; earlier++) {
            if (ply_name_equal(earlier->name, pair->name)) {
                return PLY_FAIL(draft->error, PLY_BAD_INPUT, "labels names '%.100s' twice",
                                pair->name);
            }
        }
    }
    return PLY_OK;
}

const char *ply_renamed(ply_draft *draft, const char *name, const char *usual) {
    for (size_t i = 0; i < draft->renaming_count; i++) {
        ply_renaming *pair = &draft->renamings[i];
        if (ply_name_equal(pair->name, name)) {
            pair->is_used = true;
            return pair->label;
        }
    }
    return usual;
}

static ply_status refuse_unknown(ply_draft *draft, const char *name) {
    ply_figure *figure = draft->figure;
    ply_suggestion suggestion = {.typed = name};
    const char *legend = "";
    for (size_t i = 0; i < figure->series_count; i++) {
        ply_suggestion_offer(&suggestion, figure->series[i].label);
        legend = ply_arena_join(&figure->memory, legend, "', '", figure->series[i].label);
    }
    for (size_t i = 0; i < draft->series.count; i++) {
        ply_suggestion_offer(&suggestion,
                             draft->series.of[i].example->cells[PLY_ALGORITHM_COLUMN].value.text);
    }
    ply_suggestion_report(&suggestion, "name in labels", draft->error);
    ply_text_append(draft->error->message, sizeof draft->error->message, " (the legend has '%.*s')",
                    (int)ply_text_fit(legend, 400), legend);
    return PLY_BAD_INPUT;
}

static const char *series_label(const ply_figure *figure, size_t place) {
    return figure->series[place].label;
}

static const char *tick_label(const ply_figure *figure, size_t place) {
    return figure->ticks[place].label;
}

static ply_status refuse_repeats(ply_draft *draft, const char *things, size_t count,
                                 const char *(*label_at)(const ply_figure *, size_t)) {
    for (size_t i = 0; i < count; i++) {
        const char *label = label_at(draft->figure, i);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(label, label_at(draft->figure, earlier)) == 0) {
                return PLY_FAIL(draft->error, PLY_BAD_INPUT,
                                "labels gives two %s the name '%.100s'", things, label);
            }
        }
    }
    return PLY_OK;
}

static ply_status check_apart(ply_draft *draft) {
    const ply_figure *figure = draft->figure;
    PLY_TRY(refuse_repeats(draft, "series", ply_own_series_count(figure), series_label));
    return refuse_repeats(draft, "values of x", figure->categorical ? figure->tick_count : 0,
                          tick_label);
}

ply_status ply_draft_rename_legend(ply_draft *draft) {
    ply_figure *figure = draft->figure;
    if (ply_draft_turn_to(draft, draft->section, "labels") == NULL) {
        return PLY_OK;
    }
    /* A label that is new already stays, so that two names can be swapped. */
    for (ply_series *series = figure->series; series < figure->series + figure->series_count;
         series++) {
        bool is_new = false;
        for (size_t i = 0; i < draft->renaming_count; i++) {
            is_new |= draft->renamings[i].is_used &&
                      strcmp(draft->renamings[i].label, series->label) == 0;
        }
        series->label = is_new ? series->label : ply_renamed(draft, series->label, series->label);
    }
    for (ply_panel *panel = figure->panels; panel < figure->panels + figure->panel_count; panel++) {
        panel->guide_label = ply_renamed(draft, panel->guide_label, panel->guide_label);
    }
    for (size_t i = 0; i < draft->renaming_count; i++) {
        if (!draft->renamings[i].is_used) {
            return refuse_unknown(draft, draft->renamings[i].name);
        }
    }
    return check_apart(draft);
}
