/* Ticks are the round numbers, or the names, that stand along an axis. */
#pragma once

#include "base/text.h"
#include "plot/chart/axis.h"

#define TICKS_MOST 64

typedef struct {
    double value;
    const char *name; /* borrowed from the axis; NULL for a number */
    NumberText number;
} Tick;

typedef struct {
    int count;
    int room;               /* columns for each name, from ticks_across */
    Tick items[TICKS_MOST]; /* by value */
} Ticks;

/* As many ticks as there can be without passing `most`. */
Ticks axis_ticks(const Axis *axis, const AxisRange *range, int most);

/* Ticks whose labels fit side by side in `columns` characters, once names are cut to `room`. */
Ticks ticks_across(const Axis *axis, const AxisRange *range, int columns);

/* Widens a range a little, if that puts round numbers evenly in the middles of `rows` rows. Returns
 * the ticks either way. */
Ticks ticks_on_rows(const Axis *axis, AxisRange *range, int rows);

const char *tick_text(const Tick *tick);
int ticks_widest(const Ticks *ticks);
