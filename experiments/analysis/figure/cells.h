/* A draft's table: its columns, and the order of its rows. */
#ifndef PLY_EXPERIMENTS_ANALYSIS_FIGURE_CELLS_H
#define PLY_EXPERIMENTS_ANALYSIS_FIGURE_CELLS_H

#include "experiments/analysis/figure/draft.h"
#include "experiments/plan.h"

/* Adds the parameter's column unless it is there. Only before the rows are gathered. */
ply_status ply_draft_add_column(ply_draft *draft, const ply_param *param, size_t *column);

/* Of a parameter that has a column. */
size_t ply_column_of(const ply_draft *draft, const ply_param *param);
const ply_cell *ply_cell_of(const ply_draft *draft, const ply_row *row, const ply_param *param);

ply_cell ply_cell_from_plan(const ply_column *column, const ply_plan *plan);
ply_cell ply_cell_from_request(const ply_column *column, const ply_settings *request);

/* As ply_param_is_seed(), for the rows of this figure: matches are pooled over `seed` alone. */
bool ply_column_is_averaged(const ply_draft *draft, size_t column);

static inline bool ply_param_is_numeric(const ply_param *param) {
    return param->type == PLY_PARAM_INTEGER || param->type == PLY_PARAM_DECIMAL;
}

/* Whether it has a value that can stand on an axis or name a series. */
static inline bool ply_cell_is_placed(const ply_cell *cell) {
    return cell->kind >= PLY_CELL_FIXED;
}

/* Whether a user could have chosen its value. */
static inline bool ply_cell_applies(const ply_cell *cell) {
    return cell->kind >= PLY_CELL_DEFAULTED;
}

/* Cells that are not placed are equal, and come first. */
int ply_cell_compare(const ply_cell *a, const ply_cell *b);
int ply_row_compare(const ply_row *a, const ply_row *b, const ply_columns *columns);
ply_status ply_rows_append(ply_draft *draft, ply_rows *rows, ply_row *row);
void ply_rows_sort(ply_rows rows, const ply_columns *columns);

/* Takes the leading rows that agree in `columns` off `*rest`. */
ply_rows ply_rows_take_group(ply_rows *rest, const ply_columns *columns);

/* Whether the placed cells of the drawn rows have several values. */
bool ply_column_varies(const ply_draft *draft, size_t column);
bool ply_column_varies_in_a_point(const ply_draft *draft, size_t column);

bool ply_columns_have(const ply_columns *columns, size_t column);
void ply_columns_add(ply_columns *columns, size_t column);
ply_columns ply_columns_union(ply_columns first, const ply_columns *second);

/* Their parameters' names, with commas between. */
const char *ply_column_names(ply_draft *draft, const ply_columns *columns);

/* Those that tell one point from another: the panels, the series, x and the threshold. */
ply_columns ply_point_columns(const ply_request *request);

/* Those, and the ones that are tuned or averaged. */
ply_columns ply_role_columns(const ply_request *request);

/* Those that tell one tree of a point from another. */
ply_columns ply_tree_columns(const ply_draft *draft);

/* Those of the parameters that are averaged over: the tree's first, and the repetition last. */
ply_columns ply_seed_columns(const ply_draft *draft);

void ply_condition_sort(ply_row_condition *condition);
bool ply_condition_holds(const ply_row_condition *condition, const ply_row *row);

/* A condition on a parameter that does not apply to the row is met. */
bool ply_conditions_admit(const ply_conditions *conditions, const ply_row *row);
bool ply_conditions_have(const ply_conditions *conditions, size_t column);

/* Writes the row's given settings as flags, so that a message can name the run. */
void ply_row_describe(const ply_draft *draft, const ply_row *row, char text[PLY_MESSAGE_SIZE]);

/* The first drawn cell of the column that is placed; NULL if none is. */
const ply_cell *ply_some_cell(const ply_draft *draft, size_t column);

#endif
