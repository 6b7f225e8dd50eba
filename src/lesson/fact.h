/* The numbers of a run that a lesson can quote and make claims about. */
#pragma once

#include "train/study/kfold.h"

#define FACT_MOST_ARGUMENTS 3

/* A run as it was at some point of a lesson. */
typedef struct {
    const Run *run; /* borrowed; NULL if that point was never reached */
    int fold_count;
    double fold_earliest, fold_latest, fold_mean; /* of the folds' best epochs */
    double fold_lowest, fold_highest, fold_loss;  /* of their losses */
} Moment;

/* `folds` may be NULL. */
Moment moment_of(const Run *run, int fold_count, const KfoldResults *folds);

typedef struct {
    double number; /* NaN for words */
    char text[80]; /* empty if the run has no such value */
} FactValue;

typedef struct Fact Fact;

/* NULL if none has that name and so many arguments. */
const Fact *fact_find(const char *name, int arguments);
FactValue fact_value(const Fact *fact, const Moment *moment, const double *arguments);

/* Every name, with an opening bracket after those that take arguments. */
GStrv fact_names(void);
