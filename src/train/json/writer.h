/* A JsonWriter writes JSON piece by piece, and keeps its checksum as it goes. A large network
 * would take ten times its own size in memory if it were first built as a tree of values. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>

/* JSON has no NaN or infinity, so they become null. */
static inline json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

typedef struct JsonWriter JsonWriter;

/* `on_progress`, if any, is told now and then how many bytes have been written. */
JsonWriter *writer_new(FILE *stream, void (*on_progress)(size_t bytes, void *context),
                       void *context);
void writer_free(JsonWriter *writer); /* writes what is left */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonWriter, writer_free)

/* Opens an array with '[' or an object with '{', and closes the innermost one. */
void writer_begin(JsonWriter *writer, char bracket);
void writer_end(JsonWriter *writer);

/* In an object, a key comes before each value. It must need no escapes, and outlive the value. */
void writer_key(JsonWriter *writer, const char *key);

/* A finite float, in about the fewest digits that read back as the same float. */
void writer_float(JsonWriter *writer, float value);
void writer_base64(JsonWriter *writer, const void *bytes, size_t size);

/* A key with its value, or all the members of an object. Both take the reference. */
void writer_member(JsonWriter *writer, const char *key, json_t *value);
void writer_members(JsonWriter *writer, json_t *object);

/* Of the innermost open array or object, so far. */
guint64 writer_checksum(const JsonWriter *writer);
