/* The first records are tried in turn as titles, then as the names, and then as units.
 * header_guess.c compares each with the rows below it. */
#include "data/formats/csv/header.h"

#include "data/formats/csv/header_guess.h"
#include "data/formats/csv/orange.h"

static int count_filled(const Record *record)
{
    int filled = 1; /* the first name is often left empty */
    for (int c = 1; c < record->fields.used; c++)
        filled += !span_is_empty(record->fields.cells[c]);
    return filled;
}

static gboolean is_mostly_numbers(const Record *record)
{
    return record_count_numbers(record) * 2 > record->fields.used;
}

/* R's write.table gives no name to its column of row names. */
static gboolean is_short_header(const HeaderGuess *guess, int index)
{
    const Preview *preview = guess->preview;
    const Record *record = &preview->records[index];
    if (record->fields.used != preview->width - 1 || record->fields.count == preview->width ||
        index + 1 == preview->count || !fields_fit(record[1].fields, preview->width) ||
        record_count_numbers(record) * 2 >= record->fields.used ||
        header_guess_finds_words(guess, index + 1) ||
        (preview->width == 2 && *record->text.start != '"'))
        return FALSE;
    /* Row names are all different, and are never fractions. */
    for (int i = index + 1; i < preview->count; i++) {
        double value;
        if (header_guess_occurs_below(preview, i, 0, SKIP_NONE) ||
            (number_guess(record_cell(&preview->records[i], 0), &value) && value != floor(value)))
            return FALSE;
    }
    return header_guess_compare(guess, index).seen_below == 0 &&
           !header_guess_finds_names(guess, index + 1);
}

/* Whether a record with the wrong number of fields is a title. */
static gboolean is_loose_title(const HeaderGuess *guess, int index)
{
    const Preview *preview = guess->preview;
    const Record *record = &preview->records[index];
    if (record->is_comment || record[1].after_blank ||
        !fields_fit(record[1].fields, preview->width))
        return record->is_comment || !is_mostly_numbers(record);
    /* Right above the rows, it may be a row or a header that has the wrong length. */
    return header_guess_finds_names(guess, index + 1) ||
           ((record->fields.used * 2 <= preview->width || preview->separator == SEPARATOR_BLANKS) &&
            !is_mostly_numbers(record) && header_guess_compare(guess, index).seen_below == 0);
}

/* Whether the record stands above the header or the rows, and so is to be skipped. */
static gboolean is_title(const HeaderGuess *guess, int index)
{
    const Preview *preview = guess->preview;
    const Record *record = &preview->records[index];
    if (index + 1 == preview->count || is_short_header(guess, index))
        return FALSE;
    if (!fields_fit(record->fields, preview->width))
        return is_loose_title(guess, index);
    if (guess->reading->request->options->no_header && !record->is_comment)
        return FALSE;
    const RecordComparison cells = header_guess_compare(guess, index);
    if (preview->separator == SEPARATOR_BLANKS && span_is(record_cell(record, 0), "#"))
        return TRUE;
    if (record->is_comment && cells.numbers == 0) /* but #f00,red may be a row */
        return cells.words > 0 || cells.seen_below == 0;
    /* What looks like data is a title only if it is short and the names follow it. */
    if (cells.seen_below > 0 || is_mostly_numbers(record))
        return record->fields.used * 2 <= preview->width &&
               header_guess_finds_words(guess, index + 1);
    if (record->fields.used == 1 && preview->width > 1)
        return TRUE;
    /* A fuller row of words, or one set apart, is the real header. */
    for (int next = index + 1; next < preview->count && next <= index + 8; next++) {
        const Record *later = &preview->records[next];
        if (header_guess_finds_words(guess, next) && !record_repeats(record, later->fields) &&
            (later->after_blank || count_filled(later) > count_filled(record)) &&
            count_filled(later) >= count_filled(record))
            return TRUE;
        if (header_guess_compare(guess, next).numbers > 0 && later->fields.used > 2)
            break;
    }
    return FALSE;
}

/* A second row of words is units, unless it is more likely a row of data with a typo. */
static gboolean is_units(const HeaderGuess *guess, int index)
{
    if (index + 1 >= guess->preview->count || !header_guess_finds_words(guess, index))
        return FALSE;
    const RecordComparison cells = header_guess_compare(guess, index);
    return cells.typos == 0 && (cells.words > 1 || cells.unseen == 0);
}

