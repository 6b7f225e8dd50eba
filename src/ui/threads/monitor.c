#include "ui/threads/monitor.h"

void monitor_init(Monitor *monitor)
{
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void monitor_clear(Monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_enter(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_leave(Monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_notify(Monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

gboolean monitor_wait(Monitor *monitor, gint64 deadline)
{
    if (deadline == NEVER)
        return pthread_cond_wait(&monitor->changed, &monitor->mutex) == 0;
    const gint64 left = deadline - g_get_monotonic_time();
    if (left <= 0)
        return FALSE;
    const gint64 then = g_get_real_time() + left;
    const struct timespec limit = {then / G_USEC_PER_SEC, then % G_USEC_PER_SEC * 1000};
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &limit);
    return TRUE;
}
