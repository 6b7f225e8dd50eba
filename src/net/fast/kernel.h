/* The inner loops of training and evaluation. They are written once, in ../kernel/, and compiled
 * for each instruction set. backprop.c says what they compute. */
#pragma once

#include "net/evaluate.h"

/* A view of a matrix, in which one of the strides is 1. */
typedef struct {
    const float *values;
    size_t rows, columns, row_stride, column_stride;
} Matrix;

/* A matrix whose rows are contiguous and padded to whole vectors. A layer's values for a batch
 * have a row for each unit and a column for each example, so that no lane idles however few the
 * units are. */
typedef struct {
    float *values;
    size_t rows, columns, stride;
} PaddedMatrix;

/* An update's constants, for either the weights or the biases. Each weight feels a pull of
 * gain · Σ δ·input + l2 · w + l1 · sign(w): that is −η·gradient, or for Adam the gradient itself.
 */
typedef struct {
    float *weights, *velocity, *variance; /* the learner's blocks */
    Optimizer optimizer;
    gboolean has_l1, has_l2; /* quicker to test than the floats */
    float gain, l1, l2, momentum;
    float adam_rate, adam_epsilon; /* with this step's corrections folded in */
} Descent;

typedef struct {
    Descent weights, biases;
} Update;

/* The constants of the learner's next update, on a batch of `rows`. */
Update update_next(const Learner *learner, const Rule *rule, size_t rows);

typedef struct {
    const char *name;
    gboolean (*is_supported)(void);

    /* An update for each row. `scratch` holds online_scratch_size() floats. */
    void (*train_online)(Learner *learner, const Rule *rule, const Rows *rows,
                         const uint32_t *order, size_t count, float *scratch);

    /* c = a·b, or c += a·b. The rows of b must be contiguous and padded to whole vectors. */
    void (*multiply)(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add);
    /* Copies a matrix whose columns are contiguous, and zeroes the padding. */
    void (*transpose)(const PaddedMatrix *to, const Matrix *from);

    /* Each of these works in place on its first sheet. `sums` do not include the bias yet. */
    void (*activate)(const PaddedMatrix *sums, const Layer *layer);
    void (*output_deltas)(const PaddedMatrix *r, const PaddedMatrix *y, Activation activation,
                          Loss loss);
    void (*hidden_deltas)(const PaddedMatrix *errors, const PaddedMatrix *z, Activation activation);
    /* Adds the examples' losses, squared errors and right answers to `totals`. */
    void (*score)(const PaddedMatrix *sums, const PaddedMatrix *r, const Layer *layer, Loss loss,
                  Score *totals);

    /* totals = the sum of each row, or totals += that. */
    void (*sum_rows)(float *totals, const PaddedMatrix *sheet, gboolean add);
    /* Updates the weights from `offset` on, which lie as their Σ δ·input do in `sums`. */
    void (*descend)(const Descent *descent, size_t offset, const PaddedMatrix *sums);
} Kernel;

extern const Kernel baseline_kernel, avx2_kernel, avx512_kernel;

/* Those built for this architecture, best first and ending in NULL. */
extern const Kernel *const kernels[];

/* The best that this processor runs, unless MLPSCOPE_KERNEL names another that it runs. */
const Kernel *kernel_chosen(void);

/* The functions of learner.h and evaluate.h on a given kernel. */
size_t kernel_train(const Kernel *kernel, Learner *learner, const Rule *rule, const Rows *rows,
                    const uint32_t *order, size_t count);
Score kernel_score(const Kernel *kernel, const Net *net, Loss loss, const Rows *rows);

/* Two examples' inputs and outputs, and one's deltas. */
static inline size_t online_scratch_size(const Net *net)
{
    size_t size = 2 * net_padded(net->layers[0].inputs);
    for (int l = 0; l < net->depth; l++)
        size += 3 * net_padded(net->layers[l].units);
    return size;
}

/* Decaying velocities end as denormal numbers, which many processors handle a hundred times more
 * slowly. The first call makes this thread treat them as zero; the second undoes it. */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t mode);
