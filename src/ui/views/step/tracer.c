/* This file works out the trace of the next update, on the screen's thread if the network is small
 * and on a job's thread if it is large. */
#include "ui/views/step/tracer.h"

#include "ui/threads/job.h"

#define QUICK_WORK 100000    /* weights times examples: about a millisecond */
#define HUGE_NETWORK 8000000 /* weights; two traces of it at once would take too much memory */

/* What a trace is of. */
typedef struct {
    guint64 serial, generation;
    gint64 what_if; /* from scene_what_if */
} TraceSubject;

/* A request has the snapshot, and a result the trace. */
typedef struct {
    TraceSubject subject;
    const Snapshot *snapshot;
    Trace *trace;
} TraceJob;

struct Tracer {
    Job *job;
    TraceJob now;
    gboolean behind;
};

static void trace_job_free(void *data)
{
    TraceJob *tracing = data;
    g_clear_pointer(&tracing->snapshot, snapshot_unref);
    trace_free(tracing->trace);
    g_free(tracing);
}

static Trace *trace_of(const Run *run, TraceSubject subject, GiveUp give_up)
{
    const gint64 example = subject.what_if - 1;
    return subject.what_if ? trace_what_if(run, example % SET_COUNT, example / SET_COUNT)
                           : trace_next_unless(run, give_up);
}

static gboolean is_cancelled(void *job)
{
    return job_cancelled(job);
}

static void work(Job *job, void *data)
{
    const TraceJob *request = data;
    const TraceJob result = {
        request->subject, NULL,
        trace_of(request->snapshot->run, request->subject, (GiveUp){is_cancelled, job})};
    job_publish(job, g_memdup2(&result, sizeof result));
}

Tracer *tracer_new(App *app)
{
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->job = job_new(app, work, trace_job_free, trace_job_free);
    return tracer;
}

void tracer_free(Tracer *tracer)
{
    job_free(tracer->job);
    trace_free(tracer->now.trace);
    g_free(tracer);
}

void tracer_clear(Tracer *tracer)
{
    job_clear(tracer->job);
    g_clear_pointer(&tracer->now.trace, trace_free);
}

gint64 scene_what_if(const Scene *scene)
{
    const ViewOptions *options = &scene->options;
    if (!options->has_example || options->example_set == SET_TEST ||
        options->example_row >= run_rows(scene->snapshot->run, options->example_set).count)
        return 0;
    return 1 + (gint64)options->example_row * SET_COUNT + options->example_set;
}

static gboolean same_subject(TraceSubject a, TraceSubject b)
{
    return a.serial == b.serial && a.generation == b.generation && a.what_if == b.what_if;
}

static void adopt(Tracer *tracer, TraceSubject subject, Trace *trace)
{
    trace_free(tracer->now.trace);
    tracer->now = (TraceJob){.subject = subject, .trace = trace};
}

static void follow_slowly(Tracer *tracer, const Snapshot *snapshot, TraceSubject wanted)
{
    const gboolean busy = job_busy(tracer->job); /* first, so that no result slips in between */
    TraceJob *result = job_result(tracer->job);
    if (result && result->trace)
        adopt(tracer, result->subject, g_steal_pointer(&result->trace));
    if (busy || (tracer->now.trace && same_subject(tracer->now.subject, wanted)))
        return;
    if (tracer->now.trace && net_weight_count(tracer->now.trace->after) > HUGE_NETWORK) {
        if (!snapshot->paused && tracer->now.subject.generation == wanted.generation)
            return;
        g_clear_pointer(&tracer->now.trace, trace_free);
    }
    const TraceJob request = {wanted, snapshot_ref(snapshot), NULL};
    job_request(tracer->job, g_memdup2(&request, sizeof request));
}

Trace *tracer_follow(Tracer *tracer, const Scene *scene)
{
    const Snapshot *snapshot = scene->snapshot;
    const TraceSubject wanted = {snapshot->serial, snapshot->generation, scene_what_if(scene)};
    if (!tracer->now.trace || !same_subject(tracer->now.subject, wanted)) {
        const size_t examples = wanted.what_if ? 1 : run_next_batch(snapshot->run);
        if (net_weight_count(snapshot->run->learner->net) * examples <= QUICK_WORK)
            adopt(tracer, wanted, trace_of(snapshot->run, wanted, (GiveUp){0}));
        else
            follow_slowly(tracer, snapshot, wanted);
    }
    tracer->behind = !same_subject(tracer->now.subject, wanted);
    return tracer->now.subject.generation == wanted.generation ? tracer->now.trace : NULL;
}

gboolean tracer_behind(const Tracer *tracer)
{
    return tracer->behind;
}
