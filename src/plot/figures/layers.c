/* Turns a network's weights, gradients, changes and activations into labelled charts. */
#include "plot/figures/layers.h"

#include "net/evaluate.h"
#include "plot/chart/grid.h"
#include "train/worked/symbols.h"

#include <math.h>
#include <string.h>

#define MOST_NAMED_INPUTS 200 /* along an axis; more go by their symbols alone */

char *label_plainly(const char *kind, const char *name)
{
    return name[strspn(name, "+-." G_CSET_DIGITS)] ? g_strdup(name)
                                                   : g_strconcat(kind, " ", name, NULL);
}

static char *labelled(Name symbol, const char *kind, const char *name)
{
    if (!name || strcmp(name, symbol.text) == 0)
        return g_strdup(symbol.text);
    g_autofree char *meaning = label_plainly(kind, name);
    return g_strconcat(symbol.text, ": ", meaning, NULL);
}

char *label_unit(const Problem *problem, const Net *net, int layer, int unit)
{
    return labelled(name_unit(net, layer, unit), problem->class_count ? "class" : "column",
                    layer == net->depth - 1 ? problem->output_names[unit] : NULL);
}

char *label_source(const Problem *problem, const Net *net, int layer, int source)
{
    if (source == 0)
        return g_strdup("bias");
    return labelled(name_source(net, layer, source), "column",
                    layer == 0 ? problem->input_names[source - 1] : NULL);
}

static GStrv unit_labels(const Problem *problem, const Net *net, int layer)
{
    GStrv labels = g_new0(char *, net->layers[layer].units + 1);
    for (int unit = 0; unit < net->layers[layer].units; unit++)
        labels[unit] = label_unit(problem, net, layer, unit);
    return labels;
}

static GStrv source_labels(const Problem *problem, const Net *net, int layer)
{
    GStrv labels = g_new0(char *, net->layers[layer].inputs + 2);
    for (int source = 0; source <= net->layers[layer].inputs; source++)
        labels[source] = source > 0 && net->layers[layer].inputs > MOST_NAMED_INPUTS
                             ? g_strdup(name_source(net, layer, source).text)
                             : label_source(problem, net, layer, source);
    return labels;
}

/* "w", "w[2]" or "v": the name of any of its weights, without the indices. */
static Name layer_symbol(const Net *net, int layer)
{
    Name name = name_weight(net, layer, 0, 0);
    char *bracket = strchr(name.text, ']');
    (bracket ? bracket : name.text)[1] = '\0';
    return name;
}

/* An empty map, which takes both axes' labels and names. */
static Chart *map_new(const char *title, Axis across, Axis down)
{
    Chart *chart = chart_new(title, NULL, NULL);
    chart->x = across;
    chart->y = down;
    chart->y.reversed = TRUE;
    chart_add_grid(chart, GRID_DIVERGING, (int)g_strv_length(across.names),
                   (int)g_strv_length(down.names))
        ->digits = 2;
    return chart;
}

gboolean layer_is_turned(const Net *net, int layer)
{
    const Layer *shape = &net->layers[layer];
    /* Turned, the first hidden layer's units stand above their own outgoing weights. */
    if (layer == 0 && net->depth > 1)
        return shape->units >= shape->inputs;
    return shape->units > 2 * shape->inputs;
}

static Chart *layer_chart(const Problem *problem, const Net *values, int index,
                          LayerQuantity quantity)
{
    static const char *const titles[] = {"Weights into", "Gradients of", "Changes to"};
    static const char *const prefixes[] = {"", "∂E/∂", "Δ"};
    const Layer *layer = &values->layers[index];
    const gboolean turned = layer_is_turned(values, index);
    const Axis units = {g_strdup("to"), .names = unit_labels(problem, values, index)};
    const Axis sources = {g_strdup("from"), .names = source_labels(problem, values, index)};
    g_autofree char *title =
        g_strdup_printf("%s the %s layer", titles[quantity], name_layer(values, index).text);
    Chart *chart = turned ? map_new(title, units, sources) : map_new(title, sources, units);
    Grid *grid = chart->grid;
    grid->label = g_strconcat(prefixes[quantity], layer_symbol(values, index).text, NULL);
    float *cell = grid->values;
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            *cell++ =
                *(turned ? layer_weight(layer, column, row) : layer_weight(layer, row, column));
    /* Found once here, and not again for each frame. */
    const AxisRange range = grid_range(grid);
    grid->low = range.low;
    grid->high = range.high;
    return chart;
}

void layers_add_charts(Figure *figure, const Problem *problem, const Net *values,
                       LayerQuantity quantity, const char *note)
{
    const gboolean finite = net_is_finite(values);
    for (int layer = 0; layer < values->depth; layer++) {
        Chart *chart = layer_chart(problem, values, layer, quantity);
        chart->note = g_strdup(finite ? note : NOT_FINITE_NOTE);
        figure_add(figure, chart);
    }
}

