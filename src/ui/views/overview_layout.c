/* Shares the Overview's area among its three panels. */
#include "ui/views/overview_layout.h"

#define LEAST_CURVES_WIDTH 42
#define LEAST_CURVES_HEIGHT 10
#define LEAST_FIT_WIDTH 22
#define LEAST_WEIGHTS_HEIGHT 5
#define LOW_AREA 26 /* rows: with fewer, a fit over the weights would be too flat to read */

static Rect cut_weights(Rect *area, const OverviewWishes *wishes)
{
    const int most = MIN(area->height * 3 / 7, area->height - LEAST_CURVES_HEIGHT);
    if (most < LEAST_WEIGHTS_HEIGHT)
        return (Rect){0};
    const int rows = wishes->weight_rows(wishes->context, area->width, most);
    return rect_cut_bottom(area, MIN(rows, most));
}

static Rect cut_fit(Rect *area, const OverviewWishes *wishes)
{
    const int most = MIN(area->width * 3 / 7, area->width - LEAST_CURVES_WIDTH);
    if (most < LEAST_FIT_WIDTH)
        return (Rect){0};
    const int columns = wishes->fit_columns(wishes->context, area->height);
    return rect_cut_right(area, CLAMP(columns, LEAST_FIT_WIDTH, most));
}

OverviewLayout overview_layout(Rect area, const OverviewWishes *wishes)
{
    OverviewLayout layout;
    if (wishes->tall_fit && area.height < LOW_AREA) {
        layout.fit = cut_fit(&area, wishes);
        layout.weights = cut_weights(&area, wishes);
    } else {
        layout.weights = cut_weights(&area, wishes);
        layout.fit = cut_fit(&area, wishes);
    }
    layout.curves = area;
    return layout;
}
