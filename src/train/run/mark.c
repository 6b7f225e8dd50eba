#include "train/run/mark.h"

#include "train/run/run_private.h"

struct RunMark {
    char *fingerprint;
    Settings start;
    GArray *changes; /* those that had been applied */
    gint64 update;
    History *history;
};

RunMark *run_mark_new(const Run *run)
{
    RunMark *mark = g_new(RunMark, 1);
    *mark = (RunMark){problem_fingerprint(run->problem), run->start, g_array_copy(run->changes),
                      run->update, history_copy(run->history)};
    g_array_set_size(mark->changes, run->applied);
    if (run->unscored)
        history_truncate(mark->history, run->epoch - 1);
    return mark;
}

void run_mark_free(RunMark *mark)
{
    if (!mark)
        return;
    g_free(mark->fingerprint);
    g_array_unref(mark->changes);
    history_free(mark->history);
    g_free(mark);
}

static gboolean same_start(const Run *run, const RunMark *mark)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].change != CHANGE_LIMIT &&
            !settings_same(&run->start, &mark->start, id))
            return FALSE;
    return TRUE;
}

gboolean run_continues(const Run *run, const RunMark *mark)
{
    const guint count = mark->changes->len;
    /* The curves differ if the starting weights did, or if this processor rounds differently. */
    if (run->update < mark->update || !same_start(run, mark) || run->applied < count ||
        !run_begins_with(run, mark->changes, count, mark->update) ||
        !history_agrees(run->history, mark->history, 0))
        return FALSE;
    g_autofree char *fingerprint = problem_fingerprint(run->problem);
    return g_str_equal(fingerprint, mark->fingerprint);
}
