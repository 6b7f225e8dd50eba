/* This reads CSV and other delimited text. It finds the separator, the header and the format of the
 * numbers, and then reads the rows. */
#include "base/error.h"
#include "data/formats/csv/header.h"
#include "data/formats/csv/number_format.h"
#include "data/formats/csv/rows.h"
#include "data/formats/format.h"
#include "data/limits.h"

#define COMMENTS_IN_VIEW 1000 /* leaves a preview room for the rows below them */

static const struct {
    char byte;
    const char *word, *description;
} separators[] = {
    {',', "comma", "commas"}, {';', "semicolon", "semicolons"},
    {'\t', "tab", "tabs"},    {'\t', "\\t", "tabs"},
    {'|', "bar", "bars"},     {SEPARATOR_BLANKS, "space", "blanks"},
};

static gboolean may_separate(char byte)
{
    return byte == '\t' || byte == ' ' || (g_ascii_ispunct(byte) && !strchr("\".+-", byte));
}

static gboolean parse_separator(const char *option, char *separator, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (strcmp(option, separators[i].word) == 0) {
            *separator = separators[i].byte;
            return TRUE;
        }
    *separator = *option;
    return (may_separate(*option) && !option[1]) ||
           fail_usage(error, "--separator must be tab, space or one mark such as , ; | or :");
}

static const char *describe_separator(char separator)
{
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (separator == separators[i].byte)
            return separators[i].description;
    return "the separator given";
}

/* Excel obeys a first line such as sep=; */
static char take_separator_line(Input *input)
{
    Span rest = input->window;
    span_skip_prefix(&rest, "\"");
    if (g_ascii_strncasecmp(rest.start, "sep=", 4) != 0 || !may_separate(rest.start[4]))
        return 0;
    const char separator = rest.start[4], padding[] = {separator, '"', '\r', '\0'};
    const char *end = rest.start + 4 + strspn(rest.start + 4, padding);
    if (*end != '\n')
        return 0;
    input->window.start = end + 1;
    input->line++;
    return separator;
}

/* Takes the lines that start with #, and empty ones among them, and counts the former. */
static size_t take_comments(Span *lines, size_t most)
{
    size_t count = 0;
    for (Span rest = *lines; count < most && !span_is_empty(rest); *lines = rest) {
        const Span line = span_next_line(&rest);
        if (record_starts_with_hash(line))
            count++;
        else if (!span_is_empty(span_trim(line)))
            break;
    }
    return count;
}

/* Skips all but the last of a run of comments so long that it would hide the rows. */
static void skip_long_comments(Reading *reading, char separator)
{
    Input *input = reading->input;
    Span lines = input_whole_lines(input);
    const size_t count = take_comments(&lines, SIZE_MAX);
    if (count <= COMMENTS_IN_VIEW)
        return;
    lines = input_whole_lines(input);
    take_comments(&lines, count - COMMENTS_IN_VIEW);
    g_autoptr(Preview) preview = preview_new(lines, separator);
    if (!header_opens_with_comments(reading, preview))
        return;
    while (input->window.start < lines.start) {
        const Span line = span_next_line(&input->window);
        input->line++;
        if (record_starts_with_hash(line))
            table_note_skipped(reading->table, input->line, "a comment", line);
    }
}

/* Empty rows may fill the window, or the first record may not fit in it. */
static Preview *take_preview(Input *input, char separator, GError **error)
{
    for (;;) {
        g_autoptr(Preview) preview = preview_new(input_whole_lines(input), separator);
        if (preview->count > 2 || input->ended || span_length(input->window) > MAX_LINE_BYTES)
            return g_steal_pointer(&preview);
        if (!input_extend(input, error))
            return NULL;
    }
}

/* The --separator of training, if it brings the lines closer to the training data's columns than
 * the one that would be found; otherwise 0. */
static char separator_of_training(const Table *like, Span lines)
{
    char hint = 0;
    if (!like || !like->trained_with.separator ||
        !parse_separator(like->trained_with.separator, &hint, NULL))
        return 0;
    g_autoptr(Preview) hinted = preview_new(lines, hint);
    g_autoptr(Preview) found = preview_new(lines, 0);
    const int gap = ABS(hinted->width - like->width);
    if (hinted->width > 1 &&
        (gap == 0 || found->width == 1 || gap < ABS(found->width - like->width)))
        return hint;
    return 0;
}

static gboolean read_delimited(Reading *reading, GError **error)
{
    const DataOptions *options = reading->request->options;
    Input *input = reading->input;
    char separator = take_separator_line(input);
    if (options->header && options->no_header)
        return fail_usage(error, "give --header or --no-header, not both");
    if (options->separator && !parse_separator(options->separator, &separator, error))
        return FALSE;
    skip_long_comments(reading, separator);
    if (!separator)
        separator = separator_of_training(reading->request->like, input_whole_lines(input));
    g_autoptr(Preview) preview = take_preview(input, separator, error);
    if (!preview)
        return FALSE;
    if (preview->count == 0 && strchr(input->window.start, '"'))
        return fail_with(error, "%s has no rows, or a quote (\") that is never closed",
                         input->name);
    if (preview->count == 0)
        return input->ended || fail_with(error, "%s has no rows in its first %s bytes", input->name,
                                         number_grouped(MAX_LINE_BYTES).text);
    reading->table->separator = describe_separator(preview->separator);
    TableHeader header;
    if (!header_read(reading, preview, &header, error))
        return FALSE;
    reading_begin_rows(reading);
    return number_format_infer(reading, preview->separator, error) &&
           rows_read(reading, preview, header, error);
}

const Format delimited_format = {"delimited", .read = read_delimited};
