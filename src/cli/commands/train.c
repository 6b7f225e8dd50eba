/* `mlpscope train` makes a run without the screen, and prints its report. */
#include "cli/command.h"

#include "base/text.h"
#include "cli/log.h"
#include "cli/open_run.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"

static void show_progress(const Run *run)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "epoch %s of %s   training loss %s", number_grouped(run->epoch).text,
                    number_grouped(run->settings.epochs).text,
                    number_short(run->scores[SET_TRAIN].loss, 4).text);
    if (run->best)
        g_string_append_printf(line, "   validation %s   best epoch %s",
                               number_short(run->scores[SET_VALIDATION].loss, 4).text,
                               number_grouped(run->best_epoch).text);
    cli_progress("%s", line->str);
}

static gboolean watch(const Run *run, void *log)
{
    log_update(log, run);
    if (cli_progress_due())
        show_progress(run);
    return !cli_interrupted();
}

static gboolean train(const Invocation *invocation, GError **error)
{
    Options outputs = invocation->options;
    const char *source;
    g_autoptr(Run) run = cli_open_run(invocation, &source, error);
    Log log;
    if (!run || !log_open(&log, g_steal_pointer(&outputs.log), run, error))
        return FALSE;

    run_set_give_up(run, cli_give_up);
    g_autoptr(GTimer) timer = g_timer_new();
    if (run->sealed)
        outputs.save = NULL;
    Stop stop = run->sealed ? STOP_INTERRUPTED : run_train(run, watch, &log);
    g_autoptr(Run) concluded = run_concluded(run);
    const double seconds = run->sealed ? NAN : g_timer_elapsed(timer, NULL);
    stop = run_concluded_stop(run, concluded, stop);
    cli_progress_clear();

    /* The files come first, because printing to a closed terminal or pipe may end the program. */
    log_update(&log, concluded);
    gboolean written = cli_write_outputs(run, source, &outputs, error);
    written &= log_close(&log, written ? error : NULL);
    g_auto(RunReport) report = report_new(concluded, stop, seconds);
    report_add_advice(&report, outputs.load != NULL);
    report_print(&report, outputs.json);
    return written && cli_check_stop(concluded, stop, error);
}

const Command train_command = {
    .name = "train",
    .operands = "DATA",
    .most_operands = 1, /* --load can name the data */
    .summary = "train without the screen, and print a report",
    .takes = {RESULT_OPTIONS, [OPTION_LOAD] = TRUE},
    .run = train,
};
