/* The sweep command trains many combinations of settings, and prints them in order of merit. */
#include "cli/command.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "plot/comparisons/ranking.h"
#include "plot/render/export.h"
#include "train/analysis/advice.h"
#include "train/run/command_line.h"
#include "train/settings/json.h"

#define MOST_ROWS_SHOWN 200

static gboolean watch(void *sweep)
{
    if (cli_progress_due()) {
        g_autoptr(SweepResults) results = sweep_results(sweep);
        const int winner = sweep_winner(results);
        g_autofree char *best = winner >= 0 ? variation_text(results->variation, winner) : NULL;
        cli_progress("%s of %s runs done   best so far: %s",
                     number_grouped(results->runs_done).text, number_grouped(results->runs).text,
                     best ? best : "none");
    }
    return !cli_interrupted();
}

static char *command_for(const SweepResults *results, int combination, const char *source)
{
    const Settings settings = sweep_settings(results, combination);
    return repeat_settings(&settings, source);
}

static json_t *trial_json(const SweepResults *results, int combination)
{
    const Variation *variation = results->variation;
    const Settings settings = variation_apply(variation, combination, &results->base);
    json_t *values = json_object();
    for (int i = 0; i < variation->count; i++) {
        const Setting *setting = variation->varied[i].setting;
        json_object_set_new(values, setting->name,
                            settings_value_json(&settings, setting_id(setting)));
    }
    const Trial *trial = &results->trials[combination];
    json_t *validation = json_pack("{sI}", "rows", (json_int_t)results->rows);
    json_object_update_new(validation, spreads_json(trial->spreads, results->task, spread_mean));
    return json_pack("{so so so si si sI sb}", "settings", values, "validation", validation,
                     "spread", spreads_json(trial->spreads, results->task, spread_deviation),
                     "repeats", trial->done, "diverged", trial->diverged, "epochs",
                     (json_int_t)trial->epochs, "dropped", trial->dropped);
}

static void print_json(const SweepResults *results, const char *source, double seconds)
{
    json_t *runs = json_array();
    for (int rank = 0; rank < results->ranked; rank++)
        json_array_append_new(runs, trial_json(results, results->ranking[rank]));
    const int winner = sweep_winner(results);
    g_autofree char *command = winner >= 0 ? command_for(results, winner, source) : NULL;
    json_auto_t *report = json_pack(
        "{so ss ss? sb sf}", "runs", runs, "ranked_by", measure_names[results->ranked_by].key,
        "command", command, "interrupted", results->runs_done < results->runs, "seconds", seconds);
    cli_print_json(report);
}

static void append_ranking(GString *out, const SweepResults *results, double seconds)
{
    const int combinations = results->variation->combinations;
    g_autofree char *repeats = g_strdup_printf(
        ", each %d times %s", results->repeats,
        results->base.weights ? "from the given weights, with new seeds" : "from new weights");
    if (results->variation->listed)
        report_paragraph(out, "Search",
                         "%d candidate%s, trained in rounds; after each round the worse half was "
                         "dropped (%.2f s)",
                         combinations, text_plural(combinations), seconds);
    else
        report_paragraph(out, "Sweep", "%s combination%s%s (%.2f s)",
                         number_grouped(combinations).text, text_plural(combinations),
                         results->repeats > 1 ? repeats : "", seconds);
    report_paragraph(
        out, "Ranked", "by %s%s on the %s validation rows%s", results->repeats > 1 ? "mean " : "",
        measure_names[results->ranked_by].title, number_grouped((gint64)results->rows).text,
        results->ranked_by == MEASURE_LOSS ? ""
                                           : ", because the loss cannot compare these settings");
    if (results->default_rates[0] < results->default_rates[1])
        report_paragraph(out, "Rate",
                         "each combination has its own default, from %s to %s. Give --rate to use "
                         "one rate for all",
                         number_exact(results->default_rates[0]).text,
                         number_exact(results->default_rates[1]).text);
    g_string_append_c(out, '\n');
    g_autoptr(TextTable) table = ranking_table(results);
    text_table_append(out, table, MOST_ROWS_SHOWN);
    if (combinations > MOST_ROWS_SHOWN)
        g_string_append_printf(out, "and %s more, which --json lists\n",
                               number_grouped(combinations - MOST_ROWS_SHOWN).text);
}

