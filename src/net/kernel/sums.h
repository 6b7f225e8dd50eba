/* The order in which floats are added changes the rounding, so every kernel adds a long list in the
 * same way, whatever the width of its vectors. Term i goes into partial sum i % 8, and the eight
 * partial sums are then added as ((0 + 1) + (2 + 3)) + ((4 + 5) + (6 + 7)). */
#pragma once

#include "net/kernel/vector.h"

/* With 8 lanes or more, the partial sums are the first eight lanes of `next`. With 4 lanes, the two
 * vectors take turns. */
typedef struct {
    Vector next, other;
} PartialSums;

INLINE PartialSums with_next(PartialSums sums, Vector next)
{
    return LANES == 4 ? (PartialSums){sums.other, next} : (PartialSums){next, sums.other};
}

/* Each of these two takes the next vector of terms. */
INLINE PartialSums sums_add(PartialSums sums, Vector terms)
{
    const Vector next = sums.next + terms;
    return with_next(sums, LANES == 16 ? next + SWAPPED(terms, 8) : next);
}

/* `left` terms remain, counting these. The lanes past them must give zero. */
INLINE PartialSums sums_multiply_add(PartialSums sums, Vector a, Vector b, size_t left)
{
    const Vector next = multiply_add(a, b, sums.next);
    return with_next(
        sums, LANES == 16 && left > 8 ? multiply_add(SWAPPED(a, 8), SWAPPED(b, 8), next) : next);
}

/* The sum of each group of four lanes, in each lane of that group. */
INLINE Vector quad_sums(Vector v)
{
    v += SWAPPED(v, 1);
    return v + SWAPPED(v, 2);
}

/* The last step: adds the two groups of four, and copies the result to all groups. */
INLINE Vector add_quads(Vector next, Vector other)
{
    if (LANES == 4)
        return next + other;
    if (LANES == 8)
        return next + SWAPPED(next, 4);
    return SHUFFLE(next, next, IN_QUAD, 0) + SHUFFLE(next, next, IN_QUAD, 1);
}

/* The total, in every lane. */
INLINE Vector sums_total(PartialSums sums)
{
    return add_quads(quad_sums(sums.next), quad_sums(sums.other));
}

INLINE Vector add_pairs(Vector a, Vector b)
{
    return SHUFFLE(a, b, ALTERNATE, 0) + SHUFFLE(a, b, ALTERNATE, 1);
}

/* Four totals for little more than the price of one: lane i gets that of s[i % 4]. */
INLINE Vector four_totals(const PartialSums s[4])
{
    return add_quads(
        add_pairs(add_pairs(s[0].next, s[1].next), add_pairs(s[2].next, s[3].next)),
        add_pairs(add_pairs(s[0].other, s[1].other), add_pairs(s[2].other, s[3].other)));
}

/* --- Losses are added in double precision, and their eight partial sums from first to last. */

typedef double FourDoubles __attribute__((vector_size(32)));

typedef struct {
    FourDoubles halves[2];
} DoubleSums;

/* Adds a vector of terms, from number `first` on, of a list of `count`. If `weights` is not NULL,
 * it has a factor for each term of the list. */
INLINE void double_sums_add(DoubleSums *sums, Vector terms, size_t first, size_t count,
                            const float *weights)
{
    typedef double Doubles __attribute__((vector_size(8 * LANES)));
    union {
        Doubles all;
        FourDoubles fours[LANES / 4];
    } products = {__builtin_convertvector(only(first_lanes(count - first), terms), Doubles)};
    if (weights)
        products.all *=
            __builtin_convertvector(load_first(weights + first, count - first), Doubles);
    UNROLLED
    for (size_t i = 0; i < LANES / 4; i++)
        sums->halves[(LANES == 4 ? first / 4 : i) % 2] += products.fours[i];
}

INLINE double double_sums_total(const DoubleSums *sums)
{
    double total = 0;
    for (int i = 0; i < 8; i++)
        total += sums->halves[i / 4][i % 4];
    return total;
}
