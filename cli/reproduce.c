/* plylab reproduce: sweeps and plots shipped experiments. */
#include "base/text.h"
#include "cli/plot.h"
#include "cli/suites.h"
#include "cli/sweep.h"
#include "experiments/host_costs/measured_spec.h"
#include "experiments/spec/shipped.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static ply_status sweep_and_plot(ply_lab *lab, ply_spec **spec, const char *store_path,
                                 const cli_arguments *arguments, ply_error *error) {
    /* What a host cannot do must not keep the other experiments from being done. */
    if (ply_spec_awaits_costs(*spec) && lab->cores < 2 && arguments->operand_count == 0) {
        ply_warn(&cli_warnings, "%s needs two cores, and is left out", (*spec)->path);
        return PLY_OK;
    }
    PLY_TRY(cli_fill_in_costs(lab, arguments, store_path, spec, error));
    PLY_TRY(cli_sweep(lab, *spec, store_path, arguments, error));
    return cli_plot(lab, *spec, store_path, arguments, error);
}

static ply_status reproduce(ply_lab *lab, const ply_shipped_spec *shipped, const char *store_path,
                            const cli_arguments *arguments, ply_error *error) {
    if (cli_option_given(arguments, "main")) {
        int64_t place = 0;
        PLY_TRY(ply_spec_find_main_place(shipped->name, shipped->text, &place, error));
        if (place == 0) {
            return PLY_OK;
        }
    }
    ply_spec *spec = NULL;
    PLY_TRY(cli_read_spec(lab, arguments, shipped, &spec, error));
    fprintf(stderr, "%s: %s\n", shipped->name, spec->title);
    const ply_status status = sweep_and_plot(lab, &spec, store_path, arguments, error);
    ply_spec_destroy(spec);
    return status;
}

#define FULL_SUFFIX "-full"

/* NAME-full is the large grid of NAME. It and the standard suites are done only if they are asked
 * for. NULL if not wanted. */
static const ply_shipped_spec *wanted_for(const ply_shipped_spec *shipped,
                                          const cli_arguments *arguments) {
    const bool by_default = arguments->operand_count == 0 && !strstr(shipped->name, FULL_SUFFIX) &&
                            !cli_is_standard_suite(shipped->name);
    if (!by_default && !ply_name_is_among(shipped->name, arguments->operands)) {
        return NULL;
    }
    char name[PLY_NAME_SIZE];
    snprintf(name, sizeof name, "%s" FULL_SUFFIX, shipped->name);
    const ply_shipped_spec *full = NULL;
    ply_error absent;
    return cli_option_given(arguments, "full") &&
                   ply_shipped_spec_find(name, &full, &absent) == PLY_OK
               ? full
               : shipped;
}

static ply_status run(ply_lab *lab, const cli_arguments *arguments, ply_error *error) {
    if (cli_option_given(arguments, "main") && arguments->operand_count > 0) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "--main chooses the experiments; leave out either it or their names");
    }
    /* A mistyped name is refused before any experiment takes its time. */
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const ply_shipped_spec *found = NULL;
        PLY_TRY(ply_shipped_spec_find(arguments->operands[i], &found, error));
    }
    const char *folder = cli_option_text(arguments, "out", CLI_DEFAULT_OUT);
    char default_store[PATH_MAX];
    if (snprintf(default_store, PATH_MAX, "%s/plylab.db", folder) >= PATH_MAX) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "--out: the path is too long");
    }
    const char *store_path = cli_option_text(arguments, "db", default_store);
    for (const ply_shipped_spec *shipped = ply_shipped_specs; shipped->name != NULL; shipped++) {
        const ply_shipped_spec *wanted = wanted_for(shipped, arguments);
        if (wanted != NULL) {
            PLY_TRY(reproduce(lab, wanted, store_path, arguments, error));
        }
    }
    return cli_write_report(lab, store_path, folder, error);
}

const cli_verb cli_reproduce_verb = {
    .name = "reproduce",
    .usage = "[NAME]... [--main] [--full] [--out DIR] [--db FILE] [--set KEY=VALUES]...",
    .summary = "Sweep, plot and report the shipped experiments, or those named",
    .options =
        (const cli_option[]){
            {"main", NULL, "do only the main results, which take seconds", false},
            {"full", NULL, "do an experiment's large grid, NAME-full, where it has one", false},
            CLI_OUT_OPTION,
            {"db", "FILE", "the database; by default plylab.db in the folder of the figures",
             false},
            CLI_JOBS_OPTION,
            CLI_TIMEOUT_OPTION,
            CLI_MEMORY_OPTION,
            CLI_SET_OPTION,
            CLI_CAPTION_OPTION,
            CLI_WIDTH_OPTION,
            CLI_FONT_SIZE_OPTION,
            {0},
        },
    .max_operands = SIZE_MAX,
    .run = run,
};
