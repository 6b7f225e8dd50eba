#include "train/saved/verify.h"

#include "base/text.h"

#include <math.h>

#define WORK_IN_A_PIECE 1e8 /* weights times rows */

static gboolean same_floats(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && (isfinite(a[i]) || isfinite(b[i])))
            return FALSE;
    return TRUE;
}

/* The padding between the weights is not compared, since it is not saved and may become NaN. */
static gboolean same_net(const Net *a, const Net *b)
{
    if (!a || !b)
        return a == b;
    const Shape shapes[] = {net_shape(a), net_shape(b)};
    gboolean same = memcmp(&shapes[0], &shapes[1], sizeof(Shape)) == 0;
    for (int l = 0; same && l < a->depth; l++)
        for (int unit = 0; unit < a->layers[l].units; unit++)
            for (int source = 0; source <= a->layers[l].inputs; source++)
                same &= same_floats(layer_weight(&a->layers[l], unit, source),
                                    layer_weight(&b->layers[l], unit, source), 1);
    return same;
}

/* The first epoch at which the curves differ, or −1. */
static gint64 first_difference(const History *saved, const History *replayed)
{
    for (size_t i = 0; i < MIN(saved->count, replayed->count); i++) {
        const HistoryPoint *a = &saved->points[i], *b = &replayed->points[i];
        if (a->epoch != b->epoch || !same_floats(a->values[0], b->values[0], QUANTITY_COUNT) ||
            !same_floats(a->values[1], b->values[1], QUANTITY_COUNT))
            return MIN(a->epoch, b->epoch);
    }
    if (saved->count == replayed->count)
        return -1;
    return MIN(history_last(saved)->epoch, history_last(replayed)->epoch) + 1;
}

static void advance_to(Run *replay, gint64 update, const Run *saved, GiveUp give_up,
                       void (*progress)(const Run *, const Run *))
{
    run_advance(replay, 0);
    while (replay->update < update && replay->epoch <= saved->epoch && !give_up_now(give_up)) {
        const double work =
            (double)replay->learner->net->block_size * (double)run_next_batch(replay);
        run_advance(replay, MIN(update - replay->update, 1 + (gint64)(WORK_IN_A_PIECE / work)));
        progress(replay, saved);
    }
}

/* What differs from the replay, or NULL. */
static char *find_difference(const Run *saved, GiveUp give_up,
                             void (*progress)(const Run *, const Run *))
{
    g_autoptr(Run) replay = run_restarted(saved);
    run_set_give_up(replay, give_up);
    /* A run that was saved during an evaluation has the curve from before its last update. */
    advance_to(replay, saved->update - saved->unscored, saved, give_up, progress);
    g_autoptr(Run) scored = run_copy(replay);
    advance_to(replay, saved->update, saved, give_up, progress);

    const gboolean has_curve = !saved->unscored || saved->update > 0;
    const gint64 epoch = has_curve ? first_difference(saved->history, scored->history) : -1;
    if (epoch >= 0)
        return g_strdup_printf("curve differs from the replay's at epoch %s",
                               number_grouped(epoch).text);
    if (replay->epoch != saved->epoch || (has_curve && scored->best_epoch != saved->best_epoch))
        return g_strdup("count of epochs differs from the replay's");
    if (!same_net(saved->learner->net, replay->learner->net) ||
        !same_net(saved->best, has_curve ? scored->best : NULL))
        return g_strdup("weights differ from the replay's");
    return NULL;
}

/* Weights that the user supplied replay perfectly, wherever they came from, so they are pointed
 * out. */
static char *explain_agreement(const Run *saved)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The weights and the curve follow from %s and the run's changes.",
                    saved->start_weights ? "starting weights that were taken from a file"
                                         : "the seed");
    guint edits = 0;
    for (guint i = 0; i < saved->applied; i++)
        edits += change_setting(&g_array_index(saved->changes, Change, i)) == SETTING_COUNT;
    if (edits > 0)
        g_string_append_printf(text, " Those set %u weight%s by hand.", edits, text_plural(edits));
    return g_string_free(text, FALSE);
}

ReplayVerdict replay_verify(const Run *saved, GiveUp give_up,
                            void (*progress)(const Run *replay, const Run *saved),
                            char **explanation)
{
    g_autofree char *difference = saved->sealed ? NULL : find_difference(saved, give_up, progress);
    const char *obstacle = saved->sealed          ? "its data now gives other rows"
                           : give_up_now(give_up) ? "the replay was interrupted"
                           : difference           ? saved->inexact
                                                  : NULL;
    if (obstacle) {
        *explanation = g_strdup_printf("The run cannot be replayed exactly here, so it is neither "
                                       "confirmed nor refuted: %s.",
                                       obstacle);
        return REPLAY_IMPOSSIBLE;
    }
    *explanation =
        difference
            ? g_strdup_printf("The run does not follow from its seed and changes: the saved %s.",
                              difference)
            : explain_agreement(saved);
    return difference ? REPLAY_DISAGREES : REPLAY_AGREES;
}
