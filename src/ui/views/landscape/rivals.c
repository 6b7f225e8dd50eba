#include "ui/views/landscape/rivals.h"

#include "base/text.h"

G_STATIC_ASSERT(PINS_LIMIT < MOST_RACERS);

/* The plane may go through a later moment of the live run, so its sizes must not change by then. */
static gboolean can_race(const Snapshot *pin, const Snapshot *live)
{
    const Shape shape = net_shape(pin->run->learner->net);
    const Shape now = net_shape(live->run->learner->net);
    return pin->source == live->source && same_sizes(&shape, &now) &&
           trail_has_room(pin->run->learner->net) && keeps_shape(live->run, G_MAXINT64);
}

gboolean rivals_choose(Rivals *rivals, const PinList *pins, const Snapshot *live)
{
    Rivals wanted = {0};
    gboolean changed = FALSE;
    for (int i = 0; pins && i < pins->count; i++) {
        if (!can_race(pins->snapshots[i], live))
            continue;
        changed |= rivals->items[wanted.count].snapshot != pins->snapshots[i];
        wanted.items[wanted.count++] = (Rival){pins->snapshots[i], pins->summaries[i]->number,
                                               text_intern(pins->summaries[i]->name), NULL};
    }
    changed |= wanted.count != rivals->count;
    rivals_follow(rivals, &wanted);
    return changed;
}

void rivals_follow(Rivals *rivals, const Rivals *wanted)
{
    Rivals next = *wanted;
    for (Rival *rival = next.items; rival < next.items + next.count; rival++) {
        snapshot_ref(rival->snapshot);
        for (int i = 0; i < rivals->count && !rival->trail; i++)
            if (rivals->items[i].snapshot == rival->snapshot)
                rival->trail = g_steal_pointer(&rivals->items[i].trail);
    }
    rivals_clear(rivals);
    *rivals = next;
}

void rivals_clear(Rivals *rivals)
{
    for (int i = 0; i < rivals->count; i++) {
        snapshot_unref(rivals->items[i].snapshot);
        trail_free(rivals->items[i].trail);
    }
    *rivals = (Rivals){0};
}

gboolean rivals_extend(Rivals *rivals, GiveUp give_up)
{
    for (Rival *rival = rivals->items; rival < rivals->items + rivals->count; rival++) {
        const Run *run = rival->snapshot->run;
        if (!rival->trail)
            rival->trail = trail_from_start(run);
        if (!trail_extend(rival->trail, run, run->update, give_up))
            return FALSE;
    }
    return TRUE;
}

int rivals_list(const Rivals *rivals, Racer *racers)
{
    int count = 0;
    for (const Rival *rival = rivals->items; rival < rivals->items + rivals->count; rival++)
        if (rival->trail)
            racers[count++] =
                (Racer){rival->trail, rival->snapshot->run, rival->name, rival->number};
    return count;
}
