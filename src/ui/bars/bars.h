/* The bars are the lines of text above and below the view. */
#pragma once

#include "ui/app.h"
#include "ui/layout.h"

void bars_draw_title(const App *app, Canvas *canvas);
void bars_draw_tabs(App *app, Canvas *canvas);
void bars_draw_status(App *app, Canvas *canvas);
void bars_draw_keys(App *app, Canvas *canvas);

/* "Epoch 12 · 50/s · running" */
char *bars_progress(const App *app);
