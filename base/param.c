#include "base/param.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const ply_word ply_switch_words[] = {
    {"off", 0}, {"no", 0},   {"false", 0}, {"0", 0},  {"on", 1},
    {"yes", 1}, {"true", 1}, {"1", 1},     {NULL, 0},
};

bool ply_params_have_name(const ply_param *const *params, const char *name) {
    for (; params != NULL && *params != NULL; params++) {
        if (ply_name_equal((*params)->name, name)) {
            return true;
        }
    }
    return false;
}

bool ply_params_have(const ply_param *const *params, const ply_param *param) {
    for (; params != NULL && *params != NULL; params++) {
        if (*params == param) {
            return true;
        }
    }
    return false;
}

const ply_default *ply_default_find(const ply_default *defaults, const ply_param *param) {
    for (; defaults != NULL && defaults->param != NULL; defaults++) {
        if (defaults->param == param) {
            return defaults;
        }
    }
    return NULL;
}

int32_t ply_param_places(const ply_param *param) {
    return param->type == PLY_PARAM_DECIMAL ? PLY_UNIT_PLACES : 0;
}

static bool is_number(const ply_param *param) {
    return param->type == PLY_PARAM_INTEGER || param->type == PLY_PARAM_DECIMAL;
}

static const ply_word *reported_word(const ply_param *param, int64_t number) {
    for (const ply_word *word = param->words; word != NULL && word->name != NULL; word++) {
        if (word->number == number) {
            return word;
        }
    }
    return NULL;
}

void ply_param_describe(const ply_param *param, char text[PLY_MESSAGE_SIZE]) {
    text[0] = '\0';
    if (is_number(param)) {
        char min[PLY_NUMBER_SIZE];
        char max[PLY_NUMBER_SIZE];
        ply_text_append(text, PLY_MESSAGE_SIZE, "%s..%s",
                        ply_number_format(param->min, ply_param_places(param), min),
                        ply_number_format(param->max, ply_param_places(param), max));
    } else if (param->type == PLY_PARAM_TEXT) {
        ply_text_append(text, PLY_MESSAGE_SIZE, "text");
    } else if (param->type != PLY_PARAM_CHOICE) {
        ply_text_append(text, PLY_MESSAGE_SIZE,
                        param->type == PLY_PARAM_PATH ? "a file" : "a name");
    }
    for (const ply_word *word = param->words; word != NULL && word->name != NULL; word++) {
        if (reported_word(param, word->number) == word) {
            const char *separator = param->type == PLY_PARAM_CHOICE ? ", " : " or ";
            ply_text_append(text, PLY_MESSAGE_SIZE, "%s%s", text[0] == '\0' ? "" : separator,
                            word->name);
        }
    }
}

/* Ends the error with what the parameter accepts. */
static ply_status refuse_value(const ply_param *param, ply_error *error) {
    char accepted[PLY_MESSAGE_SIZE];
    ply_param_describe(param, accepted);
    ply_text_append(error->message, sizeof error->message, " (%s takes %s)", param->name, accepted);
    return PLY_BAD_INPUT;
}

ply_status ply_value_from_number(const ply_param *param, int64_t number, ply_value *value,
                                 ply_error *error) {
    if (number < param->min || number > param->max) {
        char text[PLY_NUMBER_SIZE];
        ply_error_set(error, PLY_BAD_INPUT, "%s is out of range",
                      ply_number_format(number, ply_param_places(param), text));
        return refuse_value(param, error);
    }
    *value = (ply_value){.number = number};
    return PLY_OK;
}

/* The number that a text such as 10.000 or 1.500.000 is where points separate thousands; else 0. */
static int64_t read_with_thousands_points(const char *text) {
    enum { MOST_GROUPS = 5 };
    const char *at = text + (text[0] == '+' || text[0] == '-');
    const size_t leading = strspn(at, PLY_DIGITS);
    if (leading == 0 || leading > 3 || at[0] == '0' || at[leading] != '.') {
        return 0;
    }
    int64_t number = strtoll(at, NULL, 10);
    at += leading;
    for (int32_t i = 0; i < MOST_GROUPS && at[0] == '.' && strspn(at + 1, PLY_DIGITS) == 3; i++) {
        number = number * 1000 + strtoll(at + 1, NULL, 10);
        at += 4;
    }
    return at[0] == '\0' ? number : 0;
}

ply_status ply_param_parse_number(const ply_param *param, const char *text, int32_t places,
                                  int64_t *number, ply_error *error) {
    const int64_t grouped = places == 0 ? read_with_thousands_points(text) : 0;
    if (grouped != 0 && grouped <= param->max / ply_power_of_ten(ply_param_places(param))) {
        return PLY_FAIL(error, PLY_BAD_INPUT,
                        "the point in '%.60s' could mark decimals or thousands; write a whole "
                        "number without one, and thousands without a separator",
                        text);
    }
    return ply_number_parse(text, places, number, error);
}

static ply_status reject_choice(const ply_param *param, const char *text, ply_error *error) {
    ply_suggestion suggestion = {.typed = text};
    for (const ply_word *word = param->words; word != NULL && word->name != NULL; word++) {
        if (reported_word(param, word->number) == word) {
            ply_suggestion_offer(&suggestion, word->name);
        }
    }
    ply_suggestion_report(&suggestion, "value", error);
    return refuse_value(param, error);
}

ply_status ply_value_parse(const ply_param *param, const char *text, ply_value *value,
                           ply_error *error) {
    if (text[0] == '\0') {
        ply_error_set(error, PLY_BAD_INPUT, "the value is missing");
        return refuse_value(param, error);
    }
    for (const ply_word *word = param->words; word != NULL && word->name != NULL; word++) {
        if (ply_name_equal(word->name, text)) {
            *value = (ply_value){word->number, reported_word(param, word->number)->name};
            return PLY_OK;
        }
    }
    if (param->type == PLY_PARAM_CHOICE) {
        return reject_choice(param, text, error);
    }
    if (!is_number(param)) {
        *value = (ply_value){.text = text};
        return PLY_OK;
    }
    int64_t number = 0;
    if (ply_param_parse_number(param, text, ply_param_places(param), &number, error) != PLY_OK) {
        return refuse_value(param, error);
    }
    return ply_value_from_number(param, number, value, error);
}

const char *ply_value_format(const ply_param *param, ply_value value,
                             char buffer[PLY_NUMBER_SIZE]) {
    return value.text != NULL ? value.text
                              : ply_number_format(value.number, ply_param_places(param), buffer);
}

bool ply_value_equal(ply_value a, ply_value b) {
    if (a.text == NULL || b.text == NULL) {
        return a.text == b.text && a.number == b.number;
    }
    return strcmp(a.text, b.text) == 0;
}
