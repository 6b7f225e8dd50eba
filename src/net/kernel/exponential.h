/* These are the exponential and the logarithm of a vector. They are accurate to about two units in
 * the last place. */
#pragma once

#include "net/kernel/vector.h"

#define EXP_LIMIT 87 /* Beyond ± this, eˣ is too large or too small for a float. */

/* eˣ + offset for x = scale · v, where x is first kept between −EXP_LIMIT and `highest`. The scale
 * is a power of two or its negative. It keeps its precision for a small x and an offset of −1. With
 * x = n ln 2 + f, eˣ = 2ⁿ + 2ⁿ·f·(1 + f/2 + f²/6 + …).
 *
 * A small network waits for each step of this. So the scale is folded into a constant, and the
 * limits are behind a branch, which the processor does not wait for. */
INLINE Vector exp_plus(float scale, Vector v, float highest, float offset)
{
    if (may_exceed(v, highest / fabsf(scale)))
        v = at_most(at_least(scale * v, splat(-EXP_LIMIT)), splat(highest)) * (1 / scale);
    const Vector rounder = splat(0x1.8p23F + 127); /* leaves n + 127 in the lowest bits */
    const Vector rounded = multiply_add(v, splat(scale * (float)M_LOG2E), rounder);
    const Vector power = (Vector)((Bits)rounded << 23);
    const Vector f = multiply_add(rounded - rounder, splat((float)-M_LN2), scale * v), f2 = f * f;

    const Vector low = multiply_add(f, splat(1.0F / 2), splat(1));
    const Vector middle = multiply_add(f, splat(1.0F / 24), splat(1.0F / 6));
    const Vector high = multiply_add(f, splat(1.0F / 720), splat(1.0F / 120));
    const Vector series = multiply_add(multiply_add(high, f2, middle), f2, low);
    return multiply_add(power * f, series, power + offset);
}

INLINE Vector exponential(Vector x)
{
    return exp_plus(1, x, EXP_LIMIT, 0);
}

/* ln(1 + x) for x ≥ 0. With 1 + x = 2ⁿ·m and s = (m − 1)/(m + 1), it is n ln 2 + 2 artanh s. */
INLINE Vector log_one_plus(Vector x)
{
    const Mask n = ((Mask)((x + 1) * (float)M_SQRT2) >> 23) - 127;
    const Vector inverse_power = (Vector)((Bits)(127 - n) << 23);
    const Vector m_less_1 = multiply_add(x, inverse_power, inverse_power - 1);
    const Vector s = m_less_1 / (m_less_1 + 2), s2 = s * s;

    Vector series = multiply_add(s2, splat(2.0F / 9), splat(2.0F / 7));
    series = multiply_add(s2, series, splat(2.0F / 5));
    series = multiply_add(s2, series, splat(2.0F / 3));
    series = multiply_add(s2, series, splat(2));
    return multiply_add(__builtin_convertvector(n, Vector), splat((float)M_LN2), s * series);
}
