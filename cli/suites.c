#include "cli/suites.h"

#include "experiments/spec/shipped.h"

bool cli_is_standard_suite(const char *shipped_name) {
    return ply_prefix_length(shipped_name, "suite-") > 0;
}

const char *cli_standard_suite(size_t index) {
    for (const ply_shipped_spec *shipped = ply_shipped_specs; shipped->name != NULL; shipped++) {
        if (cli_is_standard_suite(shipped->name) && index-- == 0) {
            return shipped->name;
        }
    }
    return NULL;
}

ply_status cli_suite_open(ply_lab *lab, const char *path, cli_suite *suite, ply_error *error) {
    *suite = (cli_suite){0};
    PLY_TRY(ply_shipped_spec_read(lab, path, NULL, 0, &suite->spec, error));
    for (size_t i = 0; i < suite->spec->warning_count; i++) {
        ply_warn(&cli_warnings, "%s", suite->spec->warnings[i]);
    }
    return ply_suite_make(suite->spec, &suite->suite, error);
}

ply_status cli_suite_open_archived(ply_lab *lab, const char *path, const cli_arguments *arguments,
                                   cli_suite *suite, ply_error *error) {
    PLY_TRY(cli_suite_open(lab, path, suite, error));
    return ply_archive_open(lab, &suite->suite, cli_option_text(arguments, "archive", NULL),
                            &suite->archive, error);
}

void cli_suite_close(cli_suite *suite) {
    ply_archive_release(&suite->archive);
    ply_suite_release(&suite->suite);
    ply_spec_destroy(suite->spec);
}
