#include "data/prepare/encoder.h"

#include "base/parallel.h"
#include "data/limits.h"
#include "data/prepare/outliers.h"

#define CELLS_PER_TASK 200000
#define ROWS_AHEAD 8
#define LANES 4

static void fit_inputs(Encoder *encoder, const Dataset *dataset, RowSet training,
                       Summary *summaries, Scale scale)
{
    static const Summary zero_or_one = {.max = 1};
    if (dataset->is_guarded && !dataset->image_width && scale != SCALE_NONE)
        outliers_clip(dataset, training, summaries, encoder->features);
    Summary pixels = {0};
    for (int i = 0; i < encoder->feature_count; i++)
        summary_merge(&pixels, &summaries[column_at(dataset->inputs, (guint)i)]);
    for (int i = 0; i < encoder->feature_count; i++) {
        Feature *feature = &encoder->features[i];
        const int column = feature->column = column_at(dataset->inputs, (guint)i);
        if (dataset->columns[column].kind == KIND_CATEGORY) {
            feature->levels = levels_of_column(dataset->table, column, training);
            feature_fit_scale(feature, &zero_or_one, scale == SCALE_SYMMETRIC ? scale : SCALE_NONE);
        } else {
            const Summary *summary = dataset->image_width ? &pixels : &summaries[column];
            feature->fill = summaries[column].mean;
            feature->min = feature->clipped ? feature->min : summary->min;
            feature->max = feature->clipped ? feature->max : summary->max;
            feature_fit_scale(feature, summary, scale);
        }
    }
}

/* Zero has no logarithm, so a target that is ever zero gets 1 added first. Returns the summary of
 * the logarithms. */
static Summary fit_logarithm(Feature *target, const Table *table, RowSet training)
{
    target->logarithmic = TRUE;
    target->shift =
        summarize_between(table, target->column, table_all_rows(table), 0, 0).numbers > 0;
    Summary summary = {0};
    for (size_t i = 0; i < training.count; i++)
        summary_add(&summary, portable_log(table_number(table, training.list[i], target->column) +
                                           target->shift));
    return summary;
}

Encoder *encoder_fit(const Dataset *dataset, RowSet training, const DataOptions *options,
                     GError **error)
{
    Encoder *encoder = g_new0(Encoder, 1);
    encoder->image_width = dataset->image_width;
    encoder->image_height = dataset->image_height;
    encoder->downsample = (int)CLAMP(options->downsample, 1, MAX_COLUMNS);
    encoder->feature_count = (int)dataset->inputs->len;
    encoder->features = g_new0(Feature, encoder->feature_count);
    encoder->target_count = dataset->classes ? 0 : (int)dataset->targets->len;
    encoder->targets = g_new0(Feature, encoder->target_count);

    /* Scaling a single row would leave nothing but zeros. */
    const Scale scale = training.count > 1 ? options->scale : SCALE_NONE;
    g_autofree Summary *summaries = summarize(dataset->table, training);
    fit_inputs(encoder, dataset, training, summaries, scale);
    for (int t = 0; t < encoder->target_count; t++) {
        Feature *target = &encoder->targets[t];
        target->column = column_at(dataset->targets, (guint)t);
        if (options->log_target)
            summaries[target->column] = fit_logarithm(target, dataset->table, training);
        feature_fit_scale(target, &summaries[target->column],
                          options->unit_targets && scale != SCALE_NONE ? SCALE_UNIT : scale);
        if (target->multiplier == 0)
            target->multiplier = 1;
    }
    if (!derived_parse(&encoder->derived, options->derive, dataset->table, encoder->features,
                       encoder->feature_count, error)) {
        encoder_free(encoder);
        return NULL;
    }
    derived_fit(&encoder->derived, dataset->table, training, scale);
    return encoder;
}

void encoder_free(Encoder *encoder)
{
    if (!encoder)
        return;
    for (int i = 0; i < encoder->feature_count; i++)
        levels_free(encoder->features[i].levels);
    derived_clear(&encoder->derived);
    g_free(encoder->features);
    g_free(encoder->targets);
    g_free(encoder);
}

int encoder_downsampled_side(const Encoder *encoder, int side)
{
    return (side + encoder->downsample - 1) / encoder->downsample;
}

gint64 encoder_input_count(const Encoder *encoder)
{
    if (encoder->image_width)
        return (gint64)encoder_downsampled_side(encoder, encoder->image_width) *
               encoder_downsampled_side(encoder, encoder->image_height);
    gint64 count = encoder->derived.count;
    for (int i = 0; i < encoder->feature_count; i++)
        count += feature_width(&encoder->features[i]);
    return count;
}

/* Features that are neighbouring columns of floats, laid out for vector instructions. */
typedef struct {
    gboolean usable;
    int column;
    double offset[LANES], multiplier[LANES];
    float filled[LANES];
} VectorScaling;

typedef struct {
    const Encoder *encoder;
    const Table *table;
    RowSet rows;
    int **levels_of;              /* for each category, by word code */
    const VectorScaling *vectors; /* for each LANES features */
    size_t width, rows_per_task;
    float *inputs;
} EncodeJob;

