#include "ui/panels/fit_panes.h"

#include "plot/figures/curves.h"
#include "plot/figures/layers.h"
#include "ui/draw/confusion.h"
#include "ui/draw/pane.h"

#include <math.h>
#include <string.h>

#define LEAST_MAP_HEIGHT 10 /* for axes */
#define SIDE_WIDTH 22       /* for the legend and the scores, beside a map that is low and wide */
#define LEAST_TARGET_WIDTH 25
#define LEAST_TARGET_HEIGHT 12

static void *make_fit(const Run *run, const void *choice, double budget)
{
    return fit_new(run, choice, budget);
}

LivePicture *live_fit_new(App *app)
{
    return live_picture_new(app, make_fit, (GDestroyNotify)fit_free, sizeof(FitChoice));
}

/* One measure of both sets: on one line, or under each other in a room of several lines. Each
 * higher `brevity` is shorter. Returns the column after it. */
static int write_measure(Canvas *canvas, Rect room, const Fit *fit, gboolean is_loss, int brevity)
{
    static const char *const names[][2] = {
        {"training ", "validation "}, {"train ", "val. "}, {"", "/ "}};
    const gboolean is_accuracy = !is_loss && fit->run->problem->class_count > 0;
    const gboolean stacked = room.height > 1;
    int x = canvas_text(canvas, room.x, room.y, INK_DIM,
                        is_accuracy ? "accuracy:" : (is_loss ? "error:" : "RMSE:"));
    for (int set = SET_TRAIN; set <= SET_VALIDATION && fit->run->problem->sets[set].count; set++) {
        const NumberText value =
            is_accuracy
                ? number_percent(100 * fit->scores[set], brevity == 0 && fit->scores[set] < 1)
                : number_short((is_loss ? fit->losses : fit->scores)[set], 3);
        const Ink ink = set == SET_TRAIN ? INK_TRAIN : INK_VALIDATION;
        const int y = room.y + stacked * (1 + set);
        x = canvas_text(canvas, (stacked ? room.x : x) + 1, y, ink, names[brevity][set]);
        x = canvas_printf(canvas, x, y, ink | BOLD, "%s%s", fit->scores_sampled ? "≈" : "",
                          value.text);
    }
    return x;
}

/* The measures take `rows` each from the bottom of the room. Returns whether they all fit. */
static gboolean write_measures(Canvas *canvas, Rect room, int rows, const Fit *fit, unsigned shown,
                               int brevity)
{
    gboolean fits = TRUE;
    for (unsigned which = SHOW_SCORE; which <= SHOW_LOSS; which++) {
        if (!(shown & which))
            continue;
        const Rect place = rect_inset(rect_cut_bottom(&room, rows), 1, 0);
        fits &= place.height > 0 && write_measure(canvas, place, fit, which == SHOW_LOSS,
                                                  brevity) <= place.x + place.width;
    }
    return fits;
}

/* A number that is cut would be a wrong number, so the measures are drawn whole or not at all. */
static void draw_measures(Canvas *canvas, Rect *room, int rows, const Fit *fit, unsigned shown)
{
    for (int brevity = 0; brevity <= 2; brevity++) {
        const Rect outer = canvas_clip(canvas, (Rect){0}); /* a trial draws nothing */
        const gboolean fits = write_measures(canvas, *room, rows, fit, shown, brevity);
        canvas->clip = outer;
        if (fits) {
            write_measures(canvas, *room, rows, fit, shown, brevity);
            break;
        }
    }
    rect_cut_bottom(room, rows * (!!(shown & SHOW_SCORE) + !!(shown & SHOW_LOSS)));
}

/* The note goes on the frame, where a legend cannot crowd it out. It loses its first parts if it is
 * too long. */
static void draw_note(Canvas *canvas, Rect frame, const char *note, gboolean thinned)
{
    g_autoptr(GString) text = g_string_new(note);
    if (thinned && !strstr(text->str, SAMPLE_NOTE))
        g_string_prepend(text, text->len ? SAMPLE_NOTE "; " : SAMPLE_NOTE);
    const char *rest = text->str;
    while (strchr(rest, ';') && canvas_text_width(canvas, rest) > frame.width - 4)
        rest = strchr(rest, ';') + 2;
    draw_pane_remark(canvas, frame, rest);
}

static void draw_examples(Canvas *canvas, Rect rect, const Fit *fit, FitPart part, unsigned shown,
                          const ChartCursor *cursor)
{
    Chart chart = *fit_chart(fit, part, 0);
    const char *note = g_steal_pointer(&chart.note);
    Rect inside = draw_pane(canvas, rect, chart.title);
    chart.square = chart.grid && shown & SHOW_SQUARE;
    ChartFrame frame;
    if (chart.grid && inside.width >= MAX(4 * inside.height, 3 * SIDE_WIDTH) &&
        inside.height >= LEAST_MAP_HEIGHT) {
        Rect side = rect_cut_right(&inside, SIDE_WIDTH);
        draw_measures(canvas, &side, 3, fit, shown);
        side = rect_inset(side, 1, 0);
        frame = draw_chart_and_legend(canvas, inside, &side, &chart, cursor);
    } else {
        draw_measures(canvas, &inside, 1, fit, shown);
        const gboolean bare = chart.grid && inside.height < LEAST_MAP_HEIGHT;
        const Rect legend = {inside.x + 1, inside.y, inside.width - 1, 1};
        rect_cut_top(&inside, bare ? draw_legend(canvas, legend, &chart) : 0);
        frame = bare ? draw_chart_bare(canvas, inside, &chart)
                     : draw_chart(canvas, inside, &chart, cursor);
    }
    draw_note(canvas, rect, note, frame.thinned);
}

