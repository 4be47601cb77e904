/* A verb of the command, and its arguments once they are read. */
#ifndef PLY_CLI_VERB_H
#define PLY_CLI_VERB_H

#include "experiments/lab.h"

#define CLI_EXIT_STATUSES                                                                          \
    "0; 1 if a run was wrong or failed, or on a fault of the host; 2 for bad input."

#define CLI_DEFAULT_DB "out/plylab.db"
#define CLI_DEFAULT_OUT "out"

/* A flag of the verb itself, as opposed to a parameter of a run. */
typedef struct {
    const char *name;
    const char *value_name; /* such as "FILE"; NULL if it takes no value */
    const char *help;
    bool repeatable; /* otherwise giving it twice is an error */
} cli_option;

typedef enum { CLI_NO_PARAMS, CLI_TREE_PARAMS, CLI_ALL_PARAMS } cli_param_scope;

typedef struct {
    const cli_option *option;
    const char *text; /* "" if the option takes no value */
} cli_given_option;

typedef struct {
    ply_settings request; /* the --PARAMETER flags */
    size_t option_count;
    cli_given_option *options; /* in the order given */
    size_t operand_count;
    const char **operands; /* the words that are neither flags nor their values; ends with NULL */
    bool wants_help;
} cli_arguments;

/* A parameter whose default or meaning is the verb's own. Lists end with a null `param`. */
typedef struct {
    const ply_param *param;
    const char *fallback; /* NULL for none */
    const char *help;     /* NULL for the parameter's own */
} cli_param_use;

typedef struct {
    const char *name;
    const char *usage; /* what follows the verb */
    const char *summary;
    const cli_option *options;          /* ends with a null name */
    cli_param_scope params;             /* which of the lab's it takes as flags */
    const ply_param *const *own_params; /* that the lab does not know; NULL-ended or NULL */
    bool takes_match_params;            /* those of plug-ins' players too */
    const cli_param_use *uses;          /* may be NULL */
    /* If the verb fills in no defaults, what a parameter that is not given means; else NULL. */
    const char *if_not_given;
    /* Whether a parameter in its scope has no effect, so that its help omits it. May be NULL. */
    bool (*ignores)(const ply_lab *lab, const ply_param *param);
    size_t min_operands, max_operands;
    ply_status (*run)(ply_lab *lab, const cli_arguments *arguments, ply_error *error);
} cli_verb;

extern const cli_verb cli_run_verb, cli_tree_verb, cli_list_verb, cli_check_verb, cli_sweep_verb,
    cli_plot_verb, cli_reproduce_verb, cli_compare_verb, cli_report_verb, cli_export_verb,
    cli_merge_verb, cli_calibrate_verb, cli_match_verb, cli_rank_verb, cli_archive_verb;

/* Every verb takes it. */
extern const cli_option cli_plugin_option;

/* `argv` starts after the verb. Loads the plug-ins that it names. Release the arguments whatever
 * the result. `verbs` ends with NULL; an error can say which of them has a flag that this lacks. */
ply_status cli_arguments_read(ply_lab *lab, const cli_verb *verb, const cli_verb *const *verbs,
                              int argc, char **argv, cli_arguments *arguments, ply_error *error);
void cli_arguments_release(cli_arguments *arguments);

/* The option's value, or `fallback` if it was not given. */
const char *cli_option_text(const cli_arguments *arguments, const char *name, const char *fallback);

bool cli_option_given(const cli_arguments *arguments, const char *name);

/* Reads the option that has the name of `param`, or that parameter's default, as a number. */
ply_status cli_option_number(const cli_arguments *arguments, const ply_param *param,
                             int64_t *number, ply_error *error);

/* Prints the error to standard error, and empties its message so that it is told only once. */
void cli_report(ply_error *error);

/* Fails the verb, whose output has said why. */
#define CLI_FAIL_AS_TOLD(error) PLY_FAIL(error, PLY_SYSTEM_ERROR, "%s", "")

/* Prints each warning to standard error. */
extern const ply_warnings cli_warnings;

/* The same, but no warning twice. */
extern const ply_warnings cli_warnings_once;

#endif
