#include "train/run/checkpoints.h"

#include <math.h>

enum {
    MOST_CHECKPOINTS = 48,
    /* Between checkpoints lie enough rows to dwarf the copy, and a millisecond or so of work. */
    LEAST_ROWS_APART = 10000,
    LEAST_WORK_APART = 4000000,
};

Checkpoints checkpoints_new(size_t budget, gint64 loaded_at)
{
    return (Checkpoints){g_ptr_array_new_with_free_func((GDestroyNotify)run_free), budget,
                         loaded_at};
}

void checkpoints_clear(Checkpoints *checkpoints)
{
    g_ptr_array_unref(checkpoints->runs);
}

static const Run *checkpoint(const Checkpoints *checkpoints, guint index)
{
    return g_ptr_array_index(checkpoints->runs, index);
}

static guint count_up_to(const Checkpoints *checkpoints, gint64 update)
{
    guint count = checkpoints->runs->len;
    while (count > 0 && checkpoint(checkpoints, count - 1)->update > update)
        count--;
    return count;
}

const Run *checkpoints_find(const Checkpoints *checkpoints, gint64 update, double epochs)
{
    guint count = count_up_to(checkpoints, update);
    while (count > 0 && run_progress(checkpoint(checkpoints, count - 1)) > epochs)
        count--;
    return count > 0 ? checkpoint(checkpoints, count - 1) : NULL;
}

void checkpoints_truncate(Checkpoints *checkpoints, gint64 update)
{
    g_ptr_array_set_size(checkpoints->runs, (int)count_up_to(checkpoints, update));
    checkpoints->loaded_at = MIN(checkpoints->loaded_at, update);
}

/* At most: checkpoints often share their best weights. */
static size_t bytes_of(const Run *run)
{
    const Learner *learner = run->learner;
    const Net *const nets[] = {learner->net, learner->velocity, learner->variance, run->good,
                               run->best != run->good ? run->best : NULL};
    size_t bytes = sizeof *run + run_rows(run, SET_TRAIN).count * sizeof *run->order +
                   run->history->count * sizeof(HistoryPoint) + run->changes->len * sizeof(Change);
    for (size_t i = 0; i < G_N_ELEMENTS(nets); i++)
        bytes += nets[i] ? nets[i]->block_size * sizeof(float) : 0;
    return bytes;
}

gboolean checkpoints_can_hold(const Checkpoints *checkpoints, const Run *run)
{
    const Run *loaded = checkpoints_find(checkpoints, checkpoints->loaded_at, INFINITY);
    const gboolean is_kept = loaded && loaded->update == checkpoints->loaded_at;
    return bytes_of(run) + (is_kept ? bytes_of(loaded) : 0) <= checkpoints->budget;
}

static gboolean has_room_for(const Checkpoints *checkpoints, const Run *run)
{
    size_t bytes = bytes_of(run);
    for (guint i = 0; i < checkpoints->runs->len; i++)
        bytes += bytes_of(checkpoint(checkpoints, i));
    return checkpoints->runs->len < MOST_CHECKPOINTS && bytes <= checkpoints->budget;
}

/* Drops the one whose loss leaves the smallest gap. Gaps may be wider far from the present, so
 * that a short step back is always quick. */
static void drop_one(Checkpoints *checkpoints, const Run *present, const Run *end)
{
    const guint count = checkpoints->runs->len;
    guint chosen = 0;
    double least = INFINITY;
    for (guint i = 0; i < count; i++) {
        const Run *run = checkpoint(checkpoints, i);
        const double gap = run_progress(i + 1 < count ? checkpoint(checkpoints, i + 1) : end) -
                           (i > 0 ? run_progress(checkpoint(checkpoints, i - 1)) : 0);
        const double cost = gap / sqrt(fabs(run_progress(present) - run_progress(run)));
        if (run->update != checkpoints->loaded_at && cost <= least) {
            least = cost;
            chosen = i;
        }
    }
    g_ptr_array_remove_index(checkpoints->runs, chosen);
}

static gboolean is_far_from(const Run *run, const Run *before)
{
    const double epochs = run_progress(run) - (before ? run_progress(before) : 0);
    const double rows = epochs * (double)run_rows(run, SET_TRAIN).count;
    return rows >= LEAST_ROWS_APART &&
           rows * (double)run->learner->net->block_size >= LEAST_WORK_APART;
}

void checkpoints_offer(Checkpoints *checkpoints, const Run *run, const Run *present, const Run *end)
{
    const Run *before = checkpoints_find(checkpoints, run->update, INFINITY);
    const gboolean is_loaded =
        run->update == checkpoints->loaded_at && run->update > (before ? before->update : 0);
    if (!is_loaded && !(is_far_from(run, before) && checkpoints_can_hold(checkpoints, run)))
        return;
    while (checkpoints->runs->len > 0 && !has_room_for(checkpoints, run))
        drop_one(checkpoints, present, end);
    g_ptr_array_insert(checkpoints->runs, (int)count_up_to(checkpoints, run->update),
                       run_copy(run));
}
