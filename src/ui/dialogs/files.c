#include "ui/dialogs/files.h"

#include "base/error.h"
#include "base/output.h"
#include "plot/render/export.h"
#include "train/saved/saved.h"
#include "ui/core.h"

#include <string.h>

/* One file to write: a figure if there is one, and otherwise the run. */
typedef struct {
    Mailbox *mailbox;
    char *path;
    Figure *figure;
    const Snapshot *snapshot;
} Errand;

struct Files {
    Mailbox *mailbox;
    Errand asked, writing;
    pthread_t writer;

    /* Where this run may be saved without asking: --save, or where it was saved last. */
    char *own_path;
    guint64 own_generation;
};

static void errand_clear(Errand *errand)
{
    g_free(errand->path);
    g_clear_pointer(&errand->figure, figure_free);
    snapshot_unref(errand->snapshot);
    *errand = (Errand){0};
}

static void *write_file(void *data)
{
    const Errand *errand = data;
    const Snapshot *snapshot = errand->snapshot;
    g_autoptr(GError) error = NULL;
    if (errand->figure && figure_write(errand->figure, errand->path, &error))
        mailbox_post(errand->mailbox, INK_BEST, "Exported the figure to %s.", errand->path);
    else if (!errand->figure && saved_write(errand->path, snapshot->run, snapshot->source, &error))
        mailbox_post(errand->mailbox, INK_BEST,
                     "Saved the run at epoch %" G_GINT64_FORMAT " to %s.", snapshot->run->epoch,
                     errand->path);
    else
        mailbox_post(errand->mailbox, INK_ERROR, "Not saved: %s. The run is still here.",
                     error->message);
    return NULL;
}

static void finish_writing(Files *files)
{
    if (files->writing.path)
        pthread_join(files->writer, NULL);
    errand_clear(&files->writing);
}

static void start_writing(App *app)
{
    Files *files = app->files;
    finish_writing(files);
    files->writing = files->asked;
    files->asked = (Errand){0};
    files->writing.mailbox = files->mailbox;
    if (!files->writing.figure) {
        files->writing.snapshot = snapshot_ref(app->scene.snapshot);
        g_free(files->own_path);
        files->own_path = g_strdup(files->writing.path);
        files->own_generation = app->scene.snapshot->generation;
    }
    app_message(app, "Writing %s...", files->writing.path);
    if (pthread_create(&files->writer, NULL, write_file, &files->writing) != 0) {
        app_tell(app, INK_ERROR, g_strdup("Not saved: the system has no thread to spare."));
        errand_clear(&files->writing);
    }
}

Files *files_new(Mailbox *mailbox, const char *save_path)
{
    Files *files = g_new0(Files, 1);
    files->mailbox = mailbox;
    files->own_path = g_strdup(save_path);
    files->own_generation = 1;
    return files;
}

void files_free(Files *files)
{
    finish_writing(files);
    errand_clear(&files->asked);
    g_free(files->own_path);
    g_free(files);
}

char *files_expand(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_strdup(path);
}

static void take_answer(App *app, int index, void *context G_GNUC_UNUSED)
{
    if (index == 1)
        start_writing(app);
    else
        app_message(app, "Nothing was written.");
}

static gboolean is_own(const App *app, const char *path)
{
    const Files *files = app->files;
    return !files->asked.figure && files->own_path && output_same_file(files->own_path, path) &&
           files->own_generation == app->scene.snapshot->generation;
}

static gboolean take_path(App *app, const char *text, void *context G_GNUC_UNUSED, GError **error)
{
    Errand *errand = &app->files->asked;
    if (!*text)
        return fail_with(error, "Type a name for the file, or press Esc.");
    g_free(errand->path);
    errand->path = files_expand(text);
    const Snapshot *snapshot = app->scene.snapshot;
    if (!saved_check_output(errand->path, &snapshot->run->settings, snapshot->source, error) ||
        (errand->figure && !figure_check_path(errand->path, error)))
        return FALSE;
    if (g_file_test(errand->path, G_FILE_TEST_EXISTS) && !is_own(app, errand->path)) {
        static const char *const answers[] = {"No, keep it", "Yes, replace it", NULL};
        g_autofree char *name = g_path_get_basename(errand->path);
        g_autofree char *question = g_strdup_printf("%s exists. Replace it?", name);
        app_menu(app, question, answers, 0, take_answer, NULL);
    } else {
        start_writing(app);
    }
    return TRUE;
}

/* The data's name without its extensions, and then the ending. */
static char *suggest(const App *app, const char *ending)
{
    const char *name = app->scene.snapshot->run->problem->name;
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    return g_strdelimit(g_strconcat(*stem ? stem : "run", ending, NULL), " /", '-');
}

void files_ask_to_save(App *app)
{
    const Files *files = app->files;
    errand_clear(&app->files->asked);
    g_autofree char *suggestion = suggest(app, ".json");
    prompt_open(app, "The file serves predict, --weights, and --load with the whole history.",
                "Save as", files->own_path ? files->own_path : suggestion, take_path, NULL);
}

void files_ask_to_export(App *app)
{
    const View *view = views[app->view];
    Errand *errand = &app->files->asked;
    errand_clear(errand);
    if (view->figure)
        errand->figure = view->figure(app->views[app->view].state, &app->scene);
    if (!errand->figure) {
        app_message(app, "This view has no figure to export now.");
        return;
    }
    g_autofree char *name = g_ascii_strdown(view->name, -1);
    g_autofree char *ending = g_strdup_printf("-%s.png", name);
    g_autofree char *suggestion = suggest(app, ending);
    prompt_open(app, "End the name in .png, .svg or .pdf.", "Export as", suggestion, take_path,
                NULL);
}
