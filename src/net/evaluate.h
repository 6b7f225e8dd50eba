/* These functions apply a network to many rows without changing it. Large jobs use all cores, and
 * give the same result for any number of them. Any thread may call them. */
#pragma once

#include "net/learner.h"

typedef struct {
    double loss;          /* the mean over the rows, by their weights, without penalties */
    double squared_error; /* equation 21: ½ Σ Σ (r − y)² */
    double accuracy;      /* share of rows with net_class_of(y) == net_class_of(r) */
} Score;

Score net_score(const Net *net, Loss loss, const Rows *rows);

/* Writes the outputs of `layer`, a row for each row of x. Layer depth − 1 gives the predictions. */
void net_activate(const Net *net, int layer, const float *x, size_t count, float *outputs);

/* The same two, but they return FALSE, with no usable result, soon after `give_up` says so. */
gboolean net_score_until(const Net *net, Loss loss, const Rows *rows, GiveUp give_up, Score *score);
gboolean net_activate_until(const Net *net, int layer, const float *x, size_t count, GiveUp give_up,
                            float *outputs);

/* The class that outputs or targets stand for: the first largest, or 1 for one unit above ½. */
int net_class_of(const float *values, int units);
