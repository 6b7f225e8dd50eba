/* The examples on which a network does worst: as a list, as bars, and for image data as images. */
#pragma once

#include "plot/figures/subset.h"

typedef struct {
    size_t row;   /* in the whole set */
    double error; /* ½ Σ (r − y)²; for regression, predicted − actual in the file's units */
    double size;  /* by which they are ranked */
    int actual, predicted; /* classes */
    double output;         /* for the predicted class; for regression, in the file's units */
    int target;            /* for regression: the one that is furthest off */
    double wanted;         /* and its actual value */
} ExampleError;

/* Of ExampleError, the worst first. Several targets have different units, so then the examples are
 * ranked by their largest error in the network's units. */
GArray *worst_examples(const Subset *subset, const Net *net, double threshold, guint most);

/* A bar list of the first few. */
Chart *worst_examples_chart(const Subset *subset, const GArray *worst);

/* For image data: each one's image, under a title such as "7 as 1" for a 7 that was taken for 1. */
void worst_examples_add_images(Figure *figure, const Subset *subset, const GArray *worst);
