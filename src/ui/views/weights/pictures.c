/* Sizes and draws the images of the first layer's weights, and describes the chosen one. */
#include "ui/views/weights/pictures.h"

#include "plot/chart/grid.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#define FEWEST_PICTURES 8 /* they shrink until this many fit */

/* Pixels are enlarged while `wanted` pictures still fit, or else pooled until a few do. */
static void size_pictures(const Problem *problem, Rect area, int wanted, int *width, int *height)
{
    for (int factor = 8; factor >= 1; factor--) {
        *width = problem->image_width * factor;
        *height = (problem->image_height * factor + 1) / 2;
        if (tiles_capacity(area, *width, *height) >= wanted)
            return;
    }
    for (int divisor = 2;
         *width > 4 && tiles_capacity(area, *width, *height) < MIN(wanted, FEWEST_PICTURES);
         divisor++) {
        *width = (problem->image_width - 1) / divisor + 1;
        *height = (problem->image_height - 1) / (2 * divisor) + 1;
    }
}

void pictures_draw(WeightImages *pictures, const Inspection *inspection, Canvas *canvas, Rect area)
{
    const int wanted = pictures->zoomed ? 1 : (int)inspection->maps->charts->len;
    int width, height;
    size_pictures(inspection->run->problem, draw_pane(canvas, area, PICTURES_TITLE), wanted, &width,
                  &height);
    draw_tiles(canvas, area, inspection->maps, width, height, TRUE, &pictures->tiles);
    draw_pane_signs(canvas, area, 0);
}

gboolean pictures_act(WeightImages *pictures, Action action)
{
    int across, down;
    if (action_movement(action, pictures->tiles.down, &across, &down))
        tiles_move(&pictures->tiles, across, down);
    else if (action == ACTION_ZOOM)
        pictures->zoomed = !pictures->zoomed;
    else
        return FALSE;
    return TRUE;
}

void pictures_status(const WeightImages *pictures, const Inspection *inspection, Status *status)
{
    const Layer *first = &inspection->run->learner->net->layers[0];
    const int unit = MIN(pictures->tiles.selected, first->units - 1);
    const Chart *picture = g_ptr_array_index(inspection->maps->charts, unit);
    g_autofree char *name = text_fit(picture->title, 14);
    status_set(status, INK_KEY, name, "weights within ±%s, bias %s. Each has its own scale.",
               number_short(grid_range(picture->grid).high, 2).text,
               number_short(first->bias[unit], 2).text);
}
