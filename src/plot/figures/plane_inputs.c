/* Choosing the two inputs to slice through. */
#include "plot/figures/response_plane.h"

#include <math.h>

#define MOST_ROWS 250   /* enough to rank the inputs */
#define MOST_OUTPUTS 10 /* whose targets are looked at */

/* The sum, over the outputs, of an input's squared correlation with the target. */
static double input_relevance(const Subset *subset, int input)
{
    const double count = (double)subset->examples.count;
    double relevance = 0;
    for (int output = 0; output < MIN(subset->problem->outputs, MOST_OUTPUTS); output++) {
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

/* The examples of such an input, a category's for one, would all lie on two lines. */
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

ResponsePlane response_plane_most_telling(const Problem *problem)
{
    if (problem->inputs <= 2)
        return (ResponsePlane){.up = problem->inputs - 1};
    g_autoptr(Subset) subset = subset_new(problem, SET_TRAIN, MOST_ROWS);
    int best[2] = {0, 0};
    double scores[2] = {-1, -1};
    for (int input = 0; input < problem->inputs; input++) {
        const double score =
            input_relevance(subset, input) * (is_two_valued(subset, input) ? 0.01 : 1);
        const int weaker = scores[1] < scores[0];
        if (score > scores[weaker]) {
            scores[weaker] = score;
            best[weaker] = input;
        }
    }
    return (ResponsePlane){.across = MIN(best[0], best[1]), .up = MAX(best[0], best[1])};
}
