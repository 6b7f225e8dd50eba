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

/* --- One example, with a unit in each lane. */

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

/* --- A block of examples, with an example in each lane. */

INLINE Bits keys_of_rows(const Rule *rule, const uint32_t *rows, size_t left)
{
    Bits keys = {0};
    for (size_t lane = 0; lane < MIN(left, LANES); lane++)
        keys[lane] = dropout_row_key(rule, rows[lane]);
    return keys;
}

FUNCTION void drop_outputs(const PaddedMatrix *z, int layer, const Rule *rule, const uint32_t *rows)
{
    const Rule copy = *rule; /* No store can change a copy, so it stays in registers. */
    for (size_t example = 0; example < z->columns; example += LANES) {
        const Bits keys = keys_of_rows(rule, rows + example, z->columns - example);
        for (size_t unit = 0; unit < z->rows; unit++) {
            float *output = cell(z, unit, example);
            store(output,
                  load(output) * dropout_factors(&copy, keys + dropout_unit_key(layer, unit)));
        }
    }
}

FUNCTION void dropout_deltas(const PaddedMatrix *errors, const PaddedMatrix *z,
                             Activation activation, int layer, const Rule *rule,
                             const uint32_t *rows)
{
    const Rule copy = *rule;
    for (size_t example = 0; example < z->columns; example += LANES) {
        const Bits keys = keys_of_rows(rule, rows + example, z->columns - example);
        for (size_t unit = 0; unit < z->rows; unit++) {
            float *error = cell(errors, unit, example);
            store(error, load(error) * slope_with_dropout(&copy, activation,
                                                          keys + dropout_unit_key(layer, unit),
                                                          load(cell(z, unit, example))));
        }
    }
}
