#include "ui/threads/job.h"

#include "ui/core.h"
#include "ui/threads/monitor.h"

#include <stdatomic.h>
#include <sys/resource.h>

#define NICENESS 10

struct Job {
    Mailbox *mailbox;
    JobWork work;
    GDestroyNotify free_request, free_result;
    pthread_t thread;
    gboolean started;
    void *shown; /* the screen's own */

    atomic_bool cancelled;
    Monitor monitor; /* guards the rest */
    void *request, *published;
    gboolean working, closing;
    gboolean abandoned;
    gboolean unwanted; /* job_clear was called since the work began */
};

Job *job_new(App *app, JobWork work, GDestroyNotify free_request, GDestroyNotify free_result)
{
    Job *job = g_new0(Job, 1);
    job->mailbox = app->mailbox;
    job->work = work;
    job->free_request = free_request;
    job->free_result = free_result;
    monitor_init(&job->monitor);
    return job;
}

static void replace(void **place, void *value, GDestroyNotify free_old)
{
    if (*place && free_old)
        free_old(*place);
    *place = value;
}

/* Waits for a request; NULL when the job is closing. */
static void *next_request(Job *job)
{
    monitor_enter(&job->monitor);
    while (!job->request && !job->closing)
        monitor_wait(&job->monitor, NEVER);
    void *request = g_steal_pointer(&job->request);
    job->working = TRUE;
    job->cancelled = FALSE;
    job->unwanted = FALSE;
    monitor_leave(&job->monitor);
    return request;
}

static void destroy(Job *job)
{
    monitor_clear(&job->monitor);
    g_free(job);
}

/* Call it inside the monitor: once the job is closing, its mailbox may be gone. */
static void redraw(const Job *job)
{
    if (!job->closing)
        mailbox_ring(job->mailbox);
}

static void *serve(void *data)
{
    Job *job = data;
#ifdef __linux__ /* elsewhere this would lower the whole process */
    setpriority(PRIO_PROCESS, 0, NICENESS);
#endif
    for (void *request; (request = next_request(job));) {
        job->work(job, request);
        replace(&request, NULL, job->free_request);
        monitor_enter(&job->monitor);
        job->working = FALSE;
        redraw(job);
        monitor_leave(&job->monitor);
    }
    if (job->abandoned)
        destroy(job);
    return NULL;
}

void job_request(Job *job, void *request)
{
    monitor_enter(&job->monitor);
    replace(&job->request, request, job->free_request);
    job->cancelled = TRUE;
    monitor_notify(&job->monitor);
    monitor_leave(&job->monitor);
    if (request && !job->started)
        job->started = pthread_create(&job->thread, NULL, serve, job) == 0;
}

void job_cancel(Job *job)
{
    job_request(job, NULL);
}

void job_clear(Job *job)
{
    job_cancel(job);
    monitor_enter(&job->monitor);
    job->unwanted = TRUE;
    replace(&job->published, NULL, job->free_result);
    monitor_leave(&job->monitor);
    replace(&job->shown, NULL, job->free_result);
}

static void close_job(Job *job, gboolean wait)
{
    job_clear(job);
    const pthread_t thread = job->thread;
    monitor_enter(&job->monitor);
    const gboolean abandoned = job->abandoned = job->working && !wait;
    job->closing = TRUE;
    monitor_notify(&job->monitor);
    monitor_leave(&job->monitor);
    if (abandoned) {
        pthread_detach(thread);
        return;
    }
    if (job->started)
        pthread_join(thread, NULL);
    destroy(job);
}

void job_free(Job *job)
{
    if (job)
        close_job(job, TRUE);
}

void job_abandon(Job *job)
{
    close_job(job, FALSE);
}

gboolean job_busy(Job *job)
{
    monitor_enter(&job->monitor);
    const gboolean busy = job->request || job->working;
    monitor_leave(&job->monitor);
    return busy;
}

void *job_result(Job *job)
{
    monitor_enter(&job->monitor);
    void *fresh = g_steal_pointer(&job->published);
    monitor_leave(&job->monitor);
    if (fresh)
        replace(&job->shown, fresh, job->free_result);
    return job->shown;
}

gboolean job_cancelled(Job *job)
{
    return job->cancelled;
}

static gboolean ask_job(void *job)
{
    return job_cancelled(job);
}

GiveUp job_give_up(Job *job)
{
    return (GiveUp){ask_job, job};
}

void job_publish(Job *job, void *result)
{
    monitor_enter(&job->monitor);
    replace(&job->published, result, job->free_result);
    if (job->unwanted)
        replace(&job->published, NULL, job->free_result);
    redraw(job);
    monitor_leave(&job->monitor);
}
