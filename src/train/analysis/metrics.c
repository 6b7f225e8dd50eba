#include "train/analysis/metrics.h"

#include <math.h>
#include <string.h>

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

/* The mean of one target, in the file's units. */
static double target_mean(const Examples *examples, int outputs, int output, const Scaling *scaling)
{
    double sum = 0;
    for (size_t row = 0; row < examples->count; row++)
        sum += scaling_to_file(scaling, examples->r[row * outputs + output]);
    return sum / (double)examples->count;
}

static void measure_outputs(Metrics *metrics, const Problem *problem, const Examples *examples,
                            const float *y)
{
    const int outputs = problem->outputs;
    const Examples *training = &problem->sets[SET_TRAIN];
    g_autofree double *means = g_new0(double, outputs);
    for (size_t row = 0; row < training->count; row++)
        for (int i = 0; i < outputs; i++)
            means[i] += training->r[row * outputs + i];
    for (int i = 0; i < outputs; i++) {
        means[i] /= (double)training->count;
        if (outputs == 1 ? means[i] > 0.5 : means[i] > means[metrics->baseline_class])
            metrics->baseline_class = outputs == 1 ? 1 : i;
        metrics->outputs[i] = (OutputMetrics){0, NAN, NAN, NAN, NAN};
    }
    double baseline = 0;
    for (size_t row = 0; row < examples->count; row++)
        for (int i = 0; i < outputs; i++) {
            const double r = examples->r[row * outputs + i], miss = r - y[row * outputs + i];
            metrics->outputs[i].error += miss * miss / 2;
            baseline += (r - means[i]) * (r - means[i]) / 2;
        }
    metrics->baseline_squared_error = baseline;
}

static void measure_regression(Metrics *metrics, const Problem *problem, const Examples *examples,
                               const float *y)
{
    const int outputs = problem->outputs;
    const double rows = (double)examples->count;
    metrics->rmse = metrics->mae = metrics->r2 = metrics->baseline_rmse = metrics->baseline_r2 = 0;
    for (int i = 0; i < outputs; i++) {
        const Scaling *scaling = &problem->output_scaling[i];
        const double guess = target_mean(&problem->sets[SET_TRAIN], outputs, i, scaling);
        const double mean = target_mean(examples, outputs, i, scaling);
        double squares = 0, distances = 0, baseline = 0, spread = 0;
        gboolean varies = FALSE;
        for (size_t row = 0; row < examples->count; row++) {
            const double r = scaling_to_file(scaling, examples->r[row * outputs + i]);
            const double miss = r - scaling_to_file(scaling, y[row * outputs + i]);
            squares += miss * miss;
            distances += fabs(miss);
            baseline += (r - guess) * (r - guess);
            spread += (r - mean) * (r - mean);
            varies |= examples->r[row * outputs + i] != examples->r[i];
        }
        OutputMetrics *output = &metrics->outputs[i];
        output->rmse = sqrt(squares / rows);
        output->mae = distances / rows;
        output->r2 = varies ? 1 - squares / spread : NAN;
        output->baseline_rmse = sqrt(baseline / rows);

        metrics->rmse += output->rmse / outputs;
        metrics->mae += output->mae / outputs;
        metrics->r2 += output->r2 / outputs;
        metrics->baseline_rmse += output->baseline_rmse / outputs;
        metrics->baseline_r2 += varies ? (1 - baseline / spread) / outputs : NAN;
    }
}

/* Fills in everything that follows from the confusion matrix. */
static void measure_rates(Metrics *metrics)
{
    const size_t classes = metrics->class_count;
    const double rows = (double)metrics->rows;
    double right = 0, recalls = 0, present = 0;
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
        right += hits;
        recalls += actual > 0 ? hits / actual : 0;
        present += actual > 0;
    }
    metrics->score.accuracy = right / rows;
    metrics->balanced_accuracy = recalls / present;
}

void metrics_set_threshold(Metrics *metrics, double threshold)
{
    const Roc *roc = metrics->roc;
    const RocPoint *point = roc_at(roc, threshold);
    const size_t confusion[] = {roc->negatives - point->false_positives, point->false_positives,
                                roc->positives - point->true_positives, point->true_positives};
    memcpy(metrics->confusion, confusion, sizeof confusion);
    measure_rates(metrics);
}

