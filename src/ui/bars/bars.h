/* The lines above and below the views. */
#pragma once

#include "ui/app.h"
#include "ui/layout.h"

void bars_draw_title(const App *app, Canvas *canvas);
void bars_draw_tabs(App *app, Canvas *canvas);
void bars_draw_status(App *app, Canvas *canvas);
void bars_draw_keys(App *app, Canvas *canvas);

/* On the status line, and over the bottom of the view if it is too long for that. */
void bars_draw_message(Canvas *canvas, const Layout *layout, Ink ink, const char *text);

/* "Epoch 12 · 50/s · running" */
char *bars_progress(const App *app);
