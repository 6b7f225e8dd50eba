/* These rules of thumb look at the name and the values of one column at a time. docs/data.md lists
 * them. */
#include "data/infer/kinds.h"

#include "base/error.h"
#include "data/infer/dates.h"
#include "data/names.h"

#define MOST_TEXT_VALUES 50
#define SMALL_TABLE 20
#define SAMPLE_SIZE 500 /* rows, or words, that are enough to judge a column by */

static const char id_pattern[] = "(?i:(^|[^\\pL])(id|uuid|guid|identifier)$|^id[^\\pL]|"
                                 "^(row|user|patient|customer|passenger)id$)|\\p{Ll}I[dD]$";
static const char counter_pattern[] =
    "(?i)^(" UNNAMED_COLUMN "1|unnamed: 0|#|index|idx|row|row.?names?|key|obs|case|"
    "(s|sl|sr|serial|row|case|record|roll|sample|code|sample.code|account|order|id)?[ _.]*"
    "(no|nr|num|number)[.]?)$";

/* Other files ask for these two reasons, which are compared by address. */
static const char constant[] = "constant";
static const char mixed[] = "numbers mixed with words (--missing, --categorical)";

typedef struct {
    const Table *table;
    RowSet rows;
    GRegex *date, *id, *counter;
    gboolean first_rules;
} KindContext;

static RowSet first_rows(RowSet rows)
{
    return (RowSet){rows.list, MIN(rows.count, SAMPLE_SIZE)};
}

/* Consecutive whole numbers from 0 or 1, in any order. In the first column they may rise with some
 * gaps, and start anywhere unless a name, such as "year", may give them a meaning. */
static gboolean holds_row_numbers(const KindContext *context, int column, const Summary *summary)
{
    const double range = summary->max - summary->min + 1, count = (double)context->rows.count;
    const gboolean has_gaps = range > count;
    if (summary->numbers < context->rows.count || range < count || range > 1.5 * count ||
        (summary->min > 1 && (column > 0 || context->table->named)) ||
        (has_gaps && (column > 0 || count < SMALL_TABLE)) || summary->min < 0 ||
        !has_only_whole_numbers(context->table, column, context->rows))
        return FALSE;
    g_autofree guint8 *seen = g_new0(guint8, (size_t)range);
    double last = -1;
    for (size_t i = 0; i < context->rows.count; i++) {
        const double value = table_number(context->table, row_at(context->rows, i), column);
        if (seen[(size_t)(value - summary->min)]++ || (has_gaps && value < last))
            return FALSE;
        last = value;
    }
    return TRUE;
}

static gboolean is_nearly_unique(const KindContext *context, int column, const Variable *variable)
{
    if (variable->levels)
        return (size_t)variable->levels->count * 10 >=
               MIN(variable->summary.words, SAMPLE_SIZE) * 9;
    const RowSet some = first_rows(context->rows);
    return count_different_numbers(context->table, column, some, some.count) * 10 >= some.count * 9;
}

/* Five shops in 200 rows are a category, whatever the column is called. */
static gboolean has_few_values(const KindContext *context, int column, const Variable *variable)
{
    const size_t values =
        count_different_numbers(context->table, column, context->rows, MOST_TEXT_VALUES + 1) +
        (variable->levels ? (size_t)variable->levels->count : 0);
    const size_t rows_each = values <= MOST_NUMBER_CLASSES ? 3 : 10;
    return values <= MOST_TEXT_VALUES &&
           values * rows_each <= variable->summary.numbers + variable->summary.words;
}

static gboolean is_identifier(const KindContext *context, int column, const Variable *variable)
{
    const Table *table = context->table;
    if (!variable->levels &&
        !has_only_whole_numbers(table, column, (RowSet){context->rows.list, 1}))
        return FALSE; /* before the patterns, which take longer */
    const gboolean is_id = table->named && g_regex_match(context->id, variable->name, 0, NULL);
    const gboolean is_counter = table->named && (context->rows.count >= FEW_ROWS || column == 0) &&
                                g_regex_match(context->counter, variable->name, 0, NULL);
    /* Long serial numbers lead many old files. */
    const gboolean is_serial = !table->named && column == 0 && !variable->levels &&
                               context->rows.count >= 100 && variable->summary.min >= 1000 &&
                               variable->summary.max >= 1e6;
    if (!(is_id || is_counter || is_serial) ||
        (!variable->levels && !has_only_whole_numbers(table, column, first_rows(context->rows))) ||
        (is_id && !context->first_rules && has_few_values(context, column, variable)))
        return FALSE;
    const gboolean may_be_the_class = column == table->width - 1;
    return (is_id && !may_be_the_class) || is_nearly_unique(context, column, variable);
}

