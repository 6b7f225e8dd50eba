/* These are views of matrices of floats. A view owns no memory. */
#pragma once

#include "net/net.h"

/* A matrix is stored as lines of contiguous floats. The lines are its rows, or its columns. */
typedef struct {
    const float *values;
    size_t rows, columns;
    size_t stride; /* from one line to the next */
    gboolean by_columns;
    const uint32_t *order; /* If this is not NULL, line i is stored in place order[i]. */
} Matrix;

/* A matrix whose rows are contiguous and padded to whole vectors. A layer's values for a batch have
 * a row for each unit and a column for each example, so that even a layer of one unit fills the
 * vectors. */
typedef struct {
    float *values;
    size_t rows, columns, stride;
} PaddedMatrix;

static inline float *cell(const PaddedMatrix *matrix, size_t row, size_t column)
{
    return matrix->values + row * matrix->stride + column;
}

/* A good stride for rows of this length. Rows a power of two apart would compete for a few lines of
 * the cache. */
static inline size_t matrix_stride(size_t columns)
{
    const size_t padded = net_padded(columns);
    return padded % 128 == 0 ? padded + NET_PADDING : padded;
}

/* `count` rows of a table, seen with a column for each example. `order` may list them. */
static inline Matrix matrix_of_examples(const float *table, size_t width, const uint32_t *order,
                                        size_t count)
{
    return (Matrix){table, width, count, width, TRUE, order};
}

/* A layer's weights, with a row for each unit. */
static inline Matrix matrix_of_weights(const Layer *layer)
{
    const size_t stride = MAX(layer->unit_stride, layer->input_stride);
    return (Matrix){layer->weights,          layer->units, layer->inputs, stride,
                    layer->unit_stride == 1, NULL};
}

static inline Matrix matrix_of_padded(const PaddedMatrix *padded)
{
    return (Matrix){padded->values, padded->rows, padded->columns, padded->stride, FALSE, NULL};
}

static inline Matrix matrix_transposed(Matrix m)
{
    return (Matrix){m.values, m.columns, m.rows, m.stride, !m.by_columns, m.order};
}

static inline const float *matrix_line(const Matrix *m, size_t line)
{
    return m->values + (m->order ? m->order[line] : line) * m->stride;
}

/* The part that starts at a row and a column, and has at most this many of each. */
static inline Matrix matrix_part(Matrix m, size_t row, size_t column, size_t rows, size_t columns)
{
    const size_t line = m.by_columns ? column : row;
    m.values += m.by_columns ? row : column;
    if (m.order)
        m.order += line;
    else
        m.values += line * m.stride;
    m.rows = MIN(rows, m.rows - row);
    m.columns = MIN(columns, m.columns - column);
    return m;
}
