/* This lets one pane of a view fill the view's whole area, for the Z key and for lessons.
 *
 * A view names its panes in View.panes. To draw, it works out its usual layout, passes the rects to
 * enlarge_pane, and then draws each pane whose rect is not empty. */
#pragma once

#include "term/canvas/rect.h"
#include "term/key.h"

#define MOST_PANES 12

typedef struct {
    gboolean enlarged;
    int chosen; /* an index into View.panes */

    /* The panes as they were last drawn. */
    int count; /* of those that exist */
    gboolean exists[MOST_PANES];
    Rect rects[MOST_PANES];
} PaneChoice;

/* While a pane is enlarged, sets its rect to `area` and empties the others. `rects` are in the
 * order of View.panes. Pass a pane's empty rect if it merely had no room, and NULL if it does not
 * exist for this data or page. */
void enlarge_pane(PaneChoice *choice, Rect area, Rect *const *rects, int count);

/* Each chooses a pane: the one after the chosen one, or the one that was clicked. */
void enlarge_choose_next(PaneChoice *choice);
void enlarge_choose_at(PaneChoice *choice, Mouse mouse);
