#include "train/worked/equation.h"

#include <math.h>
#include <string.h>

#define USUAL_WIDTH 77 /* on a wider page, references stay near their equations */
#define WRITING_LINE "____________________________________________"

Operand operand(OperandRole role, double value, const char *format, ...)
{
    Operand made = {.role = role, .value = value};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(made.symbol, sizeof made.symbol, format, arguments);
    va_end(arguments);
    return made;
}

NumberText number_worked(double value)
{
    const double size = fabs(value);
    if (size == 0 || !isfinite(value))
        return number_short(value, 1);
    NumberText number;
    if (size < 0.99995e-4)
        g_snprintf(number.text, sizeof number.text, "%.4g", value);
    else
        g_snprintf(number.text, sizeof number.text, "%.7g",
                   size < 1 ? round(value * 1e6) / 1e6 : value);
    /* One zero at the end is chance, not a round number. */
    const char *point = strchr(number.text, '.');
    if (point && !strchr(point, 'e') && size < 10 && strlen(point + 1) == 5)
        g_strlcat(number.text, "0", sizeof number.text);
    return number;
}

NumberText number_of_operand(const Operand *operand)
{
    NumberText number = number_worked(operand->value);
    if (operand->precise && operand->value != 0 && fabs(operand->value) < 0.1)
        g_snprintf(number.text, sizeof number.text, "%.6g", operand->value);
    return number;
}

static void equation_free(void *data)
{
    Equation *equation = data;
    g_array_unref(equation->pieces);
    g_free(equation);
}

GPtrArray *equations_new(void)
{
    return g_ptr_array_new_with_free_func(equation_free);
}

Equation *equation_add(GPtrArray *equations, Operand left, const char *reference)
{
    Equation *equation = g_new(Equation, 1);
    *equation = (Equation){.left = left,
                           .result = number_of_operand(&left),
                           .pieces = g_array_new(FALSE, FALSE, sizeof(EquationPiece))};
    g_strlcpy(equation->reference, reference ? reference : "", sizeof equation->reference);
    g_ptr_array_add(equations, equation);
    return equation;
}

gboolean equation_has_terms(const Equation *equation)
{
    const GArray *pieces = equation->pieces;
    return pieces->len > 0 &&
           !g_str_has_suffix(g_array_index(pieces, EquationPiece, pieces->len - 1).number, "(");
}

void equation_put(Equation *equation, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    while (*pattern) {
        EquationPiece piece = {.may_break = *pattern == '|'};
        pattern += piece.may_break;
        if (*pattern == '%') {
            piece.operand = va_arg(arguments, Operand);
            pattern++;
            /* A negative number needs brackets after an operator and before a power. */
            const gboolean brackets = piece.operand.value < 0 && (equation_has_terms(equation) ||
                                                                  g_str_has_prefix(pattern, "²"));
            g_snprintf(piece.number, sizeof piece.number, brackets ? "(%s)" : "%s",
                       number_of_operand(&piece.operand).text);
        } else {
            const int length = (int)strcspn(pattern, "%|");
            piece.operand = operand(ROLE_OPERATOR, 0, "%.*s", length, pattern);
            g_strlcpy(piece.number, piece.operand.symbol, sizeof piece.number);
            pattern += length;
        }
        g_array_append_val(equation->pieces, piece);
    }
    va_end(arguments);
}

static int measure(const Typesetter *setter, const char *text)
{
    return setter->measure(setter->context, text);
}

static void place(const Typesetter *setter, EquationSpan span)
{
    if (setter->place)
        setter->place(setter->context, &span);
}

static gboolean shows_numbers(const Equation *equation, const Typesetter *setter)
{
    return !setter->blank && !equation->brief;
}

static int piece_width(const Typesetter *setter, const EquationPiece *piece, gboolean numbers)
{
    return MAX(measure(setter, piece->operand.symbol),
               numbers ? measure(setter, piece->number) : 0);
}

/* From one piece to the next place where the line may break. */
static int run_width(const Equation *equation, const Typesetter *setter, guint from)
{
    int width = 0;
    for (guint i = from; i < equation->pieces->len; i++) {
        const EquationPiece *piece = &g_array_index(equation->pieces, EquationPiece, i);
        if (i > from && piece->may_break)
            break;
        width += piece_width(setter, piece, shows_numbers(equation, setter));
    }
    return width;
}

/* Returns the piece's width. */
static int place_piece(const Typesetter *setter, const EquationPiece *piece, gboolean numbers,
                       int row, int column)
{
    const int width = piece_width(setter, piece, numbers);
    const char *symbol = piece->operand.symbol;
    place(setter, (EquationSpan){row, column + (width - measure(setter, symbol)) / 2, SPAN_SYMBOL,
                                 symbol, &piece->operand});
    if (numbers)
        place(setter, (EquationSpan){row + 1, column + (width - measure(setter, piece->number)) / 2,
                                     SPAN_NUMBER, piece->number, &piece->operand});
    return width;
}

/* Ends an equation whose last symbols stand in `row`, up to `column`. Returns the number of rows.
 */
static int place_result(const Equation *equation, const Typesetter *setter, int row, int column)
{
    /* The reference stands above the result, or beside it if that needs a row of its own. */
    const char *result = setter->blank ? WRITING_LINE : equation->result.text;
    const int reference = equation->brief ? 0 : measure(setter, equation->reference);
    const gboolean crowded = column + 3 + reference > setter->width;
    const gboolean own_row =
        crowded || setter->blank || column + 3 + measure(setter, result) > setter->width;
    const int last = row + !equation->brief + own_row;
    const int sign = own_row ? measure(setter, equation->left.symbol) : column;
    place(setter, (EquationSpan){last, sign, SPAN_NUMBER, " = ", NULL});
    place(setter, (EquationSpan){last, sign + 3, SPAN_RESULT, result, &equation->left});
    const int margin = MIN(setter->width, MAX(USUAL_WIDTH, column + 3 + reference));
    if (reference > 0)
        place(setter, (EquationSpan){crowded ? last : row, margin - reference, SPAN_REFERENCE,
                                     equation->reference, NULL});
    return last + 1;
}

int equation_set(const Equation *equation, const Typesetter *setter)
{
    const gboolean numbers = shows_numbers(equation, setter);
    const int sign = measure(setter, equation->left.symbol);
    place(setter, (EquationSpan){0, 0, SPAN_LEFT, equation->left.symbol, &equation->left});
    place(setter, (EquationSpan){0, sign, SPAN_SYMBOL, " = ", NULL});
    if (numbers)
        place(setter, (EquationSpan){1, sign, SPAN_NUMBER, " = ", NULL});

    int row = 0, column = sign + 3;
    for (guint i = 0; i < equation->pieces->len; i++) {
        const EquationPiece *piece = &g_array_index(equation->pieces, EquationPiece, i);
        if (piece->may_break && column + run_width(equation, setter, i) > setter->width) {
            row += equation->brief ? 1 : 2;
            column = sign + 2;
        }
        column += place_piece(setter, piece, numbers, row, column);
    }
    return place_result(equation, setter, row, column);
}
