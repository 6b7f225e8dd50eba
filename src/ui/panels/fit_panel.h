/* One picture of the fit that follows the run: the decision boundary or the fitted curve if the
 * data has so few inputs, and otherwise the confusion matrix or predicted against actual. A panel
 * is made by live_fit_new. */
#pragma once

#include "ui/panels/fit_panes.h"
#include "ui/view.h"

/* Whether it is a plot, which needs height, and not a confusion matrix. */
gboolean fit_panel_is_picture(const Problem *problem);

/* The columns that it wants at this height, frame included. It makes do with any number. */
int fit_panel_columns(const Problem *problem, int height);

/* With its frame and title. */
void fit_panel_draw(LivePicture *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect);

/* The same with the loss, for when the curves are out of sight. */
void fit_panel_draw_alone(LivePicture *panel, const Scene *scene, Canvas *canvas, Rect rect);

/* Adds what was last drawn to a figure. */
void fit_panel_export(LivePicture *panel, Figure *figure);
