#include "net/fast/block.h"

#include "net/fast/blas.h"

/* In a block. It takes a vector of examples even if their inputs and outputs are more than this. */
#define MOST_EXAMPLES 256
#define MOST_VALUES (1 << 21)

/* Where BLAS overtakes the kernel: the shortest side of a product, and its multiplications. */
#define BLAS_SIDE 128
#define BLAS_WORK (1 << 24)

#define STRIP_ROWS 6 /* the height of the kernel's tiles */
#define LONG_ROW \
    128 /* from this length on, weights are updated strip by strip, while in the cache */
#define PART_WORK (1 << 18) /* multiplications that a member of a team takes at once */

/* Rows a power of two apart would compete for a few lines of the cache. */
static size_t stride_for(size_t columns)
{
    const size_t padded = net_padded(columns);
    return padded % 128 == 0 ? padded + NET_PADDING : padded;
}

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
    size_t widest = net->layers[0].inputs;
    for (int l = 0; l < net->depth; l++)
        widest = MAX(widest, (size_t)net->layers[l].units);
    return (all_units(net) + net_outputs(net) + net_padded(widest) + NET_PADDING) *
           (net_padded(count) + NET_PADDING);
}

void block_init(Block *block, const Kernel *kernel, const Net *net, size_t count, float *memory)
{
    const size_t stride = stride_for(count);
    block->kernel = kernel;
    block->team = NULL;
    block->net = net;
    block->count = count;
    for (int l = 0; l < net->depth; l++) {
        block->outputs[l] = (PaddedMatrix){memory, net->layers[l].units, count, stride};
        memory += net->layers[l].units * stride;
    }
    block->targets = (PaddedMatrix){memory, net_outputs(net), count, stride};
    block->spare = memory + block->targets.rows * stride;
}

typedef struct {
    const Block *block;
    Product product;
    size_t part_rows;
} Parts;

/* Rows `first` to `end` of the product, written from row `place` of c on. */
static void multiply_rows(const Parts *parts, size_t first, size_t end, size_t place,
                          gboolean by_blas)
{
    PaddedMatrix c = parts->product.c;
    Matrix a = parts->product.a;
    c.values += place * c.stride;
    a.values += first * a.row_stride;
    c.rows = a.rows = end - first;
    if (by_blas)
        blas_multiply(&c, &a, &parts->product.b, parts->product.add);
    else
        parts->block->kernel->multiply(&c, &a, &parts->product.b, parts->product.add);
    if (parts->product.descent)
        parts->block->kernel->descend(parts->product.descent,
                                      parts->product.offset + first * c.stride, &c);
}

static void blas_part(size_t part, void *context)
{
    const Parts *parts = context;
    const size_t first = part * parts->part_rows;
    multiply_rows(parts, first, MIN(first + parts->part_rows, parts->product.c.rows), first, TRUE);
}

static void kernel_part(size_t part, void *context)
{
    const Parts *parts = context;
    const Product *product = &parts->product;
    const size_t start = part * parts->part_rows;
    const size_t end = MIN(start + parts->part_rows, product->c.rows);
    const gboolean in_strips = product->descent && !product->add && product->c.stride >= LONG_ROW;
    const size_t strip = in_strips ? STRIP_ROWS : end - start;
    for (size_t first = start; first < end; first += strip)
        multiply_rows(parts, first, MIN(first + strip, end), start, FALSE);
}

/* The parts follow from the sizes alone, so a team changes no digit. */
void block_multiply(const Block *block, const Product *product)
{
    const size_t rows = product->c.rows, columns = product->c.columns, depth = product->a.columns;
    const size_t work = rows * columns * depth;
    Parts parts = {block, *product, rows};
    if (work >= BLAS_WORK && MIN(MIN(rows, columns), depth) >= BLAS_SIDE && blas_is_usable()) {
        const size_t count = CLAMP(rows / BLAS_SIDE, 1, 4);
        parts.part_rows = (rows + count - 1) / count;
        thread_pool_for(block->team, count, blas_part, &parts);
        return;
    }
    if (product->b.row_stride == 1) {
        const PaddedMatrix copy = {block->spare, depth, columns, stride_for(columns)};
        block->kernel->transpose(&copy, &product->b);
        parts.product.b = matrix_of_sheet(&copy);
    }
    if (work < 2 * PART_WORK) {
        kernel_part(0, &parts);
        return;
    }
    const size_t most = MIN(work / PART_WORK, TEAM_MOST_PARTS);
    parts.part_rows = (rows / most / STRIP_ROWS + 1) * STRIP_ROWS;
    thread_pool_for(block->team, (rows + parts.part_rows - 1) / parts.part_rows, kernel_part,
                    &parts);
}

void block_forward(Block *block, const Matrix *x, int layer)
{
    for (int l = 0; l <= layer; l++) {
        const Matrix weights = matrix_of_weights(&block->net->layers[l]);
        const Matrix inputs = l == 0 ? *x : matrix_of_sheet(&block->outputs[l - 1]);
        block_multiply(block, &(Product){.c = block->outputs[l], .a = weights, .b = inputs});
        if (l < layer)
            block->kernel->activate(&block->outputs[l], &block->net->layers[l]);
    }
}
