/* An encoder turns the rows of a table into the numbers that a network sees. It is fitted on the
 * training rows, and then applied to any rows. */
#pragma once

#include "data/dataset.h"

/* One column. A category has an input for each level, which is 1 or 0 before scaling. */
typedef struct {
    int column;
    Levels *levels; /* NULL for a number */
    double fill;    /* stands in for a missing number */
    double offset;  /* the network sees (value - offset) × multiplier */
    double multiplier;
    double min, max; /* of its numbers in the training rows; infinite if a saved run does not say */
    size_t wild;     /* training cells that were far outside min and max, and left out of them */
    gboolean clipped; /* values are first clipped to min and max, because there were wild cells */
    gboolean logarithmic; /* a target is first turned into log(value + shift) */
    double shift;
} Feature;

/* Adding zero turns the minus zero of a constant column into zero. */
static inline float scale_value(double value, double offset, double multiplier)
{
    return (float)((value - offset) * multiplier + 0);
}

static inline float feature_scale(const Feature *feature, double value)
{
    if (feature->clipped)
        value = CLAMP(value, feature->min, feature->max);
    return scale_value(value, feature->offset, feature->multiplier);
}

static inline float feature_scale_target(const Feature *target, double value)
{
    return feature_scale(target, target->logarithmic ? log(value + target->shift) : value);
}

/* A regression output in the file's units. */
static inline double feature_unscale(const Feature *target, double output)
{
    const double value = target->offset + output / target->multiplier;
    return target->logarithmic ? exp(value) - target->shift : value;
}

struct Encoder {
    int feature_count, target_count;
    Feature *features, *targets; /* targets only for regression */
    int image_width, image_height, downsample;
};

Encoder *encoder_fit(const Dataset *dataset, RowSet training, const DataOptions *options);
void encoder_free(Encoder *encoder);

/* How many inputs one column, or all of them after downsampling, become. */
int feature_width(const Feature *feature);
gint64 encoder_input_count(const Encoder *encoder);

/* A side of the image after downsampling; a last, short block counts. */
int encoder_downsampled_side(const Encoder *encoder, int side);

/* Writes a row of inputs for each row. A category that training never saw has none of its 1s. */
void encoder_encode(const Encoder *encoder, const Table *table, RowSet rows, float *inputs);

/* The cells of one input column that training did not prepare the network for. */
typedef struct {
    size_t filled;      /* missing numbers, which take the training mean */
    size_t far_out;     /* numbers that lie outside the training range by more than its width */
    size_t unseen;      /* cells of a category that no training row has */
    char *first_unseen; /* one such category, to show; the caller frees it */
} CellTally;

/* Adds the cells of these rows to the tally. */
void encoder_tally(const Feature *feature, const Table *table, RowSet rows, CellTally *tally);
