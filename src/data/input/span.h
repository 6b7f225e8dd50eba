/* A span points to part of a text. It does not own the text, and need not end in a NUL. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static inline gboolean span_is_empty(Span span)
{
    return span.start == span.end;
}

/* Without the blanks, non-breaking ones included, at either end. */
Span span_trim(Span span);

/* Whether it is this word, in any letter case. */
gboolean span_is(Span span, const char *word);

/* Each moves an end past the text, if the text is there. */
gboolean span_skip_prefix(Span *span, const char *prefix);
gboolean span_skip_suffix(Span *span, const char *suffix);

/* Takes the next run of characters other than blanks; it is empty when none is left. */
Span span_next_word(Span *rest);

/* Takes the next line, without its newline. */
Span span_next_line(Span *rest);

/* Reads digits alone. Anything past 10^18 comes out as about that. */
gboolean span_to_count(Span span, guint64 *count);

char *span_copy(Span span);

/* A short, printable copy for a message. It is returned by value, and so needs no freeing. */
typedef struct {
    char text[256];
} Excerpt;

Excerpt span_excerpt(Span span);
#define text_excerpt(text) span_excerpt(span_of(text))
