/* This file evaluates a network on many rows, block by block and on all cores. */
#include "net/evaluate.h"

#include "base/parallel.h"
#include "net/fast/block.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The rows are cut into shares by the size of the job alone, and the shares' totals are added in
 * order, so the number of threads changes no digit. */
#define MOST_SHARES 64
#define SHARE_WORK (1 << 22) /* multiplications that are worth handing to another thread */

#define STACK_FLOATS 16384 /* a small network is evaluated millions of times, with no malloc */

typedef struct {
    const Net *net;
    int layer;
    Loss loss;
    const Rows *rows;
    float *outputs; /* if NULL, the rows are scored instead */
    size_t share;   /* rows in each */
    Score *totals;  /* of each share */
    GiveUp give_up;
    atomic_bool given_up;
} Evaluation;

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

static void evaluate_block(const Evaluation *job, Block *block, size_t first, Score *totals)
{
    const Layer *layer = &job->net->layers[job->layer];
    const PaddedMatrix *sums = &block->outputs[job->layer];
    const size_t units = layer->units;
    block_take_rows(block, job->rows, first, NULL);
    block_sums(block, 0);
    for (int l = 0; l < job->layer; l++) {
        block->kernel->activate(&block->outputs[l], &job->net->layers[l], NULL);
        block_sums(block, l + 1);
    }

    if (job->outputs) {
        block->kernel->activate(sums, layer, NULL);
        for (size_t example = 0; example < block->count; example++)
            for (size_t unit = 0; unit < units; unit++)
                job->outputs[(first + example) * units + unit] = *cell(sums, unit, example);
        return;
    }
    const float *weights = job->rows->weights ? job->rows->weights + first : NULL;
    block->kernel->score(sums, &block->targets, layer, job->loss, weights, totals);
}

static void evaluate_share(size_t index, void *context)
{
    Evaluation *job = context;
    const size_t start = index * job->share, end = MIN(start + job->share, job->rows->count);
    const size_t capacity = MIN(block_capacity(job->net), end - start);
    const size_t size = block_size(job->net, capacity);
    _Alignas(NET_PADDING * sizeof(float)) float stack[STACK_FLOATS];
    float *heap = size > STACK_FLOATS && !job->given_up ? net_floats_new(size) : NULL;

    const uint64_t mode = denormals_flush();
    Score totals = {0};
    for (size_t first = start; first < end; first += capacity) {
        if (job->given_up || give_up_now(job->give_up)) {
            job->given_up = TRUE;
            break;
        }
        Block block;
        block_init(&block, job->net, MIN(capacity, end - first), 1, heap ? heap : stack);
        evaluate_block(job, &block, first, &totals);
    }
    job->totals[index] = totals;
    denormals_restore(mode);
    free(heap);
}

static Score evaluate(Evaluation *job)
{
    const size_t count = job->rows->count, weights = job->net->block_size;
    size_t shares = 1;
    job->share = count;
    if (count * weights >= 2 * SHARE_WORK) {
        const size_t capacity = block_capacity(job->net);
        job->share = (MAX(SHARE_WORK / weights, count / MOST_SHARES) / capacity + 1) * capacity;
        shares = (count + job->share - 1) / job->share;
    }
    Score totals[MOST_SHARES], sum = {0};
    job->totals = totals;
    parallel_for(shares, evaluate_share, job);
    for (size_t index = 0; index < shares; index++) {
        sum.loss += totals[index].loss;
        sum.squared_error += totals[index].squared_error;
        sum.accuracy += totals[index].accuracy;
    }
    job->totals = NULL;
    return sum;
}

/* If no row has any weight, the loss is 0 whatever this returns. */
static double total_weight(const Rows *rows)
{
    double total = 0;
    for (size_t row = 0; rows->weights && row < rows->count; row++)
        total += rows->weights[row];
    return total > 0 ? total : (double)rows->count;
}

gboolean net_score_until(const Net *net, Loss loss, const Rows *rows, GiveUp give_up, Score *score)
{
    Evaluation job = {
        .net = net, .layer = net->depth - 1, .loss = loss, .rows = rows, .give_up = give_up};
    const Score sum = evaluate(&job);
    if (job.given_up)
        return FALSE;
    *score = (Score){sum.loss / total_weight(rows), sum.squared_error,
                     sum.accuracy / (double)rows->count};
    return TRUE;
}

Score net_score(const Net *net, Loss loss, const Rows *rows)
{
    Score score = {0};
    net_score_until(net, loss, rows, (GiveUp){0}, &score);
    return score;
}

gboolean net_activate_until(const Net *net, int layer, const float *x, size_t count, GiveUp give_up,
                            float *outputs)
{
    const Rows rows = {.x = x, .count = count};
    Evaluation job = {
        .net = net, .layer = layer, .rows = &rows, .outputs = outputs, .give_up = give_up};
    evaluate(&job);
    return !job.given_up;
}

void net_activate(const Net *net, int layer, const float *x, size_t count, float *outputs)
{
    net_activate_until(net, layer, x, count, (GiveUp){0}, outputs);
}
