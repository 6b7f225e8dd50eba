/* What the threads of a k-fold or a sweep share: whether to go on, and the first failure. */
#pragma once

#include "train/study/study.h"

#include <pthread.h>
#include <stdatomic.h>

#define WATCH_MICROSECONDS 10000 /* of training between two calls of the StudyWatch */

typedef struct {
    StudyWatch watch;
    void *context;
    atomic_bool stopped;
    _Atomic gint64 next_call;
    pthread_mutex_t lock;
    GError *error;
} Watcher;

void watcher_begin(Watcher *watcher, StudyWatch watch, void *context);

/* Calls the watch, unless another thread is doing so, and returns whether to go on. */
gboolean watcher_allows(Watcher *watcher);

/* The opposite question, cheap enough for a run to ask after every block of rows. */
GiveUp watcher_give_up(Watcher *watcher);

void watcher_fail(Watcher *watcher, GError *error); /* takes the error, and stops the work */

/* Call this once the threads are done. Returns FALSE, with the error, if one of them failed. */
gboolean watcher_end(Watcher *watcher, GError **error);
