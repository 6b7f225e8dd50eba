#include "ui/layout.h"

/* A panel goes beside the view only when that leaves the view the 80 columns it is made for. */
#define VIEW_WIDTH 80
#define PANEL_LEAST_WIDTH 36
#define PANEL_MOST_WIDTH 60

Layout layout_screen(int width, int height, int panel_rows)
{
    Layout layout = {.usable = width >= LAYOUT_LEAST_WIDTH && height >= LAYOUT_LEAST_HEIGHT};
    if (!layout.usable)
        return layout;
    Rect rest = {0, 0, width, height};
    layout.title = rect_cut_top(&rest, 1);
    layout.tabs = rect_cut_top(&rest, 1);
    layout.keys = rect_cut_bottom(&rest, 1);
    layout.settings = rect_cut_bottom(&rest, 1);
    layout.status = rect_cut_bottom(&rest, 1);
    layout.body = rest;
    if (panel_rows != 0 && width >= VIEW_WIDTH + PANEL_LEAST_WIDTH) {
        const int share = CLAMP(width / 3, PANEL_LEAST_WIDTH, PANEL_MOST_WIDTH);
        layout.panel = rect_cut_right(&rest, MIN(share, width - VIEW_WIDTH));
    } else if (panel_rows == PANEL_BESIDE) {
        layout.panel = rect_cut_right(&rest, PANEL_LEAST_WIDTH);
    } else if (panel_rows > 0) {
        layout.panel = rect_cut_bottom(&rest, MIN(panel_rows, rest.height / 2));
    }
    layout.view = rest;
    return layout;
}
