/* A tile is a piece of the product c = a·b that fits the vector registers. Here a and b must have
 * no `order`, and b must be stored by rows. */
#pragma once

#include "net/kernel/descend.h"

#define TILE_COLUMNS (TILE_VECTORS * LANES)

/* So many weights, with their velocities, no longer fit the second-level cache. */
#define UNCACHED_WEIGHTS (1 << 17)

/* A loop over each row i and vector v of a tile of `rows` by `vectors`. */
#define FOR_TILE UNROLLED for (int i = 0; i < rows; i++) UNROLLED for (int v = 0; v < vectors; v++)

INLINE void multiply_tile(const Product *p, size_t row, size_t column, int rows, int vectors)
{
    const size_t stride = p->c.stride, place = row * stride + column;
    float *to = p->c.values + place;
    Vector sums[TILE_ROWS][TILE_VECTORS];
    FOR_TILE
    {
        sums[i][v] = p->add ? load(to + i * stride + v * LANES) : splat(0);
    }
    if (p->descent && p->c.rows * stride >= UNCACHED_WEIGHTS)
        for (size_t i = 0, at = p->offset + place; i < (size_t)rows; i++, at += stride) {
            prefetch(p->descent->weights + at, vectors * LANES);
            prefetch(p->descent->velocity + at, vectors * LANES);
        }

    const size_t down = p->a.by_columns ? 1 : p->a.stride;
    const size_t along = p->a.by_columns ? p->a.stride : 1;
    const float *a = p->a.values + row * down, *b = p->b.values + column;
    size_t terms = p->a.columns;
    do {
        FOR_TILE
        {
            sums[i][v] = multiply_add(splat(a[i * down]), load(b + v * LANES), sums[i][v]);
        }
        a += along;
        b += p->b.stride;
    } while (--terms);

    if (p->descent && p->descent->method == METHOD_MOMENTUM) {
        const Descent descent = *p->descent; /* No store can change a copy. */
        const size_t offset = p->offset + place;
        FOR_TILE
        {
            descend(METHOD_MOMENTUM, &descent, offset + i * stride + v * LANES, sums[i][v],
                    splat(descent.gain));
        }
        return;
    }
    float room[TILE_ROWS * TILE_COLUMNS];
    const PaddedMatrix tile = {p->descent ? room : to, rows, vectors * LANES,
                               p->descent ? TILE_COLUMNS : stride};
    FOR_TILE
    {
        store(cell(&tile, i, v * LANES), sums[i][v]);
    }
    if (p->descent)
        descend_matrix(p->descent, p->offset + place, stride, &tile);
}

INLINE void multiply_widest_tile(const Product *p, size_t row, size_t column, int rows)
{
    const size_t left = p->c.columns - column;
    if (TILE_VECTORS == 4 && left > 3 * LANES)
        multiply_tile(p, row, column, rows, 4);
    else if (TILE_VECTORS == 4 && left > 2 * LANES)
        multiply_tile(p, row, column, rows, 3);
    else if (left > LANES)
        multiply_tile(p, row, column, rows, 2);
    else
        multiply_tile(p, row, column, rows, 1);
}

/* This chooses the copy of multiply_tile that was compiled for the tile's size. */
FUNCTION void multiply_any_tile(const Product *p, size_t row, size_t column, size_t rows)
{
    if (rows == TILE_ROWS)
        multiply_widest_tile(p, row, column, TILE_ROWS);
    else if (rows == 4)
        multiply_widest_tile(p, row, column, 4);
    else if (rows == 3)
        multiply_widest_tile(p, row, column, 3);
    else if (rows == 2)
        multiply_widest_tile(p, row, column, 2);
    else
        multiply_widest_tile(p, row, column, 1);
}

/* Finds the tiles that start in this row of c, and returns their height. */
INLINE size_t multiply_row_of_tiles(const Product *p, size_t row)
{
    /* Two tiles of four rows keep more sums under way than one of six and one of two. */
    const size_t left = p->c.rows - row;
    const size_t rows = left >= TILE_ROWS && left != 8 ? TILE_ROWS : MIN(left, 4);
    for (size_t column = 0; column < p->c.columns; column += TILE_COLUMNS)
        multiply_any_tile(p, row, column, rows);
    return rows;
}

INLINE void multiply_tiles(const Product *p)
{
    for (size_t row = 0; row < p->c.rows;)
        row += multiply_row_of_tiles(p, row);
}
