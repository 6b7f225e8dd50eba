/* Principal directions: the directions in which a set of vectors is most spread out. They turn a
 * space of many dimensions, such as a network's weights or a layer's outputs, into a picture. */
#pragma once

#include "net/learner.h"

/* The vector to − from. It is never written out, because for a large network that would take as
 * much memory again as the points themselves. */
typedef struct {
    const float *to, *from;
} Difference;

/* The length of a difference along a direction of unit length, and its whole length squared. */
double difference_along(Difference difference, const float *direction, size_t size);
double difference_squared(Difference difference, size_t size);

/* Turns `direction` from a first guess into the direction, of unit length, along which the
 * differences are largest. With `other`, the answer is at right angles to that. If the differences
 * offer no direction, the guess stays. Giving up leaves a rougher answer. */
void principal_direction(const Difference *differences, size_t count, size_t size,
                         const float *other, float *direction, GiveUp give_up);

/* The mean of `count` rows of `size` values each. The caller frees it. */
float *column_means(const float *rows, size_t count, size_t size);
