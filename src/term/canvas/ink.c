#include "term/canvas/ink.h"

#include <math.h>

Ink ink_series(int index)
{
    return INK_SERIES + ABS(index % SERIES_COUNT);
}

Ink ink_shade(Ink ink)
{
    return ink + SHADED_INKS;
}

Ink ink_diverging(double value)
{
    const int middle = DIVERGING_LEVELS / 2;
    const int level = isnan(value) ? 0 : (int)lround(CLAMP(value, -1, 1) * middle);
    return INK_DIVERGING + middle + level;
}

Ink ink_sequential(double value)
{
    const int level = isnan(value) ? 0 : (int)(CLAMP(value, 0, 1) * SEQUENTIAL_LEVELS);
    return INK_SEQUENTIAL + MIN(level, SEQUENTIAL_LEVELS - 1);
}

Ink ink_grey(double value)
{
    return ink_sequential(value) + SEQUENTIAL_LEVELS;
}
