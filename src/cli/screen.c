/* mlpscope [DATA]: the live screen. */
#include "cli/screen.h"

#include "base/error.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/run.h"
#include "train/run/command_line.h"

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

static Invocation with_demonstration(const Invocation *invocation)
{
    if (invocation->operands[0] || invocation->options.load)
        return *invocation;
    Invocation full = {invocation->options, {DEMONSTRATION_DATA}};
    Settings *settings = &full.options.settings;
    *settings = settings_initial();
    for (size_t i = 0; i < G_N_ELEMENTS(demonstration); i++)
        settings_set(settings, demonstration[i].id, demonstration[i].value, NULL);
    settings_merge(settings, &invocation->options.settings);
    return full;
}

static void print_result(const Ending *ending, gboolean as_json)
{
    const Snapshot *last = ending->snapshot;
    g_autoptr(Run) run = run_concluded(last->run);
    const Stop stop = run->diverged             ? STOP_DIVERGED
                      : last->stop != STOP_NONE ? last->stop
                                                : STOP_INTERRUPTED;
    cli_print_result(run, stop, ending->seconds, as_json);
    g_autofree char *command = repeat_command(last->run, last->source);
    fprintf(as_json ? stderr : stdout, "\nTo repeat this run:\n%s\n", command);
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
    gboolean written = cli_write_outputs(last->run, last->source, options, error);
    print_result(&ending, options->json);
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

static gboolean show(const Invocation *given, GError **error)
{
    Invocation invocation = with_demonstration(given);
    if (!isatty(STDOUT_FILENO))
        return train_command.run(&invocation, error);
    const char *source;
    Run *run = cli_open_run(&invocation, &source, error);
    Options *options = &invocation.options;
    options->paused |= options->load && !sets_a_limit(&options->settings);
    return run && cli_show_run(run, source, options, NULL, NULL, error);
}

const Command screen_command = {
    .name = "",
    .operands = "[DATA]",
    .most_operands = 1,
    .summary = "watch a network learn, and steer it; without DATA, a demonstration",
    .options = "save load log plot figure json",
    .run = show,
};
