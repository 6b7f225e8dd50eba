/* This is the matrix product c = a·b. It works on tiles of c that fit the vector registers, and on
 * blocks of a and b that fit the cache. Each element of c adds up its terms in order, from first to
 * last, so neither tiles nor blocks nor threads change any digit. */
#pragma once

#include "net/kernel/descend.h"

#define TILE_COLUMNS (TILE_VECTORS * LANES)

/* A block of b has at most this many rows and floats, and stays in the second-level cache. */
#define BLOCK_DEPTH 256
#define BLOCK_FLOATS 65536

/* Where the columns of a lie this far apart, they would evict each other from the cache. So they
 * are copied side by side first, this many rows at a time. */
#define FAR_STRIDE 256
#define COPIED_ROWS 48

/* The processor does not foresee steps from row to row, so rows are fetched this far ahead. */
#define B_ROWS_AHEAD 8
#define COPIES_AHEAD 16
#define LONG_ROW 128 /* Weights in shorter rows than this are in the cache already. */

typedef Vector Tile[TILE_ROWS][TILE_VECTORS];

/* A loop over each row i and vector v of a tile of `rows` by `vectors`. */
#define FOR_TILE UNROLLED for (int i = 0; i < rows; i++) UNROLLED for (int v = 0; v < vectors; v++)

INLINE void descend_tile(Descent descent, size_t offset, size_t stride, Tile sums, int rows,
                         int vectors)
{
    FOR_TILE
    {
        descend(METHOD_MOMENTUM, &descent, offset + i * stride + v * LANES, sums[i][v],
                splat(descent.gain));
    }
}

INLINE void multiply_tile(const Product *p, size_t row, size_t column, int rows, int vectors)
{
    const size_t stride = p->c.stride, place = row * stride + column;
    float *to = p->c.values + place;
    Tile sums = {0};
    FOR_TILE
    {
        sums[i][v] = p->add ? load(to + i * stride + v * LANES) : splat(0);
    }
    if (p->descent && stride >= LONG_ROW)
        for (int i = 0; i < rows; i++) {
            __builtin_prefetch(p->descent->weights + p->offset + place + i * stride);
            __builtin_prefetch(p->descent->velocity + p->offset + place + i * stride);
        }
    const Matrix a = p->a, b = p->b;
    const float *left = a.values + row * a.row_stride, *right = b.values + column;
    for (size_t k = 0; k < a.columns; k++) {
        __builtin_prefetch(right + (k + B_ROWS_AHEAD) * b.row_stride);
        FOR_TILE
        {
            sums[i][v] = multiply_add(splat(left[i * a.row_stride + k * a.column_stride]),
                                      load(right + k * b.row_stride + v * LANES), sums[i][v]);
        }
    }
    if (!p->descent) {
        FOR_TILE
        {
            store(to + i * stride + v * LANES, sums[i][v]);
        }
    } else if (method_of(p->descent) == METHOD_MOMENTUM) {
        descend_tile(*p->descent, p->offset + place, stride, sums, rows, vectors);
    } else {
        float tile[TILE_ROWS * TILE_COLUMNS];
        FOR_TILE
        {
            store(tile + i * TILE_COLUMNS + v * LANES, sums[i][v]);
        }
        descend_matrix(p->descent, p->offset + place, stride,
                       &(PaddedMatrix){tile, rows, vectors * LANES, TILE_COLUMNS});
    }
}

INLINE void multiply_rows(const Product *p, size_t row, int rows)
{
    size_t column = 0;
    for (; column + TILE_COLUMNS - LANES < p->c.columns; column += TILE_COLUMNS)
        multiply_tile(p, row, column, rows, TILE_VECTORS);
    if (TILE_VECTORS > 2 && column + LANES < p->c.columns) {
        multiply_tile(p, row, column, rows, 2);
        column += 2 * LANES;
    }
    if (column < p->c.columns)
        multiply_tile(p, row, column, rows, 1);
}

FUNCTION void multiply_block(const Product *p)
{
    for (size_t row = 0; row < p->c.rows;) {
        /* Two tiles of four rows keep more sums under way than one of six and one of two. */
        const size_t left = p->c.rows - row;
        const int rows = left >= TILE_ROWS && left != 8 ? TILE_ROWS : (int)MIN(left, 4);
        if (rows == TILE_ROWS)
            multiply_rows(p, row, TILE_ROWS);
        else if (rows == 4)
            multiply_rows(p, row, 4);
        else if (rows == 3)
            multiply_rows(p, row, 3);
        else if (rows == 2)
            multiply_rows(p, row, 2);
        else
            multiply_rows(p, row, 1);
        row += rows;
    }
}

/* The copy reads whole vectors. The padding, or the biases that follow the weights, allow that. */
FUNCTION void multiply_with_copies(const Product *p)
{
    _Alignas(64) float copy[BLOCK_DEPTH * COPIED_ROWS];
    for (size_t row = 0; row < p->c.rows; row += COPIED_ROWS) {
        Product part = product_rows(p, row, COPIED_ROWS);
        const Matrix a = part.a;
        for (size_t k = 0; k < a.columns; k++) {
            for (size_t at = 0; at < a.rows; at += LANES) {
                const float *from = a.values + k * a.column_stride + at;
                __builtin_prefetch(from + COPIES_AHEAD * a.column_stride);
                store(copy + k * COPIED_ROWS + at, load(from));
            }
        }
        part.a.values = copy;
        part.a.column_stride = COPIED_ROWS;
        multiply_block(&part);
    }
}

FUNCTION void multiply(const Product *p)
{
    const size_t columns = p->c.columns, depth = p->a.columns;
    const gboolean copies = p->a.column_stride >= FAR_STRIDE && columns > TILE_COLUMNS;
    if (!copies && depth * columns <= BLOCK_FLOATS) {
        multiply_block(p);
        return;
    }
    const size_t width = BLOCK_FLOATS / MIN(depth, BLOCK_DEPTH) / TILE_COLUMNS * TILE_COLUMNS;
    for (size_t column = 0; column < columns; column += width) {
        for (size_t k = 0; k < depth; k += BLOCK_DEPTH) {
            Product block = *p;
            block.c.values += column;
            block.offset += column;
            block.a.values += k * p->a.column_stride;
            block.b.values += k * p->b.row_stride + column;
            block.c.columns = block.b.columns = MIN(width, columns - column);
            block.a.columns = block.b.rows = MIN(BLOCK_DEPTH, depth - k);
            block.add = p->add || k > 0;
            block.descent = k + BLOCK_DEPTH >= depth ? p->descent : NULL;
            (copies ? multiply_with_copies : multiply_block)(&block);
        }
    }
}
