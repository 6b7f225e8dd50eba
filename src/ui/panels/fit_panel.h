/* One picture of the fit that follows the run: the decision boundary or the fitted curve if the
 * data has so few inputs, and otherwise the confusion matrix or predicted against actual. */
#pragma once

#include "ui/view.h"

typedef struct FitPanel FitPanel;

FitPanel *fit_panel_new(App *app);
void fit_panel_free(FitPanel *panel);
void fit_panel_clear(FitPanel *panel); /* frees the picture until it is next drawn */

/* Whether it is a plot, which needs height, and not a confusion matrix. */
gboolean fit_panel_is_picture(const Problem *problem);

/* The columns that it wants at this height, frame included. It makes do with any number. */
int fit_panel_columns(const Problem *problem, int height);

/* With its frame and title. */
void fit_panel_draw(FitPanel *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect);

/* The same with the loss, for when the curves are out of sight. */
void fit_panel_draw_alone(FitPanel *panel, const Scene *scene, Canvas *canvas, Rect rect);

/* Adds what was last drawn to a figure. */
void fit_panel_export(FitPanel *panel, Figure *figure);
