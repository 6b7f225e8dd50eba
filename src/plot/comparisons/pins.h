/* Runs set aside for comparison, as a chart and as a table of what differs. */
#pragma once

#include "plot/chart/text_table.h"
#include "plot/comparisons/overlay.h"

#define PINS_LIMIT (CHART_CLASS_PENS - 1) /* the live run has a pen too */

typedef struct {
    int number; /* from 1; 0 is the live run */
    char name[32];
    const char *source; /* interned */
    const Run *run;     /* borrowed */
} Pin;

Pin *pin_new(const Run *run, const char *source, int number);
void pin_free(Pin *pin);

/* The axes are those of `like`. With no pin chosen there is no table beside it, as in a figure, so
 * its legend says what differs. */
Chart *pins_chart(const Pin *const *pins, int count, const Run *like, CurveOptions options,
                  OverlayFocus focus);

/* A row for each pin: its results, and each setting that is not the same in all of them. */
TextTable *pins_table(const Pin *const *pins, int count);

/* How a pin differs from another, as "rate 0.1, hidden 4"; "" if it does not. */
char *pin_differences(const Pin *pin, const Pin *other);
