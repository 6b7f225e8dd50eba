#include "cli/outputs.h"

#include "base/error.h"
#include "base/output.h"
#include "cli/log.h"
#include "plot/figures/figures.h"
#include "plot/render/export.h"
#include "train/saved/saved.h"

static gboolean check_apart(const char *path, const char *other, GError **error)
{
    return !path || !other || !output_same_file(path, other) ||
           fail_usage(error, "two options name the file %s: give each its own", path);
}

static gboolean check_output(const char *path, const Settings *settings, const char *source,
                             GError **error)
{
    if (!path)
        return TRUE;
    if (g_str_equal(path, "-"))
        return fail_usage(error, "'-' is standard input: name a file to write, or /dev/stdout");
    if (output_same_file(path, "/dev/stdout"))
        return fail_usage(error, "the report is redirected to %s too: give each its own file",
                          path);
    return saved_check_output(path, settings, source, error);
}

/* Only --save may replace a saved run that was read. */
static gboolean check_not_a_run(const char *path, const Settings *settings, GError **error)
{
    return check_apart(path, settings->save, error) && check_apart(path, settings->load, error) &&
           check_apart(path, settings->weights, error);
}

gboolean cli_check_outputs(const Settings *settings, const char *source, GError **error)
{
    return check_not_a_run(settings->log, settings, error) &&
           check_not_a_run(settings->plot, settings, error) &&
           check_apart(settings->log, settings->plot, error) &&
           check_output(settings->save, settings, source, error) &&
           check_output(settings->log, settings, source, error) &&
           check_output(settings->plot, settings, source, error) &&
           (!settings->plot || figure_check_path(settings->plot, error));
}

static gboolean write_plot(const Run *run, const char *source, const Settings *settings,
                           GError **error)
{
    if (!saved_check_output(settings->plot, &run->settings, source, error))
        return FALSE;
    g_autoptr(Figure) figure = figure_of_kind(run, settings->figure);
    return figure_write(figure, settings->plot, error);
}

/* Where the next error goes: only the first is kept. */
static GError **unless_set(GError **error)
{
    return error && *error ? NULL : error;
}

gboolean cli_write_outputs(const Run *run, const char *source, const Settings *settings,
                           GError **error)
{
    gboolean written = !settings->save || saved_write(settings->save, run, source, error);
    if (!settings->log && !settings->plot)
        return written;
    g_autoptr(Run) concluded = run_concluded(run);
    Log log;
    if (settings->log)
        written &= saved_check_output(settings->log, &run->settings, source, unless_set(error)) &&
                   log_open(&log, settings->log, concluded, unless_set(error)) &&
                   log_close(&log, unless_set(error));
    if (settings->plot)
        written &= write_plot(concluded, source, settings, unless_set(error));
    return written;
}
