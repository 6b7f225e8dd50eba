/* Dropout switches hidden units off at random while the network trains. Whether a unit is off is a
 * hash of the seed, the epoch, the row and the unit. So nothing has to be remembered, and a rewound
 * or resumed run drops exactly the same units again. */
#pragma once

#include "net/learner.h"

/* Rule.dropout_key for one epoch of a run. */
static inline uint32_t dropout_key(uint64_t seed, uint64_t epoch)
{
    return (uint32_t)random_stream(seed, RANDOM_DROPOUT, epoch).state;
}

/* Scrambles the bits of h in place, as the last step of MurmurHash3 does. It is a macro so that it
 * serves for both a uint32_t and a vector of them. */
#define DROPOUT_SCRAMBLE(h) \
    ((h) ^= (h) >> 16, (h) *= 0x85ebca6bU, (h) ^= (h) >> 13, (h) *= 0xc2b2ae35U, (h) ^= (h) >> 16)

#define DROPOUT_UNIT_STEP 0x9e3779b9U /* from one unit's key to the next */

static inline uint32_t dropout_row_key(const Rule *rule, size_t row)
{
    uint32_t key = rule->dropout_key + (uint32_t)row;
    return DROPOUT_SCRAMBLE(key);
}

static inline uint32_t dropout_unit_key(int layer, size_t unit)
{
    return (uint32_t)((size_t)layer * NET_MAX_UNITS + unit) * DROPOUT_UNIT_STEP;
}

/* A unit is dropped if the scrambled sum of the two keys is below this. */
static inline uint32_t dropout_threshold(const Rule *rule)
{
    return (uint32_t)(rule->dropout * 0x1p32);
}

/* Whether a hidden unit takes part when the network trains on this row. */
static inline gboolean dropout_keeps(const Rule *rule, size_t row, int layer, int unit)
{
    uint32_t draw = dropout_row_key(rule, row) + dropout_unit_key(layer, unit);
    return DROPOUT_SCRAMBLE(draw) >= dropout_threshold(rule);
}
