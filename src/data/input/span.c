#include "data/input/span.h"

#include "base/text.h"

#define NO_BREAK_SPACE "\u00a0"
#define DOS_END_OF_FILE '\x1a'

static gboolean is_blank(char byte)
{
    return g_ascii_isspace(byte) || byte == DOS_END_OF_FILE;
}

Span span_trim(Span span)
{
    do {
        while (span.start < span.end && is_blank(*span.start))
            span.start++;
        while (span.start < span.end && is_blank(span.end[-1]))
            span.end--;
    } while (!span_is_empty(span) && (guchar)(*span.start | span.end[-1]) > 0x7f &&
             (span_skip_prefix(&span, NO_BREAK_SPACE) || span_skip_suffix(&span, NO_BREAK_SPACE)));
    return span;
}

gboolean span_is(Span span, const char *word)
{
    const size_t length = span_length(span);
    return strlen(word) == length && g_ascii_strncasecmp(span.start, word, length) == 0;
}

gboolean span_skip_prefix(Span *span, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (span_length(*span) < length || memcmp(span->start, prefix, length) != 0)
        return FALSE;
    span->start += length;
    return TRUE;
}

gboolean span_skip_suffix(Span *span, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (span_length(*span) < length || memcmp(span->end - length, suffix, length) != 0)
        return FALSE;
    span->end -= length;
    return TRUE;
}

Span span_next_word(Span *rest)
{
    const char *at = rest->start;
    while (at < rest->end && is_blank(*at))
        at++;
    const char *start = at;
    while (at < rest->end && !is_blank(*at))
        at++;
    rest->start = at;
    return (Span){start, at};
}

Span span_next_line(Span *rest)
{
    const char *newline = memchr(rest->start, '\n', span_length(*rest));
    const Span line = {rest->start, newline ? newline : rest->end};
    rest->start = newline ? newline + 1 : rest->end;
    return line;
}

gboolean span_to_count(Span span, guint64 *count)
{
    *count = 0;
    for (const char *at = span.start; at < span.end; at++) {
        if (!g_ascii_isdigit(*at))
            return FALSE;
        *count = MIN(*count, 100000000000000000U) * 10 + (guint64)(*at - '0');
    }
    return !span_is_empty(span);
}

char *span_copy(Span span)
{
    return g_strndup(span.start, span_length(span));
}

Excerpt span_excerpt(Span span)
{
    g_autofree char *start = g_strndup(span.start, MIN(span_length(span), 400));
    g_autofree char *fitted = text_fit(g_strdelimit(start, "\t\r\n", ' '), 60);
    Excerpt excerpt = {""};
    const char *end; /* many accents on one letter could fill it in the middle of a character */
    g_utf8_validate(fitted, (gssize)MIN(strlen(fitted), sizeof excerpt.text - 1), &end);
    memcpy(excerpt.text, fitted, (size_t)(end - fitted));
    return excerpt;
}
