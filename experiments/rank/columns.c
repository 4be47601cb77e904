#include "experiments/rank/columns.h"

void ply_text_columns_add(ply_text_columns *columns, ply_flush flush, const char *text) {
    ply_column_entry *entries =
        ply_arena_extend(&columns->memory, columns->entries, columns->count, sizeof *entries);
    if (entries != NULL) {
        entries[columns->count++] = (ply_column_entry){text, flush, columns->column++};
        columns->entries = entries;
    }
}

void ply_text_columns_write(ply_text_columns *columns, int32_t gap, FILE *out) {
    int32_t *widths = ply_arena_allocate(&columns->memory, columns->count, sizeof *widths);
    for (size_t i = 0; widths != NULL && i < columns->count; i++) {
        const ply_column_entry *entry = &columns->entries[i];
        const int32_t length = entry->flush != PLY_RUN_ON ? (int32_t)strlen(entry->text) : 0;
        widths[entry->column] = length > widths[entry->column] ? length : widths[entry->column];
    }
    int32_t blanks = 0; /* held back, so that no line ends with any */
    for (size_t i = 0; widths != NULL && i < columns->count; i++) {
        const ply_column_entry *entry = &columns->entries[i];
        const int32_t room = widths[entry->column] - (int32_t)strlen(entry->text);
        blanks += entry->flush == PLY_FLUSH_RIGHT ? room : 0;
        if (entry->text[0] != '\0') {
            fprintf(out, "%*s%s", blanks, "", entry->text);
            blanks = 0;
        }
        blanks += gap + (entry->flush == PLY_FLUSH_LEFT ? room : 0);
        if (i + 1 == columns->count || entry[1].column == 0) {
            fputc('\n', out);
            blanks = 0;
        }
    }
    *columns = (ply_text_columns){.memory = columns->memory};
}
