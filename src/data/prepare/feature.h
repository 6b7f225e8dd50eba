/* A feature says how one column becomes the network's inputs, or one of its targets. */
#pragma once

#include "base/portable_math.h"
#include "data/infer/levels.h"
#include "data/infer/summary.h"
#include "data/options.h"

/* One column. A category has an input for each level, which is 1 or 0 before scaling. */
typedef struct {
    int column;
    Levels *levels; /* NULL for a number */
    double fill;    /* stands in for a missing number */
    double offset;  /* the network sees (value - offset) × multiplier */
    double multiplier;
    double min, max; /* of its training numbers, or infinite if a saved run does not say */
    gboolean
        clipped; /* there were wild cells, so min and max are limits that values are clipped to */
    size_t wild; /* how many, to tell the user; 0 in a saved run */
    gboolean wild_in_training; /* and not only in the other sets */
    gboolean logarithmic;      /* a target is first turned into log(value + shift) */
    double shift;
} Feature;

/* Adding zero turns the minus zero of a constant column into zero. */
static inline float scale_value(double value, double offset, double multiplier)
{
    return (float)((value - offset) * multiplier + 0);
}

static inline double feature_clip(const Feature *feature, double value)
{
    return feature->clipped ? CLAMP(value, feature->min, feature->max) : value;
}

static inline float feature_scale(const Feature *feature, double value)
{
    return scale_value(feature_clip(feature, value), feature->offset, feature->multiplier);
}

static inline float feature_scale_target(const Feature *target, double value)
{
    return feature_scale(target, target->logarithmic ? portable_log(value + target->shift) : value);
}

/* The reverse: a regression output, or an input, in the file's units. */
static inline double feature_unscale(const Feature *target, double output)
{
    const double value = target->offset + output / target->multiplier;
    return target->logarithmic ? exp(value) - target->shift : value;
}

/* Sets the offset and the multiplier from a summary of the training rows. */
void feature_fit_scale(Feature *feature, const Summary *summary, Scale scale);

/* How many inputs it becomes. */
int feature_width(const Feature *feature);

/* The cells of one input column that training did not prepare the network for. */
typedef struct {
    size_t filled;      /* missing numbers, which take the training mean */
    size_t far_out;     /* numbers that lie outside the training range by more than its width */
    size_t unseen;      /* cells of a category that no training row has */
    char *first_unseen; /* one such category, to show; the caller frees it */
} CellTally;

/* Adds the cells of these rows to the tally. */
void feature_tally(const Feature *feature, const Table *table, RowSet rows, CellTally *tally);
