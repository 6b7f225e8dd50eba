#include "cli/outputs.h"

#include "base/error.h"
#include "base/output.h"
#include "cli/log.h"
#include "cli/progress.h"
#include "plot/figures/figures.h"
#include "plot/render/export.h"
#include "train/saved/saved.h"

static gboolean check_apart(const char *path, const char *other, GError **error)
{
    return !path || !other || !output_same_file(path, other) ||
           fail_usage(error, "two options name the file %s: give each its own", path);
}

static gboolean check_output(const char *path, const Options *options, const char *source,
                             GError **error)
{
    if (!path)
        return TRUE;
    if (g_str_equal(path, "-"))
        return fail_usage(error, "'-' is standard input: name a file to write, or /dev/stdout");
    if (output_same_file(path, "/dev/stdout"))
        return fail_usage(error, "the report is redirected to %s too: give each its own file",
                          path);
    return saved_check_output(path, &options->settings, source, error);
}

/* Only --save may replace a saved run that was read. */
static gboolean check_not_a_run(const char *path, const Options *options, GError **error)
{
    return check_apart(path, options->save, error) && check_apart(path, options->load, error) &&
           check_apart(path, options->settings.weights, error);
}

gboolean cli_check_outputs(const Options *options, const char *source, GError **error)
{
    return check_not_a_run(options->log, options, error) &&
           check_not_a_run(options->plot, options, error) &&
           check_apart(options->log, options->plot, error) &&
           check_output(options->save, options, source, error) &&
           (!options->save || saved_check_name(options->save, error)) &&
           check_output(options->log, options, source, error) &&
           check_output(options->plot, options, source, error) &&
           (!options->plot || figure_check_path(options->plot, error));
}

static void show_saving(double share, void *path)
{
    cli_progress("saving %s: %.0f%%", (const char *)path, 100 * share);
}

/* Only the first of several errors is reported. */
static GError **unless_set(GError **error)
{
    return error && *error ? NULL : error;
}

gboolean cli_write_outputs(const Run *run, const char *source, const Options *options,
                           GError **error)
{
    gboolean written =
        !options->save ||
        saved_write_showing(options->save, run, source, show_saving, (void *)options->save, error);
    cli_progress_clear();
    if (!options->log && !options->plot)
        return written;
    g_autoptr(Run) concluded = run_concluded_until(run, cli_give_up);
    Log log;
    if (options->log)
        written &= saved_check_output(options->log, &run->settings, source, unless_set(error)) &&
                   log_open(&log, options->log, concluded, unless_set(error)) &&
                   log_close(&log, unless_set(error));
    if (options->plot) {
        g_autoptr(Figure) figure = figure_of_run(concluded, options->figure, cli_give_up);
        written &= saved_check_output(options->plot, &run->settings, source, unless_set(error)) &&
                   figure_write(figure, options->plot, unless_set(error));
    }
    return written;
}
