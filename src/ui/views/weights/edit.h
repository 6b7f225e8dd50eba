/* The user can type a new value for a weight, and is then told what that did to the loss. */
#pragma once

#include "plot/figures/inspection.h"
#include "train/worked/symbols.h"
#include "ui/app.h"

/* Starts as all zero. */
typedef struct {
    WeightIndex asked; /* what the prompt is for */

    /* The latest edit that was made, and the moment of the run. */
    gboolean made;
    WeightIndex weight;
    float before, after;
    guint64 generation;
    gint64 update;
} WeightEdit;

/* Pauses the run and opens the prompt. */
void edit_begin(WeightEdit *edit, App *app, const Net *net, WeightIndex weight);

/* What to inspect: the page and, until the run moves on, the loss before the edit. */
InspectChoice edit_choice(const WeightEdit *edit, const Snapshot *snapshot, InspectPage page);

/* FALSE unless the inspection is of the edit's outcome. */
gboolean edit_status(const WeightEdit *edit, const Inspection *inspection, Status *status);
