/* This is net/dropout.h for whole vectors. The fast code keeps only a unit's output after dropout,
 * so it undoes the scaling to find the activation's slope. */
#pragma once

#include "net/dropout.h"
#include "net/kernel/activations.h"

INLINE float dropout_scale(const Rule *rule)
{
    return 1 / (1 - rule->dropout);
}

/* What each lane's output is multiplied by: 0 if it is dropped, and otherwise 1 / (1 − P). */
INLINE Vector dropout_factors(const Rule *rule, Bits keys)
{
    return only(DROPOUT_SCRAMBLE(keys) >= dropout_threshold(rule), splat(dropout_scale(rule)));
}

INLINE Vector slope_with_dropout(const Rule *rule, Activation activation, Bits keys, Vector z)
{
    return dropout_factors(rule, keys) * slope(activation, z / dropout_scale(rule));
}

/* For one example, with a unit in each lane. */
INLINE Bits keys_of_units(const Rule *rule, size_t row, int layer, size_t first)
{
    return (Bits)LANE_NUMBERS * DROPOUT_UNIT_STEP +
           (dropout_row_key(rule, row) + dropout_unit_key(layer, first));
}

FUNCTION void drop_units(const Rule *rule, size_t row, int layer, float *z, size_t units)
{
    for (size_t at = 0; at < units; at += LANES)
        store(z + at, load(z + at) * dropout_factors(rule, keys_of_units(rule, row, layer, at)));
}

/* For a block, with an example in each lane. */
INLINE Bits keys_of_examples(const BlockDropout *dropout, size_t unit, size_t first)
{
    Bits keys;
    memcpy(&keys, dropout->row_keys + first, sizeof keys);
    return keys + dropout_unit_key(dropout->layer, unit);
}
