#include "train/json/parser.h"

#include <glib.h>
#include <string.h>

#define DEEPEST 100
#define EXACT_DIGITS 15 /* a double holds any whole number with this many digits */

static void skip_blanks(const char **at)
{
    while (**at == ' ' || **at == '\n' || **at == '\r' || **at == '\t')
        ++*at;
}

static gboolean accept(const char **at, char expected)
{
    skip_blanks(at);
    const gboolean found = **at == expected;
    *at += found;
    return found;
}

static json_t *leave_to_jansson(const char *start, const char *end)
{
    return json_loadb(start, (size_t)(end - start), JSON_DECODE_ANY, NULL);
}

static json_t *parse_string(const char **at)
{
    const char *start = *at, *end = start + 1;
    gboolean is_plain = TRUE;
    for (; *end && *end != '"'; end++) {
        is_plain &= *end >= ' ' && *end <= '~' && *end != '\\';
        end += *end == '\\' && end[1];
    }
    if (!*end)
        return NULL;
    *at = end + 1;
    return is_plain ? json_stringn_nocheck(start + 1, (size_t)(end - start - 1))
                    : leave_to_jansson(start, *at);
}

static const char *add_digits(const char *at, guint64 *digits)
{
    for (; *at >= '0' && *at <= '9'; at++)
        *digits = *digits * 10 + (guint64)(*at - '0');
    return at;
}

/* A number, true, false or null. A short decimal such as -0.125 is one exact division. */
static json_t *parse_word(const char **at)
{
    static const double powers[EXACT_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const char *start = *at, *first = start + (*start == '-');
    guint64 digits = 0;
    const char *point = add_digits(first, &digits);
    if (point == first + 1 && *point == '.') {
        *at = add_digits(point + 1, &digits);
        const ptrdiff_t decimals = *at - point - 1;
        if (decimals > 0 && decimals < EXACT_DIGITS && **at != 'e' && **at != 'E')
            return json_real((first > start ? -1.0 : 1.0) * (double)digits / powers[decimals]);
    }
    *at = start + strcspn(start, ",]} \n\r\t");
    return leave_to_jansson(start, *at);
}

static json_t *parse_value(const char **at, int depth)
{
    const gboolean is_array = accept(at, '[');
    if (!is_array && !accept(at, '{'))
        return **at == '"' ? parse_string(at) : parse_word(at);
    json_auto_t *container = is_array ? json_array() : json_object();
    const char closer = is_array ? ']' : '}';
    if (accept(at, closer))
        return json_incref(container);
    do {
        skip_blanks(at);
        json_auto_t *key = !is_array && **at == '"' ? parse_string(at) : NULL;
        const gboolean has_value = depth < DEEPEST && (is_array || (key && accept(at, ':')));
        json_t *value = has_value ? parse_value(at, depth + 1) : NULL;
        if (!value)
            return NULL;
        if (is_array)
            json_array_append_new(container, value);
        else
            json_object_set_new(container, json_string_value(key), value);
    } while (accept(at, ','));
    return accept(at, closer) ? json_incref(container) : NULL;
}

json_t *parse_json_quickly(const char *text, size_t size)
{
    const char *at = text;
    json_auto_t *value = parse_value(&at, 0);
    skip_blanks(&at);
    return at == text + size ? json_incref(value) : NULL;
}
