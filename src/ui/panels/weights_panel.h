/* This panel of the Overview shows every layer's weights as heatmaps that follow the run. */
#pragma once

#include "ui/view.h"

typedef struct WeightsPanel WeightsPanel;

WeightsPanel *weights_panel_new(App *app);
void weights_panel_free(WeightsPanel *panel);

/* Frees the heatmaps while the panel is out of sight. */
void weights_panel_clear(WeightsPanel *panel);

/* The rows that it wants at this width, frame included, when it can have no more than `most`. */
int weights_panel_rows(WeightsPanel *panel, const Snapshot *snapshot, int width, int most);

/* With its frame, title and legend. */
void weights_panel_draw(WeightsPanel *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect);

/* Adds what was last drawn to a figure. */
void weights_panel_export(WeightsPanel *panel, Figure *figure);
