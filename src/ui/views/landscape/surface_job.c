#include "ui/views/landscape/surface_job.h"

#include "ui/threads/job.h"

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

    /* The screen's: what was last asked for. */
    guint64 serial, generation;
    gboolean paused, asked;
    SurfaceOptions options;

    /* The job's. */
    Trail *trail;
    guint64 trail_generation;
    gint64 picture_time; /* of the latest picture of an unfinished path, or else 0 */
};

typedef struct {
    SurfaceJob *surface_job;
    const Snapshot *snapshot;
    SurfaceOptions options;
    gboolean urgent; /* the user has asked for it; otherwise the run has only moved on */
} Request;

typedef struct {
    Landscape landscape;
    guint64 generation;
} Result;

static void request_free(void *data)
{
    Request *request = data;
    snapshot_unref(request->snapshot);
    g_free(request);
}

static void result_free(void *data)
{
    Result *result = data;
    figure_free(result->landscape.figure);
    g_free(result);
}

static gboolean cancelled(void *job)
{
    return job_cancelled(job);
}

/* Publishes finer and finer charts, skipping those that a quick network does not need. With `once`,
 * it stops at the first. */
static void publish(Job *job, const Surface *surface, Result model, gboolean once)
{
    gboolean shown = FALSE;
    for (int fineness = 1; fineness <= FINEST && !(once && shown);) {
        const gint64 start = g_get_monotonic_time();
        g_autoptr(Chart) chart = surface_chart(surface);
        if (!surface_fill(chart, surface, fineness * COARSEST_COLUMNS, fineness * COARSEST_ROWS,
                          cancelled, job))
            return;
        const gint64 taken = g_get_monotonic_time() - start;
        int next = 2 * fineness;
        while (next < FINEST && taken * 4 * next * next <= PICTURE_TIME * fineness * fineness)
            next *= 2;
        if (fineness > 1 || 4 * taken > PICTURE_TIME) {
            model.landscape.chart = chart;
            model.landscape.figure = figure_new(NULL);
            figure_add(model.landscape.figure, g_steal_pointer(&chart));
            job_publish(job, g_memdup2(&model, sizeof model));
            shown = TRUE;
        }
        fineness = next;
    }
}

static gboolean runs_away(const Trail *trail, const Run *run)
{
    return trail->replay->update > run->update &&
           (trail->replay->diverged ||
            has_run_away(trail->replay->learner->net, run->learner->net));
}

/* Returns whether the path is whole. A look ahead ends early where the weights run away. */
static gboolean extend(Trail *trail, const Run *run, const Run *end)
{
    if (end)
        return trail_extend(trail, run, end->update);
    trail_extend(trail, run, trail->replay->update + 1);
    return trail->replay->update == run->update + LOOK_AHEAD || runs_away(trail, run);
}

/* `end` is where the path ends; NULL for the trail's own end, some way ahead. */
static void survey_path(Job *job, const Request *request, Trail *trail, const Run *end)
{
    const Snapshot *snapshot = request->snapshot;
    const Run *run = snapshot->run, *replay = trail->replay;
    SurfaceJob *surface_job = request->surface_job;
    gboolean whole = FALSE;
    if (request->urgent)
        surface_job->picture_time = 0;
    do {
        const gint64 deadline =
            g_get_monotonic_time() + MAX(REPLAY_TIME, REPLAY_SHARE * surface_job->picture_time);
        do
            whole = extend(trail, run, end);
        while (!whole && !job_cancelled(job) && g_get_monotonic_time() < deadline);
        if (job_cancelled(job))
            return;

        const gint64 start = g_get_monotonic_time();
        const Run *furthest = net_is_finite(replay->learner->net) ? replay : run;
        g_autoptr(Plane) plane = plane_new(trail, end ? end : furthest, request->options.plane);
        const Surface surface = {plane, run, trail, !end};
        Landscape landscape = {.plane = plane->choice, .replayed = 1};
        if (!end) {
            landscape.ahead = (int)(replay->update - run->update);
            landscape.runs_away = runs_away(trail, run);
        } else if (!whole) {
            landscape.replayed = (double)replay->update / (double)end->update;
        }
        publish(job, &surface, (Result){landscape, snapshot->generation},
                !whole || !snapshot->paused);
        surface_job->picture_time = whole ? 0 : g_get_monotonic_time() - start;
    } while (!whole && snapshot->paused);
}

