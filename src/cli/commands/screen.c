/* `mlpscope [DATA]` opens the live screen, and reports on the run when the user leaves it. */
#include "cli/commands/screen.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/open_run.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "data/formats/unpack.h"
#include "train/run/command_line.h"
#include "ui/dialogs/open.h"
#include "ui/files/paths.h"

#include <unistd.h>

/* Few, noisy training rows and many units: validation error soon turns upwards. */
#define DEMONSTRATION_DATA "moons"
static const struct {
    SettingId id;
    const char *value;
} demonstration[] = {
    {SETTING_ROWS, "300"},  {SETTING_NOISE, "0.3"}, {SETTING_SPLIT, "40,200,60"},
    {SETTING_HIDDEN, "16"}, {SETTING_RATE, "0.1"},  {SETTING_MOMENTUM, "0.5"},
    {SETTING_BATCH, "1"},   {SETTING_SEED, "20"},
};

static gboolean is_demonstration(const Invocation *invocation)
{
    return !invocation->operands[0] && !invocation->options.load;
}

static Invocation with_demonstration(const Invocation *invocation)
{
    if (!is_demonstration(invocation))
        return *invocation;
    Invocation full = *invocation;
    static const char *const data[] = {DEMONSTRATION_DATA, NULL};
    full.operands = data;
    Settings *settings = &full.options.settings;
    *settings = settings_initial();
    for (size_t i = 0; i < G_N_ELEMENTS(demonstration); i++)
        settings_set(settings, demonstration[i].id, demonstration[i].value, NULL);
    settings_merge(settings, &invocation->options.settings);
    return full;
}

static void print_result(const Snapshot *last, gboolean as_json)
{
    g_autoptr(Run) shown = snapshot_copy_run(snapshot_settled_run(last));
    g_autoptr(Run) run = run_concluded(shown);
    const Stop stop = run->diverged             ? STOP_DIVERGED
                      : last->stop != STOP_NONE ? last->stop
                                                : STOP_INTERRUPTED;
    g_auto(RunReport) report = report_new(run, stop, last->seconds);
    report_print(&report, as_json);
    if (run->sealed)
        return;
    g_autofree char *command = repeat_command(shown, last->source);
    fprintf(as_json ? stderr : stdout, "\n%s:\n%s\n",
            run->inexact ? "To train a run like this one, though not to the same digits"
                         : "To repeat this run",
            command);
}

/* The options, with only the files that are to be written, under the names to use. */
static Options planned_outputs(const Options *given, OutputPlan plan)
{
    Options options = *given;
    const char **paths[] = {&options.save, &options.log, &options.plot};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (plan == OUTPUTS_BESIDE || plan == OUTPUTS_SKIP)
            *paths[i] = plan == OUTPUTS_BESIDE ? path_beside(*paths[i]) : NULL;
    if (plan == OUTPUTS_ALREADY_SAVED)
        options.save = NULL;
    return options;
}

/* Says whatever the user would not expect of the files. */
static void explain_outputs(const Ending *ending, const Options *given, const Options *written)
{
    const Snapshot *last = ending->snapshot;
    g_autoptr(GString) text = g_string_new(NULL);
    if (ending->plan == OUTPUTS_SKIP)
        g_string_printf(text, "%s was left as it was, and nothing was saved.", given->save);
    else if (ending->plan == OUTPUTS_BESIDE)
        g_string_printf(text, "%s holds another run, so this one was saved as %s.", given->save,
                        written->save);
    else if (given->save && snapshot_settled_run(last) != last->end)
        g_string_printf(text, "%s holds the whole run, to epoch %s.", given->save,
                        number_grouped(last->end->epoch).text);
    if (g_strcmp0(written->log, given->log) != 0 && written->log)
        g_string_append_printf(text, " Its log is %s.", written->log);
    if (g_strcmp0(written->plot, given->plot) != 0 && written->plot)
        g_string_append_printf(text, " Its plot is %s.", written->plot);
    g_autofree char *printable = text_printable(text->str);
    fflush(stdout);
    if (*printable)
        fprintf(stderr, "\n%s\n", printable);
}

gboolean cli_show_run(Run *run, const char *source, const Options *options, LoopSetup setup,
                      void *context, GError **error)
{
    if (cli_interrupted()) {
        cli_check_stop(run, STOP_INTERRUPTED, error);
        run_free(run);
        return FALSE;
    }
    Ending ending;
    if (!loop_run(run, source, options, setup, context, &ending, error))
        return FALSE;
    /* Files first: after a hang-up, printing may be the last thing done. */
    const Snapshot *last = ending.snapshot;
    if (is_slow_to_evaluate(last->end))
        cli_interrupt(); /* so that the report and the plot make do with the scores at hand */
    const Options outputs = planned_outputs(options, ending.plan);
    g_autoptr(Run) whole = snapshot_copy_run(last->end);
    gboolean written = cli_write_outputs(whole, last->source, &outputs, error);
    print_result(last, options->json);
    if (written)
        explain_outputs(&ending, options, &outputs);
    if (written && ending.complaint)
        written = fail_with(error, "%s", ending.complaint);
    snapshot_unref(last);
    g_free(ending.complaint);
    return written;
}

static gboolean sets_a_limit(const Settings *settings)
{
    return settings_given(settings, SETTING_EPOCHS) || settings_given(settings, SETTING_UPDATES) ||
           settings_given(settings, SETTING_STOP_ERROR);
}

/* A file with several sheets is opened on the first that works, and the screen then asks. */
typedef struct {
    GStrv sheets;
    Settings settings;
    gboolean then_run;
} SheetQuestion;

static void ask_for_sheet(App *app, void *context)
{
    const SheetQuestion *question = context;
    opening_confirm_sheet(app, (const char *const *)question->sheets, &question->settings,
                          question->then_run);
}

static Run *open_any_sheet(Invocation invocation, const char **source, GStrv *sheets,
                           GError **error)
{
    g_autoptr(GError) fault = NULL;
    Run *run = cli_open_run(&invocation, source, &fault);
    const char *const *choices = fault ? unpack_choices(fault) : NULL;
    for (const char *const *sheet = choices; sheet && *sheet && !run && !cli_interrupted();
         sheet++) {
        settings_set(&invocation.options.settings, SETTING_SHEET, *sheet, NULL);
        run = cli_open_run(&invocation, source, NULL);
    }
    if (run)
        *sheets = g_strdupv((char **)choices);
    else
        g_propagate_error(error, g_steal_pointer(&fault));
    return run;
}

static void show_network(App *app, void *context G_GNUC_UNUSED)
{
    app_show_view(app, VIEW_NETWORK);
}

static gboolean show(const Invocation *given, GError **error)
{
    Invocation invocation = with_demonstration(given);
    if (!isatty(STDOUT_FILENO))
        return train_command.run(&invocation, error);
    const char *source;
    g_auto(GStrv) sheets = NULL;
    Run *run = open_any_sheet(invocation, &source, &sheets, error);
    Options *options = &invocation.options;
    options->paused |= options->load && !sets_a_limit(&options->settings);
    SheetQuestion question = {sheets, options->settings, !options->paused};
    options->paused |= sheets != NULL;
    const LoopSetup setup = sheets ? ask_for_sheet : is_demonstration(given) ? show_network : NULL;
    return run && cli_show_run(run, source, options, setup, &question, error);
}

const Command screen_command = {
    .name = "",
    .operands = "[DATA]",
    .most_operands = 1,
    .summary = "watch a network learn, and steer it; without DATA, a demonstration",
    .takes = {RESULT_OPTIONS, [OPTION_LOAD] = TRUE},
    .run = show,
};
