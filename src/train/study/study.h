/* A study is a k-fold or a sweep. Both train many runs, and sum them up by the same measures. */
#pragma once

#include "base/text.h"
#include "train/analysis/metrics.h"
#include "train/run/run.h"

/* A study calls this every few milliseconds. Any of its threads may call it, but never two at once.
 * Returning FALSE stops the study. */
typedef gboolean (*StudyWatch)(void *context);

typedef enum {
    MEASURE_LOSS,
    MEASURE_SQUARED_ERROR,
    MEASURE_ACCURACY, /* NaN for regression */
    MEASURE_RMSE,     /* these two are NaN for classes */
    MEASURE_R2,
    MEASURE_BEST_EPOCH,
    MEASURE_COUNT,
} Measure;

typedef struct {
    const char *key;   /* in JSON */
    const char *title; /* for people */
} MeasureName;

extern const MeasureName measure_names[MEASURE_COUNT];

/* Measures the kept weights of a run that has ended for the reason `stop`, on its validation rows.
 * Returns that reason, or STOP_DIVERGED if the last evaluation finds that, or STOP_INTERRUPTED. */
Stop measures_take(const Run *run, Stop stop, GiveUp give_up, double measures[MEASURE_COUNT]);

gboolean measure_applies(Measure measure, Task task);

/* The measure that people quote for a task: accuracy or RMSE. */
Measure measure_of_task(Task task);

/* A running mean and sample standard deviation. Starts as all zero. */
typedef struct {
    int count;
    double mean, squares;
} Spread;

void spread_add(Spread *spread, double value);
double spread_mean(const Spread *spread);      /* NaN for no values */
double spread_deviation(const Spread *spread); /* NaN for fewer than two values */

/* One statistic of each measure that applies, by its key. */
json_t *spreads_json(const Spread spreads[MEASURE_COUNT], Task task,
                     double (*statistic)(const Spread *spread));

/* "0.0731", "96.7%" or "212", as suits the measure; "-" for NaN. */
NumberText measure_text(Measure measure, double value);
NumberText deviation_text(Measure measure, const Spread *spread);

/* Whether two runs' losses on the same rows are in the same units. The settings are resolved. */
gboolean losses_compare(const Problem *a, const Settings *settings_a, const Problem *b,
                        const Settings *settings_b);
