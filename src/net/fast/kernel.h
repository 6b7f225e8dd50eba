/* A kernel is the set of inner loops that training and evaluation use. The loops are written once,
 * in net/kernel/, and compiled for each instruction set. net/backprop.c says what they compute. */
#pragma once

#include "net/evaluate.h"
#include "net/fast/matrix.h"

/* What a loop does to the weights that it reads. The commonest rules get copies of the loops to
 * themselves, so that they test nothing on the way. */
typedef enum {
    METHOD_READ_ONLY,
    METHOD_MOMENTUM, /* gradient descent with no penalty */
    METHOD_L2,       /* the same with an L2 penalty */
    METHOD_ANY,
} Method;

/* The constants of one update, for either the weights or the biases. An optimizer's vector rule
 * receives gain · Σ δ·input + l2 · w + l1 · sign(w). */
typedef struct {
    float *weights, *velocity, *variance; /* the learner's blocks */
    Optimizer optimizer;
    Method method;
    gboolean has_l1, has_l2; /* These are quicker to test than the floats. */
    float gain, l1, l2;
    float rate, momentum, epsilon; /* for the optimizer's own use */
} Descent;

typedef struct {
    Descent weights, biases;
} Update;

#define TILE_ROWS 6        /* A product works on this many rows at once. */
#define PRODUCT_ROOM 49152 /* It needs this many floats for its copies. */

/* c = a·b, or with `add`, c += a·b. */
typedef struct {
    PaddedMatrix c;
    Matrix a, b;
    gboolean add;
    /* If this is not NULL, the result is Σ δ·input for the weights from `offset` on, which lie as c
     * does. It updates them at once, and is not stored. */
    const Descent *descent;
    size_t offset;
} Product;

/* The part of a product that gives at most `count` rows of c, from row `first` on. */
static inline Product product_rows(const Product *product, size_t first, size_t count)
{
    Product part = *product;
    part.c.values += first * part.c.stride;
    part.offset += first * part.c.stride;
    part.a = matrix_part(part.a, first, 0, count, part.a.columns);
    part.c.rows = part.a.rows;
    return part;
}

/* Dropout in one layer, for a block of examples. */
typedef struct {
    const Rule *rule;
    int layer;
    const uint32_t *row_keys; /* each example's dropout_row_key, padded to whole vectors */
} BlockDropout;

typedef struct {
    const char *name;
    gboolean (*is_supported)(void);
    gboolean fused; /* It has fused multiply-add. All such kernels give the same bits. */

    /* learner_train, for batches of one row and of a few rows. */
    void (*train_online)(Learner *learner, const Rule *rule, const Rows *rows,
                         const uint32_t *order, size_t count);
    void (*train_small_batches)(Learner *learner, const Rule *rule, const Rows *rows,
                                const uint32_t *order, size_t count);

    /* If b is stored by rows and has no `order`, those rows must be padded to whole vectors.
     * This may change the product's description. */
    void (*multiply)(Product *product, float *room);
    /* Copies a matrix into rows that are `stride` apart, and fills their padding with zeros. */
    void (*copy)(float *to, size_t stride, const Matrix *from);

    /* Each of these overwrites its first matrix. `sums` do not include the biases yet, and
     * `dropout` is NULL if there is none. */
    void (*activate)(const PaddedMatrix *sums, const Layer *layer, const BlockDropout *dropout);
    void (*output_deltas)(const PaddedMatrix *r, const PaddedMatrix *y, Activation activation,
                          Loss loss);
    void (*hidden_deltas)(const PaddedMatrix *errors, const PaddedMatrix *z, Activation activation,
                          const BlockDropout *dropout);
    /* Adds the examples' losses, squared errors and right answers to `totals`. The losses are
     * multiplied by `weights`, unless that is NULL. */
    void (*score)(const PaddedMatrix *sums, const PaddedMatrix *r, const Layer *layer, Loss loss,
                  const float *weights, Score *totals);

    /* Sets each total to the sum of its row, or with `add`, adds that sum to it. */
    void (*sum_rows)(float *totals, const PaddedMatrix *values, gboolean add);
    /* Finds the constants of the learner's next update, on a batch of `rows`. */
    Update (*plan_update)(const Learner *learner, const Rule *rule, size_t rows);
    /* Updates rows of weights, `stride` apart from `offset` on, from their Σ δ·input in `sums`. */
    void (*descend)(const Descent *descent, size_t offset, size_t stride, const PaddedMatrix *sums);
} Kernel;

extern const Kernel baseline_kernel, fma_kernel, avx2_kernel, avx512_kernel;

/* The kernels built for this architecture, best first and ending in NULL. */
extern const Kernel *const kernels[];

/* The best one that this processor runs, unless MLPSCOPE_KERNEL or kernel_choose names another. */
const Kernel *kernel_chosen(void);
void kernel_choose(const Kernel *kernel);

/* A velocity that decays ends as a denormal number, which many processors handle a hundred times
 * more slowly. The first call makes this thread treat such numbers as 0, and the second undoes it.
 */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t mode);
