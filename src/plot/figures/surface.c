#include "plot/figures/surface.h"

#include "plot/figures/input_window.h"

#include <math.h>

#define MARGIN 0.2 /* around the path, as a share of its extent */
#define MOST_FOOTSTEPS 16
#define MOST_DRAWN 300      /* points of a path; more would cover the surface in ink */
#define MOST_CHANGES 6      /* the latest, to mark */
#define WORK_AT_A_PLACE 1e7 /* weights times rows */

static const PathPoint *path_point(const Plane *plane, guint index)
{
    return &g_array_index(plane->paths[0], PathPoint, index);
}

static Subset *rows_for(const Surface *surface)
{
    const size_t affordable = (size_t)WORK_AT_A_PLACE / net_weight_count(surface->plane->origin);
    return subset_new(surface->run->problem, SET_TRAIN, CLAMP(affordable, 16, 1000));
}

static void frame_path(Chart *chart, const Plane *plane)
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int r = 0; r < MOST_RACERS && plane->paths[r]; r++) {
        for (guint i = 0; i < plane->paths[r]->len; i++) {
            for (int side = 0; side < 2; side++) {
                const double at = g_array_index(plane->paths[r], PathPoint, i).at[side];
                low[side] = fmin(low[side], at);
                high[side] = fmax(high[side], at);
            }
        }
    }
    const double longest = fmax(high[0] - low[0], high[1] - low[1]);
    /* The second principal direction is often slight, and only shows when magnified. */
    const double narrowest = longest * (plane->choice.kind == PLANE_PRINCIPAL ? 0.08 : 0.5);
    Axis *const axes[] = {&chart->x, &chart->y};
    for (int side = 0; side < 2; side++) {
        const double extent = longest > 1e-5 ? fmax(high[side] - low[side], narrowest) : 1;
        axes[side]->low = (low[side] + high[side]) / 2 - (0.5 + MARGIN) * extent;
        axes[side]->high = axes[side]->low + (1 + 2 * MARGIN) * extent;
    }
}

static Chart *labelled_chart(const Plane *plane)
{
    const gboolean principal = plane->choice.kind == PLANE_PRINCIPAL;
    Name names[2] = {{"main direction"}, {"second direction"}};
    for (int side = 0; side < 2 && !principal; side++) {
        const WeightIndex at = plane->choice.weights[side];
        names[side] = name_weight(plane->origin, at.layer, at.unit, at.source);
    }
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_printf(title,
                    principal ? "Error surface over the two main directions"
                              : "Error surface over %s and %s",
                    names[0].text, names[1].text);
    if (!isnan(plane->share) && net_weight_count(plane->origin) > 2)
        g_string_append_printf(title, " (%.*f%% of the path)", plane->share < 0.1,
                               plane->share < 0.1 ? 100 * plane->share
                                                  : floor(100 * plane->share + 0.01));
    return chart_new(title->str, names[0].text, names[1].text);
}

static void add_point(Series *series, const PathPoint *point)
{
    series_add(series, point->at[0], point->at[1]);
}

/* A long path keeps its first points, and then every third or fifth, and so on. The stride is odd,
 * so that a zigzag keeps both its sides. */
static gboolean is_drawn(const GArray *path, guint index)
{
    return index < MOST_DRAWN / 3 || index == path->len - 1 ||
           index % (path->len / MOST_DRAWN | 1) == 0;
}

/* `past` gets the path up to `now`, and `later` the rest. Either may be NULL if it gets nothing. */
static void split_path(const GArray *path, const PathPoint *now, Series *past, Series *later)
{
    if (later)
        add_point(later, now);
    for (guint i = 0; i < path->len; i++) {
        const PathPoint *point = &g_array_index(path, PathPoint, i);
        if (point->update != now->update && is_drawn(path, i))
            add_point(point->update < now->update ? past : later, point);
    }
    if (past)
        add_point(past, now);
}

static void add_path(Chart *chart, const Surface *surface, PathPoint now)
{
    const Plane *plane = surface->plane;
    Series *past = NULL, *later = NULL;
    if (now.update < path_point(plane, plane->paths[0]->len - 1)->update)
        later = chart_add_series(chart, surface->ahead ? SERIES_LINE : SERIES_DASHED, PEN_TEXT,
                                 surface->ahead ? "path ahead" : "later");
    if (path_point(plane, 0)->update < now.update)
        past = chart_add_series(chart, SERIES_LINE, PEN_TEXT, "path");
    split_path(plane->paths[0], &now, past, later);
}

