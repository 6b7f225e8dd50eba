/* A batch goes through the network block by block. Each block adds its Σ δ·input to the sums, and
 * the last block also updates the weights. Until then the learner is untouched, so a batch can be
 * given up between any two blocks. */
#include "net/fast/batch.h"

#include "base/parallel.h"
#include "net/fast/block.h"

#include <string.h>

/* A block of training keeps its inputs twice, and both copies should fit the cache. */
#define MOST_EXAMPLES 128

/* More threads help only if the weights times the rows reach these, in a block and in a whole call.
 * Beyond a few threads, the steps that only one of them can do set the pace. */
#define SHARED_BLOCK_WORK (1 << 20)
#define SHARED_CALL_WORK (1 << 23)
#define MOST_THREADS 4

typedef struct {
    Block block;
    const Rule *rule;
    const uint32_t *order; /* the block's rows */
    Matrix x;              /* a column for each example */
    float *errors;         /* room for the deltas of two layers */
    size_t errors_size;
    float *sums;          /* Σ δ·input for every weight, laid out as the network is */
    gboolean add;         /* earlier blocks of this batch are in the sums */
    const Update *update; /* NULL until the batch's last block */
} BatchPass;

static size_t widest_hidden(const Net *net)
{
    size_t widest = 0;
    for (int l = 0; l < net->depth - 1; l++)
        widest = MAX(widest, (size_t)net->layers[l].units);
    return widest;
}

static size_t errors_size(const Net *net, size_t count)
{
    return widest_hidden(net) * (net_padded(count) + NET_PADDING);
}

static size_t examples_in_block(const Net *net, size_t rows)
{
    return MIN(MIN(rows, MOST_EXAMPLES), block_capacity(net));
}

size_t batch_scratch_size(const Net *net, size_t rows)
{
    const size_t count = examples_in_block(net, rows);
    return net->block_size + 2 * errors_size(net, count) + block_size(net, count);
}

/* Σ δ·input over the block's examples for each weight and bias of a layer, then the update if it is
 * due. */
static void learn_layer(const BatchPass *batch, int l, const PaddedMatrix *deltas)
{
    const Block *block = &batch->block;
    const Layer *layer = &block->net->layers[l];
    const size_t weights = layer->weights - block->net->block,
                 bias = layer->bias - block->net->block;
    const Matrix inputs = l == 0 ? batch->x : matrix_of_padded(&block->outputs[l - 1]);
    const gboolean line_per_unit = layer->input_stride == 1;
    Product product = {.a = line_per_unit ? matrix_of_padded(deltas) : inputs,
                       .b = matrix_transposed(line_per_unit ? inputs : matrix_of_padded(deltas)),
                       .add = batch->add,
                       .descent = batch->update ? &batch->update->weights : NULL,
                       .offset = weights};
    product.c = (PaddedMatrix){batch->sums + weights, product.a.rows, product.b.columns,
                               MAX(layer->unit_stride, layer->input_stride)};
    block_multiply(block, &product);

    const PaddedMatrix bias_sums = {batch->sums + bias, 1, layer->units, layer->units};
    block->kernel->sum_rows(bias_sums.values, deltas, batch->add);
    if (batch->update)
        block->kernel->descend(&batch->update->biases, bias, 0, &bias_sums);
}

/* From the deltas of layer l to those of the layer below. */
static PaddedMatrix pass_back(const BatchPass *batch, int l, const PaddedMatrix *deltas)
{
    const Block *block = &batch->block;
    const PaddedMatrix *z = &block->outputs[l - 1];
    Product errors = {
        .c = {batch->errors + l % 2 * batch->errors_size, z->rows, z->columns, z->stride},
        .a = matrix_transposed(matrix_of_weights(&block->net->layers[l])),
        .b = matrix_of_padded(deltas)};
    block_multiply(block, &errors);
    const Activation activation = block->net->layers[l - 1].activation;
    if (batch->rule->dropout > 0)
        block->kernel->dropout_deltas(&errors.c, z, activation, l - 1, batch->rule, batch->order);
    else
        block->kernel->hidden_deltas(&errors.c, z, activation);
    return errors.c;
}

static void weigh_deltas(const PaddedMatrix *deltas, const float *weights, const uint32_t *order)
{
    for (size_t example = 0; example < deltas->columns; example++) {
        const float weight = weights[order[example]];
        for (size_t unit = 0; unit < deltas->rows; unit++)
            deltas->values[unit * deltas->stride + example] *= weight;
    }
}

static void learn_block(BatchPass *batch, const float *weights)
{
    Block *block = &batch->block;
    const Rule *rule = batch->rule;
    const int last = block->net->depth - 1;
    const Layer *output = &block->net->layers[last];
    for (int l = 0; l <= last; l++) {
        block_sums(block, &batch->x, l);
        block->kernel->activate(&block->outputs[l], &block->net->layers[l]);
        if (l < last && rule->dropout > 0)
            block->kernel->drop_outputs(&block->outputs[l], l, rule, batch->order);
    }
    block->kernel->output_deltas(&block->targets, &block->outputs[last], output->activation,
                                 rule->loss);
    PaddedMatrix deltas = block->targets;
    if (weights)
        weigh_deltas(&deltas, weights, batch->order);
    for (int l = last; l > 0; l--) {
        const PaddedMatrix below = pass_back(batch, l, &deltas); /* before the weights change */
        learn_layer(batch, l, &deltas);
        deltas = below;
    }
    learn_layer(batch, 0, &deltas);
}

static void gather_block(BatchPass *batch, const Rows *rows, const uint32_t *order)
{
    const Block *block = &batch->block;
    batch->order = order;
    const Matrix r = matrix_of_examples(rows->r, net_outputs(block->net), order, block->count);
    block->kernel->copy(block->targets.values, block->targets.stride, &r);
    batch->x = matrix_of_examples(rows->x, block->net->layers[0].inputs, order, block->count);
}

size_t batch_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                   size_t count)
{
    const Net *net = learner->net;
    const size_t capacity = examples_in_block(net, MIN(rule->batch, count));
    const gboolean shared = net->block_size * capacity >= SHARED_BLOCK_WORK &&
                            net->block_size * count >= SHARED_CALL_WORK;
    const size_t threads = shared ? MIN(parallel_threads(), MOST_THREADS) : 1;
    BatchPass batch;
    batch.rule = rule;
    batch.sums = learner->scratch;
    for (const Layer *layer = net->layers; layer < net->layers + net->depth;
         layer++) /* for the padding */
        memset(batch.sums + (layer->bias - net->block), 0,
               net_padded(layer->units) * sizeof(float));
    batch.errors = batch.sums + net->block_size;
    batch.errors_size = errors_size(net, capacity);
    float *memory = batch.errors + 2 * batch.errors_size;

    for (size_t start = 0, end; start < count; start = end) {
        end = start + MIN(rule->batch, count - start);
        for (size_t first = start; first < end; first += capacity) {
            if (give_up_now(learner->give_up))
                return start;
            block_init(&batch.block, net, MIN(capacity, end - first), memory);
            batch.block.threads = threads;
            gather_block(&batch, rows, order + first);
            Update update;
            batch.add = first > start;
            batch.update = first + capacity >= end ? &update : NULL;
            if (batch.update) {
                learner_prepare(learner, rule);
                update = batch.block.kernel->plan_update(learner, rule, end - start);
            }
            learn_block(&batch, rows->weights);
        }
        learner_count_step(learner, rule);
    }
    return count;
}
