#include "experiments/check/cases.h"

#include "algorithms/params.h"
#include "algorithms/selectivity.h"
#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

/* Far above what any search of these trees needs, so that one which spins is a fault. */
#define BUDGET "2e7"

/* Draws of one case before it is clear that no settings suit the algorithm. */
enum { MAX_DRAWS = 200 };

enum { MAX_FILE_LEAVES = 120 };

typedef struct {
    ply_lab *lab;
    ply_check_case *drawn;
    uint64_t key, count;
    ply_status status; /* of the first setting that failed */
    ply_error *error;
} generator;

static uint32_t random_below(generator *gen, uint32_t sides) {
    return (uint32_t)ply_reduce(ply_hash(gen->key, gen->count++), sides);
}

static void set(generator *gen, const char *name, const char *text) {
    if (gen->status == PLY_OK) {
        gen->status = ply_lab_request(gen->lab, &gen->drawn->request, name, text, gen->error);
    }
}

static void set_number(generator *gen, const char *name, int64_t number) {
    char text[PLY_NUMBER_SIZE];
    set(gen, name, ply_number_format(number, 0, text));
}

/* NULL leaves the parameter at its default. */
static void set_one_of(generator *gen, const char *name, const char *const *texts, size_t count) {
    const char *text = texts[random_below(gen, (uint32_t)count)];
    if (text != NULL) {
        set(gen, name, text);
    }
}

#define CHOOSE(gen, name, ...)                                                                     \
    set_one_of(gen, name, (const char *const[]){__VA_ARGS__},                                      \
               sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))

static void write_subtree(generator *gen, int32_t height, uint32_t spread, uint32_t *leaves) {
    char *text = gen->drawn->tree;
    const size_t size = sizeof gen->drawn->tree;
    if (height == 0 || *leaves >= MAX_FILE_LEAVES ||
        (text[0] != '\0' && random_below(gen, 5) == 0)) {
        ply_text_append(text, size, "%d", (int)random_below(gen, 2 * spread + 1) - (int)spread);
        ++*leaves;
        return;
    }
    ply_text_append(text, size, "[");
    for (uint32_t left = 1 + random_below(gen, 4); left > 0; left--) {
        write_subtree(gen, height - 1, spread, leaves);
        ply_text_append(text, size, left > 1 ? "," : "]");
    }
}

static void draw_file_tree(generator *gen) {
    ply_check_case *drawn = gen->drawn;
    uint32_t leaves = 0;
    const int32_t height = 1 + (int32_t)random_below(gen, 6);
    write_subtree(gen, height, random_below(gen, 2) == 0 ? 2 : 50, &leaves);
    snprintf(drawn->file_name, sizeof drawn->file_name, "case-%016" PRIx64 ".tree", gen->key);
    gen->status = ply_files_provide(&gen->lab->files, drawn->file_name, drawn->tree, gen->error);
    set(gen, "tree-file", drawn->file_name);
    CHOOSE(gen, "root", NULL, "min");
}

static void draw_synthetic_tree(generator *gen) {
    static const struct {
        int32_t branching, spread, most_depth;
    } shapes[] = {{1, 0, 5}, {2, 0, 8}, {2, 1, 8}, {3, 0, 6}, {3, 2, 6},
                  {4, 1, 5}, {5, 3, 4}, {9, 2, 3}, {30, 9, 2}};
    const uint32_t shape = random_below(gen, sizeof shapes / sizeof shapes[0]);
    const int32_t most = shapes[shape].most_depth;
    set_number(gen, "branching", shapes[shape].branching);
    set_number(gen, "branching-spread", shapes[shape].spread);
    set_number(gen, "depth",
               most -
                   (int32_t)random_below(gen, random_below(gen, 3) == 0 ? (uint32_t)most + 1 : 2));
    set_number(gen, "seed", random_below(gen, 1000000));
    CHOOSE(gen, "range", "0", "1", "3", "10", "10", "100", "1000", "1e9");
    CHOOSE(gen, "early-leaves", NULL, NULL, "0.1", "0.3");
    CHOOSE(gen, "noise", NULL, "0.1", "0.5");
    if (random_below(gen, 3) == 0) {
        CHOOSE(gen, "tree", "independent", "incremental", "win-loss", "forward",
               "critical-win-loss", "p-game", "n-game");
        CHOOSE(gen, "win-chance", NULL, NULL, "0.5", "0.9");
        CHOOSE(gen, "flip-chance", NULL, "0.5", "0.9");
        CHOOSE(gen, "edge-gain", NULL, "2", "127");
        CHOOSE(gen, "tied-sum", NULL, "draw");
        return;
    }
    if (random_below(gen, 12) == 0) {
        /* It has no transpositions, and no range below 1000 suits every shape. */
        set(gen, "ordering", "worst");
        CHOOSE(gen, "range", "1000", "1e9");
        return;
    }
    CHOOSE(gen, "ordering", NULL, "random", "random", "strong", "0", "1");
    CHOOSE(gen, "transpositions", NULL, "0.5", "0.9", "1");
    CHOOSE(gen, "spread", NULL, "0.3", "1");
    if (random_below(gen, 4) == 0) {
        set(gen, "tree", "lifelike");
        CHOOSE(gen, "forced-moves", NULL, "0.4");
        CHOOSE(gen, "bias", NULL, "0.1");
        CHOOSE(gen, "evaluation-cost", NULL, "1", "9");
    }
}

