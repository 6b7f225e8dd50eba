/* Seeded networks and rows for the tests of net/. */
#pragma once

#include "net/learner.h"

/* From sizes such as "4-8-3". */
Shape example_shape(const char *sizes, Activation hidden, Activation output);

typedef struct {
    Learner *learner;
    Rows rows;
    uint32_t *order; /* shuffled */
} Example;

/* Random weights and biases, inputs within ±1, and one-hot targets (0 or 1 for one output). The
 * arrays have no slack, so that a sanitizer sees any read past them. */
Example *example_new(const char *sizes, Activation hidden, Activation output, size_t count);
void example_weigh(Example *example); /* gives the rows weights from 0 to 2 */
void example_free(Example *example);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Example, example_free)

/* The largest difference between two networks' floats, padding included; NaN if there is one. */
double example_distance(const Net *a, const Net *b);

/* Every pair of output and loss that a run may have. */
typedef struct {
    Activation output;
    Loss loss;
} Ending;

#define EXAMPLE_ENDINGS 8
extern const Ending example_endings[EXAMPLE_ENDINGS];
