#include "train/saved/predictor.h"

#include "base/error.h"
#include "base/parallel.h"
#include "data/formats/read.h"
#include "data/infer/target.h"
#include "data/prepare/match.h"
#include "net/evaluate.h"
#include "train/analysis/roc.h"
#include "train/saved/saved.h"

#define NUMBERS_PER_TASK 32768   /* inputs and outputs that stay in a core's cache */
#define ANSWERS_PER_BATCH 500000 /* bounds memory when there are many classes */
#define WORK_PER_BATCH 4e9       /* weights times rows: the sink can stop the job within a second */

static gboolean check_shape(const Predictor *predictor, GError **error)
{
    const int inputs = predictor->net->layers[0].inputs, outputs = net_outputs(predictor->net);
    const gboolean is_pair = predictor->model->classes && predictor->answers == 2 && outputs == 1;
    return (inputs == encoder_input_count(predictor->model->encoder) &&
            (outputs == predictor->answers || is_pair)) ||
           fail_with(error,
                     "its \"layers\", with %d inputs and %d outputs, do not fit its "
                     "\"columns\"; save the run again",
                     inputs, outputs);
}

static gboolean read_parts(Predictor *predictor, json_t *file, GError **error)
{
    predictor->net = saved_read_layers(json_object_get(file, "layers"), error);
    const Model *model = predictor->model = predictor->net ? model_read(file, error) : NULL;
    if (!model)
        return FALSE;
    predictor->answers = model->classes ? model->classes->count : (int)model->targets->len;
    predictor->actual = g_new0(Summary, predictor->answers);
    predictor->squared_errors = g_new0(double, predictor->answers);
    predictor->undefined = g_new0(size_t, model->encoder->derived.count);
    predictor->tallies = g_new0(CellTally, model->encoder->feature_count);
    const json_t *threshold = json_object_get(file, "threshold");
    predictor->threshold = json_is_number(threshold) && model->classes && predictor->answers == 2
                               ? json_number_value(threshold)
                               : DEFAULT_THRESHOLD;
    return check_shape(predictor, error);
}