static gboolean take_names(Reading *reading, const Record *record, int first_cell, int first_column,
                           GError **error)
{
    Table *table = reading->table;
    table->named = TRUE;
    for (int c = first_column; c < table->width; c++) {
        Span name = record_cell(record, c - first_column + first_cell);
        if (c == 0 && record->is_comment && span_length(name) > 1 && span_skip_prefix(&name, "#"))
            name = span_trim(name);
        if (!reading_check_text(name, error))
            return input_locate(reading->input, reading->input->line + record->line, error);
        table->columns[c].name = span_copy(name);
    }
    orange_read_prefixes(table, reading->request->like);
    return TRUE;
}

/* NumPy and gnuplot put the names in a comment. Returns the cell of the first, or -1. */
static int names_in_comment(const Preview *preview, const Record *record)
{
    if (!record->is_comment)
        return -1;
    const int first =
        preview->separator == SEPARATOR_BLANKS && span_is(record_cell(record, 0), "#");
    return fields_fit(record->fields, preview->width + first) ? first : -1;
}

static void skip_records(Reading *reading, const Preview *preview, int from, int to,
                         const char *what)
{
    for (const Record *record = preview->records + from; record < preview->records + to; record++)
        table_note_skipped(reading->table, reading->input->line + record->line,
                           record->is_comment ? "a comment" : what, record->text);
}

/* Takes the names, if there are any. Moves *index from the first record after the titles to the
 * first after the names. */
static gboolean read_names(Reading *reading, const HeaderGuess *guess, int *index, GError **error)
{
    const DataOptions *options = reading->request->options;
    const Preview *preview = guess->preview;
    const int first = *index;
    const Record *record = &preview->records[first];
    const gboolean fits = fields_fit(record->fields, preview->width);
    const gboolean is_short = !options->no_header && is_short_header(guess, first);
    const gboolean is_plain = !options->no_header && fits && header_guess_finds_names(guess, first);
    const int in_comment = first > 0 && !options->no_header && !is_short && !is_plain
                               ? names_in_comment(preview, record - 1)
                               : -1;
    skip_records(reading, preview, 0, first - (in_comment >= 0), "a title");
    if (in_comment >= 0)
        return take_names(reading, record - 1, in_comment, 0, error);
    if (!is_short && !is_plain && !(options->header && fits))
        return TRUE;
    if (is_short)
        reading->table->columns[0].kind = KIND_IDENTIFIER;
    ++*index;
    return take_names(reading, record, 0, is_short, error);
}

static int count_titles(const HeaderGuess *guess)
{
    int count = 0;
    while (is_title(guess, count))
        count++;
    return count;
}

gboolean header_opens_with_comments(const Reading *reading, const Preview *preview)
{
    if (preview->count == 0)
        return FALSE;
    g_autofree gboolean *numeric = header_guess_numeric_columns(reading, preview);
    return !preview->records[count_titles(&(HeaderGuess){reading, preview, numeric})].is_comment;
}

gboolean header_read(Reading *reading, const Preview *preview, TableHeader *header, GError **error)
{
    if (!table_set_width(reading->table, (size_t)preview->width, error))
        return FALSE;
    g_autofree gboolean *numeric = header_guess_numeric_columns(reading, preview);
    const HeaderGuess guess = {reading, preview, numeric};
    const int titles = count_titles(&guess);
    int index = titles;
    if (!read_names(reading, &guess, &index, error))
        return FALSE;
    const gboolean may_repeat = index > titles && header_guess_may_repeat(&guess, titles);
    header->names = may_repeat ? &preview->records[titles] : NULL;
    int extra = 0;
    if (reading->table->named && (extra = orange_read_rows(reading->table, &guess, index)))
        skip_records(reading, preview, index, index + extra, "types or roles");
    else if (reading->table->named && (extra = is_units(&guess, index)))
        skip_records(reading, preview, index, index + extra, "units");
    header->records = index += extra;

    Input *input = reading->input;
    const char *start = index < preview->count ? preview->records[index].text.start
                                               : preview->records[index - 1].text.end + 1;
    for (; input->window.start < start; input->window.start++)
        input->line += *input->window.start == '\n';
    return TRUE;
}
