/* A formula says how a derived input is computed from other inputs, as in x1^2 or sin(x1*x2). */
#pragma once

#include "data/table.h"

#define MOST_FORMULA_STEPS 64

typedef enum {
    FORMULA_NUMBER,
    FORMULA_COLUMN,
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_POWER,
    FORMULA_NEGATE,
    FORMULA_SIN,
    FORMULA_COS,
    FORMULA_LOG,
    FORMULA_SQRT,
} FormulaOperation;

/* "+" for FORMULA_ADD, "sin" for FORMULA_SIN, and so on. */
extern const char *const formula_operation_names[];

typedef struct {
    FormulaOperation operation;
    int column;
    double number;
} FormulaStep;

/* The steps are in postfix order: x1^2 is the column x1, the number 2, and then the power. A number
 * or a column puts a value on a stack. The next five operations replace the top two values by one,
 * and the others replace the top value. */
typedef struct {
    char *text; /* as it was typed, and printable */
    int count;
    FormulaStep steps[MOST_FORMULA_STEPS];
} Formula;

/* Parses the first formula of a list with commas, and moves `list` on to the next, or to its end.
 * The caller frees the formula's text. */
gboolean formula_parse(Formula *formula, const char **list, const Table *table, GError **error);

typedef double (*ColumnValue)(int column, const void *context);

/* The result is not finite where the formula is undefined, as log(0) is. */
double formula_evaluate(const Formula *formula, ColumnValue value_of, const void *context);
