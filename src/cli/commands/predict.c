/* `mlpscope predict` prints a saved network's answers for new rows, as CSV. */
#include "cli/command.h"

#include "base/error.h"
#include "base/parallel.h"
#include "cli/progress.h"
#include "data/formats/read.h"
#include "data/names.h"
#include "train/saved/predictor.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define DIGITS 7 /* significant digits, which is about what a float holds */
#define PARTS 8  /* of a batch, which threads format side by side */
#define MOST_COLUMNS_NAMED 5

typedef struct {
    const Predictor *predictor;
    const Predictions *predictions;
    GPtrArray *class_cells; /* each class as a CSV cell */
    int *digits;            /* for each answer */
    GString *parts[PARTS];
    gboolean has_begun;
    GArray *kept; /* the columns that --keep names, as ints */
    gboolean is_terminal;
    atomic_size_t formulas; /* kept cells that a spreadsheet would have run */
} Printer;

/* A kept cell stays as it was written, since an id such as -x7Q must still match. The exceptions
 * are a formula that could do something in a spreadsheet, and control characters on a terminal. */
static void append_kept_cell(GString *out, Printer *printer, GString *cell)
{
    const char first = cell->str[strspn(cell->str, " \t\r\n")];
    if (first == '=' || (first && strchr("+-@", first) && strpbrk(cell->str, "(|!"))) {
        g_string_prepend_c(cell, '\'');
        printer->formulas++;
    }
    const gboolean is_quoted = strpbrk(cell->str, ",;\"\r\n") != NULL;
    if (is_quoted)
        g_string_replace(cell, "\"", "\"\"", 0);
    g_autofree char *safe = printer->is_terminal ? text_printable(cell->str) : NULL;
    g_string_append(out, is_quoted ? "\"" : "");
    g_string_append(out, safe ? safe : cell->str);
    g_string_append(out, is_quoted ? "\"," : ",");
}

/* A line of one empty cell is written as "", because programs that read CSV skip a blank line. */
static void append_no_answer(GString *out, const Printer *printer)
{
    const int cells = printer->predictor->answers + (printer->predictions->classes != NULL);
    for (int i = 1; i < cells; i++)
        g_string_append_c(out, ',');
    g_string_append(out, cells == 1 && printer->kept->len == 0 ? "\"\"\n" : "\n");
}

static void format_part(size_t part, void *context)
{
    Printer *printer = context;
    g_autoptr(GString) cell = g_string_new(NULL);
    const Predictions *predictions = printer->predictions;
    const int count = printer->predictor->answers;
    GString *out = g_string_truncate(printer->parts[part], 0);
    g_autofree char *line = g_malloc((size_t)count * sizeof(NumberText));
    for (size_t row = predictions->rows * part / PARTS;
         row < predictions->rows * (part + 1) / PARTS; row++) {
        for (guint i = 0; i < printer->kept->len; i++) {
            table_cell_text(predictions->table, predictions->first_row + row,
                            column_at(printer->kept, i), g_string_truncate(cell, 0));
            append_kept_cell(out, printer, cell);
        }
        if (isnan(predictions->answers[row * count])) {
            append_no_answer(out, printer);
            continue;
        }
        char *end = line;
        for (int k = 0; k < count; k++) {
            *end++ = ',';
            end = number_print(end, predictions->answers[row * count + k], printer->digits[k]);
        }
        *end++ = '\n';
        const char *start = predictions->classes ? line : line + 1;
        if (predictions->classes)
            g_string_append(out, printer->class_cells->pdata[predictions->classes[row]]);
        g_string_append_len(out, start, end - start);
    }
}

static const char *target_name(const Model *model, int target)
{
    return model->table->columns[column_at(model->targets, (guint)target)].name;
}

static void print_header(const Printer *printer)
{
    const Predictor *predictor = printer->predictor;
    const Model *model = predictor->model;
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < printer->kept->len; i++) {
        text_append_csv(line,
                        printer->predictions->table->columns[column_at(printer->kept, i)].name);
        g_string_append_c(line, ',');
    }
    g_string_append(line, model->classes ? "predicted," : "");
    for (int k = 0; k < predictor->answers; k++) {
        g_autofree char *name = model->classes
                                    ? g_strconcat("p_", model->classes->names[k], NULL)
                                    : g_strconcat("predicted_", target_name(model, k), NULL);
        text_append_csv(line, name);
        g_string_append_c(line, k + 1 < predictor->answers ? ',' : '\n');
    }
    fputs(line->str, stdout);
}