/* A few words among many numbers are mistakes to report, and not categories. */
static gboolean words_are_typos(const Summary *summary)
{
    return summary->words * 9 < summary->numbers || (summary->words == 1 && summary->numbers >= 4);
}

/* Whether the words are really numbers with another decimal mark or unit. They are then typos,
 * however many there are. */
static gboolean words_are_other_numbers(const KindContext *context, int column, const Levels *words)
{
    double value;
    for (int i = 0; i < MIN(words->count, SAMPLE_SIZE); i++)
        if (!number_guess(span_of(words->names[i]), &value))
            return FALSE;
    return count_different_numbers(context->table, column, context->rows, MOST_NUMBER_CLASSES + 1) >
               MOST_NUMBER_CLASSES ||
           !has_only_whole_numbers(context->table, column, context->rows);
}

/* Long whole numbers that repeat are codes, and not amounts. */
static gboolean words_are_too_large(const Variable *variable)
{
    const Levels *words = variable->levels;
    for (int i = 0; i < MIN(words->count, SAMPLE_SIZE); i++)
        if (!number_is_too_large(words->names[i]))
            return FALSE;
    return strpbrk(words->names[0], ".,eE") || (size_t)words->count * 2 > variable->summary.words;
}

/* Merging never leaves a column with one value, as it would the grades LOW, Low and low. */
static Levels *find_levels(const KindContext *context, int column, const Summary *summary)
{
    Levels *levels = levels_of_column(context->table, column, context->rows);
    Column *words = &context->table->columns[column];
    if (levels->count > 1 || summary->numbers > 0)
        return levels;
    words->merging = MERGE_NOTHING;
    Levels *unmerged = levels_of_column(context->table, column, context->rows);
    Levels *kept = unmerged->count > 1 ? unmerged : levels;
    words->merging = kept->merging;
    levels_free(kept == levels ? unmerged : levels);
    return kept;
}

static void leave_out(Variable *variable, Kind kind, const char *reason)
{
    variable->kind = kind;
    variable->reason = reason;
}

static void infer_from_words(const KindContext *context, int column, Variable *variable)
{
    const Summary *summary = &variable->summary;
    const size_t cells = summary->words + summary->numbers;
    const size_t numbers =
        summary->numbers
            ? count_different_numbers(context->table, column, context->rows, MOST_TEXT_VALUES + 1)
            : 0;
    const size_t values = (size_t)variable->levels->count + numbers;
    const gboolean declared = context->table->columns[column].kind == KIND_CATEGORY;
    const gboolean varied = context->rows.count >= SMALL_TABLE
                                ? values * 2 > cells && values > 2
                                : values == cells && values >= FEW_ROWS;
    const gboolean are_measurements =
        numbers > MOST_NUMBER_CLASSES ||
        (numbers * 2 > summary->numbers &&
         !has_only_whole_numbers(context->table, column, context->rows));
    variable->kind = KIND_CATEGORY;
    if (!declared && dates_recognize(context->date, variable->levels))
        leave_out(variable, KIND_DATE, "dates");
    else if (are_measurements && (size_t)variable->levels->count * 2 < numbers)
        leave_out(variable, KIND_TEXT, mixed);
    else if (values > MOST_TEXT_VALUES || varied)
        leave_out(variable, KIND_TEXT, "too many different values");
    else if (values == 1 && summary->missing == 0 && context->rows.count >= FEW_ROWS)
        variable->reason = constant;
}

