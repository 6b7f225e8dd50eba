/* These are the mistakes that students make when they write backpropagation. To add one, give it a
 * constant here, a row in mistakes.c, and the line of solver.c that makes it. */
#pragma once

#include "train/homework/homework.h"

/* Where two of them give the same numbers, the earlier one is named. */
typedef enum {
    MISTAKE_NONE,
    MISTAKE_SIGN,
    MISTAKE_NO_SLOPE,
    MISTAKE_SLOPE_TWICE,
    MISTAKE_SLOPE_TWICE_EVERYWHERE,
    MISTAKE_OUTPUT_SLOPE,
    MISTAKE_SOFTMAX_SLOPE,
    MISTAKE_EARLY_UPDATE,
    MISTAKE_NO_BIAS,
    MISTAKE_NO_MOMENTUM,
    MISTAKE_BATCH_SUM,
    MISTAKE_UPDATE_TOO_MANY,
    MISTAKE_UPDATE_TOO_FEW,
    MISTAKE_EPOCH_TOO_MANY,
    MISTAKE_EPOCH_TOO_FEW,
    MISTAKE_LAST_EPOCH_FINISHED,
    MISTAKE_ONE_UPDATE,
    MISTAKE_NO_UPDATE,
    MISTAKE_NO_HIDDEN_UPDATE,
    MISTAKE_NO_HIDDEN_BIAS,
    MISTAKE_NO_OUTPUT_BIAS,
    MISTAKE_BIAS_UNUSED,
    MISTAKE_HIDDEN_SIGN,
    MISTAKE_SLOPE_OF_SUM,
    MISTAKE_SIGMOID_SLOPE,
    MISTAKE_NO_SOFTMAX,
    MISTAKE_BACKWARD_TRANSPOSED,
    MISTAKE_STALE_GRADIENT,
    MISTAKE_SHORT_MOMENTUM,
    MISTAKE_MOMENTUM_RESET,
    MISTAKE_SHORT_BATCH,
    MISTAKE_SHORT_BATCH_DROPPED,
    MISTAKE_NO_PENALTY,
    MISTAKE_BIAS_PENALTY,
    MISTAKE_NO_DECAY,
    MISTAKE_FACTOR, /* From here on, grade.c finds them in other ways than by one attempt. */
    MISTAKE_TRANSPOSED,
    MISTAKE_ROUNDED,
    MISTAKE_COUNT,
} Mistake;

/* The name that `check` gives; several mistakes of one kind share a name. NULL for MISTAKE_NONE. */
const char *mistake_name(Mistake mistake);

/* Says what the student's code did, and what to read again. `factor` is for MISTAKE_FACTOR. */
char *mistake_explain(Mistake mistake, const Homework *homework, double factor);

/* The number in Parker's notes of the equation for this task's output weights. The equation for
 * the hidden weights is the next one. */
int homework_output_equation(const Homework *homework);
