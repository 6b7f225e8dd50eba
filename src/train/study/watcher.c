#include "train/study/watcher.h"

static gboolean has_stopped(void *context)
{
    Watcher *watcher = context;
    if (watcher->watch && !watcher->stopped && g_get_monotonic_time() >= watcher->next_call &&
        !atomic_exchange(&watcher->is_watching, TRUE)) {
        if (!watcher->watch(watcher->context))
            watcher->stopped = TRUE;
        watcher->next_call = g_get_monotonic_time() + WATCH_MICROSECONDS;
        watcher->is_watching = FALSE;
    }
    return watcher->stopped;
}

GiveUp watcher_give_up(Watcher *watcher)
{
    return (GiveUp){has_stopped, watcher};
}

void watcher_fail(Watcher *watcher, GError *error)
{
    GError *none = NULL;
    watcher->stopped = TRUE;
    if (!atomic_compare_exchange_strong(&watcher->error, &none, error))
        g_error_free(error);
}

gboolean watcher_end(Watcher *watcher, GError **error)
{
    if (!watcher->error)
        return TRUE;
    g_propagate_error(error, watcher->error);
    return FALSE;
}
