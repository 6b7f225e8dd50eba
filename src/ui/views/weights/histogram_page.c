#include "ui/views/weights/histogram_page.h"

#include "base/text.h"
#include "plot/figures/histograms.h"
#include "train/worked/symbols.h"
#include "ui/draw/pane.h"
#include "ui/draw/tiles.h"

#define NAME_WIDTH 9
#define GAP 2
#define LEAST_ROWS 3 /* for one layer */
#define MOST_ROWS 12

static void draw_histogram(Canvas *canvas, Rect rect, const Chart *chart)
{
    const Rect ends = rect_cut_bottom(&rect, 1);
    draw_thumbnail(canvas, rect, chart);
    const NumberText low = number_short(chart->x.low, 2), high = number_short(chart->x.high, 2);
    if (chart->x.low < 0 && text_width(low.text) + text_width(high.text) + 3 > ends.width) {
        g_autofree char *both = g_strconcat("±", high.text, NULL);
        canvas_text_in(canvas, ends.x, ends.y, ends.width, ALIGN_CENTRE, INK_DIM, both);
        return;
    }
    canvas_text(canvas, ends.x, ends.y, INK_DIM, low.text);
    canvas_text(canvas, ends.x + ends.width - text_width(high.text), ends.y, INK_DIM, high.text);
}

/* A scale with the healthy range in green, between the ratio and a caption. */
static void draw_ratio(Canvas *canvas, Rect rect, const Chart *chart)
{
    const Series *marker = ratio_marker(chart);
    const int y = rect_centred(rect, rect.width, LEAST_ROWS).y;
    if (marker->name)
        canvas_text_in(canvas, rect.x, y, rect.width, ALIGN_CENTRE, pen_ink(marker->pen) | BOLD,
                       marker->name);
    draw_chart_bare(canvas, (Rect){rect.x, y + 1, rect.width, 1}, chart);
    canvas_text_in(canvas, rect.x, y + 2, rect.width, ALIGN_CENTRE, INK_BEST, "healthy range");
}

void histogram_page_draw(Canvas *canvas, Rect area, const Inspection *inspection, int *first)
{
    static const char *const headings[] = {"activations", "weights", "gradients",
                                           "update / weight"};
    const Net *net = inspection->run->learner->net;
    Rect room = rect_inset(draw_pane(canvas, area, "Histograms of each layer"), 1, 0);
    const Rect header = rect_cut_top(&room, 1);
    const int rows = CLAMP(room.height / net->depth, LEAST_ROWS, MOST_ROWS);
    const int shown = MIN(room.height / rows, net->depth);
    const int width = (room.width - NAME_WIDTH + GAP) / HISTOGRAMS_PER_LAYER;
    *first = CLAMP(*first, 0, net->depth - shown);
    for (int l = *first; l < *first + shown && width > GAP; l++) {
        Rect row = rect_cut_top(&room, rows);
        rect_cut_top(&row, rows > 5);
        canvas_text(canvas, row.x, row.y + (row.height - 1) / 2, BOLD, name_layer(net, l).text);
        for (int kind = 0; kind < HISTOGRAMS_PER_LAYER; kind++) {
            const Rect cell = {row.x + NAME_WIDTH + kind * width, row.y, width - GAP, row.height};
            canvas_text_in(canvas, cell.x, header.y, cell.width, ALIGN_CENTRE, BOLD,
                           headings[kind]);
            (kind == HISTOGRAM_RATIO ? draw_ratio : draw_histogram)(
                canvas, cell, inspection->maps->charts->pdata[l * HISTOGRAMS_PER_LAYER + kind]);
        }
    }
    g_autofree char *remark = g_strdup_printf("layers %d to %d of %d; the arrows scroll",
                                              *first + 1, *first + shown, net->depth);
    if (shown < net->depth)
        draw_pane_remark(canvas, area, remark);
}
