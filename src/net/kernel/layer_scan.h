/* One pass over a layer's weights, which multiplies them by a vector and on the way applies the
 * previous example's update. Online training thus reads and writes each weight once an example. */
#pragma once

#include "net/kernel/descend.h"

/* The weights are `lines` of `length` contiguous floats. Results come either one to a line, as dot
 * products, or one to each place along the lines. */
typedef struct {
    size_t offset, lines, length, stride;
    const float *input;
    const float *old_input, *old_deltas; /* of the example whose update is due */
    float *results;
    gboolean dots;
} LayerScan;

/* The dot products of `count` lines, at most four: lane i gets that of line first + i % 4. */
INLINE Vector dot_lines(Method method, const Descent *descent, const LayerScan *sweep, size_t first,
                        int count)
{
    Vector sums[4] = {0}, pulls[4] = {0};
    UNROLLED
    for (int k = 0; k < count; k++)
        if (method != METHOD_HOLD)
            pulls[k] = splat(sweep->old_deltas[first + k]) * descent->gain;
    const size_t start = sweep->offset + first * sweep->stride;
    size_t at = 0;
    do {
        const Vector input = load(sweep->input + at);
        const Vector old = method == METHOD_HOLD ? input : load(sweep->old_input + at);
        UNROLLED
        for (int k = 0; k < count; k++) {
            const Vector w =
                descend(method, descent, start + k * sweep->stride + at, pulls[k], old);
            sums[k] = multiply_add(w, input, sums[k]);
        }
    } while ((at += LANES) < sweep->length);
    return four_lane_sums(sums);
}

/* The vector of results that starts at line `first`. */
INLINE Vector dot_vector(Method method, const Descent *descent, const LayerScan *sweep,
                         size_t first)
{
    const size_t end = MIN(first + LANES, sweep->lines);
    Vector results = {0};
    Mask lanes = LANE_NUMBERS >> 2;
    for (size_t line = first; line < end; line += 4, lanes -= 1) {
        const size_t left = end - line;
        const Vector sums = left >= 4   ? dot_lines(method, descent, sweep, line, 4)
                            : left == 3 ? dot_lines(method, descent, sweep, line, 3)
                            : left == 2 ? dot_lines(method, descent, sweep, line, 2)
                                        : dot_lines(method, descent, sweep, line, 1);
        results = (Vector)((Mask)results | (Mask)only(lanes == 0, sums));
    }
    return results;
}

/* A result for each line. Going `backwards` on every other example starts on the weights that are
 * still in the cache; no result depends on the direction. */
INLINE void sweep_dots(Method method, const Descent *descent, const LayerScan *sweep,
                       gboolean backwards)
{
    const size_t last = (sweep->lines - 1) / LANES * LANES;
    for (size_t done = 0; done <= last; done += LANES) {
        const size_t first = backwards ? last - done : done;
        store(sweep->results + first, dot_vector(method, descent, sweep, first));
    }
}

/* `count` vectors of results, at most four, from place `first` on. */
INLINE void blend_vectors(Method method, const Descent *descent, const LayerScan *sweep,
                          size_t first, int count, Vector sums[4])
{
    Vector pulls[4] = {0};
    UNROLLED
    for (int k = 0; k < count; k++) {
        sums[k] = splat(0);
        if (method != METHOD_HOLD)
            pulls[k] = load(sweep->old_deltas + first + k * LANES) * descent->gain;
    }
    size_t line = 0, start = sweep->offset + first;
    do {
        const Vector input = splat(sweep->input[line]);
        const Vector old = method == METHOD_HOLD ? input : splat(sweep->old_input[line]);
        UNROLLED
        for (int k = 0; k < count; k++) {
            const Vector w = descend(method, descent, start + k * LANES, pulls[k], old);
            sums[k] = multiply_add(w, input, sums[k]);
        }
        start += sweep->stride;
    } while (++line < sweep->lines);
}

INLINE void blend_and_store(Method method, const Descent *descent, const LayerScan *sweep,
                            size_t first, int count)
{
    Vector sums[4];
    blend_vectors(method, descent, sweep, first, count, sums);
    UNROLLED
    for (int k = 0; k < count; k++)
        store(sweep->results + first + k * LANES, sums[k]);
}

/* A result for each place: the lines, weighted by the input and added. */
INLINE void sweep_blend(Method method, const Descent *descent, const LayerScan *sweep)
{
    size_t first = 0;
    for (; first + 3 * LANES < sweep->length; first += 4 * LANES)
        blend_and_store(method, descent, sweep, first, 4);
    if (first + 2 * LANES < sweep->length)
        blend_and_store(method, descent, sweep, first, 3);
    else if (first + LANES < sweep->length)
        blend_and_store(method, descent, sweep, first, 2);
    else if (first < sweep->length)
        blend_and_store(method, descent, sweep, first, 1);
}

INLINE void sweep_wide(Method method, const Descent *descent, const LayerScan *sweep,
                       gboolean backwards)
{
    if (sweep->dots)
        sweep_dots(method, descent, sweep, backwards);
    else
        sweep_blend(method, descent, sweep);
}

/* Returns results that fit one vector, which spares them the trip through memory. */
INLINE Vector sweep_narrow(Method method, const Descent *descent, const LayerScan *sweep)
{
    if (sweep->dots)
        return dot_vector(method, descent, sweep, 0);
    Vector sums[4];
    blend_vectors(method, descent, sweep, 0, 1, sums);
    return sums[0];
}
