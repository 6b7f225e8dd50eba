#include "data/findings.h"

#include "data/infer/target.h"
#include "data/names.h"

#define LEAST_ROWS 20
#define SAMPLE_SIZE 1000
#define MOST_TERMS 6
#define MOST_SUMS_TRIED 1e6 /* for each number of terms */

static void finding_free(void *data)
{
    Finding *finding = data;
    g_free(finding->message);
    g_strfreev(finding->remedy);
    g_free(finding);
}

GPtrArray *findings_new(void)
{
    return g_ptr_array_new_with_free_func(finding_free);
}

void findings_add(GPtrArray *findings, const char *kind, const char *const *remedy,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){kind, g_strdup_vprintf(format, arguments), g_strdupv((GStrv)remedy)};
    va_end(arguments);
    g_ptr_array_add(findings, finding);
}

/* A search for inputs that, added or subtracted, give the target. */
typedef struct {
    const Table *table;
    RowSet rows; /* a sample */
    int target;
    double tolerance; /* for the rounding of the numbers in the file */
    size_t probe;     /* the row on which a sum is tried first */
    GArray *inputs;   /* those that are numbers */
    int terms[MOST_TERMS], signs[MOST_TERMS], term_count;
} SumSearch;

static gboolean sum_holds(const SumSearch *search)
{
    size_t agreeing = 0;
    for (size_t i = 0; i < search->rows.count; i++) {
        const size_t row = search->rows.list[i];
        double rest = table_number(search->table, row, search->target);
        for (int t = 0; t < search->term_count; t++)
            rest -= search->signs[t] * table_number(search->table, row, search->terms[t]);
        if (fabs(rest) > search->tolerance)
            return FALSE;
        agreeing += !isnan(rest);
    }
    return agreeing * 2 > search->rows.count;
}

/* Chooses the remaining terms, among the inputs from `first` on, so that they add up to `rest`. */
static gboolean choose_terms(SumSearch *search, int term, guint first, double rest)
{
    if (term == search->term_count)
        return !(fabs(rest) > search->tolerance) && sum_holds(search);
    for (guint i = first; i < search->inputs->len; i++) {
        search->terms[term] = column_at(search->inputs, i);
        const double value = table_number(search->table, search->probe, search->terms[term]);
        for (int sign = 1; sign >= -1 && !isnan(value); sign -= 2) {
            search->signs[term] = sign;
            if (choose_terms(search, term + 1, i + 1, rest - sign * value))
                return TRUE;
        }
    }
    return FALSE;
}

/* A row to try sums on: if possible, one with no missing input and a target that is not 0. */
static size_t choose_probe(const SumSearch *search)
{
    for (size_t i = 0; i < search->rows.count; i++) {
        const size_t row = search->rows.list[i];
        gboolean is_good =
            fabs(table_number(search->table, row, search->target)) > search->tolerance;
        for (guint k = 0; k < search->inputs->len && is_good; k++)
            is_good = !isnan(table_number(search->table, row, column_at(search->inputs, k)));
        if (is_good)
            return row;
    }
    return search->rows.list[0];
}

static gboolean find_terms(SumSearch *search)
{
    search->probe = choose_probe(search);
    double sums = 1;
    for (search->term_count = 1; search->term_count <= MOST_TERMS; search->term_count++) {
        sums *= 2.0 * ((double)search->inputs->len - search->term_count + 1) / search->term_count;
        if (sums > MOST_SUMS_TRIED)
            return FALSE;
        if (choose_terms(search, 0, 0, table_number(search->table, search->probe, search->target)))
            return TRUE;
    }
    return FALSE;
}

