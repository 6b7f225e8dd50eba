/* This file computes the metrics from a network's outputs on one set, and writes them as JSON. */
#include "train/analysis/metrics.h"

#include <math.h>

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static double column_mean(const Examples *examples, int outputs, int output)
{
    double sum = 0;
    for (size_t row = 0; row < examples->count; row++)
        sum += examples->r[row * outputs + output];
    return sum / (double)examples->count;
}

static double squares_about(const Examples *examples, int outputs, int output, double centre)
{
    double sum = 0;
    for (size_t row = 0; row < examples->count; row++) {
        const double distance = examples->r[row * outputs + output] - centre;
        sum += distance * distance;
    }
    return sum;
}

static void measure_outputs(Metrics *metrics, const Examples *examples, const float *y)
{
    const int outputs = metrics->output_count;
    for (int i = 0; i < outputs; i++)
        metrics->outputs[i] = (OutputMetrics){0, NAN, NAN, NAN};
    for (size_t row = 0; row < examples->count; row++)
        for (int i = 0; i < outputs; i++) {
            const double miss = (double)examples->r[row * outputs + i] - y[row * outputs + i];
            metrics->outputs[i].error += miss * miss / 2;
        }
}

static void measure_regression(Metrics *metrics, const Problem *problem, const Examples *examples)
{
    const int outputs = problem->outputs;
    const double rows = (double)examples->count;
    metrics->rmse = metrics->r2 = metrics->baseline_rmse = metrics->baseline_r2 = 0;
    for (int i = 0; i < outputs; i++) {
        OutputMetrics *output = &metrics->outputs[i];
        const double unit = fabs(problem->output_scaling[i].factor);
        const double guess = column_mean(&problem->sets[SET_TRAIN], outputs, i);
        const double spread =
            squares_about(examples, outputs, i, column_mean(examples, outputs, i));
        const double baseline = squares_about(examples, outputs, i, guess);
        output->rmse = unit * sqrt(2 * output->error / rows);
        output->r2 = 1 - ratio(2 * output->error, spread);
        output->baseline_rmse = unit * sqrt(baseline / rows);

        metrics->rmse += output->rmse / outputs;
        metrics->r2 += output->r2 / outputs;
        metrics->baseline_rmse += output->baseline_rmse / outputs;
        metrics->baseline_r2 += (1 - ratio(baseline, spread)) / outputs;
    }
}

static int commonest_class(const Problem *problem)
{
    const Examples *training = &problem->sets[SET_TRAIN];
    g_autofree size_t *counts = g_new0(size_t, problem->class_count);
    for (size_t row = 0; row < training->count; row++)
        counts[net_class_of(training->r + row * problem->outputs, problem->outputs)]++;
    int commonest = 0;
    for (int i = 1; i < problem->class_count; i++)
        if (counts[i] > counts[commonest])
            commonest = i;
    return commonest;
}

static void measure_classes(Metrics *metrics, const Problem *problem, const Examples *examples,
                            const float *y)
{
    const int outputs = problem->outputs;
    const size_t classes = problem->class_count;
    const double rows = (double)examples->count;
    metrics->confusion = g_new0(size_t, classes * classes);
    metrics->classes = g_new(ClassMetrics, classes);
    metrics->baseline_class = commonest_class(problem);
    for (size_t row = 0; row < examples->count; row++)
        metrics->confusion[net_class_of(examples->r + row * outputs, outputs) * classes +
                           net_class_of(y + row * outputs, outputs)]++;

    for (size_t i = 0; i < classes; i++) {
        double actual = 0, predicted = 0;
        for (size_t other = 0; other < classes; other++) {
            actual += (double)metrics->confusion[i * classes + other];
            predicted += (double)metrics->confusion[other * classes + i];
        }
        const double hits = (double)metrics->confusion[i * classes + i];
        metrics->classes[i] = (ClassMetrics){
            .tpr = ratio(hits, actual),
            .ppv = ratio(hits, predicted),
            .tnr = ratio(rows - actual - predicted + hits, rows - actual),
            .f1 = ratio(2 * hits, actual + predicted),
        };
        if ((int)i == metrics->baseline_class)
            metrics->baseline_accuracy = actual / rows;
    }
}

