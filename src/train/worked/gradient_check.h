/* The gradient check compares backpropagation's gradient with a finite difference: the change in
 * the error when one weight is nudged. That difference needs only forward passes, which are made in
 * double precision. */
#pragma once

#include "train/worked/trace.h"

typedef enum {
    CHECK_AGREES,
    CHECK_DIFFERS,
    CHECK_TOO_SMALL, /* lost in the rounding of E */
    CHECK_STEP,      /* a step unit lies between the weight and the error */
    CHECK_KINK,      /* the nudge switches a ReLU on or off */
    CHECK_OVERFLOW,
} CheckVerdict;

typedef struct {
    double backpropagated, measured;
    double nudge; /* ε */
    CheckVerdict verdict;
} GradientCheck;

/* For the example in view, with its weight and its dropped units, and without penalties. */
GradientCheck gradient_check(const Trace *trace, WeightIndex at);

/* "they agree", or why not, in at most 32 columns. */
const char *check_verdict_text(CheckVerdict verdict);