static void find_sum(GPtrArray *findings, const Dataset *dataset, int target, RowSet sample)
{
    g_autoptr(GArray) inputs = column_list_new();
    g_autoptr(GString) ignore = g_string_new(NULL); /* a second --ignore replaces the first */
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        if (variable->role == ROLE_INPUT && variable->kind == KIND_NUMBER)
            g_array_append_val(inputs, c);
        if (g_strcmp0(variable->reason, "--ignore") == 0)
            g_string_append_printf(ignore, "%s,", variable->name);
    }
    SumSearch search = {dataset->table, sample, target,
                        0.02 * sqrt(dataset->columns[target].summary.variance), .inputs = inputs};
    if (search.tolerance == 0 || !find_terms(&search))
        return;
    g_autoptr(GString) sum = g_string_new(NULL);
    for (int t = 0; t < search.term_count; t++) {
        const char *name = dataset->columns[search.terms[t]].name;
        g_string_append_printf(sum, "%s%s%s",
                               search.signs[t] < 0 ? " - "
                               : t                 ? " + "
                                                   : " ",
                               dataset->table->named ? "" : UNNAMED_COLUMN, name);
        g_string_append_printf(ignore, "%s%s", t ? "," : "", name);
    }
    const gboolean has_others = dataset->inputs->len > (guint)search.term_count;
    findings_add(
        findings, "target-sum", has_others ? (const char *[]){"--ignore", ignore->str, NULL} : NULL,
        "The target can be read off the inputs: %s =%s. A high score then shows only that the "
        "network can add.%s",
        dataset->columns[target].name, sum->str,
        has_others ? " To predict it from the other columns, leave these out with --ignore." : "");
}

/* Whether the column's lowest or highest number is a code such as -999 or 9999.9: all nines, and
 * far from the other numbers. */
static gboolean is_sentinel(const Dataset *dataset, int column, double value)
{
    if (fabs(value) < 9 || (int)fmod(fabs(value), 10) != 9)
        return FALSE;
    const NumberText text = column_number_text(&dataset->table->columns[column], value);
    const int nines = number_count_digits(span_of(text.text));
    if (text.text[strspn(text.text, "-9.")] || (nines < 2 && value > 0))
        return FALSE;
    const RowSet rows = dataset->rows[SET_TRAIN];
    double low = INFINITY, high = -INFINITY;
    size_t count = 0;
    gboolean is_far = TRUE;
    for (size_t i = 0; i < rows.count && is_far; i++) {
        const double other = table_number(dataset->table, rows.list[i], column);
        count += other == value;
        if (other == value || isnan(other))
            continue;
        low = MIN(low, other);
        high = MAX(high, other);
        is_far = MAX(low - value, value - high) > high - low || (value < 0 && low >= 0);
    }
    return is_far && high > low && count >= (nines < 3 ? 2 : 1);
}

static void find_sentinels(GPtrArray *findings, const Dataset *dataset)
{
    g_autoptr(GArray) columns = column_list_new();
    g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
    gboolean has_missing = dataset->dropped > 0;
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        const double ends[] = {variable->summary.min, variable->summary.max};
        has_missing |= variable->summary.missing > 0;
        for (int end = 0;
             end < 2 && variable->role != ROLE_IGNORED && variable->kind == KIND_NUMBER; end++) {
            if (!is_sentinel(dataset, c, ends[end]))
                continue;
            const NumberText code = column_number_text(&dataset->table->columns[c], ends[end]);
            if (!g_ptr_array_find_with_equal_func(codes, code.text, g_str_equal, NULL))
                g_ptr_array_add(codes, g_strdup(code.text));
            g_array_append_val(columns, c);
            break;
        }
    }
    if (columns->len == 0)
        return;
    g_ptr_array_add(codes, NULL);
    g_autofree char *found = g_strjoinv(",", (char **)codes->pdata);
    /* --missing replaces the words that the file may need too. */
    const char *before = dataset->table->missing ? dataset->table->missing
                         : has_missing           ? USUAL_MISSING
                                                 : NULL;
    g_autofree char *list = g_strjoin(",", found, before, NULL);
    g_autofree char *names = names_of_columns(dataset->table, columns, 4);
    g_autoptr(GString) option = g_string_new("--missing ");
    text_append_shell_word(option, list);
    findings_add(findings, "sentinel", (const char *[]){"--missing", list, NULL},
                 "In column%s %s, %s lies far from the other numbers, and probably stands for a "
                 "missing value. If it does, add %s.",
                 text_plural(columns->len), names, found, option->str);
}

