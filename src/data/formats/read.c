#include "data/formats/read.h"

#include "base/error.h"
#include "data/builtin.h"
#include "data/formats/format.h"
#include "data/input/unsupported.h"
#include "data/limits.h"

#define FORMAT_ADDRESS(format) &(format),
static const Format *const formats[] = {FORMATS(FORMAT_ADDRESS)};

static const Format *recognize(Span start, gboolean binary)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->binary == binary && formats[i]->recognize(start))
            return formats[i];
    return NULL;
}

/* The window may end within a character, of up to four bytes. */
static gboolean starts_as_utf8(const Input *input)
{
    const char *end;
    return g_utf8_validate_len(input->window.start, span_length(input->window), &end) ||
           (!input->ended && input->window.end - end < 4);
}

/* Fills the window, in the --encoding that is given or, for 8-bit text that is not UTF-8, in that
 * of training. */
static gboolean take_sample(Input *input, const ReadRequest *request, GError **error)
{
    if (!input_fill(input, SAMPLE_BYTES, error))
        return FALSE;
    const char *encoding = request->options->encoding;
    if (!encoding && request->like && !recognize(input->window, TRUE) && !starts_as_utf8(input) &&
        unsupported_check(input, NULL))
        encoding = request->like->hints.encoding;
    return !encoding ||
           (input_convert(input, encoding, error) && input_fill(input, SAMPLE_BYTES, error));
}

static Span after_comments(Span lines)
{
    for (Span rest = lines; !span_is_empty(rest); lines = rest) {
        const Span line = span_trim(span_next_line(&rest));
        if (!span_is_empty(line) && *line.start != '#' && *line.start != '%')
            break;
    }
    return lines;
}

/* Widens the window until comments leave room in it for a line, or for rows to judge by. */
static gboolean see_past_comments(Input *input, GError **error)
{
    while (!input->ended) {
        const Span lines = input_whole_lines(input);
        const size_t rows = span_length(after_comments(lines));
        if (rows > 0 && rows >= MIN(span_length(lines), SAMPLE_BYTES) / 2)
            break;
        /* Rows too may begin with such a mark, as colours do, but not with a blank after it. */
        if (!span_is_empty(lines) && span_length(input->window) > MAX_LINE_BYTES)
            return rows > 0 || lines.start[1] != ' ' ||
                   fail_with(error,
                             "%s opens with more than %s bytes of comments, which is the limit",
                             input->name, number_grouped(MAX_LINE_BYTES).text);
        if (!input_extend(input, error))
            return FALSE;
    }
    return TRUE;
}

static const Format *find_format(Input *input, const ReadRequest *request, GError **error)
{
    if (!take_sample(input, request, error))
        return NULL;
    const Format *format = recognize(input->window, TRUE);
    if (format || !unsupported_check(input, error))
        return format;
    input_begin_text(input);
    if (!see_past_comments(input, error))
        return NULL;
    format = request->options->separator ? NULL : recognize(input_whole_lines(input), FALSE);
    return format ? format : &delimited_format;
}

Table *table_read_source(Source *source, const ReadRequest *request, GError **error)
{
    const DataOptions *options = request->options;
    g_autoptr(Input) input = input_new(source, options, error);
    const Format *format = input ? find_format(input, request, error) : NULL;
    if (!format)
        return NULL;
    if (request->labels && format != &idx_format) {
        fail_usage(error,
                   "%s is not IDX, so it takes no file of labels; name their column with --target",
                   input->name);
        return NULL;
    }
    g_autoptr(Table) table = table_new(input->name);
    table->missing = g_strdup(options->missing);
    table->format = format->name;
    table->origins = format == &delimited_format ? FROM_DELIMITED_FILE : FROM_OTHER_FILE;
    g_auto(Reading) reading = reading_start(request, input, table);
    if (!format->read(&reading, error) || !reading_hand_over(&reading, error))
        return NULL;
    if (table->rows + reading.rows_taken == 0) {
        fail_with(error, "%s has no rows of data", input->name);
        return NULL;
    }
    return g_steal_pointer(&table);
}

Table *table_read(const char *path, const ReadRequest *request, GError **error)
{
    const Builtin *builtin = builtin_find(path);
    if (builtin && builtin->generate) {
        g_autoptr(Table) table = builtin_generate(builtin, request->options, error);
        g_auto(Reading) reading = reading_start(request, NULL, table);
        return table && reading_hand_over(&reading, error) ? g_steal_pointer(&table) : NULL;
    }
    /* Options meant for a user's file, such as a test file, do not apply to ours. */
    const DataOptions ours = {.missing = request->options->missing};
    ReadRequest adjusted = *request;
    if (builtin)
        adjusted.options = &ours;
    Source *source = source_open(path, !request->take, error);
    Table *table = source ? table_read_source(source, &adjusted, error) : NULL;
    if (table && builtin)
        table->origins = FROM_BUILTIN_FILE;
    else if (table)
        table->source = g_strdup(path);
    return table;
}

void table_note_idle_options(Table *table, const DataOptions *options)
{
    const unsigned users_file = FROM_DELIMITED_FILE | FROM_OTHER_FILE;
    const unsigned any_file = users_file | FROM_BUILTIN_FILE;
    const struct {
        const char *name;
        gboolean given;
        unsigned origins;
        const char *use;
    } rules[] = {
        {"noise", options->has_noise, FROM_GENERATOR, "generated data"},
        {"header", options->header, FROM_DELIMITED_FILE, "delimited files"},
        {"no-header", options->no_header, FROM_DELIMITED_FILE, "delimited files"},
        {"separator", options->separator != NULL, FROM_DELIMITED_FILE, "delimited files"},
        {"decimal", options->decimal != NULL, FROM_DELIMITED_FILE, "delimited files"},
        {"encoding", options->encoding != NULL, users_file, "your own files"},
        {"missing", options->missing != NULL, any_file, "data that is not generated"},
        {"labels", options->labels != NULL, FROM_OTHER_FILE, "IDX images"},
        {"test-labels", options->test_labels != NULL, FROM_OTHER_FILE, "IDX images"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].given && !(table->origins & rules[i].origins))
            table_note(table, "--%s has no effect: it is for %s", rules[i].name, rules[i].use);
}
