/* This file lays out the tables that end a report: each set beside the baseline, and then each
 * class or target. */
#include "cli/report.h"

#include "base/text.h"

#include <math.h>

enum { NAME_WIDTH = 12, MOST_NAME_WIDTH = 24, CELL_WIDTH = 10, MOST_MATRIX_CLASSES = 26 };

/* Right-aligned, and never cut: a long number pushes the row along instead. */
static void append_cell(GString *out, const char *text, int width)
{
    g_string_append_printf(out, " %*s", width - 1, text);
}

static void append_headings(GString *out, const char *const *headings, int width)
{
    for (; *headings; headings++)
        append_cell(out, *headings, width);
}

static void append_number(GString *out, double value)
{
    append_cell(out, isnan(value) ? "-" : number_short(value, 4).text, CELL_WIDTH);
}

static void append_fixed(GString *out, const char *format, double value, int width)
{
    g_autofree char *text =
        fabs(value) < 1e4 ? g_strdup_printf(format, value) : g_strdup(number_short(value, 2).text);
    append_cell(out, isnan(value) ? "-" : text, width);
}

static void append_set(GString *out, const char *name, const Metrics *metrics)
{
    text_append_column(out, name, NAME_WIDTH - 2);
    append_cell(out, metrics->rows ? number_grouped((gint64)metrics->rows).text : "-", 8);
    append_number(out, metrics->score.loss);
    append_number(out, metrics->score.squared_error);
    if (metrics->class_count) {
        append_fixed(out, "%.1f%%", 100 * metrics->score.accuracy, CELL_WIDTH);
        append_fixed(out, "%.1f%%", 100 * metrics->baseline_accuracy, CELL_WIDTH);
        append_fixed(out, "%.1f%%", 100 * metrics->balanced_accuracy, CELL_WIDTH);
        if (metrics->class_count == 2)
            append_fixed(out, "%.3f", metrics->roc ? metrics->roc->auc : NAN, CELL_WIDTH);
    } else {
        append_number(out, metrics->rmse);
        append_number(out, metrics->baseline_rmse);
        append_number(out, metrics->mae);
        append_fixed(out, "%.3f", metrics->r2, CELL_WIDTH);
    }
    g_string_append_c(out, '\n');
}

static void append_sets(GString *out, const Problem *problem, Metrics *const *sets)
{
    g_string_append_printf(out, "\n%*s", NAME_WIDTH + 6, "rows");
    append_headings(out, (const char *[]){"loss", "sq. error", NULL}, CELL_WIDTH);
    if (problem->task == TASK_CLASSIFICATION)
        append_headings(out,
                        (const char *[]){"accuracy", "baseline", "balanced",
                                         problem->class_count == 2 ? "AUC" : NULL, NULL},
                        CELL_WIDTH);
    else
        append_headings(out, (const char *[]){"RMSE", "baseline", "MAE", "R2", NULL}, CELL_WIDTH);
    g_string_append_c(out, '\n');
    for (SetKind set = SET_TRAIN; set < SET_COUNT; set++)
        if (sets[set])
            append_set(out, set_names[set], sets[set]);
}

static void append_baseline(GString *out, const Problem *problem, const Metrics *training)
{
    g_autofree char *guess =
        text_fit(problem->class_count ? problem->classes[training->baseline_class] : "", 30);
    g_string_append_printf(out, "The baseline always guesses the training rows' %s%s.\n",
                           problem->class_count ? "commonest class, " : "mean", guess);
    if (problem->class_count)
        g_string_append(
            out, "Balanced accuracy is the mean recall, in which every class counts the same.\n");
}

static int name_width(char *const *names, int count)
{
    int width = 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *name = text_fit(names[i], MOST_NAME_WIDTH);
        width = MAX(width, text_width(name));
    }
    return width;
}

