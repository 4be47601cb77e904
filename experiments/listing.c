#include "experiments/listing.h"

#include "algorithms/params.h"
#include "base/counts.h"
#include "base/json.h"
#include "base/text.h"
#include "experiments/spec/shipped.h"

#include <string.h>

/* Here a function returns NULL without memory, and Jansson's packing then fails in turn. */

static json_t *default_of(const ply_param *param, const ply_default *defaults) {
    const ply_default *own = ply_default_find(defaults, param);
    const char *text = own != NULL ? own->text : param->fallback;
    ply_value value;
    ply_error error;
    return text != NULL && ply_value_parse(param, text, &value, &error) == PLY_OK
               ? ply_json_value(param, value)
               : json_null();
}

static void put(json_t *object, const ply_param *param, json_t *value) {
    char key[PLY_NAME_SIZE];
    ply_name_to_key(param->name, key);
    json_object_set_new(object, key, value);
}

/* Each parameter with its default, and then the other defaults that the descriptor sets. */
static json_t *parameters_of(const ply_param *const *params, const ply_default *defaults) {
    json_t *object = json_object();
    for (; params != NULL && *params != NULL; params++) {
        put(object, *params, default_of(*params, defaults));
    }
    for (const ply_default *own = defaults; own != NULL && own->param != NULL; own++) {
        if (!own->fixed) {
            put(object, own->param, default_of(own->param, defaults));
        }
    }
    return object;
}

static json_t *fixed_in(const ply_algorithm *algorithm) {
    json_t *object = json_object();
    for (const ply_default *own = algorithm->defaults; own != NULL && own->param != NULL; own++) {
        if (own->fixed) {
            put(object, own->param, default_of(own->param, own));
        }
    }
    if (algorithm->base != NULL) {
        put(object, &ply_param_base, json_string(algorithm->base));
    }
    return object;
}

const char *ply_evidence_name(ply_evidence evidence) {
    static const char *const names[] = {[PLY_UNSTATED] = "unstated",
                                        [PLY_PUBLISHED] = "published",
                                        [PLY_RECONSTRUCTED] = "reconstructed",
                                        [PLY_STAND_IN] = "stand-in",
                                        [PLY_ORIGINAL] = "original"};
    return names[evidence];
}

static json_t *describe_algorithm(const ply_algorithm *algorithm) {
    const ply_taxonomy *row = &algorithm->taxonomy;
    const bool parallel = ply_algorithm_is_parallel(algorithm);
    return json_pack(
        "{ss ss? ss? so so ss ss sb sb ss? ss? ss? ss? ss? ss? ss? so so si}", "name",
        algorithm->name, "summary", algorithm->summary, "title", algorithm->title, "year",
        algorithm->year != 0 ? json_integer(algorithm->year) : json_null(), "class",
        row->hierarchy != NULL ? json_sprintf("%s / %s", row->hierarchy, row->control)
                               : json_string(parallel ? "parallel" : "sequential"),
        "evidence", ply_evidence_name(algorithm->evidence), "exactness",
        ply_exactness_name(algorithm->exactness), "selective", algorithm->is_selective, "parallel",
        parallel, "hierarchy", row->hierarchy, "control", row->control, "parallel_at",
        row->parallel_at, "synchronises_at", row->synchronises_at, "citation", algorithm->citation,
        "departures", algorithm->departures, "work_bound", algorithm->work_bound.reason,
        "parameters", parameters_of(algorithm->params, algorithm->defaults), "fixed",
        fixed_in(algorithm), "revision", (int)algorithm->revision);
}

static json_t *describe_tree(const ply_tree_model *tree) {
    return json_pack("{ss ss? ss? so si}", "name", tree->name, "summary", tree->summary, "citation",
                     tree->citation, "parameters", parameters_of(tree->params, tree->defaults),
                     "revision", (int)tree->revision);
}

static json_t *describe_player(const ply_player_model *player) {
    return json_pack("{ss ss? ss? ss? so si}", "name", player->name, "summary", player->summary,
                     "citation", player->citation, "game",
                     player->game != NULL ? player->game->name : NULL, "parameters",
                     parameters_of(player->params, NULL), "revision", (int)player->revision);
}