static void measure_classes(Metrics *metrics, const Problem *problem, const Examples *examples,
                            const float *y, double threshold)
{
    const int outputs = problem->outputs;
    const size_t classes = problem->class_count;
    metrics->confusion = g_new0(size_t, classes * classes);
    metrics->classes = g_new(ClassMetrics, classes);
    for (size_t row = 0; row < examples->count; row++)
        metrics->confusion[net_class_of(examples->r + row * outputs, outputs) * classes +
                           predicted_class(y + row * outputs, outputs, threshold)]++;
    measure_rates(metrics);
    if (classes == 2)
        metrics->roc = roc_new(examples, y, outputs);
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
        .balanced_accuracy = NAN,
        .rmse = NAN,
        .mae = NAN,
        .r2 = NAN,
        .baseline_rmse = NAN,
        .baseline_r2 = NAN,
    };
    return metrics;
}

Metrics *metrics_measure(const Problem *problem, SetKind set, const Net *net, Loss loss,
                         double threshold, GiveUp give_up)
{
    const Examples *examples = &problem->sets[set];
    const Rows rows = {
        .x = examples->x, .r = examples->r, .count = examples->count, .weights = examples->weights};
    g_autofree float *y = g_new(float, rows.count * problem->outputs);
    Score score;
    if (rows.count == 0 || !net_score_until(net, loss, &rows, give_up, &score) ||
        !net_activate_until(net, net->depth - 1, rows.x, rows.count, give_up, y))
        return NULL;
    Metrics *metrics = metrics_from_score(problem, set, score);
    metrics->outputs = g_new(OutputMetrics, problem->outputs);
    measure_outputs(metrics, problem, examples, y);
    if (problem->task == TASK_CLASSIFICATION)
        measure_classes(metrics, problem, examples, y, threshold);
    else
        measure_regression(metrics, problem, examples, y);
    return metrics;
}

void metrics_free(Metrics *metrics)
{
    if (!metrics)
        return;
    g_free(metrics->outputs);
    g_free(metrics->confusion);
    g_free(metrics->classes);
    g_clear_pointer(&metrics->roc, roc_free);
    g_free(metrics);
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
    json_t *object = json_pack("{so so so so so}", "accuracy", json_finite(metrics->score.accuracy),
                               "balanced_accuracy", json_finite(metrics->balanced_accuracy),
                               "baseline_accuracy", json_finite(metrics->baseline_accuracy),
                               "confusion", confusion, "per_class", rates);
    if (metrics->class_count == 2) {
        const Roc *roc = metrics->roc;
        json_object_set_new(object, "auc", json_finite(roc ? roc->auc : NAN));
        json_object_set_new(object, "average_precision",
                            json_finite(roc ? roc->average_precision : NAN));
    }
    return object;
}

static json_t *regression_json(const Metrics *metrics)
{
    json_t *targets = json_array();
    for (int i = 0; metrics->outputs && i < metrics->output_count; i++) {
        const OutputMetrics *output = &metrics->outputs[i];
        json_array_append_new(targets,
                              json_pack("{so so so}", "rmse", json_finite(output->rmse), "mae",
                                        json_finite(output->mae), "r2", json_finite(output->r2)));
    }
    return json_pack("{so so so so so so}", "rmse", json_finite(metrics->rmse), "mae",
                     json_finite(metrics->mae), "r2", json_finite(metrics->r2), "baseline_rmse",
                     json_finite(metrics->baseline_rmse), "baseline_r2",
                     json_finite(metrics->baseline_r2), "per_target", targets);
}

json_t *metrics_json(const Metrics *metrics)
{
    if (!metrics)
        return json_null();
    json_t *errors = json_array();
    for (int i = 0; metrics->outputs && i < metrics->output_count; i++)
        json_array_append_new(errors, json_finite(metrics->outputs[i].error));
    json_t *object =
        json_pack("{so so so so}", "rows",
                  metrics->rows ? json_integer((json_int_t)metrics->rows) : json_null(), "loss",
                  json_finite(metrics->score.loss), "squared_error",
                  json_finite(metrics->score.squared_error), "output_errors", errors);
    json_object_update_new(object,
                           metrics->class_count ? classes_json(metrics) : regression_json(metrics));
    return object;
}
