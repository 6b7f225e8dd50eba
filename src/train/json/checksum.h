/* The checksum of a saved file is a hash of its values and not of its bytes, so that spacing, line
 * ends and the order of keys may change. It is part of the format, and must stay as it is. The
 * pieces are here so that a file can be summed while it is being written. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define CHECKSUM_OF_NO_TEXT 1

guint64 checksum_of_value(json_t *value);
guint64 checksum_of_number(double number);

/* Each returns the sum of a text, array or object after one more piece. An array or object starts
 * from 0. */
guint64 checksum_add_text(guint64 sum, const char *text, size_t length);
guint64 checksum_add_item(guint64 sum, guint64 item);
guint64 checksum_add_member(guint64 sum, const char *key, guint64 value);

/* As the file states it. */
char *checksum_text(guint64 sum);