static json_t *describe_machine(const ply_machine_model *machine) {
    static const ply_param *const real[] = {&ply_param_leaf_cost, &ply_param_repetition, NULL};
    json_t *costs =
        parameters_of(machine->real_threads ? real : ply_serial_cost_params, machine->defaults);
    if (!machine->real_threads) {
        json_object_update_new(costs, parameters_of(ply_table_cost_params, machine->defaults));
        json_object_update_new(costs, parameters_of(ply_parallel_cost_params, machine->defaults));
    }
    return json_pack("{ss ss? so si}", "name", machine->name, "summary", machine->summary,
                     "parameters", costs, "revision", (int)machine->revision);
}

/* They hold unless another machine is named. */
static const ply_default *default_costs(void) {
    const ply_machine_model *const *machine = ply_builtin_machines;
    while (strcmp((*machine)->name, ply_param_machine.fallback) != 0) {
        machine++;
    }
    return (*machine)->defaults;
}

static json_t *describe_param(const ply_param *param) {
    char accepted[PLY_MESSAGE_SIZE];
    ply_param_describe(param, accepted);
    return json_pack("{ss ss? ss so}", "name", param->name, "summary", param->help, "takes",
                     accepted, "default", default_of(param, default_costs()));
}

static json_t *describe_experiment(const char *name, const ply_spec *spec) {
    json_t *figures = json_array();
    for (size_t i = 0; i < spec->figure_count; i++) {
        json_array_append_new(figures, json_string(spec->figures[i].name));
    }
    return json_pack("{ss ss ss so}", "name", name, "summary", spec->summary, "title", spec->title,
                     "figures", figures);
}

static ply_status append(json_t *listing, json_t *entry, ply_error *error) {
    return json_array_append_new(listing, entry) == 0 ? PLY_OK : PLY_FAIL_MEMORY(error);
}

static ply_status list_experiments(ply_lab *lab, json_t *listing, ply_error *error) {
    for (const ply_shipped_spec *shipped = ply_shipped_specs; shipped->name != NULL; shipped++) {
        ply_spec *spec = NULL;
        PLY_TRY(ply_shipped_spec_open(lab, shipped, NULL, 0, &spec, error));
        json_t *entry = describe_experiment(shipped->name, spec);
        ply_spec_destroy(spec);
        PLY_TRY(append(listing, entry, error));
    }
    return PLY_OK;
}

static ply_status fill(ply_lab *lab, ply_list_kind kind, json_t *listing, ply_error *error) {
    for (size_t i = 0; kind == PLY_LIST_ALGORITHMS && lab->algorithms[i] != NULL; i++) {
        PLY_TRY(append(listing, describe_algorithm(lab->algorithms[i]), error));
    }
    for (size_t i = 0; kind == PLY_LIST_TREES && lab->trees[i] != NULL; i++) {
        PLY_TRY(append(listing, describe_tree(lab->trees[i]), error));
    }
    for (size_t i = 0; kind == PLY_LIST_MACHINES && lab->machines[i] != NULL; i++) {
        PLY_TRY(append(listing, describe_machine(lab->machines[i]), error));
    }
    for (size_t i = 0; kind == PLY_LIST_PLAYERS && lab->players[i] != NULL; i++) {
        PLY_TRY(append(listing, describe_player(lab->players[i]), error));
    }
    for (size_t i = 0; kind == PLY_LIST_PARAMETERS && lab->params[i] != NULL; i++) {
        PLY_TRY(append(listing, describe_param(lab->params[i]), error));
    }
    for (size_t i = 0; kind == PLY_LIST_COUNTS && i < PLY_COUNT_KINDS; i++) {
        const ply_count_info *count = &ply_count_infos[i];
        PLY_TRY(append(listing, json_pack("{ss ss}", "name", count->name, "summary", count->help),
                       error));
    }
    return kind == PLY_LIST_EXPERIMENTS ? list_experiments(lab, listing, error) : PLY_OK;
}

ply_status ply_listing(ply_lab *lab, ply_list_kind kind, json_t **listing, ply_error *error) {
    *listing = json_array();
    const ply_status status = fill(lab, kind, *listing, error);
    if (status != PLY_OK) {
        json_decref(*listing);
        *listing = NULL;
    }
    return status;
}
