/* A block of examples on its way through a network, each layer being one matrix product. Batches
 * and evaluation go block by block, so their memory does not grow with the rows. */
#pragma once

#include "net/fast/kernel.h"
#include "net/fast/thread_pool.h"

typedef struct {
    const Kernel *kernel;
    ThreadPool *team; /* may be NULL */
    const Net *net;
    size_t count;                         /* examples */
    PaddedMatrix outputs[NET_MAX_LAYERS]; /* of each layer */
    PaddedMatrix targets;
    float *spare; /* for the transpose of any layer's inputs or outputs */
} Block;

/* The most examples that a block of this network takes. */
size_t block_capacity(const Net *net);

/* The floats that a block of `count` examples needs. */
size_t block_size(const Net *net, size_t count);

/* Lays a block out in `memory`, with no team. */
void block_init(Block *block, const Kernel *kernel, const Net *net, size_t count, float *memory);

/* Takes the examples, a column of x each, as far as `layer`, where it stops at the sums without
 * their bias. */
void block_forward(Block *block, const Matrix *x, int layer);

/* c = a·b, or c += a·b. If the rows of b are contiguous, they must be padded with zeros. */
typedef struct {
    PaddedMatrix c;
    Matrix a, b;
    gboolean add;
    /* If not NULL, c holds Σ δ·input for the weights from `offset` on, and serves only to update
     * them: a few rows at a time, while they are in the cache. */
    const Descent *descent;
    size_t offset;
} Product;

void block_multiply(const Block *block, const Product *product);

/* `count` rows of a table, as columns. */
static inline Matrix matrix_of_examples(const float *rows, size_t width, size_t stride,
                                        size_t count)
{
    return (Matrix){rows, width, count, 1, stride};
}

/* A row for each unit. */
static inline Matrix matrix_of_weights(const Layer *layer)
{
    return (Matrix){layer->weights, layer->units, layer->inputs, layer->unit_stride,
                    layer->input_stride};
}

static inline Matrix matrix_of_sheet(const PaddedMatrix *sheet)
{
    return (Matrix){sheet->values, sheet->rows, sheet->columns, sheet->stride, 1};
}

static inline Matrix matrix_transposed(Matrix m)
{
    return (Matrix){m.values, m.columns, m.rows, m.column_stride, m.row_stride};
}
