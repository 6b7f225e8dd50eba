/* The pages of the Fit view. Each has one main pane, and others beside it if there is room. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "term/canvas/rect.h"

/* A page is known by its main pane. This lists the pages that suit the data, starting with the one
 * that says most about it, and returns how many there are. */
int fit_pages(const Problem *problem, FitPart pages[FIT_PART_COUNT]);
const char *fit_page_name(const Problem *problem, FitPart page);

/* A pane that is not shown has an empty rect. */
typedef struct {
    Rect panes[FIT_PART_COUNT];
} FitLayout;

FitLayout fit_layout(const Run *run, FitPart page, Rect area);
