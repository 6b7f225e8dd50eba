#include "train/analysis/trail.h"

#include "train/run/run_private.h"

#include <string.h>

#define MOST_POINTS 2048
#define LEAST_POINTS 4
#define MOST_VALUES 4000000  /* 16 MB */
#define WORK_AT_ONCE 5000000 /* weights times rows */

const float *trail_point(const Trail *trail, size_t index)
{
    return trail->points + index * trail->size;
}

static void add_point(Trail *trail, const float *weights, gint64 update)
{
    memmove(trail->points + trail->count * trail->size, weights, trail->size * sizeof(float));
    trail->updates[trail->count++] = update;
}

static gint64 next_point(const Trail *trail)
{
    const gint64 last = trail->updates[trail->count - 1];
    return last + ((gint64)(trail->spacing * (double)(last - trail->updates[0])) | 1);
}

static gboolean is_due(const Trail *trail, gint64 update)
{
    const gint64 late = update - next_point(trail);
    return late >= 0 && late % 2 == 0;
}

static void thin(Trail *trail)
{
    const size_t count = trail->count;
    trail->spacing = 1.5 * trail->spacing + 1.0 / (double)trail->capacity;
    trail->count = 1;
    for (size_t i = 1; i < count; i++)
        if (is_due(trail, trail->updates[i]))
            add_point(trail, trail_point(trail, i), trail->updates[i]);
}

static void record(Trail *trail)
{
    add_point(trail, trail->replay->learner->net->block, trail->replay->update);
    while (trail->count == trail->capacity && !trail->start_only)
        thin(trail);
}

gboolean trail_has_room(const Net *net)
{
    return MOST_VALUES / net->block_size >= LEAST_POINTS;
}

static void begin_here(Trail *trail)
{
    trail->shape = net_shape(trail->replay->learner->net);
    trail->size = trail->replay->learner->net->block_size;
    trail->problem = trail->replay->problem;
    trail->spacing = 0;
    trail->count = 0;
    trail->start_only = !trail_has_room(trail->replay->learner->net);
    trail->capacity = trail->start_only ? 1 : MIN(MOST_VALUES / trail->size, MOST_POINTS);
    trail->points = g_renew(float, trail->points, trail->size * trail->capacity);
    trail->updates = g_renew(gint64, trail->updates, trail->capacity);
    record(trail);
}

Trail *trail_new(Run *from)
{
    Trail *trail = g_new0(Trail, 1);
    trail->replay = from;
    begin_here(trail);
    return trail;
}

Trail *trail_from_start(const Run *run)
{
    Trail *trail = trail_new(run_restarted(run));
    if (trail->start_only)
        g_clear_pointer(&trail->replay, run_free);
    return trail;
}

void trail_free(Trail *trail)
{
    if (!trail)
        return;
    run_free(trail->replay);
    g_free(trail->points);
    g_free(trail->updates);
    g_free(trail);
}

gboolean keeps_shape(const Run *run, gint64 until)
{
    for (guint i = run->applied; i < run->changes->len; i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        const SettingId id = change_setting(change);
        if (change->update <= until &&
            (id == SETTING_HIDDEN || id == SETTING_ACTIVATION || id == SETTING_DERIVE))
            return FALSE;
    }
    return TRUE;
}

gboolean trail_leads_to(const Trail *trail, const Run *run)
{
    const Run *replay = trail->replay;
    return replay && run->update >= trail->updates[0] &&
           run_begins_with(run, replay->changes, replay->applied, replay->update);
}

static void note_position(Trail *trail)
{
    const Shape shape = net_shape(trail->replay->learner->net);
    if (!same_sizes(&shape, &trail->shape) || trail->replay->problem != trail->problem)
        begin_here(trail);
    else if (!trail->start_only && is_due(trail, trail->replay->update))
        record(trail);
}

gboolean trail_extend(Trail *trail, const Run *run, gint64 update, GiveUp give_up)
{
    Run *replay = trail->replay;
    if (!replay)
        return TRUE;
    run_follow(replay, run);
    run_set_give_up(replay, give_up);
    note_position(trail);
    const gint64 affordable = 1 + WORK_AT_ONCE / (trail->size * run_rule(replay).batch);
    const gint64 goal = MIN(update, replay->update + affordable);
    while (replay->update < goal && !give_up_now(give_up)) {
        run_advance(replay, CLAMP(next_point(trail) - replay->update, 1, goal - replay->update));
        note_position(trail);
    }
    run_set_give_up(replay, (GiveUp){0});
    return replay->update >= update;
}
