#include "ui/files/known_runs.h"

#include "base/output.h"
#include "train/run/mark.h"

#include <glib/gstdio.h>

typedef struct {
    char *path;
    GStatBuf status; /* shows whether another program has replaced the file */
    RunMark *mark;

    /* A run that continues the mark and agrees in these is the very same. */
    gboolean exactly, unscored;
    gint64 update;
    guint changes;
    Settings settings;
} KnownRun;

struct KnownRuns {
    GArray *files; /* of KnownRun, oldest first */
};

static void known_run_clear(void *data)
{
    KnownRun *file = data;
    g_free(file->path);
    run_mark_free(file->mark);
}

KnownRuns *known_runs_new(void)
{
    KnownRuns *known = g_new(KnownRuns, 1);
    known->files = g_array_new(FALSE, FALSE, sizeof(KnownRun));
    g_array_set_clear_func(known->files, known_run_clear);
    return known;
}

void known_runs_free(KnownRuns *known)
{
    g_array_unref(known->files);
    g_free(known);
}

void known_runs_note(KnownRuns *known, const char *path, const Run *run, gboolean exactly)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    const KnownRun file = {g_strdup(path), status,      run_mark_new(run), exactly,
                           run->unscored,  run->update, run->changes->len, run->settings};
    g_array_append_val(known->files, file);
}

static const KnownRun *latest_note(const KnownRuns *known, const char *path)
{
    for (guint i = known->files->len; i-- > 0;) {
        const KnownRun *file = &g_array_index(known->files, KnownRun, i);
        if (output_same_file(file->path, path))
            return file;
    }
    return NULL;
}

static gboolean has_not_moved(const Run *run, const KnownRun *file)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!settings_same(&run->settings, &file->settings, id))
            return FALSE;
    return file->exactly && run->update == file->update && run->changes->len == file->changes &&
           run->unscored == file->unscored;
}

Holding known_runs_compare(const KnownRuns *known, const char *path, const Run *run)
{
    const KnownRun *file = latest_note(known, path);
    GStatBuf now;
    if (!file || g_stat(path, &now) != 0)
        return HOLDS_UNKNOWN;
    const gboolean untouched = now.st_ino == file->status.st_ino &&
                               now.st_size == file->status.st_size &&
                               now.st_mtime == file->status.st_mtime;
    if (!untouched || !run_continues(run, file->mark))
        return HOLDS_ANOTHER_RUN;
    return has_not_moved(run, file) ? HOLDS_THIS_RUN : HOLDS_EARLIER_PART;
}