static VectorScaling *lay_out_vectors(const Encoder *encoder, const Table *table)
{
    VectorScaling *vectors = g_new0(VectorScaling, encoder->feature_count / LANES + 1);
    for (int g = 0; g < encoder->feature_count / LANES; g++) {
        const Feature *features = &encoder->features[g * LANES];
        vectors[g].usable = TRUE;
        vectors[g].column = features->column;
        for (int k = 0; k < LANES; k++) {
            vectors[g].usable &= !features[k].levels && !features[k].clipped &&
                                 features[k].column == features->column + k &&
                                 !table->columns[features[k].column].residuals;
            vectors[g].offset[k] = features[k].offset;
            vectors[g].multiplier[k] = features[k].multiplier;
            vectors[g].filled[k] = feature_scale(&features[k], features[k].fill);
        }
    }
    return vectors;
}

static void encode_vector(const VectorScaling *restrict vectors, const Cell *restrict cells,
                          float *restrict out)
{
    float values[LANES];
    memcpy(values, cells, sizeof values);
    for (int k = 0; k < LANES; k++) {
        const float filled = vectors->filled[k];
        const float scaled = scale_value(values[k], vectors->offset[k], vectors->multiplier[k]);
        out[k] = isnan(scaled) ? filled : scaled;
    }
}

/* Returns the end of what it wrote. */
static float *encode_cell(const EncodeJob *job, size_t row, int index, float *out)
{
    const Feature *feature = &job->encoder->features[index];
    if (!feature->levels) {
        const double value = table_number(job->table, row, feature->column);
        *out = feature_scale(feature, isnan(value) ? feature->fill : value);
        return out + 1;
    }
    const int level = job->levels_of[index][cell_word(table_row(job->table, row)[feature->column])];
    const int width = feature_width(feature);
    const float off = feature_scale(feature, 0);
    for (int k = 0; k < width; k++)
        out[k] = off;
    if (level >= 0)
        out[level] = feature_scale(feature, 1);
    return out + width;
}

static void encode_row(const EncodeJob *job, size_t row, float *out)
{
    const Cell *cells = table_row(job->table, row);
    const int count = job->encoder->feature_count;
    const VectorScaling *vectors = job->vectors;
    for (int first = 0; first < count; first += LANES, vectors++) {
        if (vectors->usable) {
            encode_vector(vectors, cells + vectors->column, out);
            out += LANES;
            continue;
        }
        for (int i = first; i < MIN(first + LANES, count); i++)
            out = encode_cell(job, row, i, out);
    }
    if (job->encoder->derived.count > 0)
        derived_encode_row(&job->encoder->derived, job->table, row, out);
}

static void average_blocks(const Encoder *encoder, const float *pixels, float *out)
{
    const int side = encoder->downsample;
    for (int top = 0; top < encoder->image_height; top += side)
        for (int left = 0; left < encoder->image_width; left += side) {
            const int bottom = MIN(top + side, encoder->image_height);
            const int right = MIN(left + side, encoder->image_width);
            double sum = 0;
            for (int y = top; y < bottom; y++)
                for (int x = left; x < right; x++)
                    sum += pixels[y * encoder->image_width + x];
            *out++ = (float)(sum / ((bottom - top) * (right - left)));
        }
}

static void encode_task(size_t task, void *context)
{
    const EncodeJob *job = context;
    const Encoder *encoder = job->encoder;
    g_autofree float *pixels =
        encoder->downsample > 1 ? g_new0(float, encoder->feature_count) : NULL;
    const size_t end = MIN((task + 1) * job->rows_per_task, job->rows.count);
    for (size_t i = task * job->rows_per_task; i < end; i++) {
        /* Shuffled rows lie far apart. */
        __builtin_prefetch(table_row(job->table, row_at(job->rows, MIN(i + ROWS_AHEAD, end - 1))));
        float *out = job->inputs + i * job->width;
        encode_row(job, row_at(job->rows, i), pixels ? pixels : out);
        if (pixels)
            average_blocks(encoder, pixels, out);
    }
}

void encoder_encode(const Encoder *encoder, const Table *table, RowSet rows, float *inputs)
{
    g_autofree int **levels_of = g_new0(int *, encoder->feature_count);
    for (int i = 0; i < encoder->feature_count; i++) {
        const Feature *feature = &encoder->features[i];
        if (feature->levels)
            levels_of[i] = levels_of_codes(feature->levels, &table->columns[feature->column]);
    }
    g_autofree VectorScaling *vectors = lay_out_vectors(encoder, table);
    EncodeJob job = {encoder,
                     table,
                     rows,
                     levels_of,
                     vectors,
                     (size_t)encoder_input_count(encoder),
                     (size_t)(CELLS_PER_TASK / table->width),
                     inputs};
    parallel_for((rows.count + job.rows_per_task - 1) / job.rows_per_task, encode_task, &job);
    for (int i = 0; i < encoder->feature_count; i++)
        g_free(levels_of[i]);
}
