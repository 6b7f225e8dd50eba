/* The layout says where the parts of the screen go. It depends only on the size. */
#pragma once

#include "term/canvas/rect.h"

#define LAYOUT_LEAST_WIDTH 50
#define LAYOUT_LEAST_HEIGHT 14

typedef struct {
    gboolean usable; /* otherwise everything is empty */
    Rect title, tabs, body, status, settings, keys;
    Rect view, panel; /* the body, shared */
} Layout;

/* `panel_rows` is what a lesson's panel needs if it lies below the view, or 0 without a panel. It
 * is PANEL_BESIDE for a panel that wants to stand beside the view even on a narrow screen. */
#define PANEL_BESIDE (-1)
Layout layout_screen(int width, int height, int panel_rows);
