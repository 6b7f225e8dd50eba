/* A saved network is millions of numbers and a few very long strings, which Jansson reads one
 * character at a time. This parser builds the same values several times as fast. */
#pragma once

#include <jansson.h>

/* Parses `size` bytes that are followed by a NUL. Returns NULL if they are not valid JSON, and
 * leaves it to Jansson to say why. */
json_t *parse_json_quickly(const char *text, size_t size);
