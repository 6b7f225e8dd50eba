/* Each thread that calls parallel_for gets a pool of worker threads, which lasts until it exits.
 * One step of a batch is over too soon to be worth waking a thread for, so a worker stays awake
 * for a moment after each loop before it goes to sleep. */
#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>

#define AWAKE_MICROSECONDS 500

/* Under a cap on the address space, each thread is allowed this much for its stack and its heap. */
#define THREAD_BYTES ((rlim_t)256 << 20)

typedef struct {
    pthread_t *workers;
    size_t started, threads; /* workers so far, and the most threads, the caller included */

    ParallelTask task;
    void *context;
    size_t count;
    atomic_size_t untaken, unfinished;
    atomic_bool closing;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_int sleepers;
} ThreadPool;

static atomic_int thread_limit;
static _Thread_local gboolean inside_loop;

static gboolean has_orders(ThreadPool *pool)
{
    return pool->untaken > 0 || pool->closing;
}

static gboolean is_finished(ThreadPool *pool)
{
    return pool->unfinished == 0;
}

static void wait_until(ThreadPool *pool, gboolean (*holds)(ThreadPool *pool))
{
    const gint64 bedtime = g_get_monotonic_time() + AWAKE_MICROSECONDS;
    for (; g_get_monotonic_time() < bedtime; sched_yield())
        if (holds(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    for (pool->sleepers++; !holds(pool);)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(ThreadPool *pool)
{
    if (pool->sleepers == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

/* A loop cannot end while one of its tasks is taken, so its fields are safe to read only then. */
static void take_tasks(ThreadPool *pool)
{
    for (size_t left = pool->untaken; left > 0; left = pool->untaken) {
        if (!atomic_compare_exchange_weak(&pool->untaken, &left, left - 1))
            continue;
        pool->task(pool->count - left, pool->context);
        if (--pool->unfinished == 0)
            wake_sleepers(pool);
    }
}

static void *work(void *data)
{
    ThreadPool *pool = data;
    inside_loop = TRUE;
    for (; !pool->closing; wait_until(pool, has_orders))
        take_tasks(pool);
    return NULL;
}

static void close_pool(void *data)
{
    ThreadPool *pool = data;
    pool->closing = TRUE;
    wake_sleepers(pool);
    while (pool->started > 0)
        pthread_join(pool->workers[--pool->started], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool->workers);
    g_free(pool);
}

static GPrivate own_pool = G_PRIVATE_INIT(close_pool);

static ThreadPool *pool_of_this_thread(void)
{
    ThreadPool *pool = g_private_get(&own_pool);
    if (pool)
        return pool;
    const int limit = thread_limit;
    size_t threads = limit > 0 ? (size_t)limit : g_get_num_processors();
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0)
        threads = CLAMP((size_t)space.rlim_cur / THREAD_BYTES, 1, threads);
    pool = g_new0(ThreadPool, 1);
    pool->threads = threads;
    pool->workers = g_new(pthread_t, threads);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    g_private_set(&own_pool, pool);
    return pool;
}

/* A worker starts with every signal blocked, which leaves signals to the thread that handles them.
 * If the system refuses a thread, the others do its share. */
static void start_workers(ThreadPool *pool, size_t wanted)
{
    if (pool->started >= wanted)
        return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->started < wanted &&
           !pthread_create(&pool->workers[pool->started], NULL, work, pool))
        pool->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void parallel_set_threads(int threads)
{
    thread_limit = threads;
    g_private_replace(&own_pool, NULL);
}

size_t parallel_threads(void)
{
    return inside_loop ? 1 : pool_of_this_thread()->threads;
}

void parallel_for(size_t count, ParallelTask task, void *context)
{
    if (count < 2 || parallel_threads() == 1) {
        for (size_t index = 0; index < count; index++)
            task(index, context);
        return;
    }
    ThreadPool *pool = pool_of_this_thread();
    start_workers(pool, MIN(count, pool->threads) - 1);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->unfinished = count;
    pool->untaken = count;
    wake_sleepers(pool);
    inside_loop = TRUE;
    take_tasks(pool);
    inside_loop = FALSE;
    if (!is_finished(pool))
        wait_until(pool, is_finished);
}