static void print_report(const Sweep *sweep, const Problem *problem, const SweepResults *results,
                         const char *source, double seconds)
{
    g_autoptr(GString) out = g_string_new(NULL);
    report_data(out, problem);
    append_ranking(out, results, seconds);
    const int winner = sweep_winner(results);
    const Run *run = winner >= 0 ? sweep_kept_run(sweep, winner) : NULL;
    g_autoptr(GPtrArray) findings = problem_findings(problem);
    if (winner >= 0) {
        g_autofree char *best = variation_text(results->variation, winner);
        g_string_append_c(out, '\n');
        report_paragraph(out, "Best", "%s", best);
    }
    if (run) {
        report_settings(out, run);
        advice_on_idle_settings(findings, run);
    }
    report_findings(out, findings);
    g_autofree char *command = winner >= 0 ? command_for(results, winner, source) : NULL;
    if (command)
        g_string_append_printf(out, "\nTo train it:\n  %s\n", command);
    fputs(out->str, stdout);
}

static gboolean write_plot(const char *path, const SweepResults *results, const Problem *problem,
                           GError **error)
{
    g_autofree char *title = g_strdup_printf("A sweep on %s", problem->name);
    g_autoptr(Figure) figure = figure_new(title);
    figure_add(figure, ranking_chart(results));
    return figure_write(figure, path, error);
}

/* With no winner there is nothing to save, and check_runs says why. */
static gboolean save_winner(const char *path, const Sweep *sweep, const SweepResults *results,
                            const char *source, GError **error)
{
    const int winner = sweep_winner(results);
    const Run *run = winner >= 0 ? sweep_kept_run(sweep, winner) : NULL;
    Options outputs = options_initial();
    outputs.save = path;
    return !run || cli_write_outputs(run, source, &outputs, error);
}

static gboolean check_runs(const SweepResults *results, GError **error)
{
    if (results->runs_done < results->runs)
        return fail_interrupted(error, "interrupted with %s of %s runs done",
                                number_grouped(results->runs_done).text,
                                number_grouped(results->runs).text);
    return sweep_winner(results) >= 0 ||
           fail_with(error, "every combination diverged. Try a lower --rate");
}

/* A combination may name data files of its own. */
static gboolean check_outputs(const Variation *variation, const Options *base, const char *source,
                              GError **error)
{
    for (int i = 0; variation && i < variation->combinations; i++) {
        Options options = *base;
        options.settings = variation_apply(variation, i, &base->settings);
        if (!cli_check_outputs(&options, source, error))
            return FALSE;
    }
    return cli_check_outputs(base, source, error);
}

static gboolean try_combinations(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const Settings *settings = &options->settings;
    const char *source = invocation->operands[0];
    g_autoptr(Variation) checked = options->vary ? variation_new(options->vary, error) : NULL;
    if ((options->vary && !checked) || !check_outputs(checked, options, source, error))
        return FALSE;
    g_autoptr(Problem) problem = run_open_problem(source, settings, cli_load_progress, NULL, error);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Sweep) sweep = problem ? sweep_new(problem, source, options, error) : NULL;
    const gboolean ran = sweep && sweep_run(sweep, watch, sweep, error);
    const double seconds = g_timer_elapsed(timer, NULL);
    cli_progress_clear();
    if (!ran)
        return FALSE;

    g_autoptr(SweepResults) results = sweep_results(sweep);
    gboolean written = !options->save || save_winner(options->save, sweep, results, source, error);
    if (options->plot)
        written &= write_plot(options->plot, results, problem, written ? error : NULL);
    if (options->json)
        print_json(results, source, seconds);
    else
        print_report(sweep, problem, results, source, seconds);
    return written && check_runs(results, error);
}

const Command sweep_command = {
    .name = "sweep",
    .operands = "DATA",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "search for good settings, or compare those of --vary",
    .takes = {[OPTION_VARY] = TRUE,
              [OPTION_REPEATS] = TRUE,
              [OPTION_SAVE] = TRUE,
              [OPTION_PLOT] = TRUE,
              [OPTION_JSON] = TRUE},
    .run = try_combinations,
};
