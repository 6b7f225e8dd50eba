/* This file finds a layer's outputs, deltas and losses for many examples at once, with one example
 * in each lane. Lanes past the last example may hold anything, and never reach a result. */
#pragma once

#include "net/kernel/dropout.h"
#include "net/kernel/sums.h"

INLINE Vector biased(const PaddedMatrix *sums, const Layer *layer, size_t unit, size_t example)
{
    return load(cell(sums, unit, example)) + layer->bias[unit];
}

/* Turns one vector of examples' sums into softmax outputs. Given targets, it returns their
 * cross-entropy, Σ r·(largest − o + ln total). The largest sum's own term of the total is 1, and
 * keeping the rest apart saves a tiny loss from rounding to zero. */
INLINE Vector softmax_examples(const PaddedMatrix *sums, const Layer *layer, size_t example,
                               const PaddedMatrix *r)
{
    Vector largest = biased(sums, layer, 0, example);
    for (size_t unit = 1; unit < sums->rows; unit++)
        largest = at_least(biased(sums, layer, unit, example), largest);

    Vector rest = {0}, ones = {0}, loss = {0}, targets = {0};
    for (size_t unit = 0; unit < sums->rows; unit++) {
        const Vector lead = biased(sums, layer, unit, example) - largest, e = exponential(lead);
        store(cell(sums, unit, example), e);
        rest += only(lead != 0, e);
        ones += only(lead == 0, e);
        if (r) {
            loss = multiply_add(load(cell(r, unit, example)), -lead, loss);
            targets += load(cell(r, unit, example));
        }
    }
    const Vector share = 1 / (ones + rest);
    for (size_t unit = 0; unit < sums->rows; unit++)
        store(cell(sums, unit, example), load(cell(sums, unit, example)) * share);
    return r ? multiply_add(targets, log_one_plus(ones - 1 + rest), loss) : loss;
}

FUNCTION void activate_matrix(const PaddedMatrix *sums, const Layer *layer,
                              const BlockDropout *dropout)
{
    const Activation activation = layer->activation;
    if (activation == ACTIVATION_SOFTMAX) {
        for (size_t example = 0; example < sums->columns; example += LANES)
            softmax_examples(sums, layer, example, NULL);
        return;
    }
    const Rule rule = dropout ? *dropout->rule : (Rule){0}; /* No store can change a copy. */
    for (size_t unit = 0; unit < sums->rows; unit++) {
        for (size_t example = 0; example < sums->columns; example += LANES) {
            Vector z = activate(activation, biased(sums, layer, unit, example));
            if (dropout)
                z *= dropout_factors(&rule, keys_of_examples(dropout, unit, example));
            store(cell(sums, unit, example), z);
        }
    }
}

FUNCTION void output_deltas(const PaddedMatrix *r, const PaddedMatrix *y, Activation activation,
                            Loss loss)
{
    for (size_t example = 0; example < y->columns; example += LANES) {
        Vector shared = {0};
        if (activation == ACTIVATION_SOFTMAX && loss == LOSS_SQUARED)
            for (size_t unit = 0; unit < y->rows; unit++) {
                const Vector output = load(cell(y, unit, example));
                shared += (load(cell(r, unit, example)) - output) * output;
            }
        for (size_t unit = 0; unit < y->rows; unit++) {
            float *target = cell(r, unit, example);
            const Vector output = load(cell(y, unit, example));
            store(target, output_delta(activation, loss, load(target) - output, output, shared));
        }
    }
}

FUNCTION void hidden_deltas(const PaddedMatrix *errors, const PaddedMatrix *z,
                            Activation activation, const BlockDropout *dropout)
{
    const Rule rule = dropout ? *dropout->rule : (Rule){0};
    for (size_t unit = 0; unit < z->rows; unit++) {
        for (size_t example = 0; example < z->columns; example += LANES) {
            const Vector output = load(cell(z, unit, example));
            const Vector slopes =
                dropout ? slope_with_dropout(&rule, activation,
                                             keys_of_examples(dropout, unit, example), output)
                        : slope(activation, output);
            store(cell(errors, unit, example), load(cell(errors, unit, example)) * slopes);
        }
    }
}

FUNCTION void sum_rows(float *totals, const PaddedMatrix *matrix, gboolean add)
{
    for (size_t unit = 0; unit < matrix->rows; unit++) {
        PartialSums sum = {0};
        for (size_t example = 0; example < matrix->columns; example += LANES)
            sum = sums_add(sum, only(first_lanes(matrix->columns - example),
                                     load(cell(matrix, unit, example))));
        totals[unit] = (add ? totals[unit] : 0) + sums_total(sum)[0];
    }
}

/* As softmax_examples, for units whose outputs do not depend on each other. A sigmoid's
 * cross-entropy is r·max(−o, 0) + (1 − r)·max(o, 0) + ln(1 + exp(−|o|)). */
INLINE Vector activate_examples(const PaddedMatrix *sums, const Layer *layer, size_t example,
                                const PaddedMatrix *r)
{
    Vector loss = {0};
    for (size_t unit = 0; unit < sums->rows; unit++) {
        const Vector o = biased(sums, layer, unit, example);
        store(cell(sums, unit, example), activate(layer->activation, o));
        if (r) {
            const Vector target = load(cell(r, unit, example));
            loss +=
                choose(o < 0, -target, 1 - target) * o + log_one_plus(exponential(at_most(o, -o)));
        }
    }
    return loss;
}

/* net_class_of, for each lane. */
INLINE Vector classes_of(const PaddedMatrix *values, size_t example)
{
    Vector best = load(cell(values, 0, example)), class = {0}, number = {0};
    if (values->rows == 1)
        return only(best > 0.5F, splat(1));
    for (size_t unit = 1; unit < values->rows; unit++) {
        const Vector value = load(cell(values, unit, example));
        number += 1;
        class = choose(value > best, number, class);
        best = at_least(best, value);
    }
    return class;
}

FUNCTION void score(const PaddedMatrix *sums, const PaddedMatrix *r, const Layer *layer, Loss loss,
                    const float *weights, Score *totals)
{
    const PaddedMatrix *entropy_targets = loss == LOSS_CROSS_ENTROPY ? r : NULL;
    DoubleSums losses = {0}, squares = {0};
    Vector right = {0};
    for (size_t example = 0; example < sums->columns; example += LANES) {
        const Vector entropy = layer->activation == ACTIVATION_SOFTMAX
                                   ? softmax_examples(sums, layer, example, entropy_targets)
                                   : activate_examples(sums, layer, example, entropy_targets);
        Vector square = {0};
        for (size_t unit = 0; unit < sums->rows; unit++) {
            const Vector error = load(cell(r, unit, example)) - load(cell(sums, unit, example));
            square = multiply_add(error, error, square);
        }
        double_sums_add(&losses, entropy_targets ? entropy : square, example, sums->columns,
                        weights);
        double_sums_add(&squares, square, example, sums->columns, NULL);
        const Mask same = classes_of(sums, example) == classes_of(r, example);
        right += only(same & first_lanes(sums->columns - example), splat(1));
    }
    totals->loss += double_sums_total(&losses) / (entropy_targets ? 1 : 2);
    totals->squared_error += double_sums_total(&squares) / 2;
    totals->accuracy += sums_total(sums_add((PartialSums){0}, right))[0];
}
