/* These are views of matrices of floats. A view owns no memory. */
#pragma once

#include "net/net.h"

/* One of the two strides is 1. */
typedef struct {
    const float *values;
    size_t rows, columns, row_stride, column_stride;
} Matrix;

/* A matrix whose rows are contiguous and padded to whole vectors. A layer's values for a batch have
 * a row for each unit and a column for each example, so that even a layer of one unit fills the
 * vectors. */
typedef struct {
    float *values;
    size_t rows, columns, stride;
} PaddedMatrix;

/* `count` rows of a table, seen with a column for each example. */
static inline Matrix matrix_of_examples(const float *rows, size_t width, size_t stride,
                                        size_t count)
{
    return (Matrix){rows, width, count, 1, stride};
}

/* A layer's weights, with a row for each unit. */
static inline Matrix matrix_of_weights(const Layer *layer)
{
    return (Matrix){layer->weights, layer->units, layer->inputs, layer->unit_stride,
                    layer->input_stride};
}

static inline Matrix matrix_of_padded(const PaddedMatrix *padded)
{
    return (Matrix){padded->values, padded->rows, padded->columns, padded->stride, 1};
}

static inline Matrix matrix_transposed(Matrix m)
{
    return (Matrix){m.values, m.columns, m.rows, m.column_stride, m.row_stride};
}
