#include "cli/open_run.h"

#include "base/error.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "train/saved/saved.h"

static Run *open_new(const char *source, const Settings *settings, GError **error)
{
    if (!source) {
        fail_usage(
            error,
            "which data should it train on? Give a file, or a name that 'mlpscope describe' lists");
        return NULL;
    }
    g_autoptr(Problem) problem = run_open_problem(source, settings, cli_load_progress, NULL, error);
    return problem ? run_new(problem, settings, error) : NULL;
}

Run *cli_open_run(const Invocation *invocation, const char **source, GError **error)
{
    const Options *options = &invocation->options;
    const Settings *settings = &options->settings;
    *source = invocation->operands[0];
    if (!cli_check_outputs(options, *source, error))
        return NULL;
    g_autoptr(Run) run = options->load ? saved_resume(options->load, source, settings,
                                                      cli_load_progress, NULL, error)
                                       : open_new(*source, settings, error);
    cli_progress_clear();
    if (!run || !options->load)
        return g_steal_pointer(&run);
    /* Only now are the saved run's data files known. */
    Options loaded = *options;
    loaded.settings.data = run->settings.data;
    loaded.settings.weights = run->settings.weights;
    return cli_check_outputs(&loaded, *source, error) ? g_steal_pointer(&run) : NULL;
}
