#include "plot/figures/input_window.h"

#include "plot/figures/layers.h"
#include "train/analysis/principal.h"

#include <math.h>
#include <string.h>

#define MOST_POINTS 1000 /* examples drawn from each set */
#define MARGIN 0.08      /* beyond the outermost examples, as a share of their range */
#define RANKING_ROWS 250 /* these many rows and outputs are enough to rank the inputs */
#define RANKING_OUTPUTS 10

int input_window_choices(const Problem *problem)
{
    return problem->inputs - problem->derived;
}

/* The sum, over the outputs, of an input's squared correlation with the target. */
static double input_relevance(const Subset *subset, int input)
{
    const double count = (double)subset->examples.count;
    double relevance = 0;
    for (int output = 0; output < MIN(subset->problem->outputs, RANKING_OUTPUTS); output++) {
        double sx = 0, sr = 0, sxx = 0, srr = 0, sxr = 0; /* sums of x, r, x², r² and xr */
        for (size_t i = 0; i < subset->examples.count; i++) {
            const double x = subset_x(subset, i)[input] - subset_x(subset, 0)[input];
            const double r = subset_r(subset, i)[output] - subset_r(subset, 0)[output];
            sx += x;
            sr += r;
            sxx += x * x;
            srr += r * r;
            sxr += x * r;
        }
        const double spreads = (sxx - sx * sx / count) * (srr - sr * sr / count);
        if (spreads > 0)
            relevance += pow(sxr - sx * sr / count, 2) / spreads;
    }
    return relevance;
}

static gboolean is_two_valued(const Subset *subset, int input)
{
    const float first = subset_x(subset, 0)[input];
    float second = first;
    for (size_t i = 1; i < subset->examples.count; i++) {
        const float value = subset_x(subset, i)[input];
        if (second == first)
            second = value;
        else if (value != first && value != second)
            return FALSE;
    }
    return TRUE;
}

void input_window_best_inputs(const Problem *problem, int *across, int *up)
{
    const int choices = input_window_choices(problem);
    g_autoptr(Subset) subset = subset_new(problem, SET_TRAIN, RANKING_ROWS);
    int best[2] = {0, 0};
    double scores[2] = {-1, -1};
    for (int input = 0; input < choices; input++) {
        const double score =
            input_relevance(subset, input) * (is_two_valued(subset, input) ? 0.01 : 1);
        const int weaker = scores[1] < scores[0];
        if (score > scores[weaker]) {
            scores[weaker] = score;
            best[weaker] = input;
        }
    }
    *across = MIN(best[0], best[1]);
    *up = MAX(best[0], best[1]);
}

static void find_range(InputWindow *window, int axis)
{
    double low = INFINITY, high = -INFINITY;
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        for (size_t i = 0; i < window->subsets[set]->examples.count; i++) {
            const double value = subset_x(window->subsets[set], i)[window->inputs[axis]];
            low = MIN(low, value);
            high = MAX(high, value);
        }
    const double margin = low < high ? MARGIN * (high - low) : 1;
    window->low[axis] = low - margin;
    window->high[axis] = high + margin;
}

InputWindow *input_window_new(const Problem *problem, int across, int up)
{
    InputWindow *window = g_new(InputWindow, 1);
    *window = (InputWindow){problem, .inputs = {across, up}};
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        window->subsets[set] = subset_new(problem, set, MOST_POINTS);
    const Examples *training = &window->subsets[SET_TRAIN]->examples;
    window->means = column_means(training->x, training->count, problem->inputs);
    find_range(window, 0);
    find_range(window, 1);
    return window;
}

void input_window_free(InputWindow *window)
{
    subset_free(window->subsets[SET_TRAIN]);
    subset_free(window->subsets[SET_VALIDATION]);
    g_free(window->means);
    g_free(window);
}

gboolean input_window_is_line(const InputWindow *window)
{
    return input_window_choices(window->problem) == 1;
}

void input_window_point(const InputWindow *window, double across, double up, float *x)
{
    const double *low = window->low, *high = window->high;
    memcpy(x, window->means, window->problem->inputs * sizeof *x);
    x[window->inputs[1]] = (float)(low[1] + up * (high[1] - low[1]));
    x[window->inputs[0]] = (float)(low[0] + across * (high[0] - low[0]));
    problem_derive(window->problem, x);
}

/* The inputs are made one row of cells at a time, since there may be thousands of them. */
float *input_window_activate(const InputWindow *window, const Net *net, int layer, int side)
{
    const size_t inputs = window->problem->inputs, line = (size_t)side * net->layers[layer].units;
    const int rows = input_window_is_line(window) ? 1 : side;
    g_autofree float *x = g_malloc_n(side, inputs * sizeof(float));
    float *outputs = g_malloc0_n(rows, line * sizeof(float));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < side; column++)
            input_window_point(window, (column + 0.5) / side, (row + 0.5) / side,
                               x + column * inputs);
        net_activate(net, layer, x, side, outputs + row * line);
    }
    return outputs;
}

static double file_value(const InputWindow *window, int axis, double value)
{
    return scaling_to_file(&window->problem->input_scaling[window->inputs[axis]], value);
}

double input_window_position(const InputWindow *window, int axis, const float *x)
{
    return file_value(window, axis, x[window->inputs[axis]]);
}

static Axis window_axis(const InputWindow *window, int axis)
{
    return (Axis){label_plainly("column", window->problem->input_names[window->inputs[axis]]),
                  .low = file_value(window, axis, window->low[axis]),
                  .high = file_value(window, axis, window->high[axis])};
}

Chart *input_window_chart(const InputWindow *window, const char *title)
{
    Chart *chart = chart_new(title, NULL, NULL);
    chart->x = window_axis(window, 0);
    if (!input_window_is_line(window))
        chart->y = window_axis(window, 1);
    return chart;
}
