/* The kfold command cross-validates the settings, trains the final network, and reports on both. */
#include "cli/command.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/run.h"
#include "cli/scores.h"
#include "data/prepare/split.h"
#include "plot/comparisons/folds.h"
#include "plot/render/export.h"

typedef struct {
    const Run *plain; /* the run that the train command would start */
    const Run *final;
    const KfoldResults *results;
    Stop stop;
    double seconds;
} KfoldOutcome;

static const char *const fold_rules[] = {
    [SPLIT_RANDOM] = " at random",
    [SPLIT_ORDER] = " in order, so that each fold trains only on earlier rows",
    [SPLIT_COLUMN] = ", keeping each group of rows together",
    [SPLIT_COPIES] = ", keeping the copies of a row together",
};

static gboolean watch(void *kfold)
{
    if (cli_progress_due()) {
        g_autoptr(KfoldResults) results = kfold_results(kfold);
        gint64 epochs = 0;
        for (int i = 0; i < results->count; i++)
            epochs += results->folds[i].epochs;
        g_autofree char *line =
            g_strdup_printf("%d of %d folds done, in %s epochs   final network at epoch %s",
                            results->done, results->count, number_grouped(epochs).text,
                            number_grouped(results->final_progress).text);
        cli_progress(line);
    }
    return !cli_interrupted();
}

static json_t *fold_json(const Fold *fold, int index, Task task)
{
    json_t *object =
        json_pack("{si sI sI sI ss}", "fold", index + 1, "rows", (json_int_t)fold->rows,
                  "best_epoch", (json_int_t)fold->measures[MEASURE_BEST_EPOCH], "epochs",
                  (json_int_t)fold->epochs, "stopped", stop_names[fold->stop]);
    for (Measure measure = 0; measure < MEASURE_BEST_EPOCH; measure++)
        if (measure_applies(measure, task))
            json_object_set_new(object, measure_names[measure].key,
                                json_finite(fold->measures[measure]));
    return object;
}

static void print_json(const KfoldOutcome *outcome)
{
    const KfoldResults *results = outcome->results;
    const Task task = outcome->final->problem->task;
    json_t *folds = json_array();
    for (int i = 0; i < results->count; i++)
        if (results->folds[i].stop != STOP_NONE)
            json_array_append_new(folds, fold_json(&results->folds[i], i, task));
    json_auto_t *report =
        json_pack("{so so so so}", "folds", folds, "mean_best_epoch",
                  json_finite(spread_mean(&results->spreads[MEASURE_BEST_EPOCH])), "mean",
                  spreads_json(results->spreads, task, spread_mean), "spread",
                  spreads_json(results->spreads, task, spread_deviation));
    json_object_update_new(report, report_json(outcome->final, outcome->stop, outcome->seconds));
    cli_print_json(report);
}

static void append_final(GString *out, const KfoldOutcome *outcome)
{
    const Run *final = outcome->final;
    const NumberText rows = number_grouped((gint64)run_rows(final, SET_TRAIN).count);
    const NumberText epochs = number_grouped(final->epoch);
    if (outcome->stop == STOP_INTERRUPTED) {
        report_paragraph(out, "Final", "unfinished: interrupted at epoch %s", epochs.text);
        return;
    }
    const char *why = final->epoch == outcome->results->final_epochs
                          ? "the rounded mean of the best epochs"
                          : "where --updates ended it";
    report_paragraph(out, "Final", "trained on all %s rows of the folds for %s epoch%s, %s",
                     rows.text, epochs.text, text_plural(final->epoch),
                     outcome->stop == STOP_DIVERGED ? "where it diverged" : why);
    scores_report(out, final);
}

static void print_report(const KfoldOutcome *outcome)
{
    g_autoptr(GString) out = g_string_new(NULL);
    report_setup(out, outcome->plain);
    report_paragraph(out, "Folds",
                     "%d, cut from the training and validation rows%s. Each is scored on the rows "
                     "that it held out, at its best epoch (%.2f s)",
                     outcome->results->count, fold_rules[outcome->plain->problem->split->rule],
                     outcome->seconds);
    g_string_append_c(out, '\n');
    g_autoptr(TextTable) table = folds_table(outcome->results, outcome->final->problem->task);
    text_table_append(out, table, G_MAXINT);
    g_string_append_c(out, '\n');
    append_final(out, outcome);
    fputs(out->str, stdout);
}

/* --plot draws the folds, unless --figure asks for one of the final network. */
static gboolean write_files(const KfoldOutcome *outcome, const char *source, Options outputs,
                            GError **error)
{
    const char *plot = outputs.given[OPTION_FIGURE] ? NULL : g_steal_pointer(&outputs.plot);
    const gboolean written = cli_write_outputs(outcome->final, source, &outputs, error);
    if (!plot)
        return written;
    g_autofree char *title = folds_title(outcome->results, outcome->plain);
    g_autoptr(Figure) figure = figure_new(title);
    figure_add(figure,
               folds_chart(outcome->results, outcome->plain, (CurveOptions){0}, OVERLAY_NO_FOCUS));
    return figure_write(figure, plot, written ? error : NULL) && written;
}

static gboolean check_folds(const KfoldResults *results, GError **error)
{
    if (results->done < results->count)
        return fail_interrupted(error, "interrupted with %d of %d folds done", results->done,
                                results->count);
    return results->diverged == 0 ||
           fail_with(error,
                     "%d of %d folds diverged, so their mean says nothing. Try a lower --rate",
                     results->diverged, results->count);
}

static gboolean cross_validate(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const Settings *settings = &options->settings;
    const char *source;
    g_autoptr(Run) plain = cli_open_run(invocation, &source, error);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Kfold) kfold =
        plain ? kfold_new(plain->problem, settings, (int)options->folds, error) : NULL;
    const gboolean ran = kfold && kfold_run(kfold, watch, kfold, error);
    cli_progress(NULL);
    if (!ran)
        return FALSE;

    g_autoptr(KfoldResults) results = kfold_results(kfold);
    const KfoldOutcome outcome = {plain, kfold_final(kfold), results, kfold_final_stop(kfold),
                                  g_timer_elapsed(timer, NULL)};
    const gboolean written = write_files(&outcome, source, *options, error);
    (options->json ? print_json : print_report)(&outcome);
    return written && check_folds(results, error) &&
           cli_check_stop(outcome.final, outcome.stop, error);
}

const Command kfold_command = {
    .name = "kfold",
    .operands = "DATA",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "k-fold cross-validation, then the final network",
    .takes = {[OPTION_FOLDS] = TRUE,
              [OPTION_SAVE] = TRUE,
              [OPTION_LOG] = TRUE,
              [OPTION_PLOT] = TRUE,
              [OPTION_FIGURE] = TRUE,
              [OPTION_JSON] = TRUE},
    .run = cross_validate,
};
