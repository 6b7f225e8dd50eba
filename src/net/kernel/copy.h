/* This file copies any matrix into one with contiguous rows, and fills the padding with zeros. */
#pragma once

#include "net/kernel/vector.h"

/* The processor does not foresee a step from row to row, so it is told this far ahead. */
#define ROWS_AHEAD 16

/* Of two vectors cut into pieces of `size` lanes: the even pieces of both, or the odd ones. */
#define EVEN_PIECES(lane, size) ((lane) & (size) ? (lane) - (size) + LANES : (lane))
#define ODD_PIECES(lane, size) (((lane) & (size) ? (lane) + LANES : (lane) + (size)) % (2 * LANES))

/* A square is transposed by swapping its squares of four by four, and then transposing each. */
INLINE void transpose_square(Vector v[LANES])
{
    UNROLLED
    for (int size = 4; size < LANES; size *= 2) {
        UNROLLED
        for (int pair = 0; pair < LANES / 2; pair++) {
            const int i = pair / size * 2 * size + pair % size;
            const Vector a = v[i], b = v[i + size];
            v[i] = size == 4 ? SHUFFLE(a, b, EVEN_PIECES, 4) : SHUFFLE(a, b, EVEN_PIECES, 8);
            v[i + size] = size == 4 ? SHUFFLE(a, b, ODD_PIECES, 4) : SHUFFLE(a, b, ODD_PIECES, 8);
        }
    }
    UNROLLED
    for (int round = 0; round < 2; round++) {
        UNROLLED
        for (int i = 0; i < LANES; i += 4) {
            const Vector a = v[i], b = v[i + 1], c = v[i + 2], d = v[i + 3];
            v[i] = SHUFFLE(a, b, ALTERNATE, 0);
            v[i + 1] = SHUFFLE(c, d, ALTERNATE, 0);
            v[i + 2] = SHUFFLE(a, b, ALTERNATE, 1);
            v[i + 3] = SHUFFLE(c, d, ALTERNATE, 1);
        }
    }
}

/* Copies up to `most` of the rows that are `left`, from as many columns as a vector holds. */
INLINE void copy_square(float *to, size_t stride, const float *const columns[LANES], size_t row,
                        size_t left, size_t most, size_t real_columns)
{
    Vector v[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        v[i] = load_first(columns[i] + row, left);
    transpose_square(v);
    UNROLLED
    for (size_t i = 0; i < most; i++)
        if (i < left)
            store(to + (row + i) * stride, only(first_lanes(real_columns), v[i]));
}

INLINE void copy_columns(float *to, size_t stride, Matrix from)
{
    for (size_t first = 0; first < from.columns; first += LANES) {
        const size_t real = from.columns - first, left = from.rows % LANES, row = from.rows - left;
        const float *columns[LANES];
        UNROLLED
        for (size_t i = 0; i < LANES; i++)
            columns[i] = matrix_line(&from, MIN(first + i, from.columns - 1));
        for (size_t at = 0; at < row; at += LANES)
            copy_square(to + first, stride, columns, at, LANES, LANES, real);
        if (left > 4)
            copy_square(to + first, stride, columns, row, left, LANES, real);
        if (left > 0 && left <= 4) /* which needs far fewer shuffles */
            copy_square(to + first, stride, columns, row, left, 4, real);
    }
}

INLINE void copy_line(float *to, const float *from, size_t length)
{
    size_t at = 0;
    for (; at + LANES <= length; at += LANES)
        store(to + at, load(from + at));
    if (at < length)
        store(to + at, load_first(from + at, length - at));
}

/* The rows of the copy start `stride` floats apart. */
FUNCTION void copy_matrix(float *to, size_t stride, const Matrix *matrix)
{
    const Matrix from = *matrix;
    if (from.by_columns) {
        copy_columns(to, stride, from);
        return;
    }
    for (size_t row = 0; row < from.rows; row++) {
        if (row + ROWS_AHEAD < from.rows)
            prefetch(matrix_line(&from, row + ROWS_AHEAD), MIN(from.columns, 3 * NET_PADDING));
        copy_line(to + row * stride, matrix_line(&from, row), from.columns);
    }
}
