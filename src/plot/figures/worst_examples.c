/* Measures each example's error, and keeps the largest. */
#include "plot/figures/worst_examples.h"

#include "plot/chart/diagram.h"
#include "plot/figures/layers.h"
#include "plot/figures/scores.h"

#include <math.h>

#define MOST_BARS 20
#define IMAGES_ACROSS 10 /* in a figure, where each is IMAGE_SIDE points wide */
#define IMAGE_SIDE 60.0

static ExampleError measure_example(const Problem *problem, const float *r, const float *y)
{
    ExampleError example = {0};
    for (int i = 0; i < problem->outputs; i++) {
        const double off = (double)r[i] - y[i];
        example.error += off * off / 2;
        if (fabs(off) > fabs((double)r[example.target] - y[example.target]))
            example.target = i;
    }
    if (problem->class_count) {
        example.actual = net_class_of(r, problem->outputs);
        example.predicted = net_class_of(y, problem->outputs);
        example.output = class_output(y, problem->outputs, example.predicted);
    } else {
        example.wanted = in_file_units(&problem->output_scaling[example.target], r[example.target]);
        example.output = in_file_units(&problem->output_scaling[example.target], y[example.target]);
    }
    return example;
}

GArray *worst_examples(const Subset *subset, const Net *net, guint most)
{
    g_autofree float *y = subset_activate(subset, net, net->depth - 1);
    GArray *worst = g_array_new(FALSE, FALSE, sizeof(ExampleError));
    for (size_t i = 0; i < subset->examples.count; i++) {
        ExampleError example =
            measure_example(subset->problem, subset_r(subset, i), y + i * subset->problem->outputs);
        example.row = subset_origin(subset, i);
        guint place = worst->len;
        while (place > 0 && g_array_index(worst, ExampleError, place - 1).error < example.error)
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
    Chart *chart = subset_chart(subset, "Worst examples", "row", "½ Σ (r − y)²");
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
