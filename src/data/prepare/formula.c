/* Formulas are parsed by recursive descent, with one function for each level of precedence. */
#include "data/prepare/formula.h"

#include "base/error.h"
#include "base/portable_math.h"

const char *const formula_operation_names[] = {"number", "column", "+",   "-",   "*",   "/",
                                               "^",      "negate", "sin", "cos", "log", "sqrt"};

typedef struct {
    const Table *table;
    const char *at;
    Formula *formula;
    int depth;
    gboolean numbers_are_columns; /* 1*2 multiplies the first column by the second */
    const char *fault;
} FormulaParser;

static gboolean refuse(FormulaParser *parser, const char *fault)
{
    parser->fault = fault;
    return FALSE;
}

static gboolean emit(FormulaParser *parser, FormulaOperation operation, int column, double number)
{
    Formula *formula = parser->formula;
    if (formula->count == MOST_FORMULA_STEPS)
        return refuse(parser, "the formula is too long");
    formula->steps[formula->count++] = (FormulaStep){operation, column, number};
    return TRUE;
}

static gboolean accept(FormulaParser *parser, const char *symbol)
{
    parser->at += strspn(parser->at, " ");
    const gboolean found = g_str_has_prefix(parser->at, symbol);
    parser->at += found ? strlen(symbol) : 0;
    return found;
}

static gboolean ends_name(const char *at)
{
    return !*at || strchr(" ,+-*/^)", *at) || g_str_has_prefix(at, "²") ||
           g_str_has_prefix(at, "³");
}

/* A name may hold blanks, brackets and hyphens, so the longest name that fits wins. In a file
 * without names, x3 is the third column. */
static gboolean accept_column(FormulaParser *parser, int *column)
{
    const Table *table = parser->table;
    size_t longest = 0;
    for (int c = 0; c < table->width; c++) {
        const char *name = table->columns[c].name;
        g_autofree char *numbered =
            !table->named && g_ascii_isdigit(*name) ? g_strconcat("x", name, NULL) : NULL;
        name = numbered ? numbered : name;
        const size_t length = strlen(name);
        double number;
        if (g_ascii_strncasecmp(parser->at, name, length) != 0 || !ends_name(parser->at + length) ||
            (!parser->numbers_are_columns && number_parse_plain(span_of(name), &number)))
            continue;
        if (length > longest || (length == longest && g_str_has_prefix(parser->at, name))) {
            longest = length;
            *column = c;
        }
    }
    parser->at += longest;
    return longest > 0;
}

static gboolean parse_sum(FormulaParser *parser);

static gboolean parse_bracket(FormulaParser *parser)
{
    return parse_sum(parser) && (accept(parser, ")") || refuse(parser, "a ) should come"));
}

static gboolean parse_operand(FormulaParser *parser, gboolean is_exponent)
{
    accept(parser, "");
    int column = 0;
    if (!(is_exponent && g_ascii_isdigit(*parser->at)) && accept_column(parser, &column))
        return emit(parser, FORMULA_COLUMN, column, 0);
    for (int operation = FORMULA_SIN; operation <= FORMULA_SQRT; operation++) {
        g_autofree char *opening = g_strconcat(formula_operation_names[operation], "(", NULL);
        if (accept(parser, opening))
            return parse_bracket(parser) && emit(parser, (FormulaOperation)operation, 0, 0);
    }
    if (accept(parser, "("))
        return parse_bracket(parser);
    double number;
    const char *end = number_scan(parser->at, '.', &number);
    if (!end)
        return refuse(
            parser,
            "the name of a numeric input, a number, or one of sin, cos, log and sqrt should come");
    parser->at = end;
    if (parser->numbers_are_columns && !is_exponent && number == floor(number) && number >= 1 &&
        number <= parser->table->width)
        return emit(parser, FORMULA_COLUMN, (int)number - 1, 0);
    return emit(parser, FORMULA_NUMBER, 0, number);
}