/* Columns are lettered, since class names are often too wide to head them. */
static void append_classes(GString *out, const Problem *problem, const Metrics *metrics)
{
    const int classes = problem->class_count;
    const int columns = classes <= MOST_MATRIX_CLASSES ? classes : 0;
    const int names = name_width(problem->classes, classes);
    size_t largest = 0;
    for (int i = 0; i < columns * columns; i++)
        largest = MAX(largest, metrics->confusion[i]);
    const int width = 3 + (int)log10((double)MAX(largest, 1)) - (classes > 6);

    g_string_append_printf(out, "%*s", names + 2, "");
    for (int i = 0; i < columns; i++)
        g_string_append_printf(out, "%*c", width, 'a' + i);
    static const char *const headings[] = {"  recall", "  precision", "  specificity", "      F1"};
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        g_string_append(out, headings[i]);
    g_string_append_c(out, '\n');
    for (int actual = 0; actual < classes; actual++) {
        g_string_append_printf(out, "%c ", columns ? 'a' + actual : ' ');
        text_append_column(out, problem->classes[actual], names);
        for (int i = 0; i < columns; i++)
            g_string_append_printf(out, "%*zu", width, metrics->confusion[actual * classes + i]);
        const ClassMetrics *rates = &metrics->classes[actual];
        const double values[] = {rates->tpr, rates->ppv, rates->tnr, rates->f1};
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            append_fixed(out, "%.3f", values[i], (int)strlen(headings[i]));
        g_string_append_c(out, '\n');
    }
}

static void append_outputs(GString *out, const Problem *problem, const Metrics *metrics)
{
    const int names = name_width(problem->output_names, problem->outputs);
    g_string_append_printf(out, "%*s", names + 2, "");
    append_cell(out, "sq. error", CELL_WIDTH);
    if (!metrics->confusion)
        append_headings(out, (const char *[]){"RMSE", "baseline", "MAE", "R2", NULL}, CELL_WIDTH);
    g_string_append_c(out, '\n');
    for (int i = 0; i < problem->outputs; i++) {
        const OutputMetrics *output = &metrics->outputs[i];
        g_string_append(out, "  ");
        text_append_column(out, problem->output_names[i], names);
        append_number(out, output->error);
        if (!metrics->confusion) {
            append_number(out, output->rmse);
            append_number(out, output->baseline_rmse);
            append_number(out, output->mae);
            append_fixed(out, "%.3f", output->r2, CELL_WIDTH);
        }
        g_string_append_c(out, '\n');
    }
}

void report_scores(GString *out, const RunReport *report)
{
    const Run *run = report->run;
    const Problem *problem = run->problem;
    Metrics *const *sets = report->sets;
    append_sets(out, problem, sets);
    if (report->is_partial) {
        g_string_append_printf(
            out, "These are the figures of the run's curve at epoch %s. No others were measured.\n",
            number_grouped(run->best_epoch).text);
        return;
    }
    append_baseline(out, problem, sets[SET_TRAIN]);
    if (run->settings.threshold != DEFAULT_THRESHOLD) {
        g_autofree char *positive = text_fit(problem->classes[1], MOST_NAME_WIDTH);
        g_string_append_printf(out,
                               "The network predicts %s when that has a probability above %s.\n",
                               positive, number_exact(run->settings.threshold).text);
    }
    const SetKind last = sets[SET_TEST]         ? SET_TEST
                         : sets[SET_VALIDATION] ? SET_VALIDATION
                                                : SET_TRAIN;
    if (problem->task == TASK_CLASSIFICATION) {
        g_string_append_printf(out, "\nThe %s rows by actual class (down)%s\n", set_names[last],
                               problem->class_count <= MOST_MATRIX_CLASSES
                                   ? " and predicted class (across)"
                                   : "; --json has the confusion matrix");
        append_classes(out, problem, sets[last]);
    }
    if (problem->outputs > 1) {
        g_string_append_printf(out, "\nEach output unit on the %s rows\n", set_names[last]);
        append_outputs(out, problem, sets[last]);
    }
}
