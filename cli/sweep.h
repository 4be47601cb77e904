/* A sweep as the command does it, for the verbs that need one. */
#ifndef PLY_CLI_SWEEP_H
#define PLY_CLI_SWEEP_H

#include "cli/verb.h"
#include "experiments/match/match.h"
#include "experiments/spec.h"

/* For a verb's list of options; cli_sweep() reads whichever of them the verb has. */
#define CLI_JOBS_OPTION                                                                            \
    { "jobs", "N", "runs or games to do at once; by default one on each core", false }
#define CLI_MEMORY_OPTION                                                                          \
    {                                                                                              \
        "memory", "SIZE", "for all jobs together, such as 8G; by default 3/4 of what there is",    \
            false                                                                                  \
    }
#define CLI_TIMEOUT_OPTION                                                                         \
    {                                                                                              \
        "timeout", "SECONDS", "stop a run or game after this long, as failed; by default never",   \
            false                                                                                  \
    }

/* Checks the spec's figures and does its missing runs, with progress, failures and a summary on
 * standard error. Takes the flags of cli/sweep_options.h from `arguments`. After Ctrl-C it stores
 * what has finished and ends the process by that signal. */
ply_status cli_sweep(ply_lab *lab, const ply_spec *spec, const char *store_path,
                     const cli_arguments *arguments, ply_error *error);

/* The runs of a spec that plylab has put together, likewise, but with no summary. The store keeps
 * no record of the spec, and wrong or failed runs are named but left to the caller. */
ply_status cli_sweep_unrecorded(ply_lab *lab, const ply_spec *spec, const char *store_path,
                                const cli_arguments *arguments, ply_error *error);

/* Gives a spec with `costs = measured` its costs. If they must be measured, its runs on threads are
 * done between the rounds. */
ply_status cli_fill_in_costs(ply_lab *lab, const cli_arguments *arguments, const char *store_path,
                             ply_spec **spec, ply_error *error);

/* Like cli_sweep(), for the games of one match, and with no summary. */
ply_status cli_play(ply_lab *lab, const ply_match *match, const char *store_path,
                    const cli_arguments *arguments, ply_error *error);

#endif
