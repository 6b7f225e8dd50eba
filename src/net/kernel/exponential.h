/* These are the exponential and the logarithm of a vector. They are accurate to about two units in
 * the last place. */
#pragma once

#include "net/kernel/vector.h"

/* eˣ + offset, which keeps its precision for a small x and an offset of −1. With x = n ln 2 + f,
 * eˣ = 2ⁿ + 2ⁿ·f·(1 + f/2 + f²/6 + …). */
INLINE Vector exp_plus(Vector x, float offset)
{
    x = at_most(at_least(x, splat(-87)), splat(87));
    const Vector rounder = splat(0x1.8p23F + 127); /* leaves n + 127 in the lowest bits */
    const Vector rounded = multiply_add(x, splat((float)M_LOG2E), rounder);
    const Vector power = (Vector)((Bits)rounded << 23);
    const Vector f = multiply_add(rounded - rounder, splat((float)-M_LN2), x), f2 = f * f;

    const Vector low = multiply_add(f, splat(1.0F / 2), splat(1));
    const Vector middle = multiply_add(f, splat(1.0F / 24), splat(1.0F / 6));
    const Vector high = multiply_add(f, splat(1.0F / 720), splat(1.0F / 120));
    const Vector series = multiply_add(multiply_add(high, f2, middle), f2, low);
    return multiply_add(power * f, series, power + offset);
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