/* Puts a dot at the end of each long step, so that overshooting shows even on a straight path. */
static void add_footsteps(Chart *chart, const Plane *plane)
{
    Series *steps = chart_add_series(chart, SERIES_POINTS, PEN_TEXT, NULL);
    for (guint i = 1; i < plane->paths[0]->len && steps->points->len < MOST_FOOTSTEPS; i++) {
        const PathPoint *from = path_point(plane, i - 1), *to = path_point(plane, i);
        if (to->update == from->update + 1 &&
            hypot((to->at[0] - from->at[0]) / (chart->x.high - chart->x.low),
                  (to->at[1] - from->at[1]) / (chart->y.high - chart->y.low)) > 0.1)
            add_point(steps, to);
    }
    if (steps->points->len > 0)
        steps->name = g_strdup("long step");
}

static void mark(Chart *chart, Pen pen, const PathPoint *point, const char *label)
{
    chart_mark_point(chart, pen, point->at[0], point->at[1], label);
}

/* A pinned run's path is solid up to the epoch that the live run has reached, and dashed after. */
static void add_rival(Chart *chart, const Racer *rival, const GArray *path, double epoch)
{
    const double update = epoch * (double)run_updates_per_epoch(rival->end);
    const Pen pen = series_pen(rival->number);
    Series *later = chart_add_series(chart, SERIES_DASHED, pen, NULL);
    Series *past = chart_add_series(chart, SERIES_LINE, pen, rival->name);
    if (path->len == 0)
        return;
    const PathPoint *now = &g_array_index(path, PathPoint, path->len - 1);
    while (now > &g_array_index(path, PathPoint, 0) && (double)now->update > update + 0.5)
        now--;
    split_path(path, now, past, later);
    mark(chart, pen, now, NULL);
}

static void mark_changes(Chart *chart, const Surface *surface)
{
    const Plane *plane = surface->plane;
    const GArray *changes = surface->run->changes;
    guint index = plane->paths[0]->len - 1;
    gint64 marked = path_point(plane, index)->update;
    const guint most_marks = chart->marks->len + MOST_CHANGES;
    for (guint i = changes->len; i > 0 && chart->marks->len < most_marks; i--) {
        const Change *change = &g_array_index(changes, Change, i - 1);
        if (change->update >= marked || change->update <= path_point(plane, 0)->update)
            continue;
        while (path_point(plane, index)->update > change->update)
            index--;
        g_autofree char *label = g_strdup_printf("%s %s", change->name, change->value);
        mark(chart, PEN_TEXT, path_point(plane, index), label);
        marked = change->update;
    }
}

Chart *surface_chart(const Surface *surface)
{
    const Plane *plane = surface->plane;
    const Run *run = surface->run;
    Chart *chart = labelled_chart(plane);
    frame_path(chart, plane);

    const PathPoint now = plane_project(plane, run->learner->net->block, run->update);
    const PathPoint *start = path_point(plane, 0);
    if (surface->racers[0].trail->start_only)
        chart->note = g_strdup("this network is so large that only the path's two ends are kept");
    else if (surface->racers[0].trail->replay->update <
             path_point(plane, plane->paths[0]->len - 1)->update)
        chart->note = g_strdup("the rest of the path is drawn as a straight line");
    for (int r = 1; r < MOST_RACERS && plane->paths[r]; r++)
        add_rival(chart, &surface->racers[r], plane->paths[r], run_progress(run));
    add_path(chart, surface, now);
    add_footsteps(chart, plane);
    mark(chart, PEN_TEXT, &now, "now");
    if (start->update < now.update)
        mark(chart, PEN_TEXT, start, start->update == 0 ? "start" : "network resized");
    mark_changes(chart, surface);
    return chart;
}

gboolean surface_fill(Chart *chart, const Surface *surface, int columns, int rows, GiveUp give_up)
{
    g_autoptr(Subset) sample = rows_for(surface);
    g_autoptr(Net) net = net_zeros_like(surface->plane->origin);
    const Rows examples = subset_rows(sample);
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, columns, rows);
    grid->smooth = grid->contours = TRUE;
    grid->label = subset_is_whole(sample) ? g_strdup("training loss")
                                          : g_strdup_printf("loss on %zu rows", examples.count);
    double least = INFINITY, most = 0;
    for (int i = 0; i < columns * rows; i++) {
        if (give_up_now(give_up))
            return FALSE;
        const int column = i % columns, row = i / columns;
        plane_weights_at(surface->plane, axis_cell_middle(&chart->x, column, columns),
                         axis_cell_middle(&chart->y, row, rows), net);
        const float loss = (float)net_score(net, surface->run->settings.loss, &examples).loss;
        grid->values[i] = isfinite(loss) ? loss : NAN;
        least = fmin(least, grid->values[i]);
        most = fmax(most, grid->values[i]);
    }
    /* Steep walls would otherwise leave the whole valley in one colour. */
    grid->logarithmic = least > 0 && most > 3 * least;
    return TRUE;
}
