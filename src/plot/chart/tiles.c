#include "plot/chart/tiles.h"

#include <math.h>

#define TILE_SIDE 72.0 /* in a file */
#define TILE_GAP 8.0
#define FEWEST_ACROSS 4

/* Width over height. The samples of a smooth map have no shape of their own. */
static double aspect_of(const Grid *grid)
{
    return grid && !grid->smooth ? (double)grid->columns / grid->rows : 1;
}

void diagram_add_tile(Chart *diagram, Box box, const Chart *chart, gboolean chosen)
{
    const Box title = {box.x + 2, box.y, box.width, LINE_HEIGHT};
    box = (Box){title.x, title.y + LINE_HEIGHT, box.width - 4, box.height - LINE_HEIGHT - 3};
    if (chart->grid) {
        box.width = MIN(box.width, box.height * aspect_of(chart->grid));
        box.height = box.width / aspect_of(chart->grid);
    }
    diagram_add(diagram, (DiagramShape){SHAPE_TEXT, title, chosen ? PEN_CURSOR : PEN_TEXT,
                                        .text = chart->title ? chart->title : "", .bold = chosen});
    diagram_add(diagram, (DiagramShape){SHAPE_CHART, box, .chart = chart_ref(chart)});
    if (chosen)
        diagram_add(diagram, (DiagramShape){SHAPE_BOX, box, PEN_CURSOR, .line_width = 2});
}

Chart *tiles_diagram(const char *title, const Figure *tiles)
{
    Chart *const *charts = (Chart *const *)tiles->charts->pdata;
    const int count = (int)tiles->charts->len;
    const int across = MAX((int)ceil(sqrt(2.0 * count)), FEWEST_ACROSS);
    const int down = (count - 1) / across + 1;
    const double height = LINE_HEIGHT + TILE_SIDE / CLAMP(aspect_of(charts[0]->grid), 0.25, 4);
    Chart *diagram =
        diagram_new(title, across * (TILE_SIDE + TILE_GAP), down * (height + TILE_GAP));
    for (int i = 0; i < count; i++) {
        const int column = i % across, row = i / across;
        const Box box = {column * (TILE_SIDE + TILE_GAP), row * (height + TILE_GAP), TILE_SIDE,
                         height};
        diagram_add_tile(diagram, box, charts[i], FALSE);
    }
    return diagram;
}
