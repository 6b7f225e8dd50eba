/* Draws the charts of a Fit in framed panes, with their notes and scores. */
#include "ui/panels/fit_panes.h"

#include "base/text.h"
#include "ui/draw/bar_list.h"
#include "ui/draw/confusion.h"
#include "ui/draw/pane.h"
#include "ui/draw/parts.h"

#include <math.h>
#include <string.h>

#define LEAST_MAP_HEIGHT 10 /* for axes */
#define CELLS_FOR_A_MARKER 5
#define AXIS_COLUMNS 5 /* about what the axes, the legend and the scores take */
#define AXIS_ROWS 4
#define LEAST_NOTE_HEIGHT 14 /* for a note on lines of its own */
#define LEAST_TILE_HEIGHT 2
#define MOST_TILE_HEIGHT 16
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

static void draw_set_scores(Canvas *canvas, Rect line, const Fit *fit)
{
    static const char *const names[][2] = {{"training ", "validation "}, {"train ", "val. "}};
    const gboolean classes = fit->run->problem->class_count > 0, narrow = line.width < 46;
    const Rect outer = canvas_clip(canvas, line);
    const char *measure = !classes ? "RMSE:" : line.width < 32 ? "acc.:" : "accuracy:";
    int x = canvas_text(canvas, line.x + 1, line.y, INK_DIM, measure);
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        const double score = fit->scores[set];
        if (fit->run->problem->sets[set].count == 0)
            continue;
        /* Rounding must not turn a few mistakes into 100%. */
        g_autofree char *value =
            classes ? g_strdup_printf("%.*f%%", !narrow,
                                      100 * (score < 1 ? fmin(score, narrow ? 0.99 : 0.999) : 1))
                    : g_strdup(number_short(score, 3).text);
        x = canvas_printf(canvas, x + 1, line.y, set == SET_TRAIN ? INK_TRAIN : INK_VALIDATION,
                          "%s%s%s", names[narrow][set], fit->scores_sampled ? "≈" : "", value);
    }
    canvas->clip = outer;
}

/* The note goes where a legend cannot crowd it out: the frame's bottom edge, or lines above it. */
static void draw_note(Canvas *canvas, Rect frame, Rect *inside, const char *text)
{
    g_autoptr(GString) worded = g_string_new(text);
    if (canvas->look.glyphs == TIER_ASCII)
        g_string_replace(worded, "hollow", "capitals", 1);
    char *note = worded->str;
    while (inside->height < LEAST_NOTE_HEIGHT && strchr(note, ';') &&
           canvas_text_width(canvas, note) > frame.width - 4)
        *strrchr(note, ';') = '\0';
    if (canvas_text_width(canvas, note) <= frame.width - 4 || inside->height < LEAST_NOTE_HEIGHT) {
        draw_pane_remark(canvas, frame, note);
        return;
    }
    const int rows = canvas_paragraph(canvas, (Rect){.width = inside->width - 2}, INK_DIM, note);
    canvas_paragraph(canvas, rect_inset(rect_cut_bottom(inside, rows), 1, 0), INK_DIM, note);
}

static guint count_markers(const Chart *chart, gboolean hollow)
{
    guint count = 0;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        count +=
            series->kind == SERIES_POINTS && series->hollow == hollow ? series->points->len : 0;
    }
    return count;
}

/* A marker fills a whole cell, so too many of them would bury the map behind. This copies the
 * series with an even share of each class's examples, and with half of an input grid's lines or
 * none. It returns whether any examples were left out. */
static gboolean thin_series(Chart *thinned, const Chart *chart, int cells, gboolean with_grid)
{
    const double counts[] = {count_markers(chart, FALSE), count_markers(chart, TRUE)};
    const double room = (double)cells / CELLS_FOR_A_MARKER;
    const double filled = fmin(counts[0], fmax(room * 3 / 4, room - counts[1]));
    const double shares[] = {filled / counts[0], fmin((room - filled) / counts[1], 1)};
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->dimmed && !(with_grid && series->name))
            continue;
        Series *copy = chart_add_series(thinned, series->kind, series->pen, series->name);
        copy->hollow = series->hollow;
        copy->dimmed = series->dimmed;
        const double share = series->kind == SERIES_POINTS ? shares[series->hollow] : 1;
        for (guint k = 0; k < series->points->len; k++)
            if (ceil((k + 1) * share) > ceil(k * share))
                g_array_append_val(copy->points, g_array_index(series->points, ChartPoint, k));
    }
    return counts[0] + counts[1] > room;
}

