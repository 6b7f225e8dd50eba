/* An input is a window that moves along the content of a source. The content is decompressed, and
 * converted to UTF-8 if an encoding is given. */
#pragma once

#include "base/error.h"
#include "data/input/source.h"
#include "data/input/span.h"
#include "data/options.h"

typedef struct Decoder Decoder;

typedef struct {
    const char *name;
    Span window;    /* read and not yet taken; a NUL follows it */
    gboolean ended; /* nothing comes after the window */
    size_t line;    /* how many lines have been taken */
    size_t rows;    /* for the progress line; the reader keeps it up to date */
    guint64 total;  /* bytes that count towards the limit */
    Decoder *decoder;
} Input;

/* Takes the source. */
Input *input_new(Source *source, const DataOptions *options, GError **error);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Turns the content into UTF-8 from its start, of which none may have been taken. The window must
 * then be filled again. */
gboolean input_convert(Input *input, const char *encoding, GError **error);

/* Makes the window at least this long, or all that is left. It may move in memory. */
gboolean input_fill(Input *input, size_t wanted, GError **error);

/* From here on there is no byte-order mark and every line, the last too, ends in LF or CRLF. */
void input_begin_text(Input *input);

/* The whole lines in the window. */
Span input_whole_lines(const Input *input);

/* Reads on, when the window holds only the start of a line; refuses one that is too long. */
gboolean input_extend(Input *input, GError **error);

/* Takes the next line, trimmed; its start is NULL at the end. */
gboolean input_next_line(Input *input, Span *line, GError **error);

/* Puts the file and the line in front of the error's message, and returns FALSE. */
gboolean input_locate(const Input *input, size_t line, GError **error);

/* The same for a new error. */
#define input_fail(input, line, error, ...) \
    (fail_with(error, __VA_ARGS__) || input_locate(input, line, error))
