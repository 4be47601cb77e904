/* Reads a verb's flags: --name VALUE or --name=VALUE, in any letter case, with `_` for `-`. */
#include "base/text.h"
#include "cli/verb.h"
#include "experiments/lab/command.h"
#include "experiments/lab/plugins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const cli_option cli_plugin_option = {
    "plugin", "FILE", "load this shared object's algorithms, trees and players; repeatable", true};

typedef struct {
    ply_lab *lab;
    const cli_verb *verb;
    const cli_verb *const *verbs;
    char **next, **end;
    cli_arguments *arguments;
    ply_error *error;
} reader;

static bool is_flag(const char *word) {
    return strncmp(word, "--", 2) == 0;
}

/* The text after `=`, else the next word unless that is a flag, else NULL. */
static const char *take_value(reader *in, const char *attached) {
    if (attached != NULL) {
        return attached;
    }
    return in->next < in->end && !is_flag(*in->next) ? *in->next++ : NULL;
}

static ply_status read_option(reader *in, const cli_option *option, const char *attached) {
    if (!option->repeatable && cli_option_given(in->arguments, option->name)) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT, "given twice");
    }
    const char *text = "";
    if (option->value_name != NULL) {
        text = take_value(in, attached);
        if (text == NULL || text[0] == '\0') {
            return PLY_FAIL(in->error, PLY_BAD_INPUT, "%s is missing", option->value_name);
        }
    } else if (attached != NULL) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT, "takes no value");
    }
    in->arguments->options[in->arguments->option_count++] = (cli_given_option){option, text};
    return PLY_OK;
}

static ply_status read_param(reader *in, const ply_param *param, const char *attached) {
    if (in->verb->params == CLI_NO_PARAMS) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT,
                        "is a parameter of a run, which '%s' does not take as a flag; see "
                        "'plylab %s --help'",
                        in->verb->name, in->verb->name);
    }
    if (ply_settings_find(&in->arguments->request, param) != NULL) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT, "given twice");
    }
    const char *text = take_value(in, attached);
    if (text == NULL && param->type == PLY_PARAM_TEXT && in->next < in->end) {
        text = *in->next++; /* a board may start with two empty squares, as a flag does */
    }
    if (text == NULL) {
        text = param->words == ply_switch_words ? "on" : "";
    }
    ply_value value;
    PLY_TRY(ply_lab_parse_value(in->lab, param, text, &value, in->error));
    return ply_settings_put(&in->arguments->request, param, value, PLY_GIVEN, in->error);
}

static bool is_own_flag(const cli_verb *verb, const char *name) {
    bool found = ply_name_equal(name, cli_plugin_option.name) || ply_name_equal(name, "help");
    for (const cli_option *option = verb->options; option->name != NULL; option++) {
        found |= ply_name_equal(option->name, name);
    }
    return found || ply_params_have_name(verb->own_params, name);
}

static ply_status refuse_flag(const reader *in, const ply_suggestion *suggestion) {
    char owners[PLY_MESSAGE_SIZE / 2] = "";
    for (const cli_verb *const *verb = in->verbs; *verb != NULL; verb++) {
        if (is_own_flag(*verb, suggestion->typed)) {
            ply_text_append(owners, sizeof owners, "%s'%s'", owners[0] != '\0' ? ", " : "",
                            (*verb)->name);
        }
    }
    if (owners[0] != '\0' && !is_own_flag(in->verb, suggestion->typed)) {
        ply_error_set(in->error, PLY_BAD_INPUT, "is a flag of %s, not of '%s'", owners,
                      in->verb->name);
    } else {
        ply_error_set(in->error, PLY_BAD_INPUT, "unknown flag");
    }
    char *message = in->error->message;
    if (suggestion->nearest != NULL) {
        ply_text_append(message, PLY_MESSAGE_SIZE, "; did you mean --%s?", suggestion->nearest);
    } else {
        ply_text_append(message, PLY_MESSAGE_SIZE, "; see: %s",
                        ply_command(in->lab->plugins, in->verb->name, "--help", NULL).text);
    }
    return PLY_BAD_INPUT;
}

static ply_status read_named(reader *in, const char *name, const char *attached) {
    if (ply_name_equal(cli_plugin_option.name, name)) {
        take_value(in, attached); /* it is loaded already */
        return PLY_OK;
    }
    ply_suggestion suggestion = {.typed = name};
    ply_suggestion_offer(&suggestion, cli_plugin_option.name);
    for (const cli_option *option = in->verb->options; option->name != NULL; option++) {
        if (ply_name_equal(option->name, name)) {
            return read_option(in, option, attached);
        }
        ply_suggestion_offer(&suggestion, option->name);
    }
    static const ply_param *const none[] = {NULL};
    const ply_param *const *const lists[] = {
        in->verb->own_params != NULL ? in->verb->own_params : none,
        in->verb->takes_match_params ? in->lab->match_params : none, in->lab->params};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const ply_param *const *param = lists[i]; *param != NULL; param++) {
            if (ply_name_equal((*param)->name, name)) {
                return read_param(in, *param, attached);
            }
            if (in->verb->params != CLI_NO_PARAMS) {
                ply_suggestion_offer(&suggestion, (*param)->name);
            }
        }
    }
    ply_suggestion_offer(&suggestion, "help");
    return refuse_flag(in, &suggestion);
}

