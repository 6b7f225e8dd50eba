#include "train/json/checksum.h"

#include <string.h>

static guint64 mix(guint64 sum, guint64 word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
    return sum ^ sum >> 29;
}

guint64 checksum_of_number(double number)
{
    number += 0.0; /* turns -0 into 0 */
    guint64 bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

guint64 checksum_add_text(guint64 sum, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum = mix(sum, (guchar)text[i]);
    return sum;
}

guint64 checksum_add_item(guint64 sum, guint64 item)
{
    return mix(sum + 1, item);
}

guint64 checksum_add_member(guint64 sum, const char *key, guint64 value)
{
    if (g_str_equal(key, "checksum"))
        return sum;
    return sum + mix(checksum_add_text(CHECKSUM_OF_NO_TEXT, key, strlen(key)), value);
}

/* The parser's limit on nesting bounds the recursion. */
guint64 checksum_of_value(json_t *value)
{
    if (json_is_number(value))
        return checksum_of_number(json_number_value(value));
    if (json_is_string(value))
        return checksum_add_text(CHECKSUM_OF_NO_TEXT, json_string_value(value),
                                 json_string_length(value));
    guint64 sum = json_is_true(value);
    for (size_t i = 0, count = json_array_size(value); i < count; i++)
        sum = checksum_add_item(sum, checksum_of_value(json_array_get(value, i)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        sum = checksum_add_member(sum, json_object_iter_key(at),
                                  checksum_of_value(json_object_iter_value(at)));
    return sum;
}

char *checksum_text(guint64 sum)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", sum);
}
