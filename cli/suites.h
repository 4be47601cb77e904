/* The suites that a verb works on. */
#ifndef PLY_CLI_SUITES_H
#define PLY_CLI_SUITES_H

#include "cli/verb.h"
#include "experiments/archive.h"

typedef struct {
    ply_spec *spec;
    ply_suite suite;
    ply_archive archive;
} cli_suite;

/* The standard suites are the shipped specs suite-NAME. */
bool cli_is_standard_suite(const char *shipped_name);

/* The name of one, from 0; NULL after the last. */
const char *cli_standard_suite(size_t index);

/* Reads a spec, by its path or its shipped name. Close the suite whatever the result. */
ply_status cli_suite_open(ply_lab *lab, const char *path, cli_suite *suite, ply_error *error);

/* The same, and its archive: that of --archive, or the one that is built in. */
ply_status cli_suite_open_archived(ply_lab *lab, const char *path, const cli_arguments *arguments,
                                   cli_suite *suite, ply_error *error);

void cli_suite_close(cli_suite *suite);

#endif
