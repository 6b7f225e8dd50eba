#include "ui/dialogs/open.h"

#include "base/error.h"
#include "base/text.h"
#include "data/dataset.h"
#include "data/formats/unpack.h"
#include "ui/core.h"
#include "ui/dialogs/browser.h"
#include "ui/dialogs/drawing.h"
#include "ui/files/paths.h"
#include "ui/threads/job.h"

#include <string.h>

enum { CHOICE_BROWSE, CHOICE_TYPE, CHOICE_COLUMNS, CHOICE_DRAW, CHOICE_FIRST_BUILTIN };

struct Opening {
    App *app;
    FileBrowser browser;
    Job *reader;
    const char *path;  /* the file last chosen; interned */
    Settings settings; /* how to read it, as far as the user has been asked */
    const Setting *asked;
    GStrv sheets; /* that the user is choosing from */
    gboolean awaited;
    gboolean then_run; /* see opening_confirm_sheet */
};

typedef struct {
    const char *path;
    Settings settings;
    Dataset *dataset;
    GError *error;
} OpenedFile;

static void opened_file_free(void *data)
{
    OpenedFile *file = data;
    g_clear_pointer(&file->dataset, dataset_unref);
    g_clear_error(&file->error);
    g_free(file);
}

static gboolean still_wanted(guint64 bytes G_GNUC_UNUSED, guint64 total G_GNUC_UNUSED,
                             size_t rows G_GNUC_UNUSED, void *job)
{
    return !job_cancelled(job);
}

static void read_file(Job *job, void *request)
{
    OpenedFile *file = g_memdup2(request, sizeof *file);
    const DataOptions options = run_data_options(&file->settings, still_wanted, job);
    file->dataset = dataset_open(file->path, &options, &file->error);
    job_publish(job, file);
}

static void request_reading(Opening *opening)
{
    const OpenedFile request = {.path = opening->path, .settings = opening->settings};
    opening->awaited = TRUE;
    job_request(opening->reader, g_memdup2(&request, sizeof request));
    app_message(opening->app, "Reading %s. Esc stops it.", opening->path);
}

static void start_reading(App *app G_GNUC_UNUSED, const char *path, void *context)
{
    Opening *opening = context;
    opening->path = text_intern(path);
    opening->settings = settings_initial();
    request_reading(opening);
}

/* The reading option that a message names first, as "--encoding"; or NULL. */
static const Setting *option_named(const char *message)
{
    for (const char *at = message; (at = strstr(at, "--")); at++) {
        g_autofree char *name = g_strndup(at + 2, strspn(at + 2, "-" G_CSET_a_2_z));
        const Setting *setting = setting_find(name);
        if (setting && setting->group == GROUP_READING && setting->type != TYPE_FLAG)
            return setting;
    }
    return NULL;
}

static gboolean take_option(App *app G_GNUC_UNUSED, const char *text, void *context, GError **error)
{
    Opening *opening = context;
    g_autofree char *value = opening->asked->type == TYPE_FILE ? path_expand(text) : g_strdup(text);
    if (!settings_set(&opening->settings, setting_id(opening->asked), value, error))
        return FALSE;
    request_reading(opening);
    return TRUE;
}

static void take_sheet(App *app G_GNUC_UNUSED, int index, void *context)
{
    Opening *opening = context;
    settings_set(&opening->settings, SETTING_SHEET, opening->sheets[index], NULL);
    request_reading(opening);
}

static void ask_for_sheet(Opening *opening, const char *const *sheets, int chosen, MenuDone done)
{
    g_strfreev(opening->sheets);
    opening->sheets = g_strdupv((char **)sheets);
    app_menu(opening->app, "Which of these holds the table?", sheets, chosen, done, opening);
}

static void take_first_sheet(App *app, int index, void *context)
{
    const Opening *opening = context;
    const Run *run = app->scene.snapshot->run;
    const gboolean is_open = g_strcmp0(opening->sheets[index], run->settings.data.sheet) == 0;
    if (is_open && run->problem->dataset->other_targets->len > 0) {
        column_chooser_confirm(app->columns, opening->then_run);
        return;
    }
    if (!is_open)
        take_sheet(app, index, context);
    app_pause(app, !opening->then_run);
}

void opening_confirm_sheet(App *app, const char *const *sheets, const Settings *settings,
                           gboolean then_run)
{
    Opening *opening = app->opening;
    const Snapshot *snapshot = app->scene.snapshot;
    opening->path = snapshot->source;
    opening->settings = *settings;
    opening->then_run = then_run;
    int open = 0;
    while (sheets[open + 1] && g_strcmp0(sheets[open], snapshot->run->settings.data.sheet) != 0)
        open++;
    ask_for_sheet(opening, sheets, open, take_first_sheet);
}

/* Why the file could not be read, or why its numbers are a guess; otherwise NULL. */
static const char *trouble_with(const OpenedFile *file)
{
    if (!file->dataset)
        return file->error->message;
    for (int column = 0; column < file->dataset->width; column++)
        if (file->dataset->table->columns[column].ambiguity_error)
            return file->dataset->table->columns[column].ambiguity_error;
    return NULL;
}

void opening_follow_up(Opening *opening)
{
    App *app = opening->app;
    if (!opening->awaited || app->dialog || job_busy(opening->reader))
        return;
    OpenedFile *file = job_result(opening->reader);
    opening->awaited = FALSE;
    const char *trouble = trouble_with(file);
    opening->asked = trouble ? option_named(trouble) : NULL;
    app_tell(app, INK_TEXT, NULL);
    if (file->error && unpack_choices(file->error))
        ask_for_sheet(opening, unpack_choices(file->error), 0, take_sheet);
    else if (opening->asked)
        prompt_open(app, trouble, opening->asked->name, "", take_option, opening);
    else if (file->dataset)
        column_chooser_ask(app->columns, file->path, file->dataset, &file->settings);
    else
        app_complain(app, file->error);
    g_clear_pointer(&file->dataset, dataset_unref);
}

void opening_cancel(Opening *opening)
{
    opening->awaited = FALSE;
    job_cancel(opening->reader);
}

static gboolean take_path(App *app, const char *text, void *context, GError **error)
{
    Opening *opening = context;
    g_autofree char *path = path_expand(text);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        file_browser_show(&opening->browser, app, path);
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || builtin_find(path))
        start_reading(app, path, opening);
    else
        return fail_with(error, "There is no file named '%s'.", text);
    return TRUE;
}

static void take_choice(App *app, int index, void *context)
{
    Opening *opening = context;
    if (index == CHOICE_BROWSE) {
        file_browser_show(&opening->browser, app, NULL);
    } else if (index == CHOICE_TYPE) {
        app_prompt(app, "Open", "", take_path, opening);
    } else if (index == CHOICE_COLUMNS) {
        column_chooser_ask_again(app->columns);
    } else if (index == CHOICE_DRAW) {
        drawing_begin(app);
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
    g_strv_builder_add(builder, "Draw...\tdraw your own points, and watch the network fit them");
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
    opening->browser = (FileBrowser){.done = start_reading, .context = opening};
    opening->reader = job_new(app, read_file, g_free, opened_file_free);
    return opening;
}

void opening_free(Opening *opening)
{
    job_free(opening->reader);
    file_browser_clear(&opening->browser);
    g_strfreev(opening->sheets);
    g_free(opening);
}
