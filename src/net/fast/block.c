#include "net/fast/block.h"

#include "base/parallel.h"

#include <stdlib.h>

/* The limits of a block. It always has room for one vector of examples, however many values. */
#define MOST_EXAMPLES 256
#define MOST_VALUES (1 << 21)

#define THREAD_WORK (1 << 18) /* multiplications that are worth handing to another thread */

static size_t all_units(const Net *net)
{
    size_t units = 0;
    for (int l = 0; l < net->depth; l++)
        units += net->layers[l].units;
    return units;
}

size_t block_capacity(const Net *net)
{
    const size_t values = net->layers[0].inputs + all_units(net);
    if (values <= MOST_VALUES / MOST_EXAMPLES)
        return MOST_EXAMPLES;
    return net_padded(MOST_VALUES / values + 1);
}

size_t block_size(const Net *net, size_t count)
{
    return (all_units(net) + net_outputs(net)) * (net_padded(count) + NET_PADDING);
}

void block_init(Block *block, const Net *net, size_t count, size_t threads, float *memory)
{
    const size_t stride = matrix_stride(count);
    block->kernel = kernel_chosen();
    block->threads = threads;
    block->net = net;
    block->count = count;
    for (int l = 0; l < net->depth; l++) {
        block->outputs[l] = (PaddedMatrix){memory, net->layers[l].units, count, stride};
        memory += net->layers[l].units * stride;
    }
    block->targets = (PaddedMatrix){memory, net_outputs(net), count, stride};
}

void block_take_rows(Block *block, const Rows *rows, size_t first, const uint32_t *order)
{
    const size_t inputs = block->net->layers[0].inputs, outputs = block->targets.rows;
    block->x = matrix_of_examples(rows->x + first * inputs, inputs, order, block->count);
    if (rows->r) {
        const Matrix r =
            matrix_of_examples(rows->r + first * outputs, outputs, order, block->count);
        block->kernel->copy(block->targets.values, block->targets.stride, &r);
    }
}

/* Each thread has its own, which is too large for the stack of some systems. */
static float *product_room(void)
{
    static GPrivate key = G_PRIVATE_INIT(free);
    float *room = g_private_get(&key);
    if (!room)
        g_private_set(&key, room = net_floats_new(PRODUCT_ROOM));
    return room;
}

typedef struct {
    const Kernel *kernel;
    const Product *product;
    size_t rows; /* in each part */
} SharedProduct;

static void multiply_part(size_t index, void *context)
{
    const SharedProduct *shared = context;
    Product part = product_rows(shared->product, index * shared->rows, shared->rows);
    const uint64_t mode = denormals_flush();
    shared->kernel->multiply(&part, product_room());
    denormals_restore(mode);
}

/* There is one part for each thread, so that a thread tends to get the same weights every time and
 * finds them in its cache. */
void block_multiply(const Block *block, Product *product)
{
    const size_t rows = product->c.rows, columns = product->c.columns, depth = product->a.columns;
    const size_t parts = MIN(rows * columns * depth / THREAD_WORK, block->threads);
    if (parts < 2) {
        block->kernel->multiply(product, product_room());
        return;
    }
    SharedProduct shared = {block->kernel, product,
                            ((rows - 1) / parts / TILE_ROWS + 1) * TILE_ROWS};
    parallel_for((rows + shared.rows - 1) / shared.rows, multiply_part, &shared);
}

void block_sums(const Block *block, int layer)
{
    block_multiply(block, &(Product){.c = block->outputs[layer],
                                     .a = matrix_of_weights(&block->net->layers[layer]),
                                     .b = block_inputs(block, layer)});
}
