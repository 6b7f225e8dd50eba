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

/* Takes the meaning. */
static char *labelled(Name symbol, char *meaning)
{
    char *label = g_strconcat(symbol.text, *meaning ? ": " : "", meaning, NULL);
    g_free(meaning);
    return label;
}

char *input_meaning(const Problem *problem, int input)
{
    g_autofree char *symbol = g_strdup_printf("x%d", input + 1);
    const char *name = problem->input_names[input];
    return strcmp(name, symbol) == 0 ? g_strdup("") : label_plainly("column", name);
}

char *label_output(const Problem *problem, int output)
{
    return label_plainly(problem->class_count ? "class" : "column", problem->output_names[output]);
}

char *output_meaning(const Problem *problem, int output)
{
    g_autofree char *symbol = g_strdup_printf("y%d", output + 1);
    return g_str_equal(problem->output_names[output], symbol) ? g_strdup("")
                                                              : label_output(problem, output);
}

char *label_unit(const Problem *problem, const Net *net, int layer, int unit)
{
    return labelled(name_unit(net, layer, unit),
                    layer == net->depth - 1 ? output_meaning(problem, unit) : g_strdup(""));
}

char *label_source(const Problem *problem, const Net *net, int layer, int source)
{
    if (source == 0)
        return g_strdup("bias");
    return labelled(name_source(net, layer, source),
                    layer == 0 ? input_meaning(problem, source - 1) : g_strdup(""));
}

static Axis axis_of_names(const char *label, size_t count)
{
    return (Axis){g_strdup(label), .names = g_new0(char *, count + 1),
                  .symbols = g_new0(char *, count + 1)};
}

static Axis unit_axis(const char *label, const Problem *problem, const Net *net, int layer)
{
    const Axis axis = axis_of_names(label, net->layers[layer].units);
    for (int unit = 0; unit < net->layers[layer].units; unit++) {
        axis.names[unit] = label_unit(problem, net, layer, unit);
        axis.symbols[unit] = g_strdup(name_unit(net, layer, unit).text);
    }
    return axis;
}

static Axis source_axis(const Problem *problem, const Net *net, int layer)
{
    const int inputs = net->layers[layer].inputs;
    const Axis axis = axis_of_names("from", inputs + 1);
    for (int source = 0; source <= inputs; source++) {
        axis.symbols[source] = g_strdup(source ? name_source(net, layer, source).text : "bias");
        axis.names[source] = inputs > MOST_NAMED_INPUTS ? g_strdup(axis.symbols[source])
                                                        : label_source(problem, net, layer, source);
    }
    return axis;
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
        ->numbered = TRUE;
    return chart;
}

/* The range is found once here, and not again for each frame. */
static void fix_range(Grid *grid)
{
    const AxisRange range = grid_range(grid);
    grid->low = range.low;
    grid->high = range.high;
}

static Chart *layer_chart(const Problem *problem, const Net *values, int index,
                          LayerQuantity quantity)
{
    static const char *const titles[] = {"Weights into", "Gradients of", "Changes to"};
    static const char *const prefixes[] = {"", "∂E/∂", "Δ"};
    const Layer *layer = &values->layers[index];
    g_autofree char *title =
        g_strdup_printf("%s the %s layer", titles[quantity], name_layer(values, index).text);
    Chart *chart = map_new(title, source_axis(problem, values, index),
                           unit_axis("to", problem, values, index));
    Grid *grid = chart->grid;
    grid->symbol = g_strconcat(prefixes[quantity], layer_symbol(values, index).text, NULL);
    grid->label = g_strdup(grid->symbol);
    float *cell = grid->values;
    for (int unit = 0; unit < grid->rows; unit++)
        for (int source = 0; source < grid->columns; source++)
            *cell++ = *layer_weight(layer, unit, source);
    fix_range(grid);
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

/* An example's short name is its row, or with `by_class` its class, which neighbours share. */
static Axis example_axis(const Subset *subset, const GArray *order, gboolean by_class)
{
    const Problem *problem = subset->problem;
    const Axis axis = axis_of_names("example", order->len);
    for (guint i = 0; i < order->len; i++) {
        const guint index = g_array_index(order, guint, i);
        g_autofree char *row = g_strdup_printf("row %u", subset->examples.source_rows[index] + 1);
        const char *actual =
            problem->class_count
                ? problem->classes[net_class_of(subset_r(subset, index), problem->outputs)]
                : NULL;
        axis.symbols[i] = g_strdup(actual && by_class ? actual : row);
        axis.names[i] = actual ? g_strconcat(row, ": ", actual, NULL) : g_strdup(row);
    }
    return axis;
}

static Chart *activations_chart(const Subset *subset, const GArray *order, const Net *net,
                                int layer, gboolean units_across)
{
    const Axis units = unit_axis("unit", subset->problem, net, layer);
    const Axis examples = example_axis(subset, order, !units_across);
    g_autofree char *title =
        g_strdup_printf("Activations of the %s layer", name_layer(net, layer).text);
    Chart *chart = units_across ? map_new(title, units, examples) : map_new(title, examples, units);
    chart->note = subset_describe(subset);
    const Name first = name_unit(net, layer, 0);
    chart->grid->symbol = g_strndup(first.text, strlen(first.text) - 1);
    chart->grid->label = g_strdup(chart->grid->symbol);

    g_autofree float *outputs = subset_activate(subset, net, layer);
    const size_t width = net->layers[layer].units;
    for (size_t i = 0; i < order->len; i++)
        for (size_t unit = 0; unit < width; unit++)
            chart->grid->values[units_across ? i * width + unit : unit * order->len + i] =
                outputs[g_array_index(order, guint, i) * width + unit];
    const double most = activation_range(net->layers[layer].activation).high;
    chart->grid->high = isfinite(most) ? most : 0;
    fix_range(chart->grid);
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
        g_autofree char *title =
            net->depth > 1 ? label_unit(problem, net, 0, unit) : label_output(problem, unit);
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

ActivationRange activation_range(Activation activation)
{
    if (activation_table[activation].is_probability)
        return (ActivationRange){0, 1};
    return (ActivationRange){activation_value(activation, -INFINITY),
                             activation_value(activation, INFINITY)};
}

NumberText number_brief(double size)
{
    return number_short(size, size < 1e-3 || size >= 1e7 ? 2 : 3);
}

Chart *gradient_sizes_chart(const Net *gradient, const char *note)
{
    Chart *chart =
        bar_list_new("Gradient size by layer", "root mean square of ∂E/∂w", gradient->depth);
    chart->note = g_strdup(note);
    chart->x.logarithmic = TRUE;
    double least = INFINITY, most = 0;
    for (int layer = 0; layer < gradient->depth; layer++) {
        const double size = layer_root_mean_square(&gradient->layers[layer]);
        bar_list_add(chart, PEN_TRAINING, g_strdup(name_layer(gradient, layer).text), size,
                     number_brief(size).text);
        most = fmax(most, size);
        least = size > 0 ? fmin(least, size) : least;
    }
    /* At least three powers of ten, so that like sizes look alike. */
    if (most > 0) {
        chart->x.high = pow(10, ceil(log10(most)));
        chart->x.low = fmin(chart->x.high / 1000, pow(10, floor(log10(least / 2))));
    }
    return chart;
}
