/* Matrix products too small to repay the copies that BLAS makes of its operands. */
#pragma once

#include "net/kernel/vector.h"

#define TILE_ROWS 6 /* times TILE_VECTORS sums, which stay in registers */

INLINE void multiply_tile(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add,
                          size_t row, size_t column, int rows, int vectors)
{
    float *to = c->values + row * c->stride + column;
    const size_t c_stride = c->stride;
    Vector sums[TILE_ROWS][TILE_VECTORS];
    UNROLLED
    for (int i = 0; i < rows; i++) {
        UNROLLED
        for (int v = 0; v < vectors; v++)
            sums[i][v] = add ? load(to + i * c_stride + v * LANES) : splat(0);
    }
    const float *left = a->values + row * a->row_stride, *right = b->values + column;
    for (size_t k = 0; k < a->columns; k++) {
        UNROLLED
        for (int i = 0; i < rows; i++) {
            const Vector factor = splat(left[i * a->row_stride + k * a->column_stride]);
            UNROLLED
            for (int v = 0; v < vectors; v++)
                sums[i][v] =
                    multiply_add(factor, load(right + k * b->row_stride + v * LANES), sums[i][v]);
        }
    }
    UNROLLED
    for (int i = 0; i < rows; i++) {
        UNROLLED
        for (int v = 0; v < vectors; v++)
            store(to + i * c_stride + v * LANES, sums[i][v]);
    }
}

INLINE void multiply_rows(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add,
                          size_t row, int rows)
{
    size_t column = 0;
    for (; column + (TILE_VECTORS - 1) * LANES < c->columns; column += TILE_VECTORS * LANES)
        multiply_tile(c, a, b, add, row, column, rows, TILE_VECTORS);
    if (TILE_VECTORS > 2 && column + LANES < c->columns) {
        multiply_tile(c, a, b, add, row, column, rows, 2);
        column += 2 * LANES;
    }
    if (column < c->columns)
        multiply_tile(c, a, b, add, row, column, rows, 1);
}

FUNCTION void multiply(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add)
{
    for (size_t row = 0; row < c->rows;) {
        /* Two tiles of four keep more sums in flight than one of six and one of two. */
        const size_t left = c->rows - row;
        const int rows = left >= TILE_ROWS && left != 8 ? TILE_ROWS : (int)MIN(left, 4);
        if (rows == TILE_ROWS)
            multiply_rows(c, a, b, add, row, TILE_ROWS);
        else if (rows == 4)
            multiply_rows(c, a, b, add, row, 4);
        else if (rows == 3)
            multiply_rows(c, a, b, add, row, 3);
        else if (rows == 2)
            multiply_rows(c, a, b, add, row, 2);
        else
            multiply_rows(c, a, b, add, row, 1);
        row += rows;
    }
}

typedef float Quad __attribute__((vector_size(16), aligned(4)));
typedef int32_t QuadOrder __attribute__((vector_size(16)));

INLINE void transpose_square(float *to, size_t to_stride, const float *from, size_t from_stride)
{
    Quad q[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        q[i] = *(const Quad *)(from + i * from_stride);
    UNROLLED
    for (int round = 0; round < 2; round++) {
        const Quad a = q[0], b = q[1], c = q[2], d = q[3];
        q[0] = SHUFFLE(QuadOrder, a, b, 0, 2, 4, 6);
        q[1] = SHUFFLE(QuadOrder, c, d, 0, 2, 4, 6);
        q[2] = SHUFFLE(QuadOrder, a, b, 1, 3, 5, 7);
        q[3] = SHUFFLE(QuadOrder, c, d, 1, 3, 5, 7);
    }
    UNROLLED
    for (int i = 0; i < 4; i++)
        *(Quad *)(to + i * to_stride) = q[i];
}

FUNCTION void transpose(const PaddedMatrix *to, const Matrix *from)
{
    const size_t rows = from->rows, columns = from->columns, stride = from->column_stride;
    const size_t square_rows = rows / 4 * 4, square_columns = columns / 4 * 4;
    if (columns % LANES)
        for (size_t row = 0; row < rows; row++)
            store(to->values + row * to->stride + columns / LANES * LANES, splat(0));

    /* Sixteen columns at a time fill whole cache lines. */
    for (size_t first = 0; first < square_columns; first += 16)
        for (size_t row = 0; row < square_rows; row += 4)
            for (size_t column = first; column < MIN(first + 16, square_columns); column += 4)
                transpose_square(to->values + row * to->stride + column, to->stride,
                                 from->values + column * stride + row, stride);
    for (size_t row = square_columns < columns ? 0 : square_rows; row < rows; row++)
        for (size_t column = row < square_rows ? square_columns : 0; column < columns; column++)
            to->values[row * to->stride + column] = from->values[column * stride + row];
}