void draw_fit_plane(Canvas *canvas, Rect rect, const Fit *fit, unsigned shown,
                    const ChartCursor *cursor)
{
    draw_examples(canvas, rect, fit, FIT_PLANE, shown, cursor);
}

static void draw_no_units(Canvas *canvas, Rect rect, const char *title)
{
    canvas_paragraph(canvas, rect_inset(draw_pane(canvas, rect, title), 2, 1), INK_DIM,
                     "This network has no hidden units. Press H to add one.");
}

void draw_fit_space(Canvas *canvas, Rect rect, const Fit *fit)
{
    if (fit->parts[FIT_SPACE]->charts->len > 0)
        draw_examples(canvas, rect, fit, FIT_SPACE, 0, NULL);
    else
        draw_no_units(canvas, rect, "Hidden space");
}

/* The legend has numbers if all the hidden units have the same limits. */
static void draw_units_legend(Canvas *canvas, Rect frame, const Net *net)
{
    const Activation first = net->layers[0].activation;
    const ActivationRange range = activation_range(first);
    gboolean shared = isfinite(range.high);
    for (int layer = 1; layer < net->depth - 1; layer++)
        shared &= net->layers[layer].activation == first;
    draw_pane_legend(canvas, frame, GRID_DIVERGING, shared ? number_exact(range.low).text : "low",
                     shared ? number_exact(range.high).text : "high");
}

void draw_fit_units(Canvas *canvas, Rect rect, const Fit *fit, gboolean active, Tiles *tiles)
{
    const Figure *maps = fit->parts[FIT_UNITS];
    const int count = (int)maps->charts->len;
    if (count == 0) {
        draw_no_units(canvas, rect, "Hidden units");
        return;
    }
    draw_pane(canvas, rect, count < MOST_UNIT_MAPS ? "Hidden units" : "First hidden units");
    draw_tiles(canvas, rect, maps, count, active, tiles);
    if (fit_chart(fit, FIT_UNITS, 0)->grid)
        draw_units_legend(canvas, rect, fit->run->learner->net);
}

void draw_fit_outputs(Canvas *canvas, Rect rect, const Fit *fit)
{
    const Chart *chart = fit_chart(fit, FIT_OUTPUTS, 0);
    Rect inside = draw_pane(canvas, rect, chart->title);
    canvas_paragraph(canvas, rect_inset(rect_cut_top(&inside, 1), 1, 0), INK_DIM, chart->x.label);
    draw_chart(canvas, inside, chart, NULL);
}

static void draw_target(Canvas *canvas, Rect rect, Chart chart)
{
    Rect text = rect_inset(rect, 1, 0);
    g_autoptr(GString) note = g_string_new(g_steal_pointer(&chart.note));
    if (canvas_text_width(canvas, note->str) > text.width)
        g_string_replace(note, " (", "\n(", 1);
    const int rows = canvas_paragraph(canvas, (Rect){.width = text.width}, BOLD, note->str);
    rect_cut_bottom(&rect, rows);
    canvas_paragraph(canvas, rect_cut_bottom(&text, rows), BOLD, note->str);
    rect_cut_right(&rect, 1); /* between a point on the edge and the next chart's numbers */
    draw_chart(canvas, rect, &chart, NULL);
}

static void draw_targets(Canvas *canvas, Rect inside, const Fit *fit)
{
    const int count = (int)fit->parts[FIT_SCORES]->charts->len;
    const int across = CLAMP(inside.width / LEAST_TARGET_WIDTH, 1, MIN(count, 3));
    const int down = CLAMP(inside.height / LEAST_TARGET_HEIGHT, 1, (count - 1) / across + 1);
    const int width = inside.width / across, height = inside.height / down;
    for (int i = 0; i < MIN(count, across * down); i++)
        draw_target(
            canvas,
            (Rect){inside.x + i % across * width, inside.y + i / across * height, width, height},
            *fit_chart(fit, FIT_SCORES, i));
}

void draw_fit_scores(Canvas *canvas, Rect rect, const Fit *fit, GridPlace *first)
{
    const Chart *chart = fit_chart(fit, FIT_SCORES, 0);
    if (fit->run->problem->class_count)
        draw_confusion(canvas, rect, chart, fit_chart(fit, FIT_SCORES, 1), first);
    else
        draw_targets(canvas, draw_pane(canvas, rect, chart->title), fit);
}
