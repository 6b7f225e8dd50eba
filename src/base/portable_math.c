/* Each function brings its argument into a small range, and sums a Taylor series there. They call
 * only library functions whose results IEEE 754 defines exactly. */
#include "base/portable_math.h"

#include <math.h>

/* Constants in two parts, of which the second is what the first leaves out. */
#define LN2_LOW 0x1.abc9e3b39803fp-56
#define HALF_PI_LOW 0x1.1a62633145c07p-54

/* 1 / n! */
static const double inverse_factorials[] = {1,
                                            1,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800,
                                            1.0 / 87178291200,
                                            1.0 / 1307674368000,
                                            1.0 / 20922789888000};

/* The sum of xᵏ / n!, where n goes from `first` to `last` in steps of `step` as k counts from 0. */
static double factorial_series(double x, int first, int last, int step)
{
    double sum = 0;
    for (int n = last; n >= first; n -= step)
        sum = sum * x + inverse_factorials[n];
    return sum;
}

/* With x = n ln 2 + f, eˣ = 2ⁿ · eᶠ. */
double portable_exp(double x)
{
    if (isnan(x))
        return x;
    x = fmin(fmax(x, -1000), 1000);
    const double n = rint(x * M_LOG2E), f = fma(-n, M_LN2, x) - n * LN2_LOW;
    return ldexp(factorial_series(f, 0, 13, 1), (int)n);
}

/* With x = 2ⁿ · m and s = (m − 1) / (m + 1), ln x = n ln 2 + 2 (s + s³/3 + s⁵/5 + …). */
double portable_log(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int n;
    double m = frexp(x, &n);
    if (m < M_SQRT1_2) {
        m *= 2;
        n--;
    }
    const double s = (m - 1) / (m + 1);
    double sum = 0;
    for (int odd = 21; odd > 0; odd -= 2)
        sum = sum * (s * s) + 2.0 / odd;
    return fma(n, M_LN2, s * sum + n * LN2_LOW);
}

/* sin(x + quarters · π/2) */
static double turned_sine(double x, int quarters)
{
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > 0x1p48) /* Doubles this large are too far apart to have a meaningful sine. */
        x = fmod(x, 2 * M_PI);
    const double n = rint(x * M_2_PI), r = fma(-n, M_PI_2, x) - n * HALF_PI_LOW;
    const unsigned quadrant = (unsigned)((long long)n + quarters) % 4;
    const double size =
        quadrant % 2 ? factorial_series(-r * r, 0, 16, 2) : r * factorial_series(-r * r, 1, 15, 2);
    return quadrant < 2 ? size : -size;
}

double portable_sin(double x)
{
    return turned_sine(x, 0);
}

double portable_cos(double x)
{
    return turned_sine(x, 1);
}

double portable_pow(double base, double exponent)
{
    if (exponent != rint(exponent) || fabs(exponent) > 0x1p62)
        return portable_exp(exponent * portable_log(base));
    double power = 1;
    for (long long bits = (long long)fabs(exponent); bits > 0; bits /= 2) {
        /* Adam calls this for each update, and a branch on the bits would often be guessed wrong.
         */
        const double factors[] = {1, base};
        power *= factors[bits % 2];
        base *= base;
    }
    return exponent < 0 ? 1 / power : power;
}
