/* A worked equation is plain data: each of its pieces has a symbol, and the number that stands
 * below that symbol. The Step view and the worksheets both show these equations. */
#pragma once

#include "base/text.h"

typedef enum {
    ROLE_OPERATOR, /* the same text in both lines */
    ROLE_VALUE,    /* an input, sum, output or error of the example */
    ROLE_DELTA,
    ROLE_WEIGHT,
    ROLE_OTHER, /* settings, and what the optimizer remembers */
    ROLE_REST,  /* the smaller terms of a large sum, as one */
} OperandRole;

typedef struct {
    OperandRole role;
    double value;
    char symbol[56];
    gboolean precise; /* It keeps six digits however small it is, since a division magnifies it. */
} Operand;

Operand operand(OperandRole role, double value, const char *format, ...) G_GNUC_PRINTF(3, 4);

typedef struct {
    Operand operand;
    char number[56];
    gboolean may_break; /* a new line may start here */
} EquationPiece;

typedef struct {
    Operand left;
    NumberText result;
    char reference[24]; /* "eq. 12" in Parker's notes, or empty */
    GArray *pieces;     /* of EquationPiece */
    gboolean brief;     /* where rows are scarce: set as its symbols and its result alone */
} Equation;

/* At most six decimals and seven digits, which single precision holds, and fewer for a round
 * number. A value that would keep under three digits gets an exponent. */
NumberText number_worked(double value);
NumberText number_of_operand(const Operand *operand); /* the same, unless it is `precise` */

/* An empty list of Equation, and a new one at its end. `reference` may be NULL. */
GPtrArray *equations_new(void);
Equation *equation_add(GPtrArray *equations, Operand left, const char *reference);

/* Appends to the right side. Each '%' takes an Operand, and a line may break at each '|'. */
void equation_put(Equation *equation, const char *pattern, ...);

/* Whether the right side, or its innermost open bracket, holds anything yet. */
gboolean equation_has_terms(const Equation *equation);

/* --- Setting an equation in rows of characters, each symbol above its number. */

typedef enum { SPAN_LEFT, SPAN_SYMBOL, SPAN_NUMBER, SPAN_RESULT, SPAN_REFERENCE } SpanKind;

typedef struct {
    int row, column;
    SpanKind kind;
    const char *text;
    const Operand *operand; /* NULL for the equals signs and the reference */
} EquationSpan;

typedef struct {
    int width;
    int (*measure)(void *context, const char *text);
    void (*place)(void *context,
                  const EquationSpan *span); /* left to right in each row; may be NULL */
    void *context;
    gboolean blank; /* symbols alone, and then a line to write on */
} Typesetter;

/* Returns the number of rows. */
int equation_set(const Equation *equation, const Typesetter *setter);
