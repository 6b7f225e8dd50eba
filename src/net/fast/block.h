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
    PaddedMatrix outputs[NET_MAX_LAYERS]; /* of each layer */
    PaddedMatrix targets;
} Block;

/* The most examples that a block of this network takes. */
size_t block_capacity(const Net *net);

/* How many floats a block of `count` examples needs. */
size_t block_size(const Net *net, size_t count);

/* Lays a block out in `memory`, for one thread. */
void block_init(Block *block, const Net *net, size_t count, float *memory);

/* Fills outputs[layer] with that layer's sums, without the biases. x has a column for each example,
 * and the layers below must already hold their outputs. */
void block_sums(const Block *block, const Matrix *x, int layer);

/* The kernel's product, shared among threads. */
void block_multiply(const Block *block, Product *product);
