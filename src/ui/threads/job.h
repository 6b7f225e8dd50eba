/* A job does slow work for a view, on a thread of its own at low priority. The newest request
 * replaces any earlier one, and each result redraws the screen. */
#pragma once

#include "net/learner.h"

typedef struct App App;
typedef struct Job Job;

/* Runs on the job's thread, and may touch only the request: give it a snapshot_ref. */
typedef void (*JobWork)(Job *job, void *request);

Job *job_new(App *app, JobWork work, GDestroyNotify free_request, GDestroyNotify free_result);
void job_free(Job *job); /* cancels, and waits */

/* The same without waiting, for work that cannot be cut short. The thread frees the job later. */
void job_abandon(Job *job);

/* --- On the screen's thread */

/* Takes the request, drops any that waits and cancels the one under way. To follow a live run
 * without cancelling for ever, ask again only when the job is not busy: its end redraws too. */
void job_request(Job *job, void *request);
void job_cancel(Job *job);
void job_clear(Job *job); /* cancels, and frees the results, including any still to come */
gboolean job_busy(Job *job);

/* The latest result, of this request or an earlier one; NULL before the first. It is the caller's
 * to use until the next job_result. */
void *job_result(Job *job);

/* --- Inside the work */

/* Ask every few milliseconds, from any thread, and return when it is TRUE. */
gboolean job_cancelled(Job *job);
GiveUp job_give_up(Job *job); /* the same question, for an evaluation to ask */

/* Takes a result: a rough one first and finer ones later, if that helps. */
void job_publish(Job *job, void *result);
