#include "ui/files/files.h"

#include "base/error.h"
#include "base/output.h"
#include "base/text.h"
#include "plot/render/export.h"
#include "train/export/export.h"
#include "train/saved/saved.h"
#include "ui/core.h"
#include "ui/files/known_runs.h"
#include "ui/files/paths.h"
#include "ui/files/writer.h"

struct Files {
    const char *save, *log, *plot; /* from the command line */
    const char *suggested;         /* where the live run was saved last; interned */
    KnownRuns *known;

    FileWriter *asked;   /* waits for the user to name its file */
    int asked_pin;       /* or 0 for the live run */
    FileWriter *writing; /* is at work */
    char *success;       /* what to say when it has finished */

    gboolean quit_after_writing;
    gboolean has_answer; /* to the question that `q` asks */
    OutputPlan answer;
};

static gboolean gives_a_setting(const Settings *settings)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_given(settings, id))
            return TRUE;
    return FALSE;
}

Files *files_new(const Options *options, const Run *run)
{
    Files *files = g_new(Files, 1);
    *files = (Files){options->save, options->log, options->plot, .suggested = options->save,
                     .known = known_runs_new()};
    if (options->load)
        known_runs_note(files->known, options->load, run, !gives_a_setting(&options->settings));
    return files;
}

void files_free(Files *files)
{
    g_clear_pointer(&files->asked, file_writer_free);
    known_runs_free(files->known);
    g_free(files->success);
    g_free(files);
}

/* --- Writing */

static void finish_writing(App *app)
{
    Files *files = app->files;
    FileWriter *writer = g_steal_pointer(&files->writing);
    if (!writer)
        return;
    file_writer_finish(writer);
    if (writer->error) {
        files->quit_after_writing = FALSE;
        mailbox_post(app->mailbox, INK_ERROR, "Not saved: %s. The run is still here.",
                     writer->error->message);
    } else {
        mailbox_post(app->mailbox, INK_BEST, "%s", files->success);
        if (writer->kind == FILE_RUN)
            known_runs_note(files->known, writer->path, writer->run, TRUE);
    }
    file_writer_free(writer);
}

static char *success_message(const FileWriter *writer, int pin)
{
    if (writer->kind == FILE_FIGURE)
        return g_strdup_printf("Exported the figure to %s.", writer->path);
    if (writer->kind == FILE_MODEL)
        return g_strdup_printf("Exported the model, with its %s weights, to %s.",
                               writer->run->best ? "best" : "present", writer->path);
    g_autofree char *what = pin > 0 ? g_strdup_printf("pin %d", pin) : g_strdup("the run");
    return g_strdup_printf("Saved %s at epoch %s to %s.", what,
                           number_grouped(writer->run->epoch).text, writer->path);
}

static void start_writing(App *app)
{
    Files *files = app->files;
    FileWriter *writer = files->writing = g_steal_pointer(&files->asked);
    if (writer->kind == FILE_RUN && files->asked_pin == 0)
        files->suggested = text_intern(writer->path);
    g_free(files->success);
    files->success = success_message(writer, files->asked_pin);
    app_message(app, "Writing %s...", writer->path);
    file_writer_start(writer, app->mailbox);
}

/* --- Asking for a name */

static const char model_hint[] = "This view has no figure now. For the model, end in .onnx or .c.";
static const char export_hint[] =
    "End in .png, .svg or .pdf for this view, or in .onnx or .c for the model.";

static void take_permission(App *app, int index, void *context G_GNUC_UNUSED)
{
    if (index == 1)
        start_writing(app);
    else
        app_message(app, "Nothing was written.");
}

static void ask_permission(App *app, const char *why)
{
    static const char *const answers[] = {"No, keep it", "Yes, replace it", NULL};
    g_autofree char *name = g_path_get_basename(app->files->asked->path);
    g_autofree char *question = g_strdup_printf("%s %s. Replace it?", name, why);
    app_menu(app, question, answers, 0, take_permission, NULL);
}

static gboolean names(const char *option, const char *path)
{
    return option && output_same_file(option, path);
}

static gboolean take_path(App *app, const char *text, GError **error)
{
    FileWriter *writer = app->files->asked;
    if (!*text)
        return fail_with(error, "Type a name for the file, or press Esc.");
    finish_writing(app);
    if (app->files->asked_pin == 0) { /* the run went on while the name was typed */
        snapshot_unref(writer->snapshot);
        writer->snapshot = snapshot_ref(app->scene.snapshot);
    }
    g_free(writer->path);
    writer->path = path_expand(text);
    if (names(app->files->log, writer->path) || names(app->files->plot, writer->path))
        return fail_with(error, "--log or --plot will replace %s when you quit. Type another name.",
                         text);
    const Snapshot *snapshot = writer->snapshot;
    return saved_check_output(writer->path, &snapshot->run->settings, snapshot->source, error);
}

static gboolean take_export_path(App *app, const char *text, void *context G_GNUC_UNUSED,
                                 GError **error)
{
    FileWriter *writer = app->files->asked;
    if (!take_path(app, text, error))
        return FALSE;
    writer->kind = export_knows(writer->path) ? FILE_MODEL : FILE_FIGURE;
    writer->run = snapshot_settled_run(writer->snapshot);
    if (writer->kind == FILE_FIGURE && !writer->figure)
        return fail_with(error, "%s", model_hint);
    if (writer->kind == FILE_FIGURE && !figure_check_path(writer->path, NULL))
        return fail_with(error, "%s", export_hint);
    if (g_file_test(writer->path, G_FILE_TEST_EXISTS))
        ask_permission(app, "exists");
    else
        start_writing(app);
    return TRUE;
}

