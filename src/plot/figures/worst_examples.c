#include "plot/figures/worst_examples.h"

#include "plot/figures/layers.h"
#include "plot/figures/scores.h"

#include <math.h>

#define MOST_BARS 20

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
    g_autofree char *title = subset_title(subset, "Worst examples");
    Chart *chart = bar_list_new(
        title, subset->problem->class_count ? "½ Σ (r − y)²" : "predicted − actual", count);
    for (int i = 0; i < count; i++) {
        const ExampleError *example = &g_array_index(worst, ExampleError, i);
        bar_list_add(chart, subset_pen(subset), g_strdup_printf("row %u", rows[example->row] + 1),
                     example->error, number_short(example->error, 3).text);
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
