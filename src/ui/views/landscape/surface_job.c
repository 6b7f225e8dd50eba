/* Alternates between replaying the run and publishing pictures of the path found so far. */
#include "ui/views/landscape/surface_job.h"

#include "ui/threads/job.h"
#include "ui/views/landscape/rivals.h"

#include <string.h>

#define LOOK_AHEAD 100 /* updates */

#define COARSEST_COLUMNS 12
#define COARSEST_ROWS 8
#define FINEST 8 /* times that */

#define REPLAY_SHARE 4 /* an unfinished replay gets this many times the time of its pictures */

/* In microseconds. */
#define REPLAY_TIME 300000  /* the least between two pictures of a path that is not yet whole */
#define PICTURE_TIME 100000 /* for the first picture of a surface */
#define FRAME_TIME 250000   /* between two pictures of a running network */

struct SurfaceJob {
    Job *job;

    /* What was last asked for. Only the screen's thread uses these. */
    guint64 serial, generation;
    gboolean paused, asked;
    SurfaceOptions options;
    Rivals rivals;

    /* Only the job's thread uses these. */
    Rivals replayed_rivals;
    Trail *trail;
    guint64 trail_generation;
    gint64 picture_time; /* that the latest picture of an unfinished path took, or else 0 */
};

typedef struct {
    SurfaceJob *owner;
    const Snapshot *snapshot; /* NULL asks only to free the large trails */
    SurfaceOptions options;
    Rivals rivals;
    gboolean urgent; /* the user has asked for it; otherwise the run has only moved on */
} SurfaceRequest;

static void request_free(void *data)
{
    SurfaceRequest *request = data;
    snapshot_unref(request->snapshot);
    rivals_clear(&request->rivals);
    g_free(request);
}

static void landscape_free(void *data)
{
    Landscape *landscape = data;
    chart_free(landscape->chart);
    g_free(landscape);
}

/* Publishes finer and finer charts. If the coarse ones take little time, it skips ahead to a finer
 * one. With `once`, it stops after the first that it publishes. */
static void publish(Job *job, const Surface *surface, Landscape landscape, gboolean once)
{
    gboolean shown = FALSE;
    for (int fineness = 1; fineness <= FINEST && !(once && shown);) {
        const gint64 start = g_get_monotonic_time();
        g_autoptr(Chart) chart = surface_chart(surface);
        if (!surface_fill(chart, surface, fineness * COARSEST_COLUMNS, fineness * COARSEST_ROWS,
                          job_give_up(job)))
            return;
        const gint64 taken = g_get_monotonic_time() - start;
        int next = 2 * fineness;
        while (next < FINEST && taken * 4 * next * next <= PICTURE_TIME * fineness * fineness)
            next *= 2;
        if (fineness > 1 || 4 * taken > PICTURE_TIME) {
            landscape.chart = g_steal_pointer(&chart);
            job_publish(job, g_memdup2(&landscape, sizeof landscape));
            shown = TRUE;
        }
        fineness = next;
    }
}

static gboolean blows_up(const Trail *trail, const Run *run)
{
    return trail->replay->update > run->update &&
           (trail->replay->diverged ||
            weights_have_blown_up(trail->replay->learner->net, run->learner->net));
}

/* Makes one more update, or returns TRUE if the path ahead is whole or has blown up. */
static gboolean look_further(Job *job, Trail *trail, const Run *run)
{
    if (trail->replay->update == run->update + LOOK_AHEAD || blows_up(trail, run))
        return TRUE;
    trail_extend(trail, run, trail->replay->update + 1, job_give_up(job));
    return FALSE;
}

/* The path ends at `end`, or with `ahead` some updates after the present. */
static void chart_path(Job *job, const SurfaceRequest *request, Trail *trail, const Run *end,
                       gboolean ahead)
{
    const Snapshot *snapshot = request->snapshot;
    const Run *run = snapshot->run, *replay = trail->replay;
    SurfaceJob *owner = request->owner;
    Rivals *rivals = &owner->replayed_rivals;
    rivals_follow(rivals, &request->rivals);
    gboolean whole = FALSE;
    if (request->urgent)
        owner->picture_time = 0;
    do {
        const gint64 deadline =
            g_get_monotonic_time() + MAX(REPLAY_TIME, REPLAY_SHARE * owner->picture_time);
        do {
            const gboolean rivals_whole = rivals_extend(rivals, job_give_up(job));
            whole = ahead ? look_further(job, trail, run)
                          : trail_extend(trail, run, end->update, job_give_up(job));
            whole = whole && rivals_whole;
        } while (!whole && !job_cancelled(job) && g_get_monotonic_time() < deadline);
        if (job_cancelled(job))
            return;

        const gint64 start = g_get_monotonic_time();
        const Run *last = ahead && net_is_finite(replay->learner->net) ? replay : end;
        Racer racers[MOST_RACERS] = {{.trail = trail, .end = last}};
        const int count = 1 + rivals_list(rivals, racers + 1);
        g_autoptr(Plane) plane = plane_new(racers, count, request->options.plane, job_give_up(job));
        if (job_cancelled(job))
            return;
        Landscape landscape = {snapshot->generation, .plane = plane->choice, .rivals = count - 1,
                               .replayed = 1};
        if (ahead) {
            landscape.ahead = (int)(replay->update - run->update);
            landscape.blows_up = blows_up(trail, run);
        } else if (!whole) {
            landscape.replayed = replay ? (double)replay->update / (double)MAX(end->update, 1) : 1;
        }
        publish(job, &(Surface){plane, run, racers, ahead}, landscape, !whole || !snapshot->paused);
        owner->picture_time = whole ? 0 : g_get_monotonic_time() - start;
    } while (!whole && snapshot->paused);
}

