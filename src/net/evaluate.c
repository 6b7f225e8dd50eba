#include "net/evaluate.h"

#include "base/parallel.h"
#include "net/fast/block.h"

#include <stdlib.h>

/* The rows are cut into shares by the size of the job alone, and the shares' totals are added in
 * order, so the number of threads changes no digit. */
#define MOST_SHARES 64
#define SHARE_WORK (1 << 22) /* multiplications that are worth starting a thread for */

#define STACK_FLOATS 16384 /* a small network is evaluated millions of times, with no malloc */

typedef struct {
    const Kernel *kernel;
    const Net *net;
    int layer;
    Loss loss;
    const Rows *rows;
    float *outputs; /* if NULL, the rows are scored instead */
    size_t share;   /* rows in each */
    Score *totals;  /* of each share */
} Job;

int net_class_of(const float *values, int units)
{
    if (units == 1)
        return values[0] > 0.5F;
    int best = 0;
    for (int unit = 1; unit < units; unit++)
        if (values[unit] > values[best])
            best = unit;
    return best;
}

static void evaluate_block(const Job *job, Block *block, size_t first, Score *totals)
{
    const Layer *layer = &job->net->layers[job->layer];
    const PaddedMatrix *sums = &block->outputs[job->layer];
    const size_t inputs = job->net->layers[0].inputs, units = layer->units;
    const Matrix x =
        matrix_of_examples(job->rows->x + first * inputs, inputs, inputs, block->count);
    block_forward(block, &x, job->layer);

    if (job->outputs) {
        job->kernel->activate(sums, layer);
        for (size_t example = 0; example < block->count; example++)
            for (size_t unit = 0; unit < units; unit++)
                job->outputs[(first + example) * units + unit] =
                    sums->values[unit * sums->stride + example];
        return;
    }
    const Matrix r = matrix_of_examples(job->rows->r + first * units, units, units, block->count);
    job->kernel->transpose(&block->targets, &r);
    job->kernel->score(sums, &block->targets, layer, job->loss, totals);
}

static void evaluate_share(size_t index, void *context)
{
    const Job *job = context;
    const size_t start = index * job->share, end = MIN(start + job->share, job->rows->count);
    const size_t capacity = MIN(block_capacity(job->net), end - start);
    const size_t size = block_size(job->net, capacity);
    _Alignas(NET_PADDING * sizeof(float)) float stack[STACK_FLOATS];
    float *heap = size > STACK_FLOATS ? net_floats_new(size) : NULL;

    const uint64_t mode = denormals_flush();
    Score totals = {0};
    for (size_t first = start; first < end; first += capacity) {
        Block block;
        block_init(&block, job->kernel, job->net, MIN(capacity, end - first), heap ? heap : stack);
        evaluate_block(job, &block, first, &totals);
    }
    job->totals[index] = totals;
    denormals_restore(mode);
    free(heap);
}

static Score evaluate(Job job)
{
    const size_t count = job.rows->count;
    Score totals[MOST_SHARES], sum = {0};
    job.totals = totals;
    job.share = count;
    if (count * job.net->block_size < 2 * SHARE_WORK) {
        evaluate_share(0, &job);
        return totals[0];
    }
    const size_t capacity = block_capacity(job.net);
    const size_t least = MAX(SHARE_WORK / job.net->block_size, count / MOST_SHARES);
    job.share = (least / capacity + 1) * capacity;
    const size_t shares = (count + job.share - 1) / job.share;
    parallel_for(shares, evaluate_share, &job);
    for (size_t index = 0; index < shares; index++) {
        sum.loss += totals[index].loss;
        sum.squared_error += totals[index].squared_error;
        sum.accuracy += totals[index].accuracy;
    }
    return sum;
}

Score kernel_score(const Kernel *kernel, const Net *net, Loss loss, const Rows *rows)
{
    Score score = evaluate(
        (Job){.kernel = kernel, .net = net, .layer = net->depth - 1, .loss = loss, .rows = rows});
    score.loss /= (double)rows->count;
    score.accuracy /= (double)rows->count;
    return score;
}

Score net_score(const Net *net, Loss loss, const Rows *rows)
{
    return kernel_score(kernel_chosen(), net, loss, rows);
}

void net_activate(const Net *net, int layer, const float *x, size_t count, float *outputs)
{
    const Rows rows = {.x = x, .count = count};
    evaluate((Job){
        .kernel = kernel_chosen(), .net = net, .layer = layer, .rows = &rows, .outputs = outputs});
}