Metrics *metrics_from_score(const Problem *problem, SetKind set, Score score)
{
    Metrics *metrics = g_new(Metrics, 1);
    *metrics = (Metrics){
        .rows = problem->sets[set].count,
        .score = score,
        .output_count = problem->outputs,
        .class_count = problem->class_count,
        .baseline_accuracy = NAN,
        .rmse = NAN,
        .r2 = NAN,
        .baseline_rmse = NAN,
        .baseline_r2 = NAN,
    };
    return metrics;
}

Metrics *metrics_new(const Problem *problem, SetKind set, const Net *net, Loss loss)
{
    return metrics_new_until(problem, set, net, loss, (GiveUp){0});
}

Metrics *metrics_new_until(const Problem *problem, SetKind set, const Net *net, Loss loss,
                           GiveUp give_up)
{
    const Examples *examples = &problem->sets[set];
    const Rows rows = {.x = examples->x, .r = examples->r, .count = examples->count};
    g_autofree float *y = g_new(float, rows.count * problem->outputs);
    Score score;
    if (rows.count == 0 || !net_score_until(net, loss, &rows, give_up, &score) ||
        !net_activate_until(net, net->depth - 1, rows.x, rows.count, give_up, y))
        return NULL;
    Metrics *metrics = metrics_from_score(problem, set, score);
    metrics->outputs = g_new(OutputMetrics, problem->outputs);
    measure_outputs(metrics, examples, y);
    if (problem->task == TASK_CLASSIFICATION)
        measure_classes(metrics, problem, examples, y);
    else
        measure_regression(metrics, problem, examples);
    return metrics;
}

void metrics_free(Metrics *metrics)
{
    if (!metrics)
        return;
    g_free(metrics->outputs);
    g_free(metrics->confusion);
    g_free(metrics->classes);
    g_free(metrics);
}

json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *classes_json(const Metrics *metrics)
{
    json_t *confusion = json_array(), *rates = json_array();
    const size_t classes = metrics->confusion ? metrics->class_count : 0;
    for (size_t actual = 0; actual < classes; actual++) {
        json_t *row = json_array();
        for (size_t predicted = 0; predicted < classes; predicted++)
            json_array_append_new(
                row, json_integer((json_int_t)metrics->confusion[actual * classes + predicted]));
        json_array_append_new(confusion, row);
        const ClassMetrics *rate = &metrics->classes[actual];
        json_array_append_new(rates,
                              json_pack("{so so so so}", "tpr", json_finite(rate->tpr), "ppv",
                                        json_finite(rate->ppv), "tnr", json_finite(rate->tnr), "f1",
                                        json_finite(rate->f1)));
    }
    return json_pack("{so so so so}", "accuracy", json_finite(metrics->score.accuracy),
                     "baseline_accuracy", json_finite(metrics->baseline_accuracy), "confusion",
                     confusion, "per_class", rates);
}

static json_t *regression_json(const Metrics *metrics)
{
    json_t *targets = json_array();
    for (int i = 0; metrics->outputs && i < metrics->output_count; i++)
        json_array_append_new(targets,
                              json_pack("{so so}", "rmse", json_finite(metrics->outputs[i].rmse),
                                        "r2", json_finite(metrics->outputs[i].r2)));
    return json_pack("{so so so so so}", "rmse", json_finite(metrics->rmse), "r2",
                     json_finite(metrics->r2), "baseline_rmse", json_finite(metrics->baseline_rmse),
                     "baseline_r2", json_finite(metrics->baseline_r2), "per_target", targets);
}

json_t *metrics_json(const Metrics *metrics)
{
    if (!metrics)
        return json_null();
    json_t *errors = json_array();
    for (int i = 0; metrics->outputs && i < metrics->output_count; i++)
        json_array_append_new(errors, json_finite(metrics->outputs[i].error));
    json_t *object = json_pack("{sI so so so}", "rows", (json_int_t)metrics->rows, "loss",
                               json_finite(metrics->score.loss), "squared_error",
                               json_finite(metrics->score.squared_error), "output_errors", errors);
    json_object_update_new(object,
                           metrics->class_count ? classes_json(metrics) : regression_json(metrics));
    return object;
}