/* A flag of the verb itself would hide a new parameter of its name. */
static ply_status load_plugin(reader *in, const char *path) {
    const ply_param *const *added = in->lab->params;
    while (*added != NULL) {
        added++;
    }
    PLY_TRY(ply_lab_load_plugin(in->lab, path, in->error));
    for (; in->verb->params != CLI_NO_PARAMS && *added != NULL; added++) {
        if (is_own_flag(in->verb, (*added)->name)) {
            return PLY_FAIL(in->error, PLY_BAD_INPUT,
                            "%.300s: the parameter %s has the name of a flag of '%s'; rename it",
                            path, (*added)->name, in->verb->name);
        }
    }
    return PLY_OK;
}

static ply_status read_if_plugin(reader *in, const char *name, const char *attached) {
    if (!ply_name_equal(cli_plugin_option.name, name)) {
        return PLY_OK;
    }
    PLY_TRY(read_option(in, &cli_plugin_option, attached));
    const cli_given_option *given = &in->arguments->options[in->arguments->option_count - 1];
    return load_plugin(in, given->text);
}

typedef ply_status (*flag_reader)(reader *in, const char *name, const char *attached);

static ply_status read_flag(reader *in, const char *word, flag_reader read) {
    const char *equals = strchr(word, '=');
    char flag[PLY_NAME_SIZE];
    snprintf(flag, sizeof flag, "%.*s", (int)strcspn(word, "="), word);
    const ply_status status = read(in, flag + 2, equals != NULL ? equals + 1 : NULL);
    if (status != PLY_OK) {
        ply_error_locate(in->error, "%s", flag);
    }
    return status;
}

static ply_status read_operand(reader *in, const char *word) {
    if (in->arguments->operand_count == in->verb->max_operands) {
        return PLY_FAIL(in->error, PLY_BAD_INPUT, "unexpected argument '%s'%s; usage: plylab %s %s",
                        word, word[0] == '-' ? " (flags start with two dashes)" : "",
                        in->verb->name, in->verb->usage);
    }
    in->arguments->operands[in->arguments->operand_count++] = word;
    return PLY_OK;
}

/* Plug-ins come first wherever they stand, as the other flags may be theirs. */
static ply_status read_plugins(reader in) {
    while (in.next < in.end && strcmp(*in.next, "--") != 0) {
        const char *word = *in.next++;
        if (is_flag(word)) {
            PLY_TRY(read_flag(&in, word, read_if_plugin));
        }
    }
    return PLY_OK;
}

ply_status cli_arguments_read(ply_lab *lab, const cli_verb *verb, const cli_verb *const *verbs,
                              int argc, char **argv, cli_arguments *arguments, ply_error *error) {
    *arguments = (cli_arguments){
        .options = calloc((size_t)argc + 1, sizeof *arguments->options),
        .operands = calloc((size_t)argc + 1, sizeof *arguments->operands),
    };
    if (arguments->options == NULL || arguments->operands == NULL) {
        return PLY_FAIL_MEMORY(error);
    }
    reader in = {lab, verb, verbs, argv, argv + argc, arguments, error};
    PLY_TRY(read_plugins(in));
    bool flags_ended = false;
    while (in.next < in.end) {
        const char *word = *in.next++;
        if (!flags_ended && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
            arguments->wants_help = true;
            return PLY_OK;
        }
        if (!flags_ended && strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            PLY_TRY(!flags_ended && is_flag(word) ? read_flag(&in, word, read_named)
                                                  : read_operand(&in, word));
        }
    }
    if (arguments->operand_count < verb->min_operands) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "an argument is missing; usage: plylab %s %s",
                        verb->name, verb->usage);
    }
    return PLY_OK;
}

void cli_arguments_release(cli_arguments *arguments) {
    free(arguments->options);
    free(arguments->operands);
}

const char *cli_option_text(const cli_arguments *arguments, const char *name,
                            const char *fallback) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, name) == 0) {
            return arguments->options[i].text;
        }
    }
    return fallback;
}

bool cli_option_given(const cli_arguments *arguments, const char *name) {
    return cli_option_text(arguments, name, NULL) != NULL;
}

ply_status cli_option_number(const cli_arguments *arguments, const ply_param *param,
                             int64_t *number, ply_error *error) {
    const char *text = cli_option_text(arguments, param->name, param->fallback);
    ply_value value = {0};
    if (text != NULL && ply_value_parse(param, text, &value, error) != PLY_OK) {
        ply_error_locate(error, "--%s", param->name);
        return PLY_BAD_INPUT;
    }
    *number = value.number;
    return PLY_OK;
}