static void draw_machine(generator *gen, ply_check_machines machines) {
    const ply_machine_model *fitting[PLY_MAX_REGISTERED];
    uint32_t count = 0;
    for (const ply_machine_model *const *machine = gen->lab->machines; *machine != NULL;
         machine++) {
        if (machines != ((*machine)->real_threads ? PLY_ON_SIMULATORS : PLY_ON_THREADS)) {
            fitting[count++] = *machine;
        }
    }
    if (count > 0) {
        set(gen, "machine", fitting[random_below(gen, count)]->name);
    }
    CHOOSE(gen, "processors", "1", "2", "2", "3", "3", "7", "7", "64");
    set_number(gen, "schedule-seed", random_below(gen, 1000000));
    CHOOSE(gen, "topology", NULL, NULL, NULL, "mesh", "bus");
    if (!ply_param_is_hidden(gen->lab, &ply_param_cores)) {
        CHOOSE(gen, "cores", NULL, NULL, NULL, "1", "3");
    }
}

static void draw_search(generator *gen) {
    CHOOSE(gen, "deepening", NULL, "on", "off");
    CHOOSE(gen, "history", NULL, NULL, "on");
    if (!ply_param_is_hidden(gen->lab, &ply_param_shuffle)) {
        CHOOSE(gen, "shuffle", NULL, NULL, NULL, "on");
    }
    CHOOSE(gen, "table", NULL, "none", "local", "shared", "shared", "distributed", "manager");
    CHOOSE(gen, "table-bits", NULL, "1", "1", "2", "4", "7", "unlimited");
    CHOOSE(gen, "table-min-depth", NULL, NULL, "0", "1", "2");
    CHOOSE(gen, "replacement", "always", "deep", "two-level", "big");
    CHOOSE(gen, "etc", NULL, NULL, "on");
    set(gen, "max-nodes", BUDGET);
}

/* A word, a whole number near the least, or a quarter step through a range of fractions. */
static void draw_algorithm_param(generator *gen, const ply_param *param) {
    uint32_t words = 0;
    while (param->words != NULL && param->words[words].name != NULL) {
        words++;
    }
    const bool is_score =
        param->type == PLY_PARAM_DECIMAL && param->max >= PLY_MAX_SCORE * PLY_UNIT;
    int64_t number = param->min;
    if (words > 0 && (param->type == PLY_PARAM_CHOICE || random_below(gen, 4) == 0)) {
        set(gen, param->name, param->words[random_below(gen, words)].name);
        return;
    }
    if (is_score) {
        number = PLY_UNIT *
                 (param->min < 0 ? (int64_t)random_below(gen, 41) - 20 : 1 + random_below(gen, 8));
    } else if (param->type == PLY_PARAM_DECIMAL) {
        number += random_below(gen, 5) * (PLY_UNIT / 4);
    } else if (param->type == PLY_PARAM_INTEGER) {
        number += random_below(gen, random_below(gen, 2) == 0 ? 4 : 1);
    } else {
        return;
    }
    char text[PLY_NUMBER_SIZE];
    set(gen, param->name,
        ply_number_format(number < param->max ? number : param->max, ply_param_places(param),
                          text));
}