/* As in algebra, -x^2 is -(x^2). */
static gboolean parse_power(FormulaParser *parser, gboolean is_exponent)
{
    if (++parser->depth > MOST_FORMULA_STEPS)
        return refuse(parser, "the formula is too long");
    if (accept(parser, "-"))
        return parse_power(parser, is_exponent) && emit(parser, FORMULA_NEGATE, 0, 0);
    if (!parse_operand(parser, is_exponent))
        return FALSE;
    const int superscript = accept(parser, "²") ? 2 : accept(parser, "³") ? 3 : 0;
    if (superscript)
        return emit(parser, FORMULA_NUMBER, 0, superscript) && emit(parser, FORMULA_POWER, 0, 0);
    return !(accept(parser, "^") || accept(parser, "**")) ||
           (parse_power(parser, TRUE) && emit(parser, FORMULA_POWER, 0, 0));
}

static gboolean parse_product(FormulaParser *parser)
{
    gboolean done = parse_power(parser, FALSE);
    for (gboolean times; done && ((times = accept(parser, "*")) || accept(parser, "/"));)
        done = parse_power(parser, FALSE) &&
               emit(parser, times ? FORMULA_MULTIPLY : FORMULA_DIVIDE, 0, 0);
    return done;
}

static gboolean parse_sum(FormulaParser *parser)
{
    gboolean done = parse_product(parser);
    for (gboolean plus; done && ((plus = accept(parser, "+")) || accept(parser, "-"));)
        done = parse_product(parser) && emit(parser, plus ? FORMULA_ADD : FORMULA_SUBTRACT, 0, 0);
    return done;
}

static gboolean uses_a_column(const Formula *formula)
{
    for (int i = 0; i < formula->count; i++)
        if (formula->steps[i].operation == FORMULA_COLUMN)
            return TRUE;
    return FALSE;
}

gboolean formula_parse(Formula *formula, const char **list, const Table *table, GError **error)
{
    FormulaParser parser = {.at = *list};
    *formula = (Formula){0};
    /* Other options take columns by number, so a formula without a name is read again that way. */
    for (int again = FALSE; again <= TRUE && !parser.fault && !uses_a_column(formula); again++) {
        parser = (FormulaParser){table, *list, formula, .numbers_are_columns = again};
        formula->count = 0;
        if (parse_sum(&parser) && *parser.at && *parser.at != ',')
            refuse(&parser, "one of + - * / ^ or a comma should come");
    }
    if (!parser.fault && !uses_a_column(formula))
        refuse(&parser, "a formula needs a column, and this one has none");
    if (parser.fault) {
        const Excerpt rest = text_excerpt(parser.at);
        return fail_usage(error, "--derive: %s at %s%s%s", parser.fault,
                          *rest.text ? "'" : "the end", rest.text, *rest.text ? "'" : "");
    }
    g_autofree char *typed = span_copy(span_trim((Span){*list, parser.at}));
    formula->text = text_printable(typed);
    *list = parser.at + (*parser.at == ',');
    return TRUE;
}

static double apply(FormulaOperation operation, double left, double top)
{
    switch (operation) {
    case FORMULA_ADD:
        return left + top;
    case FORMULA_SUBTRACT:
        return left - top;
    case FORMULA_MULTIPLY:
        return left * top;
    case FORMULA_DIVIDE:
        return left / top;
    case FORMULA_POWER:
        return top == 2 ? left * left : portable_pow(left, top);
    case FORMULA_NEGATE:
        return -top;
    case FORMULA_SIN:
        return portable_sin(top);
    case FORMULA_COS:
        return portable_cos(top);
    case FORMULA_LOG:
        return portable_log(top);
    default:
        return sqrt(top);
    }
}

double formula_evaluate(const Formula *formula, ColumnValue value_of, const void *context)
{
    double below[MOST_FORMULA_STEPS], top = 0;
    int depth = 0;
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->count; step++) {
        if (step->operation <= FORMULA_COLUMN) {
            below[depth++] = top;
            top =
                step->operation == FORMULA_NUMBER ? step->number : value_of(step->column, context);
        } else {
            top = apply(step->operation,
                        step->operation <= FORMULA_POWER && depth > 0 ? below[--depth] : 0, top);
        }
    }
    return top;
}