static void chart_future(Job *job, const SurfaceRequest *request)
{
    g_autoptr(Trail) trail = trail_new(run_copy(request->snapshot->run));
    chart_path(job, request, trail, request->snapshot->run, TRUE);
}

/* A rewound run keeps the picture of its whole path, and the present moves along it. */
static void chart_past(Job *job, const SurfaceRequest *request)
{
    SurfaceJob *owner = request->owner;
    const Snapshot *snapshot = request->snapshot;
    const gboolean to_the_end = keeps_shape(snapshot->run, snapshot->end->update);
    if (!owner->trail || owner->trail_generation != snapshot->generation ||
        !trail_leads_to(owner->trail, snapshot->run)) {
        trail_free(owner->trail);
        owner->trail = trail_from_start(snapshot->run);
        owner->trail_generation = snapshot->generation;
    }
    chart_path(job, request, owner->trail, to_the_end ? snapshot->end : snapshot->run, FALSE);
}

static void work(Job *job, void *data)
{
    const SurfaceRequest *request = data;
    const Snapshot *snapshot = request->snapshot;
    if (!snapshot) {
        rivals_clear(&request->owner->replayed_rivals);
        if (request->owner->trail && request->owner->trail->start_only)
            g_clear_pointer(&request->owner->trail, trail_free);
        return;
    }
    const gint64 next_frame = g_get_monotonic_time() + FRAME_TIME;
    if ((request->options.ahead || snapshot->end->update == 0) &&
        trail_has_room(snapshot->run->learner->net) &&
        keeps_shape(snapshot->run, snapshot->run->update + LOOK_AHEAD))
        chart_future(job, request);
    else
        chart_past(job, request);
    while (!snapshot->paused && !job_cancelled(job) && g_get_monotonic_time() < next_frame)
        g_usleep(10000);
}

SurfaceJob *surface_job_new(App *app)
{
    SurfaceJob *job = g_new0(SurfaceJob, 1);
    job->job = job_new(app, work, request_free, landscape_free);
    return job;
}

void surface_job_free(SurfaceJob *job)
{
    job_free(job->job);
    trail_free(job->trail);
    rivals_clear(&job->rivals);
    rivals_clear(&job->replayed_rivals);
    g_free(job);
}

const Landscape *surface_job_follow(SurfaceJob *job, const Snapshot *snapshot, const PinList *pins,
                                    SurfaceOptions options)
{
    if (rivals_choose(&job->rivals, options.alone ? NULL : pins, snapshot))
        job->asked = FALSE;
    const gboolean urgent = !job->asked || job->generation != snapshot->generation ||
                            job->paused != snapshot->paused ||
                            memcmp(&job->options, &options, sizeof options) != 0;
    const gboolean moved =
        job->serial != snapshot->serial && (snapshot->paused || !job_busy(job->job));
    if ((urgent || moved) && !snapshot->seeking) {
        SurfaceRequest request = {job, snapshot_ref(snapshot), options, .urgent = urgent};
        rivals_follow(&request.rivals, &job->rivals);
        job_request(job->job, g_memdup2(&request, sizeof request));
        job->asked = TRUE;
        job->serial = snapshot->serial;
        job->generation = snapshot->generation;
        job->paused = snapshot->paused;
        job->options = options;
    }
    const Landscape *landscape = job_result(job->job);
    return landscape && landscape->generation == snapshot->generation ? landscape : NULL;
}

void surface_job_clear(SurfaceJob *job)
{
    job_clear(job->job);
    rivals_clear(&job->rivals);
    job_request(job->job, g_memdup2(&(SurfaceRequest){.owner = job}, sizeof(SurfaceRequest)));
    job->asked = FALSE;
}
