/* The Landscape view's background work: replay the path, find the plane, and chart the surface,
 * roughly at first and then more finely. */
#pragma once

#include "plot/surface.h"
#include "ui/view.h"

typedef struct {
    PlaneChoice plane;
    gboolean ahead; /* chart the next updates, and not those so far */
} SurveyOptions;

typedef struct {
    Figure *figure; /* holds the chart, so that it can be shared */
    const Chart *chart;
    PlaneChoice plane;
    int ahead;          /* how many updates it looks ahead */
    gboolean runs_away; /* the last of those blows the weights up */
    double replayed;    /* the share of the path that is known */
} Survey;

typedef struct Surveyor Surveyor;

Surveyor *surveyor_new(App *app);
void surveyor_free(Surveyor *surveyor);

/* Sets work going if the snapshot or the options are new, and returns the latest survey of this
 * run, or NULL. It is valid until the next call. */
const Survey *surveyor_follow(Surveyor *surveyor, const Snapshot *snapshot, SurveyOptions options);

/* Stops the work, for when the view is out of sight. The path so far is kept. */
void surveyor_rest(Surveyor *surveyor);
