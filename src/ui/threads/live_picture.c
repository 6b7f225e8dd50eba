/* A live picture keeps up with the run by means of two background jobs. */
#include "ui/threads/live_picture.h"

#include "plot/figures/response_plane.h"
#include "plot/figures/subset.h"
#include "ui/player/pace.h"

#include <string.h>
#include <time.h>

/* In microseconds. */
#define LEAST_REST 10000 /* between pictures of a running network */
#define SETTLING 150000  /* before the full picture, in case another key follows */
#define PATIENCE 12000   /* how long the screen waits, so that a quick picture never flickers */
#define POLL 50
#define REST_POLL 4000

/* A job rests this many times as long as its picture took, and longer if training needs the time.
 */
#define REST_FACTOR 2
#define BUSY_REST_FACTOR 12

typedef struct {
    PictureWork work;
    GDestroyNotify free_picture;
    size_t choice_size;
} PictureKind;

typedef struct {
    PictureKind kind; /* a copy, because the work may outlast the LivePicture */
    const Snapshot *snapshot;
    void *choice;
    void *picture; /* in a result */
} PictureRequest;

struct LivePicture {
    PictureKind kind;
    Job *quick, *full; /* apart, so that a quick picture never waits for a full one */
    PictureRequest *asked;
    void *latest;
};

static PictureRequest *request_new(PictureKind kind, const Snapshot *snapshot, const void *choice)
{
    PictureRequest *request = g_new(PictureRequest, 1);
    *request =
        (PictureRequest){kind, snapshot_ref(snapshot), g_memdup2(choice, kind.choice_size), NULL};
    return request;
}

static void request_free(void *data)
{
    PictureRequest *request = data;
    if (request->picture)
        request->kind.free_picture(request->picture);
    snapshot_unref(request->snapshot);
    g_free(request->choice);
    g_free(request);
}

static gboolean is_resting(const Snapshot *snapshot)
{
    return snapshot->paused && !snapshot->seeking;
}

static gboolean same_subject(const PictureRequest *request, const Snapshot *snapshot,
                             const void *choice)
{
    const size_t size = request ? request->kind.choice_size : 0;
    return request && request->snapshot->run->problem == snapshot->run->problem &&
           (size == 0 || memcmp(request->choice, choice, size) == 0);
}

static gint64 thread_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* FALSE if the job was cancelled meanwhile. */
static gboolean rest(Job *job, gint64 duration)
{
    const gint64 end = g_get_monotonic_time() + duration;
    while (!job_cancelled(job) && g_get_monotonic_time() < end)
        g_usleep(REST_POLL);
    return !job_cancelled(job);
}

static void publish(Job *job, const PictureRequest *request, double budget)
{
    PictureRequest *result = request_new(request->kind, request->snapshot, request->choice);
    result->picture = request->kind.work(request->snapshot->run, request->choice, budget);
    job_publish(job, result);
}

static gboolean quick_is_rough(const Run *run)
{
    const Examples *sets = run->problem->sets;
    const size_t rows = MAX(sets[SET_TRAIN].count, sets[SET_VALIDATION].count);
    return rows_within(run->learner->net, BUDGET_QUICK) < MAX(rows, SLICE_SIDE * SLICE_SIDE);
}

static void work_quickly(Job *job, void *data)
{
    const PictureRequest *request = data;
    const gint64 start = thread_time();
    publish(job, request, BUDGET_QUICK);
    const Snapshot *snapshot = request->snapshot;
    const gboolean busy = snapshot->seeking || pace_is_flat_out(snapshot->pace, snapshot->speed);
    if (!is_resting(snapshot))
        rest(job,
             MAX((busy ? BUSY_REST_FACTOR : REST_FACTOR) * (thread_time() - start), LEAST_REST));
}

static void work_fully(Job *job, void *request)
{
    if (rest(job, SETTLING))
        publish(job, request, BUDGET_FULL);
}

LivePicture *live_picture_new(App *app, PictureWork work, GDestroyNotify free_picture,
                              size_t choice_size)
{
    LivePicture *live = g_new(LivePicture, 1);
    *live = (LivePicture){{work, free_picture, choice_size},
                          .quick = job_new(app, work_quickly, request_free, request_free),
                          .full = job_new(app, work_fully, request_free, request_free)};
    return live;
}

void live_picture_free(LivePicture *live)
{
    job_abandon(live->quick);
    job_abandon(live->full);
    g_clear_pointer(&live->asked, request_free);
    g_free(live);
}

void live_picture_clear(LivePicture *live)
{
    job_clear(live->quick);
    job_clear(live->full);
    g_clear_pointer(&live->asked, request_free);
    live->latest = NULL;
}

static void start_jobs(LivePicture *live, const Snapshot *snapshot, const void *choice)
{
    g_clear_pointer(&live->asked, request_free);
    live->asked = request_new(live->kind, snapshot, choice);
    job_request(live->quick, request_new(live->kind, snapshot, choice));
    job_clear(live->full);
    if (is_resting(snapshot) && quick_is_rough(snapshot->run))
        job_request(live->full, request_new(live->kind, snapshot, choice));
}

static gboolean is_current(const PictureRequest *result, const Snapshot *snapshot,
                           const void *choice)
{
    return same_subject(result, snapshot, choice) && result->snapshot->serial == snapshot->serial;
}

void *live_picture_ask(LivePicture *live, const Snapshot *snapshot, const void *choice)
{
    const Snapshot *asked = live->asked ? live->asked->snapshot : NULL;
    const gboolean new_subject = !same_subject(live->asked, snapshot, choice);
    const gboolean moved = new_subject || asked->serial != snapshot->serial ||
                           is_resting(asked) != is_resting(snapshot);
    if (new_subject || (moved && is_resting(snapshot))) {
        start_jobs(live, snapshot, choice);
        const gint64 end = g_get_monotonic_time() + PATIENCE;
        while (!is_current(job_result(live->quick), snapshot, choice) &&
               g_get_monotonic_time() < end)
            g_usleep(POLL);
    } else if (moved && !job_busy(live->quick)) {
        start_jobs(live, snapshot, choice);
    }
    const PictureRequest *result = job_result(live->full);
    if (!is_current(result, snapshot, choice))
        result = job_result(live->quick);
    live->latest = same_subject(result, snapshot, choice) ? result->picture : NULL;
    return live->latest;
}

void *live_picture_latest(const LivePicture *live)
{
    return live->latest;
}
