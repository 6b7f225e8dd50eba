/* This file plans the changes that are still to come, which --at gives. A change may be timed by
 * its update or by its epoch, and a run always obeys the update. Epochs are turned into updates by
 * following the plan, since each change of the batch size alters the updates in an epoch. */
#include "train/run/run_private.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

/* A place in the future of a run, and its settings there. */
typedef struct {
    Settings settings;
    gint64 epoch, update;
    size_t position;
} Forecast;

char *change_text(Change change)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "%s:%s=%s",
                           change.by_epoch ? (gint64)change.epoch : change.update,
                           change.by_epoch ? "e" : "", change.name, change.value);
}

static gboolean parse_change(const char *line, Change *change, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(line, ":=", 3);
    const gboolean whole = g_strv_length(parts) == 3;
    change->by_epoch = whole && g_str_has_suffix(parts[0], "e");
    if (change->by_epoch)
        *strrchr(parts[0], 'e') = '\0';
    gint64 time;
    if (!whole ||
        !g_ascii_string_to_signed(parts[0], 10, 0,
                                  change->by_epoch ? LAST_PLANNED_EPOCH : G_MAXINT64, &time, NULL))
        return fail_usage(error,
                          "--at takes WHEN:NAME=VALUE, such as 500:rate=0.01 after 500 updates or "
                          "10e:rate=0.01 after 10 epochs, not '%s'",
                          line);
    if (change->by_epoch)
        change->epoch = (double)time;
    else
        change->update = time;
    change->name = text_intern(parts[1]);
    change->value = text_intern(parts[2]);
    return TRUE;
}

static gboolean check_in_future(const Run *run, const Change *change, const char *line,
                                GError **error)
{
    if (change->by_epoch ? change->epoch >= run_progress(run) : change->update >= run->update)
        return TRUE;
    return fail_usage(error, "--at %s is in the past: the run has made %s updates in %s epochs",
                      line, number_grouped(run->update).text, number_grouped(run->epoch).text);
}

/* The update at which a change comes, unless the batch size changes before then. */
static gint64 update_of(const Change *change, const Forecast *at, const Problem *problem)
{
    const gint64 epochs = (gint64)change->epoch - at->epoch;
    if (!change->by_epoch || epochs <= 0)
        return change->by_epoch ? at->update : change->update;
    const size_t rows = problem->sets[SET_TRAIN].count;
    const size_t batch = settings_batch_size(&at->settings, problem);
    return at->update + updates_for(rows - at->position, batch) +
           (epochs - 1) * updates_for(rows, batch);
}

static void move_to(Forecast *at, gint64 update, const Problem *problem)
{
    const size_t rows = problem->sets[SET_TRAIN].count;
    const size_t batch = settings_batch_size(&at->settings, problem);
    const gint64 in_this_epoch = updates_for(rows - at->position, batch);
    gint64 updates = update - at->update;
    if (updates >= in_this_epoch) {
        updates -= in_this_epoch;
        at->epoch += 1 + updates / updates_for(rows, batch);
        at->position = 0;
        updates %= updates_for(rows, batch);
    }
    at->position += (size_t)updates * batch;
    at->update = update;
}

/* Those that are timed by update come first. Each kind is in the order of time. */
static int by_kind_and_time(const void *a, const void *b)
{
    const Change *first = *(const Change *const *)a, *second = *(const Change *const *)b;
    if (first->by_epoch != second->by_epoch)
        return first->by_epoch - second->by_epoch;
    if (first->by_epoch)
        return (first->epoch > second->epoch) - (first->epoch < second->epoch);
    return (first->update > second->update) - (first->update < second->update);
}

/* Of two changes, either of which may be NULL, the one that comes first. At the same update that
 * is the one that was given first. */
static const Change *earlier(const Change *a, const Change *b, const Forecast *at,
                             const Problem *problem)
{
    if (!a || !b)
        return a ? a : b;
    const gint64 lead = update_of(b, at, problem) - update_of(a, at, problem);
    return lead > 0 || (lead == 0 && a < b) ? a : b;
}

/* Makes these the run's changes, with those still to come in order, if they can all be made. */
static gboolean adopt_changes(Run *run, const GArray *changes, GError **error)
{
    g_autoptr(GPtrArray) coming = g_ptr_array_new();
    guint timed_by_update = 0;
    for (guint i = run->applied; i < changes->len; i++) {
        g_ptr_array_add(coming, &g_array_index(changes, Change, i));
        timed_by_update += !g_array_index(changes, Change, i).by_epoch;
    }
    g_ptr_array_sort(coming, by_kind_and_time); /* stable */

    g_autoptr(GArray) plan = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_append_vals(plan, changes->data, run->applied);
    g_autoptr(Problem) problem = problem_ref(run->problem);
    Forecast at = {run->settings, run->epoch, run->update, run->position};
    for (guint i = 0, j = timed_by_update; plan->len < changes->len;) {
        Change next = *earlier(i < timed_by_update ? coming->pdata[i] : NULL,
                               j < coming->len ? coming->pdata[j] : NULL, &at, run->problem);
        i += !next.by_epoch;
        j += next.by_epoch;
        next.update = update_of(&next, &at, run->problem);
        move_to(&at, next.update, run->problem);
        if (!run_change_settings(&at.settings, &problem, run, &next, error)) {
            g_prefix_error(error, "the change at %s %s: ", next.by_epoch ? "epoch" : "update",
                           number_grouped(next.by_epoch ? (gint64)next.epoch : next.update).text);
            return FALSE;
        }
        g_array_append_val(plan, next);
    }
    g_array_unref(run->changes);
    run->changes = g_steal_pointer(&plan);
    return TRUE;
}

gboolean run_schedule(Run *run, const char *lines, GError **error)
{
    g_autoptr(GArray) changes = g_array_copy(run->changes);
    g_auto(GStrv) split = g_strsplit_set(*lines ? lines : " ", "\n", -1);
    for (char **line = split; *line; line++) {
        Change change = {0};
        if (!parse_change(*line, &change, error) || !check_in_future(run, &change, *line, error))
            return FALSE;
        g_array_append_val(changes, change);
    }
    if (!adopt_changes(run, changes, error))
        return FALSE;
    run_apply_due(run);
    return TRUE;
}

gboolean run_restore_changes(Run *run, GArray *changes, GError **error)
{
    run->settings = run->start;
    for (run->applied = 0; run->applied < changes->len; run->applied++) {
        const Change *change = &g_array_index(changes, Change, run->applied);
        if (change->update > run->update || !change->before)
            break;
        if (!run_change_settings(&run->settings, &run->problem, run, change, error))
            return FALSE;
    }
    return adopt_changes(run, changes, error);
}
