/* `mlpscope report` shows saved runs as they are, without training, and can verify them. */
#include "cli/command.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "train/saved/saved.h"
#include "train/saved/verify.h"

#include <math.h>
#include <stdio.h>

#define HEADER \
    "file,data,seed,network,epochs,best_epoch,changes,measure,train,validation,test,verified,note"
#define COLUMNS_BEFORE_NOTE 12

static void show_replay(const Run *replay, const Run *saved)
{
    cli_progress("replaying: epoch %s of %s", number_grouped(replay->epoch).text,
                 number_grouped(saved->epoch).text);
}

/* What --verify found. */
typedef struct {
    ReplayVerdict verdict;
    const char *explanation; /* NULL without --verify */
} Verification;

static void print_row(const char *file, const RunReport *report, Verification verification)
{
    static const char *const words[] = {
        [REPLAY_AGREES] = "yes", [REPLAY_DISAGREES] = "no", [REPLAY_IMPOSSIBLE] = "unknown"};
    const Run *run = report->run;
    const gboolean has_classes = run->problem->class_count > 0;
    g_autofree char *shape = run_shape_text(run_kept(run));
    g_autoptr(GString) row = g_string_new(NULL);
    text_append_csv(row, file);
    g_string_append_c(row, ',');
    text_append_csv(row, run->problem->name);
    /* A spreadsheet would take 4-8-3 for a date. */
    g_string_append_printf(
        row, ",%" G_GINT64_FORMAT ",%s,%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT ",%u,%s,",
        run->start.seed, g_strdelimit(shape, "-", 'x'), run->epoch, run->best_epoch, run->applied,
        has_classes ? "accuracy" : "r2");
    for (SetKind set = SET_TRAIN; set < SET_COUNT; set++) {
        const Metrics *metrics = report->sets[set];
        const double value = !metrics ? NAN : has_classes ? metrics->score.accuracy : metrics->r2;
        g_string_append_printf(row, isfinite(value) ? "%.4f," : ",", value);
    }
    g_string_append_printf(row, "%s,", verification.explanation ? words[verification.verdict] : "");
    text_append_csv(row, verification.explanation ? verification.explanation
                         : run->sealed            ? run->sealed
                                                  : "");
    puts(row->str);
}

static void print_text(const RunReport *report, Verification verification)
{
    report_print(report, FALSE);
    g_autoptr(GString) out = g_string_new(NULL);
    if (report->run->sealed)
        report_paragraph(out, "Note", "%s", report->run->sealed);
    if (verification.explanation)
        report_paragraph(out, "Replay", "%s", verification.explanation);
    printf("%s%s", out->len ? "\n" : "", out->str);
}

static json_t *to_json(const char *file, const RunReport *report, Verification verification)
{
    json_t *object = report_json(report);
    json_object_set_new(object, "file", json_string(file));
    if (verification.explanation) {
        const ReplayVerdict verdict = verification.verdict;
        json_object_set_new(object, "verified",
                            verdict == REPLAY_IMPOSSIBLE ? json_null()
                                                         : json_boolean(verdict == REPLAY_AGREES));
        json_object_set_new(object, "replay", json_string(verification.explanation));
    }
    return object;
}

static void show_failure(const char *file, const GError *cause, json_t *list)
{
    g_autofree char *message = text_printable(cause->message);
    if (list) {
        json_array_append_new(list, json_pack("{ss ss}", "file", file, "error", message));
        return;
    }
    g_autoptr(GString) row = g_string_new(NULL);
    text_append_csv(row, file);
    for (int i = 0; i < COLUMNS_BEFORE_NOTE; i++)
        g_string_append_c(row, ',');
    text_append_csv(row, message);
    puts(row->str);
}

/* Prints one run, or adds it to `list` if there is one. */
static gboolean show_run(const char *path, const Options *options, gboolean is_table, json_t *list,
                         GError **error)
{
    const Settings unchanged = settings_initial();
    const char *source = NULL;
    g_autofree char *file = text_printable(path);
    g_autoptr(Run) saved = saved_resume(path, &source, &unchanged, cli_load_progress, NULL, error);
    cli_progress_clear();
    if (!saved) {
        if (is_table)
            show_failure(file, *error, list);
        return FALSE;
    }
    g_autofree char *explanation = NULL;
    const ReplayVerdict verdict = options->verify
                                      ? replay_verify(saved, cli_give_up, show_replay, &explanation)
                                      : REPLAY_IMPOSSIBLE;
    const Verification verification = {verdict, explanation};
    cli_progress_clear();

    g_autoptr(Run) run = run_concluded_until(saved, cli_give_up);
    const Stop stop = run_concluded_stop(saved, run, run_stop(saved));
    g_auto(RunReport) report = report_new(run, stop == STOP_NONE ? STOP_INTERRUPTED : stop, NAN);
    if (list)
        json_array_append_new(list, to_json(file, &report, verification));
    else if (is_table)
        print_row(file, &report, verification);
    else
        print_text(&report, verification);
    return verdict != REPLAY_DISAGREES ||
           fail_with(error, "%s does not follow from its seed and changes", path);
}

static gboolean report_runs(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const char *const *paths = invocation->operands;
    json_auto_t *list = options->json ? json_array() : NULL;
    if (!paths[1]) {
        const gboolean shown = show_run(paths[0], options, FALSE, list, error);
        if (json_array_size(list) > 0)
            cli_print_json(json_array_get(list, 0));
        return shown && (!cli_interrupted() || fail_interrupted(error, "interrupted"));
    }
    if (!list)
        puts(HEADER);
    int count = 0, failed = 0;
    for (; paths[count] && !cli_interrupted(); count++) {
        g_autoptr(GError) cause = NULL;
        failed += !show_run(paths[count], options, TRUE, list, &cause);
    }
    json_auto_t *result = list ? json_pack("{sO}", "runs", list) : NULL;
    if (result)
        cli_print_json(result);
    if (cli_interrupted())
        return fail_interrupted(error, "interrupted at run %d", count);
    return failed == 0 || fail_with(error, "%d of %d runs could not be read%s", failed, count,
                                    options->verify ? ", or did not follow from their seeds" : "");
}

const Command report_command = {
    .name = "report",
    .operands = "RUN...",
    .least_operands = 1,
    .most_operands = G_MAXINT,
    .summary = "print a saved run's report, or a table of many, without training",
    .takes = {[OPTION_VERIFY] = TRUE, [OPTION_JSON] = TRUE},
    .uses = command_uses_no_setting,
    .run = report_runs,
};