static gboolean print_rows(const Predictor *predictor, const Predictions *predictions,
                           void *context, GError **error)
{
    Printer *printer = context;
    printer->predictions = predictions;
    if (!printer->kept)
        printer->kept = names_select(predictions->table, "keep", predictor->keep, error);
    if (!printer->kept)
        return FALSE;
    parallel_for(PARTS, format_part, printer);
    cli_progress_clear();
    if (!printer->has_begun)
        print_header(printer);
    printer->has_begun = TRUE;
    for (int part = 0; part < PARTS; part++)
        fwrite(printer->parts[part]->str, 1, printer->parts[part]->len, stdout);
    if (fflush(stdout) != 0)
        return fail_with(error, "cannot write the results: %s", g_strerror(errno));
    return !cli_interrupted() || fail_interrupted(error, "interrupted after %s rows",
                                                  number_grouped((gint64)predictor->rows).text);
}

static Printer printer_new(const Predictor *predictor)
{
    const Model *model = predictor->model;
    Printer printer = {predictor, .is_terminal = isatty(STDOUT_FILENO),
                       .class_cells = g_ptr_array_new_with_free_func(g_free),
                       .digits = g_new(int, predictor->answers)};
    for (int part = 0; part < PARTS; part++)
        printer.parts[part] = g_string_new(NULL);
    for (int k = 0; k < predictor->answers; k++) {
        printer.digits[k] = DIGITS;
        if (model->classes) {
            GString *cell = g_string_new(NULL);
            text_append_csv(cell, model->classes->names[k]);
            g_ptr_array_add(printer.class_cells, g_string_free(cell, FALSE));
        } else { /* In 1700000003.25, the mean takes up the first digits. */
            const Feature *target = &model->encoder->targets[k];
            printer.digits[k] +=
                (int)log10(CLAMP(fabs(target->offset * target->multiplier), 1, 1e8));
        }
    }
    return printer;
}

