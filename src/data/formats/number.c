/* This file handles what the quick scan in number.h leaves: exponents, thousands separators, signs
 * and units. */
#include "data/formats/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define LONGEST_NUMBER 400
#define TYPOGRAPHIC_MINUS "\u2212"
#define EN_DASH "\u2013"

const double powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static const char *scan_exponent(const char *at, int64_t *exponent)
{
    if ((*at | ' ') != 'e')
        return at;
    const char *first = at + 1 + (at[1] == '-' || at[1] == '+');
    uint64_t size = 0;
    const char *end = number_scan_digits(first, &size);
    if (end == first || end - first > 9)
        return at;
    *exponent += at[1] == '-' ? -(int64_t)size : (int64_t)size;
    return end;
}

/* Whether an error in the last bits of a double could change the float that it rounds to. */
static gboolean is_near_a_tie(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const int dropped = DBL_MANT_DIG - FLT_MANT_DIG;
    return llabs((int64_t)(bits & ((1U << dropped) - 1)) - (1 << (dropped - 1))) <= 8;
}

static double convert_with_library(Span digits, char point)
{
    char text[LONGEST_NUMBER + 1] = "";
    for (size_t i = 0; i < span_length(digits); i++)
        text[i] = digits.start[i] == point ? '.' : digits.start[i];
    return g_ascii_strtod(text, NULL);
}

const char *number_scan_slowly(const char *start, char point, double *value)
{
    const char *first = start + (*start == '-' || *start == '+');
    uint64_t digits = 0;
    const char *at = number_scan_digits(first, &digits);
    int64_t count = at - first, exponent = 0;
    if (*at == point) {
        const char *fraction = at + 1;
        at = number_scan_digits(fraction, &digits);
        exponent = fraction - at;
        count -= exponent;
    }
    if (count == 0)
        return NULL;
    for (const char *zero = first; count > 19 && (*zero == '0' || *zero == point); zero++)
        count -= *zero == '0';
    at = scan_exponent(at, &exponent);
    if (at - first > LONGEST_NUMBER)
        return NULL;

    const gboolean quick = count <= 19 && llabs(exponent) < (int64_t)G_N_ELEMENTS(powers_of_ten);
    double size = (double)digits;
    if (quick)
        size = exponent < 0 ? size / powers_of_ten[-exponent] : size * powers_of_ten[exponent];
    if (!quick || is_near_a_tie(size))
        size = convert_with_library((Span){first, at}, point);
    *value = *start == '-' ? -size : size;
    return size <= FLT_MAX ? at : NULL;
}

static gboolean skip_minus(Span *text)
{
    return span_skip_prefix(text, "-") || span_skip_prefix(text, TYPOGRAPHIC_MINUS) ||
           span_skip_prefix(text, EN_DASH);
}

/* Accountants write (12.50) or 12.50- for a negative number; a grade such as 2- is none. */
static gboolean skip_sign(Span *text)
{
    Span inside = *text;
    const size_t length = span_length(*text);
    if ((span_skip_prefix(&inside, "(") && span_skip_suffix(&inside, ")")) ||
        (inside.start == text->start && span_skip_suffix(&inside, "-") &&
         (memchr(inside.start, '.', length) || memchr(inside.start, ',', length)))) {
        *text = inside;
        return TRUE;
    }
    return !span_skip_prefix(text, "+") && skip_minus(text);
}

