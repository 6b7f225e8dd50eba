/* Finds a principal direction by power iteration. Each round replaces the direction with the sum of
 * the differences, each weighted by how far it reaches along that direction. */
#include "train/analysis/principal.h"

#include <math.h>
#include <string.h>

#define MOST_ROUNDS 24
#define SETTLED 0.99999 /* the cosine between two rounds' directions at which to stop */

/* Four floats at once, through the compiler's vector extension. They need not be aligned. */
typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

static inline Four four_of(Difference difference, size_t at)
{
    return *(const Four *)(difference.to + at) - *(const Four *)(difference.from + at);
}

double difference_along(Difference difference, const float *direction, size_t size)
{
    Four sums = {0};
    size_t k = 0;
    for (; k + 4 <= size; k += 4)
        sums += four_of(difference, k) * *(const Four *)(direction + k);
    double sum = (double)sums[0] + sums[1] + sums[2] + sums[3];
    for (; k < size; k++)
        sum += (difference.to[k] - difference.from[k]) * direction[k];
    return sum;
}

double difference_squared(Difference difference, size_t size)
{
    double sum = 0;
    for (size_t k = 0; k < size; k++) {
        const double value = difference.to[k] - difference.from[k];
        sum += value * value;
    }
    return sum;
}

static void add_difference(float *sum, float weight, Difference difference, size_t size)
{
    size_t k = 0;
    for (; k + 4 <= size; k += 4)
        *(Four *)(sum + k) += weight * four_of(difference, k);
    for (; k < size; k++)
        sum[k] += weight * (difference.to[k] - difference.from[k]);
}

static double dot(const float *a, const float *b, size_t size)
{
    double sum = 0;
    for (size_t k = 0; k < size; k++)
        sum += (double)a[k] * b[k];
    return sum;
}

/* Removes the part that lies along `other`, if there is one, and scales the rest to unit length.
 * Returns FALSE if nothing but rounding error is left. */
static gboolean normalise(float *direction, const float *other, size_t size)
{
    const double before = sqrt(dot(direction, direction, size));
    const double along = other ? dot(direction, other, size) / dot(other, other, size) : 0;
    for (size_t k = 0; k < size && other; k++)
        direction[k] = (float)(direction[k] - along * other[k]);
    const double length = other ? sqrt(dot(direction, direction, size)) : before;
    if (!(length > 1e-5 * before && length > 1e-30))
        return FALSE;
    for (size_t k = 0; k < size; k++)
        direction[k] *= (float)(1 / length);
    return TRUE;
}

void principal_direction(const Difference *differences, size_t count, size_t size,
                         const float *other, float *direction, GiveUp give_up)
{
    normalise(direction, other, size);
    g_autofree float *next = g_new(float, size);
    double agreement = 0;
    for (int round = 0; round < MOST_ROUNDS && agreement < SETTLED; round++) {
        if (give_up_now(give_up))
            return;
        memset(next, 0, size * sizeof *next);
        for (const Difference *one = differences; one < differences + count; one++)
            add_difference(next, (float)difference_along(*one, direction, size), *one, size);
        if (!normalise(next, other, size))
            return;
        agreement = dot(next, direction, size);
        memcpy(direction, next, size * sizeof *next);
    }
}

float *column_means(const float *rows, size_t count, size_t size)
{
    float *means = g_new0(float, size);
    for (size_t row = 0; row < count; row++)
        for (size_t k = 0; k < size; k++)
            means[k] += (rows[row * size + k] - means[k]) / (float)(row + 1);
    return means;
}
