/* Pinned runs are set aside whole, to be compared, saved or brought back. */
#pragma once

#include "plot/comparisons/pins.h"
#include "ui/player/snapshot.h"

/* It starts as all zero. The pins are in the order of their numbers. */
typedef struct {
    int count;
    Pin *summaries[PINS_LIMIT];
    const Snapshot *snapshots[PINS_LIMIT];
} PinList;

/* Returns the pin's number, or 0 if the list is full. Without a name, it is called "pin NUMBER". */
int pin_list_add(PinList *list, const Snapshot *snapshot, const char *name);
void pin_list_remove(PinList *list, int index);
void pin_list_clear(PinList *list);
