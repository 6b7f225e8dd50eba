/* Lets the threads of a study take turns at asking whether to go on. */
#include "train/study/watcher.h"

void watcher_begin(Watcher *watcher, StudyWatch watch, void *context)
{
    *watcher = (Watcher){.watch = watch,
                         .context = context,
                         .next_call = g_get_monotonic_time() + WATCH_MICROSECONDS};
    pthread_mutex_init(&watcher->lock, NULL);
}

gboolean watcher_allows(Watcher *watcher)
{
    if (watcher->watch && !watcher->stopped && pthread_mutex_trylock(&watcher->lock) == 0) {
        if (!watcher->watch(watcher->context))
            watcher->stopped = TRUE;
        watcher->next_call = g_get_monotonic_time() + WATCH_MICROSECONDS;
        pthread_mutex_unlock(&watcher->lock);
    }
    return !watcher->stopped;
}

static gboolean has_stopped(void *context)
{
    Watcher *watcher = context;
    return g_get_monotonic_time() < watcher->next_call ? watcher->stopped
                                                       : !watcher_allows(watcher);
}

GiveUp watcher_give_up(Watcher *watcher)
{
    return (GiveUp){has_stopped, watcher};
}

void watcher_fail(Watcher *watcher, GError *error)
{
    pthread_mutex_lock(&watcher->lock);
    watcher->stopped = TRUE;
    g_propagate_error(watcher->error ? NULL : &watcher->error, error);
    pthread_mutex_unlock(&watcher->lock);
}

gboolean watcher_end(Watcher *watcher, GError **error)
{
    pthread_mutex_destroy(&watcher->lock);
    if (!watcher->error)
        return TRUE;
    g_propagate_error(error, watcher->error);
    return FALSE;
}
