#include "ui/dialogs/sketch.h"

#include "base/output.h"
#include "base/text.h"
#include "plot/figures/response_plane.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#define LARGEST_FILE 200000 /* bytes, or about 15,000 points */
#define MAP_SIDE 96
#define MOST_MAP_WORK 2e7 /* weights × places, since the map is made afresh for every frame */

static const SketchPoint *point_at(const GArray *points, guint index)
{
    return &g_array_index(points, SketchPoint, index);
}

int sketch_count_classes(const GArray *points)
{
    gboolean seen[SKETCH_CLASSES] = {0};
    int count = 0;
    for (guint i = 0; i < points->len; i++) {
        count += !seen[point_at(points, i)->class_index];
        seen[point_at(points, i)->class_index] = TRUE;
    }
    return count;
}

int sketch_find(const GArray *points, double x, double y, double within_x, double within_y)
{
    int nearest = -1;
    double least = INFINITY;
    for (guint i = 0; i < points->len; i++) {
        const double across = point_at(points, i)->x - x, up = point_at(points, i)->y - y;
        if (fabs(across) <= within_x && fabs(up) <= within_y && hypot(across, up) < least) {
            least = hypot(across, up);
            nearest = (int)i;
        }
    }
    return nearest;
}

static char *csv_text(const GArray *points)
{
    GString *text = g_string_new("x1,x2,class\n");
    for (guint i = 0; i < points->len; i++) {
        const SketchPoint *point = point_at(points, i);
        g_string_append_printf(text, "%s,%s,%c\n", number_exact(point->x).text,
                               number_exact(point->y).text, 'A' + point->class_index);
    }
    return g_string_free(text, FALSE);
}

gboolean sketch_write(const GArray *points, const char *path, GError **error)
{
    g_autofree char *text = csv_text(points);
    return output_write(path, text, strlen(text), error);
}

static gboolean parse_point(const char *line, SketchPoint *point)
{
    g_auto(GStrv) cells = g_strsplit(line, ",", 3);
    if (g_strv_length(cells) != 3)
        return FALSE;
    *point = (SketchPoint){g_ascii_strtod(cells[0], NULL), g_ascii_strtod(cells[1], NULL),
                           *cells[2] - 'A'};
    return fabs(point->x) <= SKETCH_REACH && fabs(point->y) <= SKETCH_REACH &&
           point->class_index >= 0 && point->class_index < SKETCH_CLASSES;
}

GArray *sketch_read(const char *path)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    gsize size;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE ||
        !g_file_get_contents(path, &text, &size, NULL))
        return NULL;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SketchPoint));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    SketchPoint point;
    for (char **line = lines; *line; line++)
        if (parse_point(*line, &point))
            g_array_append_val(points, point);
    g_autofree char *written = csv_text(points);
    return size == strlen(text) && g_str_equal(text, written) ? g_steal_pointer(&points) : NULL;
}

static void add_regions(Chart *chart, const Run *run)
{
    const Problem *problem = run->problem;
    const Net *net = run->learner->net;
    const int side = (int)CLAMP(sqrt(MOST_MAP_WORK / (double)net_weight_count(net)), 8, MAP_SIDE);
    g_autoptr(InputWindow) window = input_window_new(problem, 0, 1);
    for (int axis = 0; axis < 2; axis++) {
        const Scaling *scaling = &problem->input_scaling[axis];
        window->low[axis] = (-SKETCH_REACH - scaling->offset) / scaling->factor;
        window->high[axis] = (SKETCH_REACH - scaling->offset) / scaling->factor;
    }
    g_autofree float *outputs = input_window_activate(window, net, net->depth - 1, side);
    chart_add_answer_map(chart, run, outputs, side, 0);

    /* The run numbers only the classes that have points, but a letter always keeps its colour. */
    for (float *value = chart->grid->values; value < chart->grid->values + side * side; value++) {
        const int winner = isnan(*value) ? 0 : (int)*value;
        *value += (float)(problem->classes[winner][0] - 'A' - winner);
    }
}

Chart *sketch_chart(const GArray *points, int class_count, const Run *run)
{
    Chart *chart = chart_new(NULL, "x1", "x2");
    chart->x.low = chart->y.low = -SKETCH_REACH;
    chart->x.high = chart->y.high = SKETCH_REACH;
    chart->square = TRUE;
    if (run && input_window_choices(run->problem) == 2) {
        add_regions(chart, run);
        chart->grid->class_count = class_count;
    }
    for (int class_index = 0; class_index < class_count; class_index++) {
        const char name[] = {(char)('A' + class_index), 0};
        Series *series = NULL;
        for (guint i = 0; i < points->len; i++) {
            if (point_at(points, i)->class_index != class_index)
                continue;
            if (!series)
                series = chart_add_series(chart, SERIES_POINTS, class_pen(class_index, class_count),
                                          name);
            series_add(series, point_at(points, i)->x, point_at(points, i)->y);
        }
    }
    return chart;
}