static void draw_selectivity(generator *gen) {
    CHOOSE(gen, "reductions", NULL, "on", "2");
    CHOOSE(gen, "full-depth-moves", NULL, "1");
    CHOOSE(gen, "futility", NULL, NULL, "on", "0", "2");
    CHOOSE(gen, "probcut", NULL, NULL, "on", "0", "2");
    CHOOSE(gen, "probcut-plies", "1", "2");
    CHOOSE(gen, "null-move", NULL, "on", "0");
    CHOOSE(gen, "extensions", NULL, "on");
    CHOOSE(gen, "deeper-bounds", NULL, "on");
}

static bool hides_any(const ply_lab *lab, const ply_param *const *params) {
    while (*params != NULL && !ply_param_is_hidden(lab, *params)) {
        params++;
    }
    return *params != NULL;
}

/* Most cases stay exact. */
static void draw_inexactness(generator *gen, const ply_algorithm *algorithm) {
    const bool is_selective = algorithm->is_selective && random_below(gen, 4) == 0 &&
                              !hides_any(gen->lab, ply_selectivity_params);
    if (is_selective) {
        draw_selectivity(gen);
    }
    if (random_below(gen, is_selective ? 2 : 10) == 0 &&
        !hides_any(gen->lab, ply_stopping_params)) {
        CHOOSE(gen, "horizon", NULL, "1", "2", "3", "4", "5");
        CHOOSE(gen, "time-limit", NULL, NULL, NULL, "500", "20000", "300000");
    }
}

ply_status ply_check_draw(ply_lab *lab, const ply_algorithm *algorithm, ply_check_machines machines,
                          uint64_t key, ply_check_case *drawn, ply_error *error) {
    generator gen = {.lab = lab, .drawn = drawn, .key = key, .error = error};
    drawn->request.count = 0;
    drawn->tree[0] = '\0';
    if (random_below(&gen, 5) == 0) {
        draw_file_tree(&gen);
    } else {
        draw_synthetic_tree(&gen);
    }
    set(&gen, "algorithm", algorithm->name);
    draw_machine(&gen, machines);
    draw_search(&gen);
    for (const ply_param *const *own = algorithm->params; own != NULL && *own != NULL; own++) {
        if (*own != &ply_param_max_memory && random_below(&gen, 2) == 0) {
            draw_algorithm_param(&gen, *own);
        }
    }
    draw_inexactness(&gen, algorithm);
    return gen.status;
}

static bool shapes_trees(const ply_lab *lab, const ply_settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        if (ply_param_shapes_trees(lab, settings->items[i].param)) {
            return true;
        }
    }
    return false;
}

static void remove_tree_settings(const ply_lab *lab, ply_settings *request) {
    for (size_t i = request->count; i-- > 0;) {
        if (ply_param_shapes_trees(lab, request->items[i].param)) {
            ply_settings_remove(request, request->items[i].param);
        }
    }
}

ply_status ply_check_case_at(ply_lab *lab, const ply_algorithm *algorithm,
                             const ply_check_options *options, const ply_settings *held,
                             uint32_t index, ply_check_case *drawn, ply_plan *plan,
                             ply_error *error) {
    const uint64_t key = ply_hash(ply_mix(options->seed), index);
    ply_status status = PLY_BAD_INPUT;
    for (uint64_t draw = 0; status == PLY_BAD_INPUT && draw < MAX_DRAWS; draw++) {
        PLY_TRY(
            ply_check_draw(lab, algorithm, options->machines, ply_hash(key, draw), drawn, error));
        if (held != NULL && drawn->tree[0] != '\0' && shapes_trees(lab, held)) {
            continue; /* a case with a file has no small depth and branching for a model */
        }
        if (held != NULL && ply_settings_find(held, &ply_param_tree_file) != NULL) {
            remove_tree_settings(lab, &drawn->request);
        }
        for (size_t i = 0; held != NULL && i < held->count; i++) {
            PLY_TRY(ply_settings_put(&drawn->request, held->items[i].param, held->items[i].value,
                                     PLY_GIVEN, error));
        }
        status = ply_plan_make(lab, &drawn->request, NULL, plan, error);
    }
    return status;
}
