/* A block is a group of examples that pass through a network together, with one matrix product for
 * each layer. Batches and evaluation go block by block, so their memory does not grow with the
 * number of rows. */
#pragma once

#include "net/fast/kernel.h"

typedef struct {
    const Kernel *kernel;
    const Net *net;
    size_t count;                         /* examples */
    size_t threads;                       /* the most that may share one product */
    Matrix x;                             /* a column for each example */
    PaddedMatrix outputs[NET_MAX_LAYERS]; /* of each layer */
    PaddedMatrix targets;
} Block;

/* The most examples that a block of this network takes. */
size_t block_capacity(const Net *net);

/* How many floats a block of `count` examples needs. */
size_t block_size(const Net *net, size_t count);

/* Lays a block out in `memory`. */
void block_init(Block *block, const Net *net, size_t count, size_t threads, float *memory);

/* Takes its inputs, and any targets, from the rows that start at `first` or that `order` lists. */
void block_take_rows(Block *block, const Rows *rows, size_t first, const uint32_t *order);

/* x for the first layer, and for any other the outputs of the layer below. */
static inline Matrix block_inputs(const Block *block, int layer)
{
    return layer == 0 ? block->x : matrix_of_padded(&block->outputs[layer - 1]);
}

/* Fills outputs[layer] with that layer's sums, without the biases. */
void block_sums(const Block *block, int layer);

/* The kernel's product, shared among threads. */
void block_multiply(const Block *block, Product *product);
