/* Measures each example's error, and keeps the largest. */
#include "plot/figures/worst_examples.h"

#include "plot/chart/diagram.h"
#include "plot/figures/layers.h"
#include "plot/figures/scores.h"

#include <math.h>

#define MOST_BARS 20
#define IMAGES_ACROSS 10 /* in a figure, where each is IMAGE_SIDE points wide */
#define IMAGE_SIDE 60.0

static ExampleError class_error(const Problem *problem, const float *r, const float *y,
                                double threshold)
{
    ExampleError example = {.actual = net_class_of(r, problem->outputs),
                            .predicted = predicted_class(y, problem->outputs, threshold)};
    for (int i = 0; i < problem->outputs; i++)
        example.error += pow((double)r[i] - y[i], 2) / 2;
    example.size = example.error;
    example.output = class_output(y, problem->outputs, example.predicted);
    return example;
}

static ExampleError target_error(const Problem *problem, const float *r, const float *y)
{
    int target = 0;
    for (int i = 1; i < problem->outputs; i++)
        if (fabsf(r[i] - y[i]) > fabsf(r[target] - y[target]))
            target = i;
    const Scaling *scaling = &problem->output_scaling[target];
    ExampleError example = {.target = target,
                            .wanted = scaling_to_file(scaling, r[target]),
                            .output = scaling_to_file(scaling, y[target])};
    example.error = example.output - example.wanted;
    example.size = problem->outputs == 1 ? fabs(example.error) : fabsf(r[target] - y[target]);
    return example;
}

GArray *worst_examples(const Subset *subset, const Net *net, double threshold, guint most)
{
    const Problem *problem = subset->problem;
    g_autofree float *y = subset_activate(subset, net, net->depth - 1);
    GArray *worst = g_array_new(FALSE, FALSE, sizeof(ExampleError));
    for (size_t i = 0; i < subset->examples.count; i++) {
        const float *r = subset_r(subset, i), *answer = y + i * problem->outputs;
        ExampleError example = problem->class_count ? class_error(problem, r, answer, threshold)
                                                    : target_error(problem, r, answer);
        example.row = subset_origin(subset, i);
        guint place = worst->len;
        while (place > 0 && g_array_index(worst, ExampleError, place - 1).size < example.size)
            place--;
        if (place < most) {
            g_array_insert_val(worst, place, example);
            g_array_set_size(worst, MIN(worst->len, most));
        }
    }
    return worst;
}

Chart *worst_examples_chart(const Subset *subset, const GArray *worst)
{
    const int count = MIN(worst->len, MOST_BARS);
    const uint32_t *rows = subset->problem->sets[subset->set].source_rows;
    Chart *chart =
        subset_chart(subset, "Worst examples", "row",
                     subset->problem->class_count ? "½ Σ (r − y)²" : "predicted − actual");
    Series *bars = chart_add_named_bars(chart, subset_pen(subset), count);
    for (int i = 0; i < count; i++) {
        const ExampleError *example = &g_array_index(worst, ExampleError, i);
        chart->x.names[i] = g_strdup_printf("%u", rows[example->row] + 1);
        series_add(bars, i, example->error);
    }
    return chart;
}

static char *image_title(const Problem *problem, SetKind set, const ExampleError *example)
{
    if (!problem->class_count)
        return g_strdup_printf("row %u", problem->sets[set].source_rows[example->row] + 1);
    const gboolean wrong = example->predicted != example->actual;
    return g_strconcat(problem->classes[example->actual], wrong ? " as " : NULL,
                       problem->classes[example->predicted], NULL);
}

void worst_examples_add_images(Figure *figure, const Subset *subset, const GArray *worst)
{
    const Problem *problem = subset->problem;
    for (guint i = 0; i < worst->len; i++) {
        const ExampleError *example = &g_array_index(worst, ExampleError, i);
        g_autofree char *title = image_title(problem, subset->set, example);
        const float *x = problem->sets[subset->set].x + example->row * problem->inputs;
        figure_add(figure, picture_chart(title, problem, GRID_GREY, x, 1));
    }
}

Chart *images_diagram(const char *title, const Figure *images)
{
    const Grid *first = ((const Chart *)images->charts->pdata[0])->grid;
    const double height = IMAGE_SIDE * CLAMP((double)first->rows / first->columns, 0.25, 4);
    const double step_across = IMAGE_SIDE + 8, step_down = height + 2 * LINE_HEIGHT;
    const guint rows = (images->charts->len - 1) / IMAGES_ACROSS + 1;
    Chart *diagram = diagram_new(title, IMAGES_ACROSS * step_across, rows * step_down);
    for (guint i = 0; i < images->charts->len; i++) {
        const Chart *image = images->charts->pdata[i];
        const guint column = i % IMAGES_ACROSS, row = i / IMAGES_ACROSS;
        const Box label = {column * step_across, row * step_down, IMAGE_SIDE, LINE_HEIGHT};
        const Box picture = {label.x, label.y + LINE_HEIGHT, IMAGE_SIDE, height};
        diagram_add(diagram,
                    (DiagramShape){.kind = SHAPE_TEXT, .box = label, .text = image->title});
        diagram_add(diagram,
                    (DiagramShape){.kind = SHAPE_CHART, .box = picture, .chart = chart_ref(image)});
    }
    return diagram;
}