/* Whether the network will keep its shape and activations for the rest of the known run. */
static gboolean keeps_shape(const Run *run, gint64 until)
{
    for (guint i = run->applied; i < run->changes->len; i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        const Setting *setting = setting_find(change->name);
        if (change->update <= until && setting && setting->group == GROUP_NETWORK)
            return FALSE;
    }
    return TRUE;
}

static void survey_ahead(Job *job, const Request *request)
{
    g_autoptr(Trail) trail = trail_new(run_copy(request->snapshot->run));
    survey_path(job, request, trail, NULL);
}

/* A rewound run keeps the picture of its whole path, and the present moves along it. */
static void survey_past(Job *job, const Request *request)
{
    SurfaceJob *surface_job = request->surface_job;
    const Snapshot *snapshot = request->snapshot;
    if (!surface_job->trail || surface_job->trail_generation != snapshot->generation ||
        !trail_leads_to(surface_job->trail, snapshot->run)) {
        trail_free(surface_job->trail);
        surface_job->trail = trail_new(run_restarted(snapshot->run));
        surface_job->trail_generation = snapshot->generation;
    }
    survey_path(job, request, surface_job->trail,
                keeps_shape(snapshot->run, snapshot->end->update) ? snapshot->end : snapshot->run);
}

static void work(Job *job, void *data)
{
    const Request *request = data;
    const Snapshot *snapshot = request->snapshot;
    const gint64 next_frame = g_get_monotonic_time() + FRAME_TIME;
    if ((request->options.ahead || snapshot->end->update == 0) &&
        keeps_shape(snapshot->run, snapshot->run->update + LOOK_AHEAD))
        survey_ahead(job, request);
    else
        survey_past(job, request);
    while (!snapshot->paused && !job_cancelled(job) && g_get_monotonic_time() < next_frame)
        g_usleep(10000);
}

SurfaceJob *surface_job_new(App *app)
{
    SurfaceJob *surface_job = g_new0(SurfaceJob, 1);
    surface_job->job = job_new(app, work, request_free, result_free);
    return surface_job;
}

void surface_job_free(SurfaceJob *surface_job)
{
    job_free(surface_job->job);
    trail_free(surface_job->trail);
    g_free(surface_job);
}

const Landscape *surface_job_follow(SurfaceJob *surface_job, const Snapshot *snapshot,
                                    SurfaceOptions options)
{
    const gboolean urgent = !surface_job->asked ||
                            surface_job->generation != snapshot->generation ||
                            surface_job->paused != snapshot->paused ||
                            memcmp(&surface_job->options, &options, sizeof options) != 0;
    const gboolean moved = surface_job->serial != snapshot->serial && !snapshot->seeking;
    if (urgent || (moved && (snapshot->paused || !job_busy(surface_job->job)))) {
        const Request request = {surface_job, snapshot_ref(snapshot), options, urgent};
        job_request(surface_job->job, g_memdup2(&request, sizeof request));
        surface_job->asked = TRUE;
        surface_job->serial = snapshot->serial;
        surface_job->generation = snapshot->generation;
        surface_job->paused = snapshot->paused;
        surface_job->options = options;
    }
    const Result *result = job_result(surface_job->job);
    return result && result->generation == snapshot->generation ? &result->landscape : NULL;
}

void surface_job_rest(SurfaceJob *surface_job)
{
    if (surface_job->asked)
        job_cancel(surface_job->job);
    surface_job->asked = FALSE;
}
