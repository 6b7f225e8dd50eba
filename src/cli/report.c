#include "cli/report.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/progress.h"
#include "data/prepare/model.h"
#include "train/analysis/advice.h"
#include "train/analysis/remedy.h"
#include "train/saved/saved.h"
#include "train/settings/json.h"

enum { LABEL_WIDTH = 10, LINE_WIDTH = 79, MOST_CHANGES_SHOWN = 8 };

#define QUICK_WORK 1e9 /* weights times rows that are scored in about a tenth of a second */

void report_paragraph(GString *out, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_printable(text);
    text_append_column(out, label, LABEL_WIDTH);
    text_append_words(out, safe, LABEL_WIDTH, LINE_WIDTH);
    g_string_append_c(out, '\n');
}

/* The main settings are always shown, and the others when the user chose them. */
static gboolean is_shown(const Settings *settings, SettingId id)
{
    switch (id) {
    case SETTING_HIDDEN: /* The network's shape shows it. */
        return FALSE;
    case SETTING_ACTIVATION:
        return settings->hidden.count > 0;
    case SETTING_INIT:
        return !settings->weights;
    case SETTING_MOMENTUM:
        return optimizer_table[settings->optimizer].uses_momentum;
    case SETTING_OUTPUT:
    case SETTING_LOSS:
    case SETTING_RATE:
    case SETTING_BATCH:
    case SETTING_SEED:
    case SETTING_EPOCHS:
    case SETTING_PATIENCE:
        return TRUE;
    default: { /* A default that follows the data, such as a large table's decay, is shown too. */
        const Settings initial = settings_initial();
        return settings_given(settings, id) || !settings_same(settings, &initial, id);
    }
    }
}

static void append_settings(GString *out, const char *label, const Settings *settings,
                            SettingGroup group)
{
    text_append_column(out, label, LABEL_WIDTH);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (settings_table[id].group != group || !is_shown(settings, id))
            continue;
        g_autofree char *value = settings_get(settings, id);
        g_autofree char *safe = text_printable(value);
        g_autofree char *item = g_strdup_printf("%s %s,", settings_table[id].name, safe);
        text_append_wrapped(out, item, LABEL_WIDTH, LINE_WIDTH);
    }
    out->str[out->len - 1] = '\n';
}

static void append_changes(GString *out, const Run *run)
{
    for (guint i = 0; i < MIN(run->applied, MOST_CHANGES_SHOWN); i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        report_paragraph(
            out, i == 0 ? "Changes" : "", "%s %s -> %s at update %s, after %s epoch%s",
            change->name, *change->before ? change->before : "none",
            *change->value ? change->value : "none", number_grouped(change->update).text,
            number_exact(round(10 * change->epoch) / 10).text, change->epoch == 1 ? "" : "s");
    }
    if (run->applied > MOST_CHANGES_SHOWN)
        report_paragraph(out, "", "and %u more", run->applied - MOST_CHANGES_SHOWN);
}

void report_data(GString *out, const Problem *problem)
{
    g_auto(GStrv) lines = problem_describe(problem);
    for (char **line = lines; *line; line++)
        report_paragraph(out, line == lines ? "Data" : "", "%s", *line);
}

void report_findings(GString *out, const GPtrArray *findings)
{
    g_string_append(out, findings->len > 0 ? "\n" : "");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        report_paragraph(out, finding->remedy ? "Advice" : "Note", "%s", finding->message);
    }
}

json_t *findings_json(const GPtrArray *findings)
{
    json_t *list = json_array();
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        json_array_append_new(
            list, json_pack("{ss ss so?}", "kind", finding->kind, "message", finding->message,
                            "remedy", finding->remedy ? strings_to_json(finding->remedy) : NULL));
    }
    return list;
}

