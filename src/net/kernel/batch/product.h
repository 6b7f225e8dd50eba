/* This is the matrix product c = a·b. It cuts b into panels that fit the cache, and copies what the
 * tiles cannot read where it lies. Each element of c adds up its terms in order, from first to
 * last, so neither tiles nor panels nor threads change any digit. */
#pragma once

#include "net/kernel/batch/tile.h"
#include "net/kernel/copy.h"

/* A panel has at most this many rows and floats. */
#define PANEL_DEPTH 256
#define PANEL_FLOATS 32768
#define PANEL_STEP \
    64 /* Its width is a multiple of this, and so of any tile's and of the padding. */

/* Columns of a that lie this far apart would evict each other from the cache. So they are copied
 * side by side first, this many rows at a time. */
#define FAR_STRIDE 256
#define COPIED_ROWS 48

/* The room holds the copy of a, and then that of the panel with its padding. */
#define PANEL_PLACE (PANEL_DEPTH * COPIED_ROWS)
G_STATIC_ASSERT(PANEL_PLACE + PANEL_FLOATS + PANEL_DEPTH * NET_PADDING <= PRODUCT_ROOM);

/* The tiles of a panel. Between them, the lines of the next panel are fetched a few at a time, so
 * that the wait for memory overlaps with the arithmetic. */
INLINE void multiply_and_prefetch(const Product *p, const Matrix *next)
{
    const size_t lines = next->by_columns ? next->columns : next->rows;
    const size_t length = next->by_columns ? next->rows : next->columns;
    for (size_t row = 0, line = 0; row < p->c.rows;) {
        for (; line < lines && line * p->c.rows < (row + TILE_ROWS) * lines; line++)
            prefetch(matrix_line(next, line), length);
        row += multiply_row_of_tiles(p, row);
    }
}

INLINE void multiply_panel(Product *p, const Matrix *next, float *room)
{
    if (p->b.by_columns || p->b.order) {
        const PaddedMatrix copy = {room + PANEL_PLACE, p->b.rows, p->b.columns,
                                   matrix_stride(p->b.columns)};
        copy_matrix(copy.values, copy.stride, &p->b);
        p->b = matrix_of_padded(&copy);
    }
    if (!p->a.by_columns || (!p->a.order && p->a.stride < FAR_STRIDE)) {
        multiply_and_prefetch(p, next);
        return;
    }
    for (size_t row = 0; row < p->c.rows; row += COPIED_ROWS) {
        Product part = product_rows(p, row, COPIED_ROWS);
        const Matrix columns = matrix_transposed(part.a);
        copy_matrix(room, COPIED_ROWS, &columns);
        part.a = (Matrix){room, part.a.rows, part.a.columns, COPIED_ROWS, TRUE, NULL};
        multiply_tiles(&part);
    }
}

FUNCTION void multiply(Product *p, float *room)
{
    const size_t columns = p->c.columns, depth = p->a.columns;
    if (depth <= PANEL_DEPTH && depth * net_padded(columns) <= PANEL_FLOATS) {
        multiply_panel(p, &(Matrix){0}, room);
        return;
    }
    const size_t width = PANEL_FLOATS / MIN(depth, PANEL_DEPTH) / PANEL_STEP * PANEL_STEP;
    for (size_t column = 0; column < columns; column += width) {
        for (size_t k = 0; k < depth; k += PANEL_DEPTH) {
            const gboolean last = k + PANEL_DEPTH >= depth;
            Product part = {.c = p->c,
                            .a = matrix_part(p->a, 0, k, p->c.rows, PANEL_DEPTH),
                            .b = matrix_part(p->b, k, column, PANEL_DEPTH, width),
                            .add = p->add || k > 0,
                            .descent = last ? p->descent : NULL,
                            .offset = p->offset + column};
            part.c.values += column;
            part.c.columns = part.b.columns;
            Matrix next = {0};
            if (!last || column + width < columns)
                next = matrix_part(p->b, last ? 0 : k + PANEL_DEPTH, last ? column + width : column,
                                   PANEL_DEPTH, width);
            multiply_panel(&part, &next, room);
        }
    }
}
