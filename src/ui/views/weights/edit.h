/* Typing a new value for a weight, and telling what that did to the loss. */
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
} Edit;

/* Pauses the run and opens the prompt. */
void edit_begin(Edit *edit, App *app, const Net *net, WeightIndex weight);

/* What to inspect: the page and, until the run moves on, the loss before the edit. */
InspectChoice edit_choice(const Edit *edit, const Snapshot *snapshot, InspectWhat page);

/* FALSE unless the inspection is of the edit's outcome. */
gboolean edit_status(const Edit *edit, const Inspection *inspection, Status *status);
