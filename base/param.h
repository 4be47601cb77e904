/* A parameter is declared once; flags, spec keys, checks, help, JSON and columns derive from it. */
#ifndef PLY_BASE_PARAM_H
#define PLY_BASE_PARAM_H

#include "base/error.h"
#include "base/number.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PLY_PARAM_INTEGER,
    PLY_PARAM_DECIMAL, /* exact, as a count of 1 / PLY_UNIT */
    PLY_PARAM_CHOICE,  /* one of `words` */
    PLY_PARAM_NAME,    /* of something in the registry, which checks it */
    PLY_PARAM_PATH,    /* of a file, whose content stands for it in a run's identity */
    PLY_PARAM_TEXT,    /* any text, such as a position in a game's own notation */
} ply_param_type;

#define PLY_UNIT INT64_C(1000000000)
enum { PLY_UNIT_PLACES = 9 };

/* `fraction` of `amount`, rounded down; the fraction is a decimal's number, from 0 to PLY_UNIT. */
static inline int64_t ply_share_of(int64_t amount, int64_t fraction) {
    return amount / PLY_UNIT * fraction + amount % PLY_UNIT * fraction / PLY_UNIT;
}

/* A word that stands for a number. Of words with one number, the first is the one reported. */
typedef struct {
    const char *name;
    int64_t number;
} ply_word;

/* New fields go last, so that the released ones keep their places. */
typedef struct {      /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *name; /* in small letters, with dashes */
    ply_param_type type;
    int64_t min, max;      /* bounds of a number; its words may lie outside them */
    const ply_word *words; /* ends with a null name; NULL for none */
    const char *fallback; /* the default as a user would type it; NULL if it is derived or absent */
    const char *label;    /* title of an axis; NULL to use the name */
    const char *help;     /* one line */
    bool in_digest;       /* a text whose meaning, and not its spelling, the tree's digest holds */
} ply_param;

/* Whether the tree's digest stands for the value in a run's identity. */
static inline bool ply_param_is_digested(const ply_param *param) {
    return param->type == PLY_PARAM_PATH || param->in_digest;
}

typedef struct {
    int64_t number;   /* a decimal's is scaled by PLY_UNIT; a word's is the one it stands for */
    const char *text; /* of a word, name or path, and borrowed; NULL for a plain number */
} ply_value;

/* A descriptor's own default for a parameter. Lists of these end with a null `param`. */
typedef struct {
    const ply_param *param;
    const char *text; /* as a user would type it; NULL for no default */
    bool fixed;       /* the user cannot choose another value */
} ply_default;

/* NULL if the list has none for the parameter, or is NULL itself. */
const ply_default *ply_default_find(const ply_default *defaults, const ply_param *param);

/* `off` and `on`, as 0 and 1, with their usual synonyms. */
extern const ply_word ply_switch_words[];

/* A name or path keeps pointing into `text`. The error names the value, not the parameter. */
ply_status ply_value_parse(const ply_param *param, const char *text, ply_value *value,
                           ply_error *error);

/* Reads a number as ply_number_parse() does, but refuses 10.000 where the parameter takes whole
 * numbers, ten thousand among them. The bounds are not checked. */
ply_status ply_param_parse_number(const ply_param *param, const char *text, int32_t places,
                                  int64_t *number, ply_error *error);

/* Checks a number, such as a step of a range, against the bounds. */
ply_status ply_value_from_number(const ply_param *param, int64_t number, ply_value *value,
                                 ply_error *error);

/* The value as a user would type it: its own text, or a number written into `buffer`. */
const char *ply_value_format(const ply_param *param, ply_value value, char buffer[PLY_NUMBER_SIZE]);

bool ply_value_equal(ply_value a, ply_value b);

/* Decimal places that the parameter's numbers are scaled by. */
int32_t ply_param_places(const ply_param *param);

/* Writes what the parameter accepts, such as "0..1 or random". */
void ply_param_describe(const ply_param *param, char text[PLY_MESSAGE_SIZE]);

/* Whether it is in a list that ends with NULL. The list may be NULL itself. */
bool ply_params_have(const ply_param *const *params, const ply_param *param);
bool ply_params_have_name(const ply_param *const *params, const char *name);

#endif
