#include "algorithms/params.h"
#include "base/text.h"
#include "cli/manual.h"
#include "experiments/spec/shipped.h"

#include <stdio.h>
#include <string.h>

/* The words of a text that starts as a|b|c does; nothing for a name such as FILE. */
static void print_alternatives(const char *text) {
    const size_t length = strcspn(text, " ");
    if (memchr(text, '|', length) != NULL) {
        for (size_t i = 0; i < length; i++) {
            putchar(strchr("|[]", text[i]) != NULL ? ' ' : text[i]);
        }
    }
}

static void print_values(const ply_lab *lab, const ply_param *param) {
    for (const ply_word *word = param->words; word != NULL && word->name != NULL; word++) {
        printf(" %s", word->name);
    }
    for (size_t i = 0; lab->algorithms[i] != NULL; i++) {
        if (param == &ply_param_algorithm ||
            (param == &ply_param_baseline && !ply_algorithm_is_parallel(lab->algorithms[i]))) {
            printf(" %s", lab->algorithms[i]->name);
        }
    }
    for (size_t i = 0; param == &ply_param_tree && lab->trees[i] != NULL; i++) {
        printf(" %s", lab->trees[i]->name);
    }
    for (size_t i = 0; param == &ply_param_machine && lab->machines[i] != NULL; i++) {
        printf(" %s", lab->machines[i]->name);
    }
}

/* The usage line tells what the first operand is. */
static void print_operands(const ply_lab *lab, const char *usage) {
    const char *first = usage + strspn(usage, "[");
    if (ply_prefix_length(first, "ALGORITHM") > 0) {
        print_values(lab, &ply_param_algorithm);
    } else if (ply_prefix_length(first, "SPEC") > 0 || ply_prefix_length(first, "NAME") > 0) {
        for (const ply_shipped_spec *spec = ply_shipped_specs; spec->name != NULL; spec++) {
            printf(" %s", spec->name);
        }
    } else {
        print_alternatives(first);
    }
}

static void print_flags(const ply_lab *lab, const cli_verb *verb) {
    printf("    %s) flags='--help --%s", verb->name, cli_plugin_option.name);
    for (const cli_option *option = verb->options; option->name != NULL; option++) {
        printf(" --%s", option->name);
    }
    for (const ply_param *const *own = verb->own_params; own != NULL && *own != NULL; own++) {
        printf(" --%s", (*own)->name);
    }
    for (const ply_param *const *param = lab->params; *param != NULL; param++) {
        if (cli_scope_has(lab, verb->params, *param)) {
            printf(" --%s", (*param)->name);
        }
    }
    fputs("'\n        words='", stdout);
    print_operands(lab, verb->usage);
    printf("' files=%s ;;\n", strstr(verb->usage, "SPEC") != NULL ? "-f" : "");
}

/* An option such as rank's --machine takes the names of the parameter that it is called after. */
static bool takes_registered_names(const ply_lab *lab, const cli_option *option) {
    const ply_param *param = NULL;
    return ply_lab_param(lab, option->name, &param, &(ply_error){0}) == PLY_OK &&
           param->type == PLY_PARAM_NAME;
}

static void print_option_values(const ply_lab *lab, const cli_verb *verb) {
    for (const cli_option *option = verb->options; option->name != NULL; option++) {
        if (option->value_name != NULL && !takes_registered_names(lab, option)) {
            printf("    '%s --%s') files= words='", verb->name, option->name);
            print_alternatives(option->value_name);
            puts("' ;;");
        }
    }
}

/* Where there is no word to offer, bash falls back on file names. */
void cli_print_completion(const ply_lab *lab, const cli_verb *const *verbs, size_t count) {
    puts("# Completion of plylab for bash, as 'plylab --completion' writes it.\n"
         "_plylab() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local flags='' words='' files=''\n"
         "    case ${COMP_WORDS[1]} in");
    for (size_t i = 0; i < count; i++) {
        print_flags(lab, verbs[i]);
    }
    puts("    esac\n    case \"${COMP_WORDS[1]} $before\" in");
    for (size_t i = 0; i < count; i++) {
        print_option_values(lab, verbs[i]);
    }
    printf("    *' --%s') files= words= ;;\n", cli_plugin_option.name);
    for (const ply_param *const *param = lab->params; *param != NULL; param++) {
        printf("    *' --%s') words='", (*param)->name);
        print_values(lab, *param);
        puts("' ;;");
    }
    fputs("    esac\n    ((COMP_CWORD == 1)) && flags='--help --version' files= words='", stdout);
    for (size_t i = 0; i < count; i++) {
        printf(" %s", verbs[i]->name);
    }
    puts("'\n"
         "    [[ $word == -* ]] && words=$flags files=\n"
         "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
         "    mapfile -t COMPREPLY < <(compgen $files -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _plylab plylab");
}