void report_settings(GString *out, const Run *run)
{
    g_autofree char *shape = run_shape_text(run_kept(run));
    report_paragraph(out, "Network", "%s, with %s weights", shape,
                     number_grouped((gint64)net_weight_count(run_kept(run))).text);
    if (run->applied > 0)
        report_paragraph(out, "", "It began with these settings, before the changes below:");
    append_settings(out, "", &run->start, GROUP_NETWORK);
    append_settings(out, "Learning", &run->start, GROUP_LEARNING);
    append_settings(out, "Limits", &run->start, GROUP_STOPPING);
    append_changes(out, run);
}

static char *stop_reason(const Run *run, Stop stop)
{
    switch (stop) {
    case STOP_PATIENCE:
        return g_strdup_printf("the validation loss had not improved for %s epoch%s (--patience)",
                               number_grouped(run->settings.patience).text,
                               text_plural(run->settings.patience));
    case STOP_ERROR:
        return g_strdup_printf("the training loss reached %s (--stop-error)",
                               number_exact(run->settings.stop_error).text);
    case STOP_DIVERGED:
        return g_strdup("it diverged");
    case STOP_EPOCHS:
        return g_strdup(run->epoch >= run->settings.epochs
                            ? "it reached the limit on epochs (--epochs)"
                            : "it reached the limit on updates (--updates)");
    default:
        return g_strdup("it was interrupted");
    }
}

static void append_ending(GString *out, const RunReport *report)
{
    const Run *run = report->run;
    g_autofree char *reason = stop_reason(run, report->stop);
    g_autofree char *time =
        isnan(report->seconds) ? g_strdup("") : g_strdup_printf(" and %.2f s", report->seconds);
    const gboolean was_left = isnan(report->seconds) && report->stop == STOP_INTERRUPTED;
    report_paragraph(out, "Stopped", "after %s epoch%s%s: %s", number_grouped(run->epoch).text,
                     text_plural(run->epoch), time, was_left ? "the run was saved there" : reason);
    if (run->applied < run->changes->len) {
        const Change *next = &g_array_index(run->changes, Change, run->applied);
        report_paragraph(out, "", "after %s updates, before the change of %s at update %s",
                         number_grouped(run->update).text, next->name,
                         number_grouped(next->update).text);
    }
    if (run->best || run->diverged)
        report_paragraph(out, "Kept", "the weights of epoch %s, %s",
                         number_grouped(run->best_epoch).text,
                         run->best ? "which had the lowest validation loss"
                                   : "the last ones before it diverged");
    else
        report_paragraph(out, "Kept", "the last weights, as %s",
                         run_rows(run, SET_VALIDATION).count ? "none were scored yet"
                                                             : "there are no validation rows");
    const Diagnosis diagnosis = diagnose(run);
    if (diagnosis.state == STATE_OVERFITTING || diagnosis.state == STATE_OSCILLATING ||
        diagnosis.state == STATE_SATURATED || diagnosis.state == STATE_DEAD)
        report_paragraph(out, "State", "%s: %s", diagnosis.title, diagnosis.cause);
}

/* A set has only the figures on the run's curve if its rows are gone, or if the user has pressed
 * Ctrl-C and scoring it would take long. */
static void measure_set(RunReport *report, SetKind set)
{
    const Run *run = report->run;
    const size_t rows = run->sealed ? 0 : run_rows(run, set).count;
    const gboolean is_quick = (double)rows * (double)run_kept(run)->block_size < QUICK_WORK;
    if (rows > 0)
        report->sets[set] =
            metrics_measure(run->problem, set, run_kept(run), run->settings.loss,
                            run->settings.threshold, is_quick ? (GiveUp){0} : cli_give_up);
    const gboolean had_rows = set == SET_TRAIN || (set == SET_VALIDATION && run->best);
    if (report->sets[set] || (rows == 0 && !had_rows))
        return;
    const HistoryPoint *best = history_at(run->history, run->best_epoch);
    report->sets[set] = metrics_from_score(
        run->problem, set, set == SET_TEST ? (Score){NAN, NAN, NAN} : history_score(best, set));
    report->sets[set]->rows = rows;
    report->is_partial = TRUE;
}

