/* This file chooses the form of a number that fits a given width. */
#include "ui/draw/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

NumberText number_brief(double value)
{
    return number_short(value, value < 1e-3 || value >= 1e7 ? 2 : 3);
}

/* "-3.2e-5", with as many digits as fit. */
static NumberText with_exponent(double value, int width)
{
    NumberText number = {"0"};
    for (int decimals = 1; decimals >= 0 && value != 0; decimals--) {
        snprintf(number.text, sizeof number.text, "%.*e", decimals, value);
        char *mark = strchr(number.text, 'e');
        snprintf(mark, 8, "e%d", (int)g_ascii_strtoll(mark + 1, NULL, 10));
        if ((int)strlen(number.text) + (value > 0) <= width)
            break;
    }
    return number;
}

NumberText number_for_cell(double value, double largest, int width)
{
    NumberText number = {""};
    if (!isfinite(value))
        return number_short(value, 1);
    const gboolean tiny = width > 4 && largest < (width < MOST_NUMBER_WIDTH ? 0.05 : 0.01);
    const gboolean bare = width == 4 && largest < 0.995; /* "-.35" */
    for (int decimals = width - 3 + bare; decimals >= 0 && !tiny; decimals--) {
        const gboolean vanishes = fabs(value) < 0.5 * pow(10, -decimals);
        snprintf(number.text, sizeof number.text, "%.*f", MIN(decimals, 9), vanishes ? 0 : value);
        char *zero = strchr(number.text, '0');
        if (bare)
            memmove(zero, zero + 1, strlen(zero));
        if ((int)strlen(number.text) + (number.text[0] != '-') <= width)
            return number;
    }
    number = with_exponent(value, width);
    return (int)strlen(number.text) <= width ? number : (NumberText){""};
}
