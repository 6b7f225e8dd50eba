#include "net/fast/thread_pool.h"

#include "net/fast/kernel.h"

#include <sched.h>
#include <stdatomic.h>

#define SPIN_MICROSECONDS 1000
#define MOST_MEMBERS 4 /* beyond this, the leader's own share of a batch sets the pace */

struct ThreadPool {
    void (*lead)(ThreadPool *team, void *context);
    ParallelTask task;
    void *lead_context, *context;
    atomic_bool open[TEAM_MOST_PARTS]; /* whoever closes a part does it */
    atomic_size_t unfinished;
    atomic_bool dismissed;
};

/* Members start from opposite ends, so that each tends to get the same weights every time and finds
 * them in its cache. */
static void take_parts(ThreadPool *team, gboolean from_end)
{
    for (size_t step = 0; step < TEAM_MOST_PARTS; step++) {
        const size_t part = from_end ? TEAM_MOST_PARTS - 1 - step : step;
        if (team->open[part] && atomic_exchange(&team->open[part], FALSE)) {
            team->task(part, team->context);
            team->unfinished--;
        }
    }
}

/* Member 0 starts first, so without threads the others only find that all is done. */
static void serve(size_t member, void *context)
{
    ThreadPool *team = context;
    const uint64_t mode = denormals_flush();
    if (member == 0) {
        team->lead(team, team->lead_context);
        team->dismissed = TRUE;
    }
    for (; !team->dismissed; sched_yield())
        take_parts(team, member % 2);
    denormals_restore(mode);
}

void thread_pool_run(void (*lead)(ThreadPool *team, void *context), void *context)
{
    ThreadPool team = {.lead = lead, .lead_context = context};
    parallel_for(MOST_MEMBERS, serve, &team);
}

void thread_pool_for(ThreadPool *team, size_t parts, ParallelTask task, void *context)
{
    if (!team || parts == 1) {
        for (size_t part = 0; part < parts; part++)
            task(part, context);
        return;
    }
    team->task = task;
    team->context = context;
    team->unfinished = parts;
    for (size_t part = parts; part > 0; part--)
        team->open[part - 1] = TRUE;
    take_parts(team, FALSE);

    /* The last part is nearly done, and on a busy machine a yield would cost a whole time slice. */
    const gint64 patience = g_get_monotonic_time() + SPIN_MICROSECONDS;
    while (team->unfinished > 0)
        if (g_get_monotonic_time() > patience)
            sched_yield();
}