static int compare_examples(const void *a, const void *b, void *context)
{
    const Subset *subset = context;
    const guint rows[] = {*(const guint *)a, *(const guint *)b};
    float keys[2];
    for (int i = 0; i < 2; i++) {
        const float *r = subset_r(subset, rows[i]);
        keys[i] = subset->problem->class_count ? net_class_of(r, subset->problem->outputs) : *r;
    }
    if (keys[0] != keys[1])
        return keys[0] < keys[1] ? -1 : 1;
    return subset->examples.source_rows[rows[0]] < subset->examples.source_rows[rows[1]] ? -1 : 1;
}

static GStrv example_labels(const Subset *subset, const GArray *order)
{
    const Problem *problem = subset->problem;
    GStrv labels = g_new0(char *, order->len + 1);
    for (guint i = 0; i < order->len; i++) {
        const guint index = g_array_index(order, guint, i);
        const unsigned row = subset->examples.source_rows[index] + 1;
        if (problem->class_count) {
            const int actual = net_class_of(subset_r(subset, index), problem->outputs);
            labels[i] = g_strdup_printf("%s: row %u", problem->classes[actual], row);
        } else {
            labels[i] = g_strdup_printf("row %u", row);
        }
    }
    return labels;
}

static Chart *activations_chart(const Subset *subset, const GArray *order, const Net *net,
                                int layer, gboolean units_across)
{
    const Axis units = {g_strdup("unit"), .names = unit_labels(subset->problem, net, layer)};
    const Axis examples = {g_strdup("example"), .names = example_labels(subset, order)};
    g_autofree char *title =
        g_strdup_printf("Activations of the %s layer", name_layer(net, layer).text);
    Chart *chart = units_across ? map_new(title, units, examples) : map_new(title, examples, units);
    chart->note = subset_describe(subset);
    const Name first = name_unit(net, layer, 0);
    chart->grid->label = g_strndup(first.text, MAX(strlen(first.text) - 1, 1));

    g_autofree float *outputs = subset_activate(subset, net, layer);
    const size_t width = net->layers[layer].units;
    for (size_t i = 0; i < order->len; i++)
        for (size_t unit = 0; unit < width; unit++)
            chart->grid->values[units_across ? i * width + unit : unit * order->len + i] =
                outputs[g_array_index(order, guint, i) * width + unit];
    return chart;
}

void activations_add_charts(Figure *figure, const Subset *subset, const Net *net,
                            gboolean units_across)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < subset->examples.count; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_examples, (void *)subset);
    for (int layer = 0; layer < net->depth; layer++)
        figure_add(figure, activations_chart(subset, order, net, layer, units_across));
}

Chart *picture_chart(const char *title, const Problem *problem, GridScale scale,
                     const float *pixels, size_t stride)
{
    Chart *chart = chart_new(title, NULL, NULL);
    chart->x = (Axis){.low = 0.5, .high = problem->image_width + 0.5, .whole = TRUE};
    chart->y =
        (Axis){.low = 0.5, .high = problem->image_height + 0.5, .whole = TRUE, .reversed = TRUE};
    Grid *grid = chart_add_grid(chart, scale, problem->image_width, problem->image_height);
    for (int i = 0; i < grid->columns * grid->rows; i++)
        grid->values[i] = pixels[i * stride];
    return chart;
}

void pictures_add_charts(Figure *figure, const Problem *problem, const Net *net)
{
    const Layer *first = &net->layers[0];
    for (int unit = 0; unit < first->units; unit++) {
        g_autofree char *title = net->depth > 1
                                     ? label_unit(problem, net, 0, unit)
                                     : label_plainly(problem->class_count ? "class" : "column",
                                                     problem->output_names[unit]);
        figure_add(figure, picture_chart(title, problem, GRID_DIVERGING,
                                         layer_weight(first, unit, 1), first->input_stride));
    }
}

double layer_root_mean_square(const Layer *layer)
{
    double sum = 0;
    for (int unit = 0; unit < layer->units; unit++)
        for (int source = 0; source <= layer->inputs; source++) {
            const double value = *layer_weight(layer, unit, source);
            sum += value * value;
        }
    return sqrt(sum / ((double)layer->units * (layer->inputs + 1)));
}

Chart *gradient_sizes_chart(const Net *gradient, const char *note)
{
    Chart *chart = chart_new("Gradient size by layer", "layer", "root mean square of ∂E/∂w");
    chart->note = g_strdup(note);
    chart->y.logarithmic = TRUE;
    chart->x.names = g_new0(char *, gradient->depth + 1);
    Series *bars = chart_add_series(chart, SERIES_BARS, PEN_TRAINING, NULL);
    double least = INFINITY;
    for (int layer = 0; layer < gradient->depth; layer++) {
        const double size = layer_root_mean_square(&gradient->layers[layer]);
        chart->x.names[layer] = g_strdup(name_layer(gradient, layer).text);
        series_add(bars, layer, size);
        chart->y.high = fmax(chart->y.high, size);
        least = size > 0 ? fmin(least, size) : least;
    }
    /* At least three powers of ten, so that like sizes look alike. */
    if (chart->y.high > 0) {
        chart->y.high = pow(10, ceil(log10(chart->y.high)));
        chart->y.low = fmin(chart->y.high / 1000, pow(10, floor(log10(least / 2))));
    }
    return chart;
}
