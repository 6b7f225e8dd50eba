/* The kfold command cross-validates the settings, trains the final network, and reports on both. */
#include "cli/command.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/open_run.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "data/prepare/split.h"
#include "plot/comparisons/folds.h"
#include "plot/render/export.h"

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
        cli_progress("%d of %d folds done, in %s epochs   final network at epoch %s", results->done,
                     results->count, number_grouped(epochs).text,
                     number_grouped(results->final_progress).text);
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

static void print_json(const KfoldResults *results, const RunReport *final)
{
    const Task task = final->run->problem->task;
    json_t *folds = json_array();
    for (int i = 0; i < results->count; i++)
        if (results->folds[i].stop != STOP_NONE)
            json_array_append_new(folds, fold_json(&results->folds[i], i, task));
    json_auto_t *report =
        json_pack("{so so so so}", "folds", folds, "mean_best_epoch",
                  json_finite(spread_mean(&results->spreads[MEASURE_BEST_EPOCH])), "mean",
                  spreads_json(results->spreads, task, spread_mean), "spread",
                  spreads_json(results->spreads, task, spread_deviation));
    json_object_update_new(report, report_json(final));
    cli_print_json(report);
}

static void append_final(GString *out, const KfoldResults *results, const RunReport *final)
{
    const Run *run = final->run;
    const NumberText rows = number_grouped((gint64)run_rows(run, SET_TRAIN).count);
    const NumberText epochs = number_grouped(run->epoch);
    if (final->stop == STOP_INTERRUPTED) {
        report_paragraph(out, "Final", "unfinished: interrupted at epoch %s", epochs.text);
        return;
    }
    const char *why = run->epoch == results->final_epochs ? "the rounded mean of the best epochs"
                                                          : "where --updates ended it";
    report_paragraph(out, "Final", "trained on all %s rows of the folds for %s epoch%s, %s",
                     rows.text, epochs.text, text_plural(run->epoch),
                     final->stop == STOP_DIVERGED ? "where it diverged" : why);
    report_scores(out, final);
}

/* `plain` is the run that the train command would start. */
static void print_report(const Run *plain, const KfoldResults *results, const RunReport *final)
{
    g_autoptr(GString) out = g_string_new(NULL);
    report_data(out, plain->problem);
    report_settings(out, plain);
    report_paragraph(out, "Folds",
                     "%d, cut from the training and validation rows%s. Each is scored on the rows "
                     "that it held out, at its best epoch (%.2f s)",
                     results->count, fold_rules[plain->problem->split->rule], final->seconds);
    g_string_append_c(out, '\n');
    g_autoptr(TextTable) table = folds_table(results, plain->problem->task);
    text_table_append(out, table, G_MAXINT);
    g_string_append_c(out, '\n');
    append_final(out, results, final);
    report_findings(out, final->findings);
    fputs(out->str, stdout);
}

static gboolean write_plot(const char *path, const Run *plain, const KfoldResults *results,
                           GError **error)
{
    g_autofree char *title = folds_title(results, plain);
    g_autoptr(Figure) figure = figure_new(title);
    figure_add(figure, folds_chart(results, plain, (CurveOptions){0}, OVERLAY_NO_FOCUS));
    return figure_write(figure, path, error);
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
    cli_progress_clear();
    if (!ran)
        return FALSE;

    g_autoptr(KfoldResults) results = kfold_results(kfold);
    const double seconds = g_timer_elapsed(timer, NULL);
    /* --plot draws the folds, unless --figure asks for a figure of the final network. */
    Options outputs = *options;
    const char *plot = outputs.given[OPTION_FIGURE] ? NULL : g_steal_pointer(&outputs.plot);
    gboolean written = cli_write_outputs(kfold_final(kfold), source, &outputs, error);
    if (plot)
        written &= write_plot(plot, plain, results, written ? error : NULL);

    g_auto(RunReport) final = report_new(kfold_final(kfold), kfold_final_stop(kfold), seconds);
    if (options->json)
        print_json(results, &final);
    else
        print_report(plain, results, &final);
    return written && check_folds(results, error) && cli_check_stop(final.run, final.stop, error);
}

const Command kfold_command = {
    .name = "kfold",
    .operands = "DATA",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "k-fold cross-validation, then the final network",
    .takes = {RESULT_OPTIONS, [OPTION_FOLDS] = TRUE},
    .run = cross_validate,
};
