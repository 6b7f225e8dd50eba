/* A scan is one pass over a layer's weights. It multiplies them by a vector, and on the way applies
 * the previous example's update. Online training thus reads and writes each weight only once for
 * each example. */
#pragma once

#include "net/kernel/descend.h"
#include "net/kernel/sums.h"

/* The weights are `lines` of `length` contiguous floats. With `dots` there is a result for each
 * line: its dot product with the input. Otherwise there is one for each column: the sum of its
 * weights, each times the input of its line. */
typedef struct {
    size_t offset, lines, length, stride;
    const float *input;
    const float *old_input, *old_deltas; /* of the example whose update is due */
    float *results;
    gboolean dots;
} LayerScan;

/* The dot products of `count` lines, at most four: lane i gets that of line first + i % 4.
 * The inner loops take a copy of the scan, which no store can change, so it stays in registers. */
INLINE Vector dot_lines(Method method, const Descent *descent, LayerScan scan, size_t first,
                        int count)
{
    PartialSums sums[4] = {0};
    Vector steps[4] = {0};
    UNROLLED
    for (int k = 0; k < count; k++)
        if (method != METHOD_READ_ONLY)
            steps[k] = splat(scan.old_deltas[first + k]) * descent->gain;
    const size_t start = scan.offset + first * scan.stride;
    size_t at = 0;
    do {
        const Vector input = load(scan.input + at);
        const Vector old = method == METHOD_READ_ONLY ? input : load(scan.old_input + at);
        UNROLLED
        for (int k = 0; k < count; k++) {
            const Vector w = descend(method, descent, start + k * scan.stride + at, steps[k], old);
            sums[k] = sums_multiply_add(sums[k], w, input, scan.length - at);
        }
    } while ((at += LANES) < scan.length);
    return four_totals(sums);
}

/* The vector of results that starts at line `first`. */
INLINE Vector dot_vector(Method method, const Descent *descent, const LayerScan *scan, size_t first)
{
    const size_t end = MIN(first + LANES, scan->lines);
    Vector results = {0};
    Mask lanes = LANE_NUMBERS >> 2;
    for (size_t line = first; line < end; line += 4, lanes -= 1) {
        const size_t left = end - line;
        const Vector sums = left >= 4   ? dot_lines(method, descent, *scan, line, 4)
                            : left == 3 ? dot_lines(method, descent, *scan, line, 3)
                            : left == 2 ? dot_lines(method, descent, *scan, line, 2)
                                        : dot_lines(method, descent, *scan, line, 1);
        results = (Vector)((Mask)results | (Mask)only(lanes == 0, sums));
    }
    return results;
}

/* A result for each line. Going `backwards` on every other example starts on the weights that are
 * still in the cache; no result depends on the direction. */
INLINE void scan_dots(Method method, const Descent *descent, const LayerScan *scan,
                      gboolean backwards)
{
    const size_t last = (scan->lines - 1) / LANES * LANES;
    for (size_t done = 0; done <= last; done += LANES) {
        const size_t first = backwards ? last - done : done;
        store(scan->results + first, dot_vector(method, descent, scan, first));
    }
}

/* `count` vectors of results, at most four, from column `first` on. */
INLINE void column_sums(Method method, const Descent *descent, LayerScan scan, size_t first,
                        int count, Vector sums[4])
{
    Vector steps[4] = {0};
    UNROLLED
    for (int k = 0; k < count; k++) {
        sums[k] = splat(0);
        if (method != METHOD_READ_ONLY)
            steps[k] = load(scan.old_deltas + first + k * LANES) * descent->gain;
    }
    size_t line = 0, start = scan.offset + first;
    do {
        const Vector input = splat(scan.input[line]);
        const Vector old = method == METHOD_READ_ONLY ? input : splat(scan.old_input[line]);
        UNROLLED
        for (int k = 0; k < count; k++) {
            const Vector w = descend(method, descent, start + k * LANES, steps[k], old);
            sums[k] = multiply_add(w, input, sums[k]);
        }
        start += scan.stride;
    } while (++line < scan.lines);
}

INLINE void store_column_sums(Method method, const Descent *descent, const LayerScan *scan,
                              size_t first, int count)
{
    Vector sums[4];
    column_sums(method, descent, *scan, first, count, sums);
    UNROLLED
    for (int k = 0; k < count; k++)
        store(scan->results + first + k * LANES, sums[k]);
}

INLINE void scan_columns(Method method, const Descent *descent, const LayerScan *scan)
{
    size_t first = 0;
    for (; first + 3 * LANES < scan->length; first += 4 * LANES)
        store_column_sums(method, descent, scan, first, 4);
    if (first + 2 * LANES < scan->length)
        store_column_sums(method, descent, scan, first, 3);
    else if (first + LANES < scan->length)
        store_column_sums(method, descent, scan, first, 2);
    else if (first < scan->length)
        store_column_sums(method, descent, scan, first, 1);
}

INLINE void scan_wide(Method method, const Descent *descent, const LayerScan *scan,
                      gboolean backwards)
{
    if (scan->dots)
        scan_dots(method, descent, scan, backwards);
    else
        scan_columns(method, descent, scan);
}

/* Returns results that fit one vector, which spares them the trip through memory. */
INLINE Vector scan_narrow(Method method, const Descent *descent, const LayerScan *scan)
{
    if (scan->dots)
        return dot_vector(method, descent, scan, 0);
    Vector sums[4];
    column_sums(method, descent, *scan, 0, 1, sums);
    return sums[0];
}
