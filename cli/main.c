#include "base/text.h"
#include "base/version.h"
#include "cli/manual.h"
#include "cli/verb.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const cli_verb *const verbs[] = {
    &cli_run_verb,    &cli_tree_verb,   &cli_list_verb,      &cli_check_verb,
    &cli_sweep_verb,  &cli_plot_verb,   &cli_reproduce_verb, &cli_compare_verb,
    &cli_report_verb, &cli_export_verb, &cli_merge_verb,     &cli_calibrate_verb,
    &cli_match_verb,  &cli_rank_verb,   &cli_archive_verb,   NULL,
};

enum { VERB_COUNT = sizeof verbs / sizeof verbs[0] - 1, EXIT_BAD_INPUT = 2 };

static void print_usage(FILE *stream) {
    fputs("plylab, a testbed for game-tree search\n\nUsage: plylab VERB [ARGUMENT]...\n\n", stream);
    for (size_t i = 0; i < VERB_COUNT; i++) {
        fprintf(stream, "  %-10s %s\n", verbs[i]->name, verbs[i]->summary);
    }
    fputs("\n'plylab VERB --help' lists a verb's flags.\n"
          "'plylab --man-page' and 'plylab --completion' print those files.\n"
          "Exit status: " CLI_EXIT_STATUSES "\n",
          stream);
}

static ply_status run_verb(ply_lab *lab, const cli_verb *verb, int argc, char **argv,
                           bool wants_help, ply_error *error) {
    cli_arguments arguments;
    ply_status status = cli_arguments_read(lab, verb, verbs, argc, argv, &arguments, error);
    if (wants_help || arguments.wants_help) {
        cli_print_verb_help(lab, verb);
        status = PLY_OK;
    } else if (status == PLY_OK) {
        status = verb->run(lab, &arguments, error);
    }
    cli_arguments_release(&arguments);
    return status;
}

static ply_status dispatch(ply_lab *lab, int argc, char **argv, ply_error *error) {
    if (argc == 0) {
        print_usage(stderr);
        return PLY_FAIL(error, PLY_BAD_INPUT, "%s", "");
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("plylab %s\n", ply_version());
        return PLY_OK;
    }
    if (strcmp(argv[0], "--man-page") == 0) {
        cli_print_man_page(lab, verbs, VERB_COUNT);
        return PLY_OK;
    }
    if (strcmp(argv[0], "--completion") == 0) {
        cli_print_completion(lab, verbs, VERB_COUNT);
        return PLY_OK;
    }
    const bool wants_help = strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
                            strcmp(argv[0], "help") == 0;
    if (wants_help && argc == 1) {
        print_usage(stdout);
        return PLY_OK;
    }
    ply_suggestion suggestion = {.typed = argv[wants_help]};
    for (size_t i = 0; i < VERB_COUNT; i++) {
        if (ply_name_equal(verbs[i]->name, suggestion.typed)) {
            return run_verb(lab, verbs[i], argc - 1, argv + 1, wants_help, error);
        }
        ply_suggestion_offer(&suggestion, verbs[i]->name);
    }
    return PLY_FAIL_UNKNOWN(error, "verb", &suggestion);
}

static volatile sig_atomic_t met_size_limit;

static void note_size_limit(int number) {
    (void)number;
    met_size_limit = 1;
}

static bool flush_output(void) {
    const int cause = fflush(stdout) != 0 ? errno : 0;
    if (cause == 0 && !ferror(stdout)) {
        return true;
    }
    /* The cause of an earlier failure is not kept. */
    fprintf(stderr, "plylab: cannot write the output%s%s\n", cause != 0 ? ": " : "",
            cause != 0 ? strerror(cause) : "");
    return false;
}

int main(int argc, char **argv) {
    gsl_set_error_handler_off();
    /* With the signal caught, a write past the limit fails like any other, in workers too. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = note_size_limit, .sa_flags = SA_RESTART},
              NULL);
    ply_error error;
    ply_lab *lab = NULL;
    ply_status status = ply_lab_create(&lab, &error);
    if (status == PLY_OK) {
        lab->warnings = &cli_warnings_once;
        status = dispatch(lab, argc - 1, argv + 1, &error);
    }
    if (status != PLY_OK) {
        cli_report(&error);
    }
    ply_lab_destroy(lab);
    const bool flushed = flush_output();
    struct rlimit limit;
    if (met_size_limit && getrlimit(RLIMIT_FSIZE, &limit) == 0) {
        fprintf(stderr, "plylab: a file may have only %llu bytes here; raise 'ulimit -f'\n",
                (unsigned long long)limit.rlim_cur);
    }
    if (flushed && status == PLY_OK) {
        return EXIT_SUCCESS;
    }
    return flushed && error.status == PLY_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
