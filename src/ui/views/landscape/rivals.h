/* The pinned runs that race the live run on the Landscape. Their paths can share a plane with its
 * path only if they are on the same data and have the same layer sizes. */
#pragma once

#include "train/analysis/plane.h"
#include "ui/pins.h"

typedef struct {
    const Snapshot *snapshot; /* a reference */
    int number;
    const char *name; /* interned */
    Trail *trail;     /* NULL until rivals_extend replays it */
} Rival;

/* It starts as all zero. */
typedef struct {
    int count;
    Rival items[PINS_LIMIT];
} Rivals;

/* Makes the rivals those of the pins that can race this run, and returns whether that changed them.
 * `pins` may be NULL. */
gboolean rivals_choose(Rivals *rivals, const PinList *pins, const Snapshot *live);

/* Makes the rivals the same runs as `wanted`, and keeps the trail of each one that stays. */
void rivals_follow(Rivals *rivals, const Rivals *wanted);
void rivals_clear(Rivals *rivals);

/* Replays for a few milliseconds, and returns whether every path is whole. */
gboolean rivals_extend(Rivals *rivals, GiveUp give_up);

/* Lists those whose replay has begun, and returns how many there are. */
int rivals_list(const Rivals *rivals, Racer *racers);
