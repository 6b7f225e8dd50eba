/* An optimizer turns a weight's gradient into a change of that weight. This file says what the rest
 * of the program knows about any optimizer, and optimizers.h lists the ones that exist. */
#pragma once

#include <stdbool.h>

#define OPTIMIZER_MOST_SHOWN 6
#define OPTIMIZER_MOST_EQUATIONS 5

/* What is the same for every weight in one update. */
typedef struct {
    double rate, momentum;
    double count; /* 1 in the optimizer's first update; counted only if it keeps a `variance` */
} OptimizerStep;

/* What one update does to one weight. */
typedef struct {
    /* An optimizer may remember two numbers for each weight, which start at 0. They are named after
     * their usual meanings. A rule finds the old values here and leaves the new ones. */
    double velocity, variance;
    double change;  /* what is added to the weight */
    double penalty; /* what L1 and L2 added to the gradient */

    /* Any other numbers that the optimizer's equations name. */
    struct {
        const char *symbol;
        double value;
    } shown[OPTIMIZER_MOST_SHOWN];
    int shown_count;
} WeightUpdate;

/* Makes a number available to the worked equations under this symbol, and returns it. */
static inline double update_show(WeightUpdate *update, const char *symbol, double value)
{
    update->shown[update->shown_count].symbol = symbol;
    return update->shown[update->shown_count++].value = value;
}

typedef struct {
    /* The plain rule, which defines the optimizer. g is the gradient, penalties included. */
    void (*update)(WeightUpdate *update, const OptimizerStep *step, double g);
    /* Finds the latest change from the remembered numbers. NULL means that `velocity` holds it. */
    double (*last_change)(const WeightUpdate *update, const OptimizerStep *step);
    /* The symbols of the remembered numbers; NULL for one that is not used. Two optimizers with the
     * same symbols can take over each other's numbers in the middle of a run. */
    const char *velocity, *variance;

    double default_rate; /* 0 means that the default depends on the network. */
    bool uses_momentum;  /* --momentum has an effect. */
    bool whole_batches;  /* Every update must see all the training rows. */
    /* Its `velocity` is the Δw of the notes, −η·g + α·(last Δw). That equation is then written for
     * it, and its vector rule receives −η·g in place of g. */
    bool extends_descent;

    /* The worked equations, for the Step view and the worksheets. Each {symbol} is filled in with
     * its number, and a line may break at each |. The symbols are {w}, {new w}, {g(w)}, {Δw}, {η},
     * {α}, the remembered numbers with or without "last " in front, and those from update_show. */
    const char *equations[OPTIMIZER_MOST_EQUATIONS];
    const char *in_words; /* how it differs from plain gradient descent, which has NULL here */
} OptimizerInfo;