Predictor *predictor_open(const char *path, GError **error)
{
    json_auto_t *file = saved_open(path, error);
    if (!file)
        return NULL;
    g_autoptr(Predictor) predictor = g_new0(Predictor, 1);
    if (read_parts(predictor, file, error))
        return g_steal_pointer(&predictor);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

void predictor_free(Predictor *predictor)
{
    for (int i = 0; predictor->model && i < predictor->model->encoder->feature_count; i++)
        g_free(predictor->tallies[i].first_unseen);
    g_free(predictor->tallies);
    g_free(predictor->undefined);
    g_free(predictor->actual);
    g_free(predictor->squared_errors);
    model_free(predictor->model);
    g_clear_pointer(&predictor->net, net_free);
    g_free(predictor);
}

typedef struct {
    Predictor *predictor;
    PredictionSink sink;
    void *context;
    gboolean has_targets;
    RowSet rows; /* of the model's table */
    size_t rows_per_task;
    Predictions predictions;
} PredictionJob;

static void decode(const Predictor *predictor, const float *outputs, double *answers)
{
    const Encoder *encoder = predictor->model->encoder;
    const int count = net_outputs(predictor->net);
    for (int k = 0; k < count; k++)
        answers[predictor->answers - count + k] = outputs[k];
    if (count < predictor->answers)
        answers[0] = 1 - answers[1];
    for (int t = 0; t < encoder->target_count; t++)
        answers[t] = feature_unscale(&encoder->targets[t], answers[t]);
    gboolean is_finite = TRUE;
    for (int k = 0; k < predictor->answers; k++)
        is_finite &= isfinite(answers[k]) != 0;
    for (int k = 0; !is_finite && k < predictor->answers; k++)
        answers[k] = NAN;
}

static void predict_some(size_t task, void *context)
{
    const PredictionJob *job = context;
    const Predictor *predictor = job->predictor;
    const Net *net = predictor->net;
    const size_t first = task * job->rows_per_task, outputs = (size_t)net_outputs(net);
    const RowSet rows = {job->rows.list + first, MIN(job->rows_per_task, job->rows.count - first)};
    g_autofree float *x = g_new(float, rows.count *(size_t)net->layers[0].inputs);
    g_autofree float *y = g_new(float, rows.count *outputs);
    encoder_encode(predictor->model->encoder, predictor->model->table, rows, x);
    net_activate(net, net->depth - 1, x, rows.count, y);
    for (size_t i = 0; i < rows.count; i++) {
        decode(predictor, y + i * outputs,
               job->predictions.answers + (first + i) * predictor->answers);
        if (job->predictions.classes)
            job->predictions.classes[first + i] =
                predicted_class(y + i * outputs, (int)outputs, predictor->threshold);
    }
}

static void count_rows(const PredictionJob *job, const int16_t *class_of)
{
    Predictor *predictor = job->predictor;
    const Model *model = predictor->model;
    for (size_t i = 0; i < job->rows.count; i++) {
        const size_t row = job->rows.list[i];
        predictor->rows++;
        if (isnan(job->predictions.answers[i * predictor->answers])) {
            if (predictor->failed++ == 0)
                predictor->first_failed = predictor->rows;
            continue;
        }
        if (!job->has_targets || target_is_missing(model->table, model->targets, row))
            continue;
        predictor->scored++;
        if (class_of) {
            predictor->right += class_of[row] == job->predictions.classes[i];
            predictor->unknown_classes += class_of[row] < 0;
        }
        for (int t = 0; t < model->encoder->target_count; t++) {
            const double value =
                table_number(model->table, row, column_at(model->targets, (guint)t));
            const double miss = value - job->predictions.answers[i * predictor->answers + t];
            predictor->squared_errors[t] += miss * miss;
            summary_merge(&predictor->actual[t], &(Summary){.numbers = 1, .mean = value});
        }
    }
}

static void tally_column(size_t index, void *context)
{
    Predictor *predictor = context;
    const Model *model = predictor->model;
    feature_tally(&model->encoder->features[index], model->table,
                  (RowSet){NULL, model->table->rows}, &predictor->tallies[index]);
}

static gboolean predict_rows(PredictionJob *job, const Table *as_read, const int16_t *class_of,
                             GError **error)
{
    const Predictor *predictor = job->predictor;
    const size_t count = job->rows.count;
    g_autofree double *answers = g_new(double, count *(size_t)predictor->answers);
    g_autofree int *classes = predictor->model->classes ? g_new(int, count) : NULL;
    job->predictions = (Predictions){count, answers, classes, as_read, job->rows.list[0]};
    parallel_for((count + job->rows_per_task - 1) / job->rows_per_task, predict_some, job);
    count_rows(job, class_of);
    return job->sink(predictor, &job->predictions, job->context, error);
}

static gboolean take_rows(Table *rows, void *context, GError **error)
{
    PredictionJob *job = context;
    Predictor *predictor = job->predictor;
    const Model *model = predictor->model;
    Table *table = model->table;
    table_clear(table);
    if (!match_append(table, model->columns, rows, &job->has_targets, error))
        return FALSE;
    parallel_for((size_t)model->encoder->feature_count, tally_column, predictor);
    for (int k = 0; k < model->encoder->derived.count; k++)
        predictor->undefined[k] += derived_count_undefined(&model->encoder->derived, k, table,
                                                           (RowSet){NULL, table->rows}, NULL);
    g_autofree int16_t *class_of = model->classes ? g_new(int16_t, table->rows) : NULL;
    if (class_of && job->has_targets)
        target_classify(table, model->targets, model->classes, (RowSet){NULL, table->rows},
                        class_of);

    g_autofree uint32_t *order = g_new(uint32_t, table->rows);
    for (size_t row = 0; row < table->rows; row++)
        order[row] = (uint32_t)row;
    const size_t most = MIN(ANSWERS_PER_BATCH / (size_t)predictor->answers,
                            (size_t)WORK_PER_BATCH / predictor->net->block_size);
    for (size_t first = 0; first < table->rows; first += most) {
        job->rows = (RowSet){order + first, MIN(most, table->rows - first)};
        if (!predict_rows(job, rows, class_of, error))
            return FALSE;
    }
    return TRUE;
}

Table *predictor_run(Predictor *predictor, const char *source, const DataOptions *options,
                     PredictionSink sink, void *context, GError **error)
{
    const size_t numbers = (size_t)predictor->net->layers[0].inputs + (size_t)predictor->answers;
    PredictionJob job = {predictor, sink, context,
                         .rows_per_task = MAX(NUMBERS_PER_TASK / numbers, 64)};
    DataOptions as_trained = *options;
    if (!as_trained.missing)
        as_trained.missing = predictor->model->table->missing;
    const ReadRequest request = {
        &as_trained,       options->labels, .like = predictor->model->table,
        .take = take_rows, .context = &job, .keep = predictor->keep};
    return table_read(source, &request, error);
}
