#include "ui/player/snapshot.h"

#include "base/counted.h"

#define QUICK_EVALUATION 8e9 /* weights × rows: a few tenths of a second */

struct SharedRun {
    Run *run;
};

SharedRun *shared_run_new(const Run *run)
{
    SharedRun *shared = counted_new(sizeof(SharedRun));
    shared->run = run_copy(run);
    return shared;
}

static void shared_run_clear(void *shared)
{
    run_free(((SharedRun *)shared)->run);
}

void shared_run_unref(SharedRun *shared)
{
    if (shared)
        counted_unref(shared, shared_run_clear);
}

const Snapshot *snapshot_new(const Snapshot *live)
{
    Snapshot *snapshot = counted_new(sizeof(Snapshot));
    *snapshot = *live;
    snapshot->run = run_copy(live->run);
    snapshot->shared_end = live->shared_end ? counted_ref(live->shared_end) : NULL;
    snapshot->end = live->shared_end ? live->shared_end->run : snapshot->run;
    snapshot->ghosts = g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
    for (guint i = 0; i < live->ghosts->len; i++)
        g_ptr_array_add(snapshot->ghosts, history_copy(live->ghosts->pdata[i]));
    return snapshot;
}

const Snapshot *snapshot_ref(const Snapshot *snapshot)
{
    return counted_ref(snapshot);
}

static void clear(void *data)
{
    const Snapshot *snapshot = data;
    shared_run_unref(snapshot->shared_end);
    run_free((Run *)snapshot->run);
    g_ptr_array_unref(snapshot->ghosts);
}

void snapshot_unref(const Snapshot *snapshot)
{
    if (snapshot)
        counted_unref(snapshot, clear);
}

const Run *snapshot_settled_run(const Snapshot *snapshot)
{
    return snapshot->seeking || snapshot->drifted ? snapshot->end : snapshot->run;
}

static gboolean always(void *context G_GNUC_UNUSED)
{
    return TRUE;
}

gboolean is_slow_to_evaluate(const Run *run)
{
    const size_t rows = run_rows(run, SET_TRAIN).count + run_rows(run, SET_VALIDATION).count;
    return (double)rows * (double)net_weight_count(run->learner->net) > QUICK_EVALUATION;
}

Run *snapshot_copy_run(const Run *run)
{
    Run *copy = run_copy(run);
    if (is_slow_to_evaluate(run))
        run_set_give_up(copy, (GiveUp){always, NULL});
    return copy;
}
