#include "net/fast/batch.h"

#include "net/fast/block.h"

#include <string.h>

#define PREFETCH_ROWS 8

/* In a block. Training keeps its inputs twice, and both copies should fit the cache. */
#define MOST_EXAMPLES 128

/* Weights times rows that are worth a team: in a block, and in a whole call. */
#define TEAM_BLOCK_WORK (1 << 20)
#define TEAM_STINT_WORK (1 << 23)

typedef struct {
    Block block;
    Matrix x;      /* a column for each example */
    float *errors; /* room for the deltas of two layers */
    size_t errors_size;
    float *sums;          /* Σ δ·input for every weight, laid out as the network is */
    gboolean add;         /* earlier blocks of this batch are in the sums */
    const Update *update; /* NULL until the batch's last block */
} Batch;

static size_t widest_hidden(const Net *net)
{
    size_t widest = 0;
    for (int l = 0; l < net->depth - 1; l++)
        widest = MAX(widest, (size_t)net->layers[l].units);
    return widest;
}

static size_t gathered_size(const Net *net, size_t count)
{
    return count * (net_padded(net->layers[0].inputs) + NET_PADDING);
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
    return net->block_size + gathered_size(net, count) + 2 * errors_size(net, count) +
           block_size(net, count);
}

/* Copies the listed rows of a table side by side, padded with zeros. */
static Matrix gather(float *to, const float *table, size_t width, const uint32_t *order,
                     size_t count)
{
    const size_t stride = net_padded(width);
    for (size_t example = 0; example < count; example++) {
        if (example + PREFETCH_ROWS < count)
            __builtin_prefetch(table + order[example + PREFETCH_ROWS] * width);
        float *row = to + example * stride;
        memset(row + stride - NET_PADDING, 0, NET_PADDING * sizeof(float));
        memcpy(row, table + order[example] * width, width * sizeof(float));
    }
    return matrix_of_examples(to, width, stride, count);
}

/* Σ δ·input over the block's examples for each weight and bias of a layer, then the update if it is
 * due. */
static void learn_layer(const Batch *batch, int l, const PaddedMatrix *deltas)
{
    const Block *block = &batch->block;
    const Layer *layer = &block->net->layers[l];
    const size_t weights = layer->weights - block->net->block,
                 bias = layer->bias - block->net->block;
    const Matrix inputs = l == 0 ? batch->x : matrix_of_sheet(&block->outputs[l - 1]);
    const gboolean line_per_unit = layer->input_stride == 1;
    Product product = {.a = line_per_unit ? matrix_of_sheet(deltas) : inputs,
                       .b = matrix_transposed(line_per_unit ? inputs : matrix_of_sheet(deltas)),
                       .add = batch->add,
                       .descent = batch->update ? &batch->update->weights : NULL,
                       .offset = weights};
    product.c = (PaddedMatrix){batch->sums + weights, product.a.rows, product.b.columns,
                               MAX(layer->unit_stride, layer->input_stride)};
    block_multiply(block, &product);

    const PaddedMatrix bias_sums = {batch->sums + bias, 1, layer->units, layer->units};
    block->kernel->sum_rows(bias_sums.values, deltas, batch->add);
    if (batch->update)
        block->kernel->descend(&batch->update->biases, bias, &bias_sums);
}

/* From the deltas of layer l to those of the layer below. */
static PaddedMatrix pass_back(const Batch *batch, int l, const PaddedMatrix *deltas)
{
    const Block *block = &batch->block;
    const PaddedMatrix *z = &block->outputs[l - 1];
    const Product errors = {
        .c = {batch->errors + l % 2 * batch->errors_size, z->rows, z->columns, z->stride},
        .a = matrix_transposed(matrix_of_weights(&block->net->layers[l])),
        .b = matrix_of_sheet(deltas)};
    block_multiply(block, &errors);
    block->kernel->hidden_deltas(&errors.c, z, block->net->layers[l - 1].activation);
    return errors.c;
}

static void learn_block(Batch *batch, Loss loss)
{
    Block *block = &batch->block;
    const int last = block->net->depth - 1;
    const Layer *output = &block->net->layers[last];
    block_forward(block, &batch->x, last);
    block->kernel->activate(&block->outputs[last], output);
    block->kernel->output_deltas(&block->targets, &block->outputs[last], output->activation, loss);
    PaddedMatrix deltas = block->targets;
    for (int l = last; l > 0; l--) {
        const PaddedMatrix below = pass_back(batch, l, &deltas); /* before the weights change */
        learn_layer(batch, l, &deltas);
        deltas = below;
    }
    learn_layer(batch, 0, &deltas);
}

static size_t capacity_of(const TrainCall *stint)
{
    return examples_in_block(stint->learner->net, MIN(stint->rule->batch, stint->count));
}

static void train(ThreadPool *team, void *context)
{
    TrainCall *stint = context;
    Learner *learner = stint->learner;
    const Net *net = learner->net;
    const size_t capacity = capacity_of(stint);
    Batch batch;
    batch.sums = memset(learner->scratch, 0, net->block_size * sizeof(float)); /* for its padding */
    batch.errors = batch.sums + net->block_size;
    batch.errors_size = errors_size(net, capacity);
    float *gathered = batch.errors + 2 * batch.errors_size;
    float *memory = gathered + gathered_size(net, capacity);

    for (size_t start = 0, end; start < stint->count; start = end) {
        end = start + MIN(stint->rule->batch, stint->count - start);
        for (size_t first = start; first < end; first += capacity) {
            if (give_up_now(learner->give_up)) {
                stint->count = start;
                return;
            }
            const size_t examples = MIN(capacity, end - first);
            const uint32_t *order = stint->order + first;
            block_init(&batch.block, stint->kernel, net, examples, memory);
            batch.block.team = team;
            const Matrix r =
                gather(batch.block.spare, stint->rows->r, net_outputs(net), order, examples);
            stint->kernel->transpose(&batch.block.targets, &r);
            batch.x = gather(gathered, stint->rows->x, net->layers[0].inputs, order, examples);
            batch.add = first > start;
            batch.update = NULL;
            Update update;
            if (first + examples == end) {
                learner_prepare(learner, stint->rule);
                update = update_next(learner, stint->rule, end - start);
                batch.update = &update;
            }
            learn_block(&batch, stint->rule->loss);
        }
        learner->adam_steps += stint->rule->optimizer == OPTIMIZER_ADAM;
    }
}

size_t batch_train(TrainCall *stint)
{
    const size_t weights = stint->learner->net->block_size;
    if (weights * capacity_of(stint) >= TEAM_BLOCK_WORK &&
        weights * stint->count >= TEAM_STINT_WORK)
        thread_pool_run(train, stint);
    else
        train(NULL, stint);
    return stint->count;
}
