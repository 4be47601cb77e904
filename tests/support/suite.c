#include "tests/support/suite.h"

#include "tests/support/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void archive_suite(const char *spec) {
    write_text("s.ini", spec);
    assert_prints(plylab("sweep s.ini --db s.db"), "done now");
    assert_prints(plylab("archive write s.ini --db s.db --archive a"), ": written");
}

void replace_in_file(const char *path, const char *old, const char *replacement) {
    char *text = read_text(path, NULL);
    const char *at = strstr(text, old);
    FILE *file = fopen(path, "w");
    require(at != NULL && file != NULL, "%s has no '%s'", path, old);
    fprintf(file, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    assert_int_equal(fclose(file), 0);
    free(text);
}
