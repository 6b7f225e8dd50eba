/* The Fit view's pages: each has one main part, and others beside it as room allows. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "term/rect.h"

typedef enum { PAGE_PLANE, PAGE_UNITS, PAGE_SCORES, PAGE_ERRORS, PAGE_PREDICT, PAGE_COUNT } FitPage;

/* A part that is not shown has an empty rect. */
typedef struct {
    Rect parts[FIT_PART_COUNT];
    Rect example;
} FitLayout;

/* The page at each tab. The one that says most about this data comes first. */
FitPage fit_page_at(const Problem *problem, int tab);
const char *fit_page_name(const Problem *problem, FitPage page);

FitLayout fit_layout(const Run *run, FitPage page, Rect area);
