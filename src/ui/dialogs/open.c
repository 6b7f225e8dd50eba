#include "ui/dialogs/open.h"

#include "base/error.h"
#include "data/dataset.h"
#include "ui/core.h"
#include "ui/dialogs/browser.h"
#include "ui/dialogs/columns.h"
#include "ui/restart.h"
#include "ui/threads/job.h"

enum { CHOICE_BROWSE, CHOICE_TYPE, CHOICE_COLUMNS, CHOICE_FIRST_BUILTIN };

struct Opening {
    App *app;
    Browser *browser;
    Columns *columns;
    Job *reader;
    const char *awaited; /* the file that is being read; interned */
};

typedef struct {
    const char *path;
    Dataset *dataset;
    GError *error;
} Reading;

static void reading_free(void *data)
{
    Reading *reading = data;
    g_clear_pointer(&reading->dataset, dataset_unref);
    g_clear_error(&reading->error);
    g_free(reading);
}

static gboolean still_wanted(guint64 bytes G_GNUC_UNUSED, guint64 total G_GNUC_UNUSED,
                             size_t rows G_GNUC_UNUSED, void *job)
{
    return !job_cancelled(job);
}

static void read_file(Job *job, void *path)
{
    Reading *reading = g_new0(Reading, 1);
    const DataOptions options = {.progress = still_wanted, .progress_context = job};
    reading->path = path;
    reading->dataset = dataset_open(path, &options, &reading->error);
    job_publish(job, reading);
}

static void start_reading(App *app, const char *path, void *context)
{
    Opening *opening = context;
    opening->awaited = g_intern_string(path);
    job_request(opening->reader, (void *)opening->awaited);
    app_message(app, "Reading %s. Esc stops it.", path);
}

void opening_follow_up(Opening *opening)
{
    App *app = opening->app;
    if (!opening->awaited || app->dialog || job_busy(opening->reader))
        return;
    Reading *reading = job_result(opening->reader);
    opening->awaited = NULL;
    if (reading->dataset) {
        const Settings settings = settings_initial();
        app_tell(app, INK_TEXT, NULL);
        columns_choose(opening->columns, reading->path, reading->dataset, &settings);
    } else {
        app_complain(app, reading->error);
    }
    g_clear_pointer(&reading->dataset, dataset_unref);
}

void opening_cancel(Opening *opening)
{
    opening->awaited = NULL;
    job_cancel(opening->reader);
}

static gboolean take_path(App *app, const char *text, void *context, GError **error)
{
    Opening *opening = context;
    g_autofree char *path = files_expand(text);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        browser_show(opening->browser, path);
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || builtin_find(path))
        start_reading(app, path, opening);
    else
        return fail_with(error, "There is no file named '%s'.", text);
    return TRUE;
}

static void take_choice(App *app, int index, void *context)
{
    Opening *opening = context;
    const Snapshot *snapshot = app->scene.snapshot;
    if (index == CHOICE_BROWSE) {
        browser_show(opening->browser, NULL);
    } else if (index == CHOICE_TYPE) {
        app_prompt(app, "Open", "", take_path, opening);
    } else if (index == CHOICE_COLUMNS) {
        const Settings settings = restart_settings(snapshot->run);
        columns_choose(opening->columns, snapshot->source, snapshot->run->problem->dataset,
                       &settings);
    } else {
        const Settings settings = settings_initial();
        app_start_over(app, builtins[index - CHOICE_FIRST_BUILTIN].name, &settings);
    }
}

void opening_begin(Opening *opening)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "File...\tbrowse to a file of your own");
    g_strv_builder_add(builder, "Path...\ttype its name");
    g_strv_builder_add(builder, "Target...\tchoose the target and the inputs of the present data");
    for (const Builtin *builtin = builtins; builtin->name; builtin++) {
        g_autofree char *item = g_strdup_printf("%s\t%s", builtin->name, builtin->summary);
        g_strv_builder_add(builder, item);
    }
    g_auto(GStrv) items = g_strv_builder_end(builder);
    opening_cancel(opening);
    app_menu(opening->app, "Open data", (const char *const *)items, 0, take_choice, opening);
}

Opening *opening_new(App *app)
{
    Opening *opening = g_new0(Opening, 1);
    opening->app = app;
    opening->browser = browser_new(app, start_reading, opening);
    opening->columns = columns_new(app);
    opening->reader = job_new(app, read_file, NULL, reading_free);
    return opening;
}

void opening_free(Opening *opening)
{
    job_free(opening->reader);
    browser_free(opening->browser);
    columns_free(opening->columns);
    g_free(opening);
}
