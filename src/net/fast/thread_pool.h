/* Threads that share many small jobs. One step of a large batch is over in well under a
 * millisecond, too soon to start or wake a thread for it, so the helpers stay awake in between. */
#pragma once

#include "base/parallel.h"

#define TEAM_MOST_PARTS 32

typedef struct ThreadPool ThreadPool;

/* Calls `lead` on one thread, while as many others as parallel_for allows stand by. */
void thread_pool_run(void (*lead)(ThreadPool *team, void *context), void *context);

/* For the leader: calls the task once for each part, and returns when all are done. With a NULL
 * team, the caller does them all. */
void thread_pool_for(ThreadPool *team, size_t parts, ParallelTask task, void *context);
