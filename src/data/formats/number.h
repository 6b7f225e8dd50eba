/* This reads and writes numbers in the ways that files write them. The locale never matters. */
#pragma once

#include "data/input/span.h"

#include <stdint.h>

#define UNIT_SIZE 16

/* How one column writes its numbers. All zero is the plain way, as in -1234.5. */
typedef struct {
    gboolean decimal_comma;
    gboolean grouped; /* thousands separators were seen; they are understood in any case */
    char prefix[UNIT_SIZE], suffix[UNIT_SIZE];
} NumberFormat;

static inline gboolean number_has_unit(const NumberFormat *format)
{
    return *format->prefix || *format->suffix;
}

/* Whether the whole cell is a number so written, and within the range of a float. */
gboolean number_parse(Span cell, const NumberFormat *format, double *value);
gboolean number_parse_plain(Span cell, double *value);

/* Sets the prefix and suffix to what surrounds the cell's digits. FALSE if that is no unit. */
gboolean number_find_unit(Span cell, NumberFormat *format);

/* Whether the cell is a number in any format. */
gboolean number_guess(Span cell, double *value);

/* How many digits the cell has before any exponent, not counting zeros in front. */
int number_count_digits(Span cell);

/* Whether the cell is a number beyond the range of a float, such as 1e39. */
gboolean number_is_too_large(const char *cell);
#define TOO_LARGE "is too large a number: the limit is 3.4e38. Write the column in a larger unit"

/* Writes a number as "%.*g" does with up to 15 digits, but many times faster and without the NUL.
 * Returns its end. */
char *number_print(char *out, double value, int digits);

/* The rest of number_scan, for exponents and long numbers. */
const char *number_scan_slowly(const char *start, char point, double *value);

static inline const char *number_scan_digits(const char *at, uint64_t *digits)
{
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++)
        *digits = *digits * 10 + digit;
    return at;
}

extern const double powers_of_ten[23];

/* Reads a number without separators or unit from text that ends in a newline or NUL, and returns
 * its end, or NULL. It rounds to the same float as strtod's answer does. Most of a load is spent
 * here: 15 digits and a power of ten are both exact as doubles, so one division is enough. */
static inline const char *number_scan(const char *start, char point, double *value)
{
    static const double signs[] = {1, -1};
    const int negative = *start == '-';
    const char *first = start + negative;
    uint64_t digits = 0;
    const char *at = number_scan_digits(first, &digits);
    ptrdiff_t count = at - first, decimals = 0;
    if (*at == point) {
        const char *fraction = at + 1;
        at = number_scan_digits(fraction, &digits);
        decimals = at - fraction;
        count += decimals;
    }
    if (count == 0 || count > 15 || (*at | ' ') == 'e')
        return number_scan_slowly(start, point, value);
    *value = signs[negative] * (double)(int64_t)digits / powers_of_ten[decimals];
    return at;
}
