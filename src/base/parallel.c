#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>

/* What a thread may reserve of a capped address space: a stack, a malloc arena, a BLAS buffer. */
#define THREAD_BYTES ((rlim_t)256 << 20)

typedef struct {
    size_t count;
    atomic_size_t next;
    ParallelTask task;
    void *context;
} Work;

static atomic_int thread_limit;
static _Thread_local gboolean working;

void parallel_set_threads(int threads)
{
    thread_limit = threads;
}

static void *take_tasks(void *data)
{
    Work *work = data;
    const gboolean was_working = working;
    working = was_working || work->count > 1;
    for (size_t index = work->next++; index < work->count; index = work->next++)
        work->task(index, work->context);
    working = was_working;
    return NULL;
}

static size_t threads_for(size_t count)
{
    if (working || count < 2)
        return 1;
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0)
        count = CLAMP(space.rlim_cur / THREAD_BYTES, 1, count);
    const int limit = thread_limit;
    return MIN(count, limit > 0 ? (size_t)limit : g_get_num_processors());
}

void parallel_for(size_t count, ParallelTask task, void *context)
{
    Work work = {.count = count, .task = task, .context = context};
    const size_t wanted = threads_for(count) - 1;
    g_autofree pthread_t *helpers = g_new(pthread_t, wanted);
    size_t started = 0;
    if (wanted > 0) {
        /* Helpers inherit a full mask, which leaves signals to the thread that handles them. */
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        while (started < wanted && pthread_create(&helpers[started], NULL, take_tasks, &work) == 0)
            started++;
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    take_tasks(&work);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