/* Draws a chart of examples. `scores` adds a line with those of that Fit. */
static void draw_examples(Canvas *canvas, Rect rect, Chart chart, const Fit *scores)
{
    Rect inside = canvas_box(canvas, rect, INK_FAINT, chart.title);
    g_autoptr(GString) note = g_string_new(g_steal_pointer(&chart.note));
    g_autoptr(Chart) thinned = chart_new(NULL, NULL, NULL);
    if (chart.grid && !canvas_has_pictures(canvas)) {
        const int cells = MAX(inside.width - AXIS_COLUMNS, 1) * MAX(inside.height - AXIS_ROWS, 1);
        if (thin_series(thinned, &chart, cells, canvas_has_shades(canvas)) &&
            !strstr(note->str, SAMPLE_NOTE))
            g_string_prepend(note, note->len ? SAMPLE_NOTE "; " : SAMPLE_NOTE);
        chart.series = thinned->series;
    }
    if (note->len > 0)
        draw_note(canvas, rect, &inside, note->str);
    if (scores)
        draw_set_scores(canvas, rect_cut_bottom(&inside, 1), scores);
    if (chart.grid && inside.height < LEAST_MAP_HEIGHT) {
        g_autofree char *across = g_strconcat("→ ", chart.x.label, NULL);
        chart.note = across;
        rect_cut_top(
            &inside,
            draw_legend(canvas, (Rect){inside.x + 1, inside.y, inside.width - 1, 1}, &chart));
        draw_chart_bare(canvas, inside, &chart);
    } else {
        draw_chart(canvas, inside, &chart, NULL);
    }
}

void draw_fit_plane(Canvas *canvas, Rect rect, const Fit *fit)
{
    draw_examples(canvas, rect, *fit_chart(fit, FIT_PLANE, 0), fit);
}

static void draw_no_units(Canvas *canvas, Rect rect, const char *title)
{
    canvas_paragraph(canvas, rect_inset(draw_pane(canvas, rect, title), 2, 1), INK_DIM,
                     "This network has no hidden units. Press H to add one.");
}

void draw_fit_space(Canvas *canvas, Rect rect, const Fit *fit)
{
    if (fit->parts[FIT_SPACE]->charts->len > 0)
        draw_examples(canvas, rect, *fit_chart(fit, FIT_SPACE, 0), NULL);
    else
        draw_no_units(canvas, rect, "Hidden space");
}

/* The legend has numbers if all the hidden units have the same limits. */
static void draw_units_legend(Canvas *canvas, Rect frame, const Net *net)
{
    const Activation first = net->layers[0].activation;
    gboolean shared = isfinite(activation_value(first, INFINITY));
    for (int layer = 1; layer < net->depth - 1; layer++)
        shared &= net->layers[layer].activation == first;
    draw_pane_legend(canvas, frame, GRID_DIVERGING,
                     shared ? number_exact(activation_value(first, -INFINITY)).text : "low",
                     shared ? number_exact(activation_value(first, INFINITY)).text : "high");
}

void draw_fit_units(Canvas *canvas, Rect rect, const Fit *fit, gboolean active, Tiles *tiles)
{
    const Figure *maps = fit->parts[FIT_UNITS];
    const int count = (int)maps->charts->len;
    if (count == 0) {
        draw_no_units(canvas, rect, "Hidden units");
        return;
    }
    const Rect inside =
        draw_pane(canvas, rect, count < MOST_UNIT_MAPS ? "Hidden units" : "First hidden units");
    int height = MOST_TILE_HEIGHT;
    while (height > LEAST_TILE_HEIGHT + active &&
           tiles_capacity(inside, 2 * height + (height < 3), height) < count)
        height--;
    draw_tiles(canvas, rect, maps, 2 * height + (height < 3), height, active, tiles);
    if (fit_chart(fit, FIT_UNITS, 0)->grid)
        draw_units_legend(canvas, rect, fit->run->learner->net);
}

void draw_fit_outputs(Canvas *canvas, Rect rect, const Fit *fit)
{
    const Chart *chart = fit_chart(fit, FIT_OUTPUTS, 0);
    Rect inside = rect_inset(draw_pane(canvas, rect, chart->title), 1, 0);
    canvas_paragraph(canvas, rect_cut_top(&inside, 1), INK_DIM, chart->y.label);
    draw_bar_list(canvas, inside, chart);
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

void draw_confusion_pane(Canvas *canvas, Rect rect, Chart counts, const Chart *rates,
                         GridPlace *first)
{
    const Rect inside = rect_inset(draw_pane(canvas, rect, counts.title), 1, 0);
    g_autofree char *first_half = g_strndup(counts.note, strcspn(counts.note, ";"));
    if (canvas_text_width(canvas, counts.note) > inside.width)
        counts.note = first_half;
    draw_confusion(canvas, inside, &counts, rates, first);
}

void draw_fit_scores(Canvas *canvas, Rect rect, const Fit *fit, GridPlace *first)
{
    const Chart *chart = fit_chart(fit, FIT_SCORES, 0);
    if (fit->run->problem->class_count)
        draw_confusion_pane(canvas, rect, *chart, fit_chart(fit, FIT_SCORES, 1), first);
    else
        draw_targets(canvas, draw_pane(canvas, rect, chart->title), fit);
}
