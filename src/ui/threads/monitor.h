/* A monitor is a lock with a condition to wait on. It uses POSIX threads directly, because the
 * thread sanitizer cannot see GLib's locks. */
#pragma once

#include <glib.h>
#include <pthread.h>

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Monitor;

#define NEVER G_MAXINT64

void monitor_init(Monitor *monitor);
void monitor_clear(Monitor *monitor);

void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
void monitor_notify(Monitor *monitor);

/* Waits, inside the monitor, to be notified. Returns FALSE once the deadline has passed: a time of
 * g_get_monotonic_time, or NEVER. */
gboolean monitor_wait(Monitor *monitor, gint64 deadline);
