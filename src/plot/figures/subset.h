/* As many rows of a set as a picture has time for: all of them, or an evenly spaced sample. */
#pragma once

#include "data/problem.h"
#include "net/learner.h"
#include "plot/chart/chart.h"
#include "train/analysis/metrics.h"
#include "train/settings/settings.h"

/* A budget limits the work on a picture, counted in multiply-adds of the forward pass. The quick
 * one takes a few milliseconds. The full one may take a few seconds. */
#define BUDGET_QUICK 1e8
#define BUDGET_FULL 5e10

typedef struct {
    const Problem *problem; /* borrowed */
    SetKind set;
    Examples examples;
    size_t *origins; /* of a sample's rows in the whole set; NULL if it is whole */
} Subset;

/* How many rows can go through the network within the budget. */
size_t rows_within(const Net *net, double budget);

/* The side of the largest square grid of places that can, up to `most`. */
int side_within(const Net *net, double budget, int most);

Subset *subset_new(const Problem *problem, SetKind set, size_t most);

/* The same, but each class gets its true share of the rows, which a small sample would not. */
Subset *subset_in_proportion(const Problem *problem, SetKind set, size_t most);

void subset_free(Subset *subset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subset, subset_free)

gboolean subset_is_whole(const Subset *subset);
Rows subset_rows(const Subset *subset);

/* One example's inputs and targets, and its index in the whole set. */
const float *subset_x(const Subset *subset, size_t index);
const float *subset_r(const Subset *subset, size_t index);
size_t subset_origin(const Subset *subset, size_t index);
int subset_class(const Subset *subset, size_t index); /* 0 for regression */

/* The outputs of one layer, a row for each example. The caller frees them. */
float *subset_activate(const Subset *subset, const Net *net, int layer);

/* NULL for an empty sample, or if it is given up. */
Metrics *subset_metrics(const Subset *subset, const Net *net, const Settings *settings,
                        GiveUp give_up);

/* The mean of ∂E/∂w over the sample, without penalties. */
Net *subset_gradient(const Subset *subset, const Net *net, Loss loss);

/* "30 validation rows", or "a sample of 900 of 57,000 training rows". */
char *subset_describe(const Subset *subset);

/* A chart's title, such as "Confusion, 30 validation rows". */
char *subset_title(const Subset *subset, const char *what);

/* The colour of its set. */
Pen subset_pen(const Subset *subset);

/* The set that a fit is judged on: the validation rows, if there are any. */
SetKind judged_set(const Problem *problem);
