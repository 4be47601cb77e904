#include "trees/games/reading/table.h"

#include <string.h>

static size_t cell_length(const char *cell, char separator) {
    size_t length = 0;
    for (bool quoted = false; cell[length] != '\0' && (quoted || cell[length] != separator);) {
        quoted ^= cell[length++] == '"';
    }
    return length;
}

static bool has_title(const char *cell, char separator, const char *title) {
    cell += strspn(cell, " \"");
    if (strncasecmp(cell, title, strlen(title)) != 0) {
        return false;
    }
    cell += strlen(title);
    return *cell == '\0' || *cell == separator || *cell == ' ' || *cell == '"';
}

/* Where a table has both a position and moves, the moves are its solution. */
bool ply_find_position_column(const char *header, ply_position_column *column) {
    static const char *const titles[] = {"fen", "epd", "position", "board", "moves", "pgn"};
    if (strpbrk(header, "0123456789/") != NULL) {
        return false;
    }
    const char separator = header[strcspn(header, ",;|\t")];
    for (size_t i = 0; i < sizeof titles / sizeof titles[0]; i++) {
        const char *cell = header;
        for (size_t index = 0; *cell != '\0'; index++) {
            if (has_title(cell, separator, titles[i])) {
                *column = (ply_position_column){index, separator,
                                                cell[cell_length(cell, separator)] != '\0'};
                return true;
            }
            cell += cell_length(cell, separator);
            cell += *cell != '\0';
        }
    }
    return false;
}

char *ply_cut_position_cell(char *row, ply_position_column column) {
    for (size_t index = 0; index < column.index; index++) {
        row += cell_length(row, column.separator);
        row += *row != '\0';
    }
    const size_t length = cell_length(row, column.separator);
    if (column.separator == ',' && row[strspn(row, " ")] != '"' &&
        memchr(row, ':', length) != NULL) {
        return column.has_later ? NULL : row;
    }
    if (column.index > 0) {
        row[length] = '\0';
    }
    return row;
}