static void infer_column(const KindContext *context, int column, Variable *variable)
{
    const Summary *summary = &variable->summary;
    const Kind declared = context->table->columns[column].kind;
    const gboolean is_example = context->rows.count < FEW_ROWS;
    if (summary->words > 0 && !words_are_typos(summary)) {
        variable->levels = find_levels(context, column, summary);
        if (words_are_other_numbers(context, column, variable->levels) ||
            (declared != KIND_CATEGORY && words_are_too_large(variable)))
            g_clear_pointer(&variable->levels, levels_free);
        else
            infer_from_words(context, column, variable);
    } else if (summary->numbers == 0) {
        variable->reason = "empty";
    } else if (summary->min == summary->max && summary->words == 0 && !is_example) {
        variable->reason = constant;
    } else if (!is_example && holds_row_numbers(context, column, summary)) {
        leave_out(variable, KIND_IDENTIFIER, "row numbers");
    }

    if (declared == KIND_IDENTIFIER)
        leave_out(variable, KIND_IDENTIFIER, "row names");
    else if (declared == KIND_DATE)
        leave_out(variable, KIND_DATE, "dates");
    else if ((!variable->reason || variable->kind == KIND_TEXT) &&
             is_identifier(context, column, variable))
        leave_out(variable, KIND_IDENTIFIER, "an identifier");
    else if (declared == KIND_CATEGORY && variable->kind == KIND_NUMBER)
        variable->kind = KIND_CATEGORY;
}

void kinds_infer(Dataset *dataset, RowSet rows)
{
    g_autoptr(GRegex) date = dates_pattern_new(dataset->first_rules);
    g_autoptr(GRegex) id = g_regex_new(id_pattern, 0, 0, NULL);
    g_autoptr(GRegex) counter = g_regex_new(counter_pattern, 0, 0, NULL);
    const KindContext context = {dataset->table, rows, date, id, counter, dataset->first_rules};
    g_autofree Summary *summaries = summarize(dataset->table, rows);
    for (int c = 0; c < dataset->width; c++) {
        Variable *variable = &dataset->columns[c];
        const Variable before = *variable;
        *variable =
            (Variable){dataset->table->columns[c].name, before.role, .summary = summaries[c]};
        infer_column(&context, c, variable);
        /* Row numbers are still row numbers when some rows have been dropped. */
        if (before.kind == KIND_IDENTIFIER)
            leave_out(variable, before.kind, before.reason);
        variable->holds_dates = variable->kind == KIND_DATE;
        levels_free(before.levels);
    }
}

gboolean kinds_looks_like_classes(const Dataset *dataset, int column, RowSet rows)
{
    const Variable *variable = &dataset->columns[column];
    if (variable->levels || variable->kind == KIND_CATEGORY)
        return !kinds_is_mixed(variable);
    return count_different_numbers(dataset->table, column, rows, MOST_NUMBER_CLASSES + 1) <=
               MOST_NUMBER_CLASSES &&
           has_only_whole_numbers(dataset->table, column, rows);
}

gboolean kinds_is_mostly_empty(const Variable *variable)
{
    return variable->summary.missing > variable->summary.numbers + variable->summary.words;
}

gboolean kinds_is_constant(const Variable *variable)
{
    return variable->reason == constant;
}

gboolean kinds_is_mixed(const Variable *variable)
{
    return variable->reason == mixed;
}

static gboolean report_word(const Table *table, const Column *column, const Word *word,
                            GError **error)
{
    const Excerpt shown = text_excerpt(word->text), name = text_excerpt(column->name);
    g_autoptr(GString) fault = g_string_new(NULL);
    gboolean may_be_category = !table->follows_training;
    double value;
    if (number_is_too_large(word->text)) {
        g_string_append(fault, TOO_LARGE ", or leave it out with --ignore");
        may_be_category = FALSE;
    } else if (number_guess(span_of(word->text), &value)) {
        g_string_append(fault, "is not written like some other numbers in the column; write them "
                               "all alike, or give the decimal mark with --decimal");
    } else {
        g_string_append(fault, "is not a number; correct it, or add --missing ");
        text_append_shell_word(fault, shown.text);
        g_string_append(fault, " if it stands for a missing value");
    }
    if (may_be_category) {
        g_string_append(fault, ". If the column holds categories, add --categorical ");
        text_append_shell_word(fault, name.text);
    }
    if (word->line == 1)
        g_string_append(fault, ". If the line names the columns, add --header");
    return fail_with(error, "%s, line %zu, column %s: '%s' %s", table->path, word->line, name.text,
                     shown.text, fault->str);
}

gboolean kinds_check_numbers(const Table *table, int column, RowSet rows, GError **error)
{
    const Column *checked = &table->columns[column];
    for (size_t i = 0; checked->words && i < rows.count; i++) {
        const Cell cell = table_row(table, row_at(rows, i))[column];
        if (!cell_is_number(cell) && !cell_is_missing(cell))
            return report_word(table, checked,
                               column_word(checked, MAX(cell_word(cell), WORD_FIRST)), error);
    }
    return !checked->ambiguity_error || fail_with(error, "%s", checked->ambiguity_error);
}