static void printer_clear(Printer *printer)
{
    for (int part = 0; part < PARTS; part++)
        g_string_free(printer->parts[part], TRUE);
    g_ptr_array_unref(printer->class_cells);
    g_free(printer->digits);
    g_clear_pointer(&printer->kept, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Printer, printer_clear)

static void report_count(size_t count, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints "3 rows have ...", unless the count is zero. */
static void report_count(size_t count, const char *format, ...)
{
    if (count == 0)
        return;
    fprintf(stderr, "%s row%s ", number_grouped((gint64)count).text,
            count == 1 ? " has" : "s have");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

static void report_column(const Feature *feature, const Column *column, const CellTally *tally)
{
    report_count(tally->unseen,
                 "an unseen category in %s, such as '%s', taken as none of the known ones",
                 column->name, tally->first_unseen);
    report_count(tally->filled, "a missing number in %s, filled in with the training mean, %s",
                 column->name, number_short(feature->fill, 4).text);
    if (!feature->levels)
        report_count(tally->far_out, "a number in %s far outside the training range, %s to %s%s",
                     column->name, column_number_text(column, feature->min).text,
                     column_number_text(column, feature->max).text,
                     feature->clipped ? ", and clipped to it" : "");
}

/* Tells of the cells that training did not prepare the network for. */
static void report_cells(const Predictor *predictor)
{
    const Model *model = predictor->model;
    int columns = 0;
    size_t other_cells = 0;
    for (int i = 0; i < model->encoder->feature_count; i++) {
        const Feature *feature = &model->encoder->features[i];
        const CellTally *tally = &predictor->tallies[i];
        const size_t cells = tally->unseen + tally->filled + tally->far_out;
        columns += cells > 0;
        if (columns <= MOST_COLUMNS_NAMED)
            report_column(feature, &model->table->columns[feature->column], tally);
        else
            other_cells += cells;
    }
    if (other_cells > 0)
        fprintf(stderr, "The other columns have %s more such cell%s\n",
                number_grouped((gint64)other_cells).text, text_plural(other_cells));
    for (int k = 0; k < model->encoder->derived.count; k++)
        report_count(predictor->undefined[k], "no value for %s, filled in with the training mean",
                     model->encoder->derived.inputs[k].formula.text);
    report_count(predictor->unknown_classes,
                 "a class that the network never learned, counted as wrong");
}

static void report_score(const Predictor *predictor)
{
    const double rows = (double)predictor->scored;
    const NumberText scored = number_grouped((gint64)predictor->scored);
    if (predictor->model->classes)
        fprintf(stderr, "accuracy %.1f%% (%s of %s row%s)\n", 100 * (double)predictor->right / rows,
                number_grouped((gint64)predictor->right).text, scored.text,
                text_plural(predictor->scored));
    for (int t = 0; t < predictor->model->encoder->target_count; t++) {
        const double mean_square = predictor->squared_errors[t] / rows;
        fprintf(stderr, "%s: RMSE %s", target_name(predictor->model, t),
                number_short(sqrt(mean_square), 4).text);
        if (predictor->actual[t].variance > 0)
            fprintf(stderr, ", R2 %.3f", 1 - mean_square / predictor->actual[t].variance);
        fprintf(stderr, " (%s row%s)\n", scored.text, text_plural(predictor->scored));
    }
}

/* The saved file fixes every setting but the threshold, and those that read or generate DATA. */
static gboolean uses(SettingId id)
{
    return id == SETTING_HEADER || id == SETTING_NO_HEADER || id == SETTING_SEPARATOR ||
           id == SETTING_DECIMAL || id == SETTING_MISSING || id == SETTING_ENCODING ||
           id == SETTING_LABELS || id == SETTING_SHEET || id == SETTING_NOISE ||
           id == SETTING_SEED || id == SETTING_ROWS || id == SETTING_THRESHOLD;
}

static gboolean predict(const Invocation *invocation, GError **error)
{
    g_autoptr(Predictor) predictor = predictor_open(invocation->operands[0], error);
    if (!predictor)
        return FALSE;
    const Settings *settings = &invocation->options.settings;
    const Builtin *builtin = builtin_find(invocation->operands[1]);
    if (!builtin || !builtin->generate) {
        command_warn_unused(&predict_command, settings, SETTING_SEED);
        command_warn_unused(&predict_command, settings, SETTING_ROWS);
    }
    if (settings_given(settings, SETTING_THRESHOLD)) {
        if (!predictor->model->classes || predictor->answers != 2)
            return fail_usage(error, "--threshold needs a network that tells two classes apart");
        predictor->threshold = settings->threshold;
    }
    const DataOptions options = run_data_options(settings, cli_load_progress, NULL);
    predictor->keep = invocation->options.keep;
    g_auto(Printer) printer = printer_new(predictor);
    g_autoptr(Table) table =
        predictor_run(predictor, invocation->operands[1], &options, print_rows, &printer, error);
    if (!table)
        return FALSE;
    cli_progress_clear();
    table_note_idle_options(table, &options);
    for (guint i = 0; i < table->notes->len; i++)
        fprintf(stderr, "%s\n", (const char *)table->notes->pdata[i]);
    report_cells(predictor);
    if (printer.formulas > 0)
        fprintf(stderr, "%s kept cell%s got a ' in front, so that no spreadsheet runs a formula\n",
                number_grouped((gint64)printer.formulas).text, text_plural(printer.formulas));
    if (predictor->scored > 0)
        report_score(predictor);
    return predictor->failed == 0 ||
           fail_with(error,
                     "%s row%s no answer, and empty cells, because the network's sums overflow. "
                     "The first is row %s",
                     number_grouped((gint64)predictor->failed).text,
                     predictor->failed == 1 ? " has" : "s have",
                     number_grouped((gint64)predictor->first_failed).text);
}

const Command predict_command = {
    .name = "predict",
    .operands = "MODEL DATA",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "print a saved network's answer for each row, as CSV",
    .takes = {[OPTION_KEEP] = TRUE},
    .uses = uses,
    .run = predict,
};