static double skewness(const double *values, size_t count)
{
    Summary summary = {0};
    for (size_t i = 0; i < count; i++)
        summary_add(&summary, values[i]);
    double cubes = 0;
    for (size_t i = 0; i < count; i++)
        cubes += pow(values[i] - summary.mean, 3);
    return cubes / (double)count / pow(summary.variance, 1.5);
}

/* The bulk of the values must span a factor of ten, so that one wild cell is not taken for skew. */
static gboolean is_skewed(const Dataset *dataset, int target, RowSet sample)
{
    const double shift = dataset->columns[target].summary.min == 0;
    double values[SAMPLE_SIZE];
    const size_t count = copy_numbers(dataset->table, target, sample, values);
    if (quantile(values, count, 0.95) + shift < 10 * (quantile(values, count, 0.05) + shift))
        return FALSE;
    const double before = skewness(values, count);
    for (size_t i = 0; i < count; i++)
        values[i] = log(values[i] + shift);
    return before > 1.5 && fabs(skewness(values, count)) < before / 2;
}

static void find_skew(GPtrArray *findings, const Dataset *dataset, RowSet sample)
{
    const Variable *skewed = NULL;
    for (guint t = 0; t < dataset->targets->len; t++) {
        const int target = column_at(dataset->targets, t);
        if (dataset->columns[target].summary.min < 0)
            return;
        if (!skewed && is_skewed(dataset, target, sample))
            skewed = &dataset->columns[target];
    }
    if (skewed)
        findings_add(findings, "skewed-target", (const char *[]){"--log-target", NULL},
                     "The target %s runs from %s to %s, and most of its values are small. The few "
                     "large ones dominate the error, and predictions can come out negative. With "
                     "--log-target the network learns its logarithm.",
                     skewed->name, number_short(skewed->summary.min, 3).text,
                     number_short(skewed->summary.max, 3).text);
}

/* A class is rare if it has under a fifth of an equal share of the rows. Among many classes, one
 * with a handful of rows cannot be learned, and weighting it would only spoil the others. */
static void find_rare_class(GPtrArray *findings, const Dataset *dataset)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    const int classes = dataset->classes->count;
    g_autofree size_t *sizes = target_class_sizes(dataset, rows);
    int rarest = 0;
    for (int k = 1; k < classes; k++)
        rarest = sizes[k] < sizes[rarest] ? k : rarest;
    const double share = (double)sizes[rarest] / (double)rows.count;
    if (share * classes >= 0.2 || (classes > 2 && sizes[rarest] < LEAST_ROWS))
        return;
    g_autofree char *name = text_fit(dataset->classes->names[rarest], 40);
    findings_add(
        findings, "rare-class", (const char *[]){"--class-weight", "balanced", NULL},
        "Only %s%% of the rows are of the class %s, so a network can be accurate without ever "
        "predicting it. Judge by the %s. To predict it more often, add --class-weight balanced%s.",
        number_short(100 * share, 2).text, name,
        classes == 2 ? "AUC or the balanced accuracy" : "balanced accuracy",
        classes == 2 ? " or move the --threshold" : "");
}

GPtrArray *problem_findings(const Problem *problem)
{
    const Dataset *dataset = problem->dataset;
    GPtrArray *findings = findings_new();
    if (dataset->builtin || dataset->rows[SET_TRAIN].count < LEAST_ROWS)
        return findings;
    const RowSet sample = rows_spaced_evenly(dataset->rows[SET_TRAIN], SAMPLE_SIZE);
    for (guint t = 0; !dataset->classes && t < MIN(dataset->targets->len, MOST_TERMS); t++)
        find_sum(findings, dataset, column_at(dataset->targets, t), sample);
    find_sentinels(findings, dataset);
    if (!dataset->classes && !problem->options.log_target)
        find_skew(findings, dataset, sample);
    if (dataset->classes && !problem->options.class_weight)
        find_rare_class(findings, dataset);
    g_free(sample.list);
    return findings;
}