static gboolean take_run_path(App *app, const char *text, void *context G_GNUC_UNUSED,
                              GError **error)
{
    Files *files = app->files;
    FileWriter *writer = files->asked;
    if (!take_path(app, text, error) || !saved_check_name(writer->path, error))
        return FALSE;

    /* A rewound run is saved whole to its own file, which rewinding must never shorten. */
    const Snapshot *snapshot = writer->snapshot;
    const Run *whole = files->asked_pin > 0 ? snapshot->run : snapshot->end;
    const Holding holding = known_runs_compare(files->known, writer->path, whole);
    const gboolean own =
        holding == HOLDS_UNKNOWN ? names(files->save, writer->path) : holding != HOLDS_ANOTHER_RUN;
    writer->run = own || files->asked_pin > 0 ? whole : snapshot_settled_run(snapshot);
    if (holding == HOLDS_THIS_RUN)
        app_message(app, "%s already holds this whole run, to epoch %s.", text,
                    number_grouped(whole->epoch).text);
    else if (holding == HOLDS_ANOTHER_RUN)
        ask_permission(app, "holds another run");
    else if (!own && g_file_test(writer->path, G_FILE_TEST_EXISTS))
        ask_permission(app, "exists");
    else
        start_writing(app);
    return TRUE;
}

static FileWriter *begin_asking(Files *files, const Snapshot *snapshot, int pin)
{
    g_clear_pointer(&files->asked, file_writer_free);
    files->asked = g_new0(FileWriter, 1);
    files->asked->snapshot = snapshot_ref(snapshot);
    files->asked_pin = pin;
    return files->asked;
}

void files_ask_to_save(App *app, const Snapshot *snapshot, int pin)
{
    Files *files = app->files;
    begin_asking(files, snapshot, pin);
    g_autofree char *ending = pin > 0 ? g_strdup_printf("-pin-%d.json", pin) : g_strdup(".json");
    g_autofree char *label = pin > 0 ? g_strdup_printf("Save pin %d as", pin) : g_strdup("Save as");
    g_autofree char *fresh = path_suggest(snapshot->run->problem->name, ending);
    const gboolean rewound = pin == 0 && snapshot_settled_run(snapshot) != snapshot->end;
    prompt_open(
        app,
        rewound ? "A new file gets the run only up to this moment. Its own file stays whole."
                : "Use the file with predict or --weights, or go on from it with --load.",
        label, pin == 0 && files->suggested ? files->suggested : fresh, take_run_path, NULL);
}

void files_ask_to_export(App *app)
{
    const OpenView *open = &app->views[app->view];
    Figure *figure = open->view->figure ? open->view->figure(open->state, &app->scene) : NULL;
    begin_asking(app->files, app->scene.snapshot, 0)->figure = figure;
    g_autofree char *name = g_ascii_strdown(open->view->name, -1);
    g_autofree char *ending = figure ? g_strdup_printf("-%s.png", name) : g_strdup(".onnx");
    g_autofree char *suggestion = path_suggest(app->scene.snapshot->run->problem->name, ending);
    prompt_open(app, figure ? export_hint : model_hint, "Export as", suggestion, take_export_path,
                NULL);
}

/* --- Quitting */

static OutputPlan plan_for(const Files *files, const Run *end)
{
    if (files->has_answer)
        return files->answer;
    const Holding holding =
        files->save ? known_runs_compare(files->known, files->save, end) : HOLDS_UNKNOWN;
    return holding == HOLDS_ANOTHER_RUN ? OUTPUTS_BESIDE
           : holding == HOLDS_THIS_RUN  ? OUTPUTS_ALREADY_SAVED
                                        : OUTPUTS_WRITE;
}

static void take_plan(App *app, int index, void *context G_GNUC_UNUSED)
{
    static const OutputPlan plans[] = {OUTPUTS_BESIDE, OUTPUTS_SKIP, OUTPUTS_WRITE};
    app->files->answer = plans[index];
    app->files->has_answer = TRUE;
    app->quitting = TRUE;
}

static void ask_for_plan(App *app)
{
    g_autofree char *name = g_path_get_basename(app->files->save);
    g_autofree char *other = g_path_get_basename(path_beside(app->files->save));
    g_autofree char *question = g_strdup_printf("%s holds another run. Replace it?", name);
    g_autofree char *beside = g_strdup_printf("No, save this run as %s", other);
    const char *const answers[] = {beside, "No, quit without saving", "Yes, replace it", NULL};
    app_menu(app, question, answers, 0, take_plan, NULL);
}

void files_follow_up(App *app)
{
    Files *files = app->files;
    if (files->writing && files->writing->done)
        finish_writing(app);
    if (files->asked && !app->dialog) /* its question was cancelled */
        g_clear_pointer(&files->asked, file_writer_free);
    if (!app->quitting && !files->quit_after_writing)
        return;
    files->quit_after_writing = files->writing != NULL;
    app->quitting = !files->writing;
    if (app->quitting && !files->has_answer &&
        plan_for(files, app->scene.snapshot->end) == OUTPUTS_BESIDE) {
        app->quitting = FALSE;
        ask_for_plan(app);
    }
}

OutputPlan files_finish(App *app, const Run *end)
{
    finish_writing(app);
    return plan_for(app->files, end);
}
