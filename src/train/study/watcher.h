/* What the threads of a k-fold or a sweep share: whether to go on, and the first failure. */
#pragma once

#include "train/study/study.h"

#include <stdatomic.h>

#define WATCH_MICROSECONDS 10000 /* of training between two calls of the StudyWatch */

/* Set the first two fields, and leave the others zero. */
typedef struct {
    StudyWatch watch;
    void *context;
    atomic_bool stopped, is_watching;
    _Atomic gint64 next_call;
    GError *_Atomic error;
} Watcher;

/* Says when to stop. It calls the watch if that is due, unless another thread is doing so. */
GiveUp watcher_give_up(Watcher *watcher);

void watcher_fail(Watcher *watcher, GError *error); /* takes the error, and stops the work */

/* Call this once the threads are done. Returns FALSE, with the error, if one of them failed. */
gboolean watcher_end(Watcher *watcher, GError **error);
