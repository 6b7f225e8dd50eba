/* This is fast training. The kernel trains on single rows and on small batches by itself. A larger
 * batch goes through the network block by block. Each block adds its Σ δ·input to the sums, and the
 * last block also updates the weights. Until then the learner is untouched, so a batch can be given
 * up between any two blocks. */
#include "base/parallel.h"
#include "net/dropout.h"
#include "net/fast/block.h"

#include <string.h>

/* A batch of so few rows would leave most lanes of a block empty, so its rows go one by one. That
 * reads the weights once for each row, which pays only while they fit the cache. */
#define SMALL_BATCH 5
#define SMALL_BATCH_WEIGHTS (1 << 17)

/* A block of training has at most this many rows. They are read twice, and should stay in the cache
 * meanwhile. The biases' sums are rounded block by block, so another number gives other digits. */
#define MOST_EXAMPLES 128

/* More threads help only if the weights times the rows reach these, in a block and in a whole call.
 * Beyond a few threads, the steps that only one of them can do set the pace. */
#define SHARED_BLOCK_WORK (1 << 20)
#define SHARED_CALL_WORK (1 << 23)
#define MOST_THREADS 4

typedef struct {
    Block block;
    const Rule *rule;
    uint32_t row_keys[MOST_EXAMPLES]; /* for dropout */
    float *errors[2];                 /* room for the deltas of two layers */
    float *sums;          /* Σ δ·input for every weight, laid out as the network is */
    gboolean add;         /* earlier blocks of this batch are in the sums */
    const Update *update; /* NULL until the batch's last block */
} BatchPass;

/* Σ δ·input over the block's examples for each weight and bias of a layer, then the update if it is
 * due. */
static void learn_layer(const BatchPass *batch, int l, const PaddedMatrix *deltas)
{
    const Block *block = &batch->block;
    const Layer *layer = &block->net->layers[l];
    const size_t weights = layer->weights - block->net->block,
                 bias = layer->bias - block->net->block;
    const Matrix inputs = block_inputs(block, l);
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
    Product errors = {.c = {batch->errors[l % 2], z->rows, z->columns, z->stride},
                      .a = matrix_transposed(matrix_of_weights(&block->net->layers[l])),
                      .b = matrix_of_padded(deltas)};
    block_multiply(block, &errors);
    const BlockDropout dropout = {batch->rule, l - 1, batch->row_keys};
    block->kernel->hidden_deltas(&errors.c, z, block->net->layers[l - 1].activation,
                                 batch->rule->dropout > 0 ? &dropout : NULL);
    return errors.c;
}

static void weigh_deltas(const PaddedMatrix *deltas, const float *weights, const uint32_t *order)
{
    for (size_t example = 0; example < deltas->columns; example++) {
        const float weight = weights[order[example]];
        for (size_t unit = 0; unit < deltas->rows; unit++)
            *cell(deltas, unit, example) *= weight;
    }
}

static void learn_block(BatchPass *batch, const Rows *rows, const uint32_t *order)
{
    const Block *block = &batch->block;
    const Rule *rule = batch->rule;
    const int last = block->net->depth - 1;
    const Layer *output = &block->net->layers[last];
    block_take_rows(&batch->block, rows, 0, order);
    for (size_t t = 0; rule->dropout > 0 && t < net_padded(block->count); t++)
        batch->row_keys[t] = t < block->count ? dropout_row_key(rule, order[t]) : 0;
    for (int l = 0; l <= last; l++) {
        block_sums(block, l);
        const BlockDropout dropout = {rule, l, batch->row_keys};
        block->kernel->activate(&block->outputs[l], &block->net->layers[l],
                                l < last && rule->dropout > 0 ? &dropout : NULL);
    }
    block->kernel->output_deltas(&block->targets, &block->outputs[last], output->activation,
                                 rule->loss);
    PaddedMatrix deltas = block->targets;
    if (rows->weights)
        weigh_deltas(&deltas, rows->weights, order);
    for (int l = last; l > 0; l--) {
        const PaddedMatrix below = pass_back(batch, l, &deltas); /* before the weights change */
        learn_layer(batch, l, &deltas);
        deltas = below;
    }
    learn_layer(batch, 0, &deltas);
}

/* Lays the batch's own arrays out in the learner's scratch memory. Returns room for a block. */
static float *lay_out(BatchPass *batch, Learner *learner, size_t capacity)
{
    const Net *net = learner->net;
    size_t widest = 0;
    for (int l = 0; l < net->depth - 1; l++)
        widest = MAX(widest, (size_t)net->layers[l].units);
    const size_t errors = widest * (net_padded(capacity) + NET_PADDING);
    batch->sums =
        learner_scratch(learner, net->block_size + 2 * errors + block_size(net, capacity));
    batch->errors[0] = batch->sums + net->block_size;
    batch->errors[1] = batch->errors[0] + errors;
    /* Nothing else writes the padding of the biases' sums. */
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        memset(batch->sums + (layer->bias - net->block), 0,
               net_padded(layer->units) * sizeof(float));
    return batch->errors[1] + errors;
}

static size_t train_in_blocks(Learner *learner, const Rule *rule, const Rows *rows,
                              const uint32_t *order, size_t count)
{
    const Net *net = learner->net;
    const size_t most = MIN(MOST_EXAMPLES, block_capacity(net)), size = MIN(rule->batch, count);
    const size_t capacity = MIN(size, most);
    const gboolean shared = net->block_size * capacity >= SHARED_BLOCK_WORK &&
                            net->block_size * count >= SHARED_CALL_WORK;
    const size_t threads = shared ? MIN(parallel_threads(), MOST_THREADS) : 1;
    BatchPass batch;
    batch.rule = rule;
    float *memory = lay_out(&batch, learner, capacity);

    for (size_t start = 0, end; start < count; start = end) {
        end = start + MIN(size, count - start);
        for (size_t first = start; first < end; first += capacity) {
            if (give_up_now(learner->give_up))
                return start;
            block_init(&batch.block, net, MIN(capacity, end - first), threads, memory);
            Update update;
            batch.add = first > start;
            batch.update = first + capacity >= end ? &update : NULL;
            if (batch.update) {
                learner_prepare(learner, rule);
                update = batch.block.kernel->plan_update(learner, rule, end - start);
            }
            learn_block(&batch, rows, order + first);
        }
        learner_count_step(learner, rule);
    }
    return count;
}

size_t learner_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                     size_t count)
{
    if (count == 0)
        return 0;
    const uint64_t mode = denormals_flush();
    if (rule->batch == 1)
        kernel_chosen()->train_online(learner, rule, rows, order, count);
    else if (rule->batch <= SMALL_BATCH && learner->net->block_size <= SMALL_BATCH_WEIGHTS)
        kernel_chosen()->train_small_batches(learner, rule, rows, order, count);
    else
        count = train_in_blocks(learner, rule, rows, order, count);
    denormals_restore(mode);
    return count;
}

gboolean learner_is_fused(void)
{
    return kernel_chosen()->fused;
}

/* One plain update at a rate of −1 leaves the gradient as its Δ. */
Net *learner_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                      size_t count, GiveUp give_up)
{
    const Rule plain = {.loss = rule->loss,
                        .rate = -1,
                        .batch = count,
                        .sum_batch = rule->sum_batch,
                        .dropout = rule->dropout,
                        .dropout_key = rule->dropout_key};
    g_autoptr(Learner) learner = learner_new(net_copy(net));
    learner->give_up = give_up;
    learner_train(learner, &plain, rows, order, count);
    return g_steal_pointer(&learner->velocity);
}
