#include "train/study/study.h"

#include <math.h>
#include <stdio.h>

const MeasureName measure_names[MEASURE_COUNT] = {
    [MEASURE_LOSS] = {"loss", "loss"},
    [MEASURE_SQUARED_ERROR] = {"squared_error", "squared error"},
    [MEASURE_ACCURACY] = {"accuracy", "accuracy"},
    [MEASURE_RMSE] = {"rmse", "RMSE"},
    [MEASURE_R2] = {"r2", "R2"},
    [MEASURE_BEST_EPOCH] = {"best_epoch", "best epoch"},
};

Stop measures_take(const Run *run, Stop stop, GiveUp give_up, double measures[MEASURE_COUNT])
{
    g_autoptr(Run) last = stop == STOP_INTERRUPTED ? NULL : run_concluded_until(run, give_up);
    if (!last || last->unscored)
        return STOP_INTERRUPTED;
    g_autoptr(Metrics) metrics =
        metrics_measure(run->problem, SET_VALIDATION, run_kept(last), run->settings.loss,
                        run->settings.threshold, give_up);
    if (!metrics)
        return STOP_INTERRUPTED;
    const gboolean classes = run->problem->task == TASK_CLASSIFICATION;
    measures[MEASURE_LOSS] = metrics->score.loss;
    measures[MEASURE_SQUARED_ERROR] = metrics->score.squared_error;
    measures[MEASURE_ACCURACY] = classes ? metrics->score.accuracy : NAN;
    measures[MEASURE_RMSE] = classes ? NAN : metrics->rmse;
    measures[MEASURE_R2] = classes ? NAN : metrics->r2;
    measures[MEASURE_BEST_EPOCH] = (double)last->best_epoch;
    return run_concluded_stop(run, last, stop);
}

gboolean measure_applies(Measure measure, Task task)
{
    if (task == TASK_CLASSIFICATION)
        return measure != MEASURE_RMSE && measure != MEASURE_R2;
    return measure != MEASURE_ACCURACY;
}

Measure measure_of_task(Task task)
{
    return task == TASK_CLASSIFICATION ? MEASURE_ACCURACY : MEASURE_RMSE;
}

/* Welford's method, which loses no digits when the values are close together. */
void spread_add(Spread *spread, double value)
{
    const double step = value - spread->mean;
    spread->mean += step / ++spread->count;
    spread->squares += step * (value - spread->mean);
}

double spread_mean(const Spread *spread)
{
    return spread->count > 0 ? spread->mean : NAN;
}

double spread_deviation(const Spread *spread)
{
    return spread->count > 1 ? sqrt(spread->squares / (spread->count - 1)) : NAN;
}

json_t *spreads_json(const Spread spreads[MEASURE_COUNT], Task task,
                     double (*statistic)(const Spread *spread))
{
    json_t *object = json_object();
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (measure_applies(measure, task))
            json_object_set_new(object, measure_names[measure].key,
                                json_finite(statistic(&spreads[measure])));
    return object;
}

NumberText measure_text(Measure measure, double value)
{
    NumberText number = {"-"};
    if (isnan(value))
        return number;
    if (measure == MEASURE_BEST_EPOCH)
        return number_grouped(llround(value));
    if (measure != MEASURE_ACCURACY)
        return number_short(value, 4);
    snprintf(number.text, sizeof number.text, "%.1f%%", 100 * value);
    return number;
}

NumberText deviation_text(Measure measure, const Spread *spread)
{
    const double deviation = spread_deviation(spread);
    if (isnan(deviation) || measure == MEASURE_ACCURACY || measure == MEASURE_BEST_EPOCH)
        return measure_text(measure, deviation);
    return number_short(deviation, 2);
}

gboolean losses_compare(const Problem *a, const Settings *settings_a, const Problem *b,
                        const Settings *settings_b)
{
    if (settings_a->loss != settings_b->loss || a->outputs != b->outputs)
        return FALSE;
    if (g_strcmp0(settings_a->data.class_weight, settings_b->data.class_weight) != 0 ||
        settings_a->data.log_target != settings_b->data.log_target)
        return FALSE;
    /* Sigmoid outputs pay cross-entropy for every class, and softmax only for the right one. */
    if (settings_a->loss == LOSS_CROSS_ENTROPY && settings_a->output != settings_b->output)
        return FALSE;
    for (int i = 0; i < a->outputs && a->task == TASK_REGRESSION; i++)
        if (a->output_scaling[i].factor != b->output_scaling[i].factor)
            return FALSE;
    return TRUE;
}
