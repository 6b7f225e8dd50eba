/* The part of the input space that a picture shows: a rectangle over two inputs, or a stretch of
 * the only one. Any other inputs are held at their mean. */
#pragma once

#include "plot/figures/subset.h"

typedef struct {
    const Problem *problem; /* borrowed */
    Subset *subsets[2];     /* the training and validation examples to draw */
    int inputs[2];          /* the one that runs across, and the one that runs up */
    double low[2], high[2]; /* in the network's units, with a margin around the examples */
    float *means;           /* of every input */
} InputWindow;

/* How many inputs there are to choose from. Derived inputs are not among them: they are worked out
 * at each place from the others. */
int input_window_choices(const Problem *problem);

/* The two inputs that each say most about the target, by their correlation with it. An input with
 * only two values is chosen last, because its examples would all lie on two lines. */
void input_window_best_inputs(const Problem *problem, int *across, int *up);

InputWindow *input_window_new(const Problem *problem, int across, int up);
void input_window_free(InputWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputWindow, input_window_free)

gboolean input_window_is_line(const InputWindow *window);

/* Writes the network's inputs at one place. `across` and `up` run from 0 to 1. */
void input_window_point(const InputWindow *window, double across, double up, float *x);

/* One layer's outputs in the middle of each of side × side cells, row by row from the bottom. A
 * line has one row. The caller frees them. */
float *input_window_activate(const InputWindow *window, const Net *net, int layer, int side);

/* The value in the middle of one of `count` equal cells along an axis that has a range. */
static inline double axis_cell_middle(const Axis *axis, int cell, int count)
{
    return axis->low + (axis->high - axis->low) * (cell + 0.5) / count;
}

/* An empty chart whose axes are the window's, in the file's units. */
Chart *input_window_chart(const InputWindow *window, const char *title);

/* Where an example lies along one axis of that chart: 0 is across and 1 is up. */
double input_window_position(const InputWindow *window, int axis, const float *x);
