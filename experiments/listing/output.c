/* A listing for people: in a terminal, and as a page of the manual. */
#include "experiments/listing.h"

#include "base/text.h"

#include <string.h>

typedef enum { PLAIN, MARKDOWN } markup;

/* Short enough for a column of the overview. */
static const char *const brief_keys[] = {"year",     "class", "exactness", "selective",
                                         "evidence", "takes", "default",   NULL};

/* For programs; people have them in other words, or do not need them. */
static const char *const hidden_keys[] = {"name",      "summary", "title",    "parallel",
                                          "hierarchy", "control", "revision", NULL};

static void write_words(const char *text, markup style, FILE *out) {
    for (; *text != '\0'; text++) {
        if (style == MARKDOWN && strchr("\\*_|<[`", *text) != NULL) {
            fputc('\\', out);
        }
        fputc(*text, out);
    }
}

static void write_value(json_t *value, markup style, FILE *out) {
    if (json_is_string(value)) {
        write_words(json_string_value(value), style, out);
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "yes" : "no", out);
    } else if (json_is_number(value)) {
        json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i > 0 ? ", " : "", out);
        write_value(json_array_get(value, i), style, out);
    }
    const char *separator = "";
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        char name[PLY_NAME_SIZE];
        fprintf(out, style == MARKDOWN ? "%s`%s`%s" : "%s%s%s", separator,
                ply_key_to_name(json_object_iter_key(at), name), json_is_null(member) ? "" : " ");
        write_value(member, style, out);
        separator = ", ";
    }
}

static void write_label(const char *key, FILE *out) {
    for (; *key != '\0'; key++) {
        fputc(*key == '_' ? ' ' : *key, out);
    }
}

static bool is_detail(void *member, markup style) {
    const char *key = json_object_iter_key(member);
    const json_t *value = json_object_iter_value(member);
    const bool empty =
        json_is_null(value) || (json_is_object(value) && json_object_size(value) == 0);
    return !empty && !ply_name_is_among(key, hidden_keys) &&
           (style == PLAIN || !ply_name_is_among(key, brief_keys));
}

static const char *text_of(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text != NULL ? text : "";
}

void ply_listing_write_text(json_t *listing, FILE *out) {
    for (size_t i = 0; i < json_array_size(listing); i++) {
        json_t *entry = json_array_get(listing, i);
        fprintf(out, "%s: %s\n", text_of(entry, "name"), text_of(entry, "summary"));
        for (void *at = json_object_iter(entry); at != NULL;
             at = json_object_iter_next(entry, at)) {
            if (is_detail(at, PLAIN)) {
                fputs("    ", out);
                write_label(json_object_iter_key(at), out);
                fputs(": ", out);
                write_value(json_object_iter_value(at), PLAIN, out);
                fputc('\n', out);
            }
        }
    }
}

/* With no entry, the heading; `first` tells which columns there are. */
static void write_overview_row(const json_t *first, const json_t *entry, FILE *out) {
    fprintf(out, entry != NULL ? "| `%s` | " : "| %s | ",
            entry != NULL ? text_of(entry, "name") : "name");
    size_t columns = 2;
    for (const char *const *key = brief_keys; *key != NULL; key++) {
        if (json_object_get(first, *key) != NULL) {
            fputs(entry == NULL ? *key : "", out);
            write_value(json_object_get(entry, *key), MARKDOWN, out);
            fputs(" | ", out);
            columns++;
        }
    }
    write_words(entry != NULL ? text_of(entry, "summary") : "summary", MARKDOWN, out);
    fputs(" |\n", out);
    for (size_t column = 0; entry == NULL && column < columns; column++) {
        fputs(column + 1 < columns ? "|---" : "|---|\n", out);
    }
}

static void write_section(json_t *entry, FILE *out) {
    bool has_heading = false;
    for (void *at = json_object_iter(entry); at != NULL; at = json_object_iter_next(entry, at)) {
        if (!is_detail(at, MARKDOWN)) {
            continue;
        }
        if (!has_heading) {
            const char *title = text_of(entry, "title");
            fprintf(out, "\n## `%s`%s", text_of(entry, "name"), title[0] != '\0' ? ": " : "");
            write_words(title, MARKDOWN, out);
            fputs("\n\n", out);
            has_heading = true;
        }
        fputs("- **", out);
        write_label(json_object_iter_key(at), out);
        fputs(":** ", out);
        write_value(json_object_iter_value(at), MARKDOWN, out);
        fputc('\n', out);
    }
}

void ply_listing_write_markdown(json_t *listing, const char *kind, FILE *out) {
    fprintf(out, "# The %s\n\nThis page is the output of `plylab list %s --markdown`.\n\n", kind,
            kind);
    const json_t *first = json_array_get(listing, 0);
    write_overview_row(first, NULL, out);
    for (size_t i = 0; i < json_array_size(listing); i++) {
        write_overview_row(first, json_array_get(listing, i), out);
    }
    for (size_t i = 0; i < json_array_size(listing); i++) {
        write_section(json_array_get(listing, i), out);
    }
}
