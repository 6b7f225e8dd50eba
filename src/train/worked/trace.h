/* A trace holds every number of one update. It is worked out on copies, so looking at an update
 * never changes the run. */
#pragma once

#include "net/backprop.h"
#include "train/run/run.h"
#include "train/worked/symbols.h"

#define TRACE_WORKED 4 /* examples of a batch whose passes are kept together */

typedef struct {
    Problem *problem;
    Settings settings;
    Rule rule;
    gint64 epoch, update; /* done before this update */
    gboolean what_if;     /* training would not take these rows next */

    Learner *before;
    Net *after;    /* exactly as training leaves it */
    Net *gradient; /* of the whole batch, without penalties; NULL for a batch of one */

    SetKind set;
    Rows rows;
    uint32_t *batch; /* the rows that the update takes */
    size_t count;

    /* The example in view is batch[member]. It is one of `worked` neighbours from batch[first]. */
    size_t member, first, worked;
    Pass *passes[TRACE_WORKED];
    const Pass *pass;
    const float *r;
    double weight;             /* how much it counts: 1 unless rows.weights says otherwise */
    double error, error_after; /* its loss, before and after the update */
} Trace;

/* The run's next update. */
Trace *trace_next(const Run *run);

/* The same, but it returns NULL soon after `give_up` says TRUE. That answer must not change back.
 */
Trace *trace_next_unless(const Run *run, GiveUp give_up);

/* The update that one example would make by itself. */
Trace *trace_what_if(const Run *run, SetKind set, size_t row);

void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* Brings another example of the batch into view. */
void trace_select(Trace *trace, size_t member);

/* ∂E/∂w without penalties, for the example in view and for the whole batch. */
double trace_example_gradient(const Trace *trace, WeightIndex at);
double trace_batch_gradient(const Trace *trace, WeightIndex at);

/* Writes, in rising order, the indices of the `most` values of greatest size, with `keep` among
 * them unless it is negative. `most` is at least 1. Returns how many it wrote. */
int pick_largest(const double *values, int count, int most, int keep, int *picked);
