#include "data/formats/read.h"

#include "base/embedded.h"
#include "base/error.h"
#include "data/builtin.h"
#include "data/formats/format.h"
#include "data/formats/unpack.h"
#include "data/input/unsupported.h"
#include "data/limits.h"

/* The first that recognizes a file reads it. Any other file is delimited text. */
static const Format *const formats[] = {&idx_format, &arff_format, &fann_format, &libsvm_format};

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

/* Fills the window. If no --encoding is given and the text is not UTF-8, the encoding of the
 * training file is used. */
static gboolean take_sample(Input *input, const ReadRequest *request, GError **error)
{
    if (!input_fill(input, SAMPLE_BYTES, error))
        return FALSE;
    const char *encoding = request->options->encoding;
    if (!encoding && request->like && !recognize(input->window, TRUE) && !starts_as_utf8(input) &&
        unsupported_check(input, NULL))
        encoding = request->like->trained_with.encoding;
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

/* Comments may fill the window. This widens it until it holds enough rows to judge by. */
static gboolean see_past_comments(Input *input, GError **error)
{
    while (!input->ended) {
        const Span lines = input_whole_lines(input);
        const size_t rows = span_length(after_comments(lines));
        if (rows > 0 && rows >= MIN(span_length(lines), SAMPLE_BYTES) / 2)
            break;
        /* A row may start with # too, as the colour #f00 does, but then no blank follows the #. */
        if (!span_is_empty(lines) && span_length(input->window) > MAX_LINE_BYTES)
            return rows > 0 || lines.start[1] != ' ' ||
                   fail_limit(error, input->name, MAX_LINE_BYTES, "bytes of comments at its start");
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

static Table *read_input(Input *input, const ReadRequest *request, GError **error)
{
    const DataOptions *options = request->options;
    const Format *format = find_format(input, request, error);
    if (!format)
        return NULL;
    if (request->labels && format != &idx_format) {
        fail_usage(error,
                   "%s is not IDX, so it takes no file of labels; name their column with --target",
                   input->name);
        return NULL;
    }
    const DataOptions plain = {.progress = options->progress,
                               .progress_context = options->progress_context};
    g_autoptr(Table) labels =
        request->labels ? table_read(request->labels, &(ReadRequest){.options = &plain}, error)
                        : NULL;
    if (request->labels && !labels)
        return NULL;
    g_autoptr(Table) table = table_new(input->name);
    table->missing = g_strdup(options->missing);
    table->format = format->name;
    table->follows_training = request->like != NULL;
    table->origins = format == &delimited_format ? FROM_DELIMITED_FILE : FROM_OTHER_FILE;
    g_auto(Reading) reading = reading_start(request, input, table);
    reading.labels = labels;
    if (!format->read(&reading, error) || !reading_flush(&reading, error))
        return NULL;
    if (table->rows + reading.rows_taken == 0) {
        fail_with(error, "%s has no rows of data", input->name);
        return NULL;
    }
    return g_steal_pointer(&table);
}

Table *table_read_source(Source *source, const ReadRequest *request, GError **error)
{
    const gboolean is_further_file = request->like && !request->take;
    Unpacked unpacked;
    if (!unpack(&unpacked, source, request->options, !is_further_file, error))
        return NULL;
    g_autoptr(Input) input = unpacked.input;
    DataOptions options = *request->options;
    if (unpacked.is_sheet) {
        options.separator = ",";
        options.encoding = NULL;
    }
    ReadRequest adjusted = *request;
    adjusted.options = &options;
    Table *table = read_input(input, &adjusted, error);
    if (table && unpacked.is_sheet) {
        table->format = "xlsx";
        table->separator = "a sheet of a workbook";
    }
    if (table && unpacked.had_choice)
        table->origins |= FROM_ARCHIVE;
    return table;
}

/* The reading options are meant for the user's own files, such as a test file, so a built-in file
 * takes only --missing. */
static Table *read_builtin_file(const Builtin *builtin, ReadRequest request, GError **error)
{
    const DataOptions options = {.missing = request.options->missing};
    request.options = &options;
    g_autofree char *name = g_strdup_printf("sets/%s.csv", builtin->name);
    const EmbeddedFile *file = embedded_find(name);
    Table *table =
        table_read_source(source_of_bytes(builtin->name, file->text, file->size), &request, error);
    if (table)
        table->origins = FROM_BUILTIN_FILE;
    return table;
}

Table *table_read(const char *path, const ReadRequest *request, GError **error)
{
    const Builtin *builtin = builtin_find(path);
    if (builtin && builtin->generate) {
        g_autoptr(Table) table = builtin_generate(builtin, request->options, error);
        g_auto(Reading) reading = reading_start(request, NULL, table);
        return table && reading_flush(&reading, error) ? g_steal_pointer(&table) : NULL;
    }
    if (builtin)
        return read_builtin_file(builtin, *request, error);
    Source *source = source_open(path, !request->take, error);
    Table *table = source ? table_read_source(source, request, error) : NULL;
    if (table)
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
        {"sheet", options->sheet != NULL, FROM_ARCHIVE, "workbooks and archives"},
        {"labels", options->labels != NULL, FROM_OTHER_FILE, "IDX images"},
        {"test-labels", options->test_labels != NULL, FROM_OTHER_FILE, "IDX images"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].given && !(table->origins & rules[i].origins))
            table_note(table, "--%s has no effect: it is for %s", rules[i].name, rules[i].use);
}