RunReport report_new(const Run *run, Stop stop, double seconds)
{
    RunReport report = {.run = run, .stop = stop, .seconds = seconds};
    for (SetKind set = SET_TRAIN; set < SET_COUNT; set++)
        measure_set(&report, set);
    report.findings = report.is_partial ? findings_new() : problem_findings(run->problem);
    advice_on_idle_settings(report.findings, run);
    return report;
}

void report_clear(RunReport *report)
{
    for (SetKind set = SET_TRAIN; set < SET_COUNT; set++)
        metrics_free(report->sets[set]);
    g_ptr_array_unref(report->findings);
}

void report_add_advice(RunReport *report, gboolean was_loaded)
{
    if (report->stop == STOP_INTERRUPTED || report->is_partial)
        return;
    GPtrArray *findings = report->findings;
    const guint known = findings->len;
    advice_for_command(findings, report->run, report->sets[SET_TRAIN], report->sets[SET_VALIDATION],
                       cli_give_up);
    const Finding *advice = findings->len > known ? findings->pdata[known] : NULL;
    if (advice && (advice->remedy || report->run->diverged))
        g_ptr_array_insert(findings, 0, g_ptr_array_steal_index(findings, known));
    for (guint i = 0; was_loaded && i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (!finding->remedy || remedy_only_moves_limits(finding->remedy))
            continue;
        g_autofree char *message = finding->message;
        finding->message = g_strconcat(message, " That needs a new run, without --load.", NULL);
        g_clear_pointer(&finding->remedy, g_strfreev);
    }
}

json_t *report_json(const RunReport *report)
{
    const Run *run = report->run;
    const Problem *problem = run->problem;
    const Net *net = run_kept(run);
    json_t *layers = json_pack("[i]", problem->inputs);
    for (int layer = 0; layer < net->depth; layer++)
        json_array_append_new(layers, json_integer(net->layers[layer].units));
    json_t *object =
        json_pack("{ss ss so sI sI sI ss so so}", "task",
                  problem->task == TASK_CLASSIFICATION ? "classification" : "regression", "loss",
                  loss_names[run->settings.loss], "layers", layers, "epochs",
                  (json_int_t)run->epoch, "updates", (json_int_t)run->update, "best_epoch",
                  (json_int_t)run->best_epoch, "stopped", stop_names[report->stop], "seconds",
                  json_finite(report->seconds), "classes", strings_to_json(problem->classes));
    static const char *const keys[] = {"train", "validation", "test"};
    for (SetKind set = SET_TRAIN; set < SET_COUNT; set++)
        json_object_set_new(object, keys[set], metrics_json(report->sets[set]));
    json_object_set_new(object, "settings", settings_json(&run->start));
    json_object_set_new(object, "changes", saved_changes_json(run));
    json_object_set_new(object, "findings", findings_json(report->findings));
    return object;
}

void cli_print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
}

void report_print(const RunReport *report, gboolean as_json)
{
    if (as_json) {
        json_auto_t *object = report_json(report);
        cli_print_json(object);
        return;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (report->run->sealed)
        report_paragraph(out, "Data", "%s, which no longer gives the rows of this run",
                         report->run->problem->name);
    else
        report_data(out, report->run->problem);
    report_settings(out, report->run);
    g_string_append_c(out, '\n');
    append_ending(out, report);
    report_scores(out, report);
    report_findings(out, report->findings);
    fputs(out->str, stdout);
}

gboolean cli_check_stop(const Run *run, Stop stop, GError **error)
{
    const NumberText epoch = number_grouped(run->epoch);
    if (run->sealed)
        return fail_with(error, "%s", run->sealed);
    if (stop == STOP_INTERRUPTED)
        return fail_interrupted(error, "interrupted at epoch %s", epoch.text);
    return stop != STOP_DIVERGED ||
           fail_with(error,
                     "training diverged by epoch %s: its error or its weights became infinite",
                     epoch.text);
}
