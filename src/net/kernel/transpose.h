/* This file copies a matrix so that its columns become rows, in squares of four by four. */
#pragma once

#include "net/kernel/vector.h"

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