static gboolean skip_group_mark(Span *text, gboolean decimal_comma)
{
    static const char *const marks[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (span_skip_prefix(text, marks[i]))
            return TRUE;
    return span_skip_prefix(text, decimal_comma ? "." : ",");
}

static int move_digits(Span *text, char **out)
{
    int count = 0;
    for (; text->start < text->end && g_ascii_isdigit(*text->start); count++)
        *(*out)++ = *text->start++;
    return count;
}

/* Copies a number without its thousands separators. Groups have three digits, or two before the
 * last as in India's 12,34,567. */
static gboolean copy_ungrouped(Span text, gboolean decimal_comma, char *out)
{
    const char *first = out;
    int group = move_digits(&text, &out);
    if (group >= 1 && group <= 3 && *first != '0' && skip_group_mark(&text, decimal_comma)) {
        const int longest = group;
        do
            group = move_digits(&text, &out);
        while ((group == 3 || (group == 2 && longest < 3 && *text.start == ',')) &&
               skip_group_mark(&text, decimal_comma));
        if (group != 3)
            return FALSE;
    }
    memcpy(out, text.start, span_length(text));
    out[span_length(text)] = '\0';
    return *first != '-' && *first != '+' && !memchr(text.start, '\0', span_length(text));
}

gboolean number_parse(Span cell, const NumberFormat *format, double *value)
{
    if (span_is_empty(cell) || span_length(cell) > LONGEST_NUMBER ||
        (g_ascii_isalpha(*cell.start) && !*format->prefix))
        return FALSE;
    gboolean negative = skip_sign(&cell);
    gboolean has_unit = TRUE;
    if (number_has_unit(format)) {
        has_unit = span_skip_prefix(&cell, format->prefix);
        has_unit &= span_skip_suffix(&cell, format->suffix);
        cell = span_trim(cell);
        negative = negative || skip_sign(&cell);
    }
    char plain[LONGEST_NUMBER + 1];
    if (!copy_ungrouped(cell, format->decimal_comma, plain))
        return FALSE;
    const char *end = number_scan(plain, format->decimal_comma ? ',' : '.', value);
    if (!end || *end)
        return FALSE;
    *value = negative ? -*value : *value;
    return has_unit || *value == 0;
}

gboolean number_parse_plain(Span cell, double *value)
{
    if (span_is_empty(cell))
        return FALSE;
    return number_scan(cell.start, '.', value) == cell.end;
}

static gboolean is_currency(const char *character)
{
    return g_unichar_type(g_utf8_get_char(character)) == G_UNICODE_CURRENCY_SYMBOL;
}

/* "$" and "R$", but not the letter of a code such as A12. */
static gboolean is_prefix_unit(const char *text)
{
    return is_currency(g_utf8_prev_char(text + strlen(text)));
}

static gboolean is_suffix_unit(const char *text)
{
    static const char *const ordinals[] = {"st", "nd", "rd", "th", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (g_strv_contains(ordinals, lower) || strpbrk(text, " ,;\t"))
        return FALSE;
    return g_unichar_isalpha(g_utf8_get_char(text)) || is_currency(text) || *text == '%' ||
           g_str_has_prefix(text, "\u00b0") || g_str_has_prefix(text, "\u2030");
}

static gboolean take_unit(Span text, char *unit, gboolean (*is_unit)(const char *))
{
    text = span_trim(text);
    const size_t length = span_length(text);
    if (length >= UNIT_SIZE || !g_utf8_validate_len(text.start, length, NULL))
        return FALSE;
    memcpy(unit, text.start, length);
    unit[length] = '\0';
    return length == 0 || is_unit(unit);
}

gboolean number_find_unit(Span cell, NumberFormat *format)
{
    skip_sign(&cell);
    Span before = {cell.start, cell.start}, after = {cell.end, cell.end};
    while (before.end < cell.end && !g_ascii_isdigit(*before.end))
        before.end++;
    if (before.end == cell.end)
        return FALSE;
    while (!g_ascii_isdigit(after.start[-1]))
        after.start--;
    if (!span_skip_suffix(&before, "."))
        span_skip_suffix(&before, ",");
    if (!span_skip_suffix(&before, "-"))
        span_skip_suffix(&before, TYPOGRAPHIC_MINUS);
    if (span_skip_suffix(&before, "("))
        span_skip_suffix(&after, ")");
    span_skip_prefix(&after, ".");
    return take_unit(before, format->prefix, is_prefix_unit) &&
           take_unit(after, format->suffix, is_suffix_unit);
}

gboolean number_guess(Span cell, double *value)
{
    if (number_parse_plain(cell, value))
        return TRUE;
    NumberFormat format = {0};
    if (!number_find_unit(cell, &format))
        return FALSE;
    if (number_parse(cell, &format, value))
        return TRUE;
    format.decimal_comma = TRUE;
    return number_parse(cell, &format, value);
}

int number_count_digits(Span cell)
{
    int count = 0;
    for (const char *at = cell.start; at < cell.end && (*at | ' ') != 'e'; at++)
        count += g_ascii_isdigit(*at) && (count > 0 || *at != '0');
    return count;
}

gboolean number_is_too_large(const char *cell)
{
    if (cell[strspn(cell, "0123456789+-.,eE")])
        return FALSE;
    g_autofree char *plain = g_strdelimit(g_strdup(cell), ",", '.');
    char *end;
    return fabs(g_ascii_strtod(plain, &end)) > FLT_MAX && !*end;
}

char *number_print(char *out, double value, int digits)
{
    const double size = fabs(value);
    if (!(size >= 1e-20 && size < powers_of_ten[digits - 1]))
        return out + sprintf(out, "%.*g", digits, value);
    int decimals = 0;
    double scaled = size;
    for (; scaled < powers_of_ten[digits - 1] - 0.05; decimals++)
        scaled *= 10;
    uint64_t whole = (uint64_t)(scaled + 0.5);
    int exponent = digits - 1 - decimals, count = digits;
    if (value < 0)
        *out++ = '-';
    for (; whole % 10 == 0 && count > MAX(exponent + 1, 1); count--)
        whole /= 10;

    const gboolean is_tiny = exponent < -4;
    const int before = is_tiny ? 1 : exponent + 1; /* digits before the point */
    if (before <= 0) {
        memcpy(out, "0.000", sizeof "0.000");
        out += 2 - before;
    }
    const gboolean has_point = before > 0 && count > before;
    for (int i = count - 1; i >= 0; i--, whole /= 10)
        out[i + (has_point && i >= before)] = (char)('0' + whole % 10);
    if (has_point)
        out[before] = '.';
    out += count + has_point;
    if (is_tiny) {
        const char tail[] = {'e', '-', (char)('0' - exponent / 10), (char)('0' - exponent % 10)};
        out = (char *)memcpy(out, tail, sizeof tail) + sizeof tail;
    }
    return out;
}
