/* Each possible separator is tried on the first records, and the one that splits them most evenly
 * wins. */
#include "data/formats/csv/preview.h"

#include "data/formats/number.h"

#define MOST_RECORDS 200
#define MOST_WITH_COMMENTS 2000
#define MOST_CELLS 200000
#define MOST_RENAMED 8
#define FULL_VOTE MOST_WITH_COMMENTS /* outweighs all the comments together */

/* How well a separator suits the lines. */
typedef struct {
    int fitting;           /* records with the usual number of fields */
    double numbers, words; /* cells in such a record, on average */
    double with_commas;    /* words that hold a comma */
} SeparatorScore;

Span record_cell(const Record *record, int column)
{
    return column < record->fields.count ? record->fields.cells[column] : span_of("");
}

gboolean record_repeats(const Record *record, Fields fields)
{
    for (int c = 0; c < fields.used; c++)
        if (!span_is(fields.cells[c], record_cell(record, c).start))
            return FALSE;
    return fields.used == record->fields.used;
}

/* A header names no two columns alike, but a row may say NA in all of them. */
static gboolean occurs_before(Fields fields, int column)
{
    g_autofree char *cell = span_copy(fields.cells[column]);
    for (int c = 0; c < column; c++)
        if (span_is(fields.cells[c], cell))
            return TRUE;
    return FALSE;
}

static gboolean record_has(const Record *record, Span cell)
{
    for (int c = 0; c < record->fields.used; c++)
        if (span_is(cell, record->fields.cells[c].start))
            return TRUE;
    return FALSE;
}

HeaderLikeness record_likeness(const Record *header, Fields fields)
{
    int renamed = 0, moved = 0;
    for (int c = 0; c < fields.used && renamed <= MOST_RENAMED; c++) {
        double value;
        if (number_guess(fields.cells[c], &value))
            return HEADER_UNLIKE;
        if (!span_is(fields.cells[c], record_cell(header, c).start))
            *(record_has(header, fields.cells[c]) && !occurs_before(fields, c) ? &moved
                                                                               : &renamed) += 1;
    }
    if (fields.used != header->fields.used || renamed * 2 >= fields.used || renamed > MOST_RENAMED)
        return HEADER_UNLIKE;
    return moved > 1 ? HEADER_REORDERED : HEADER_RENAMED;
}

static Fields keep_fields(Preview *preview, Fields fields)
{
    fields.cells = g_memdup2(fields.cells, (size_t)fields.count * sizeof(Span));
    for (int c = 0; c < fields.count; c++) {
        const size_t length = span_length(fields.cells[c]);
        const char *copy =
            g_string_chunk_insert_len(preview->store, fields.cells[c].start, (gssize)length);
        fields.cells[c] = (Span){copy, copy + length};
    }
    return fields;
}

static void take_records(Preview *preview, Span lines)
{
    g_autoptr(Splitter) splitter = splitter_new(preview->separator);
    GArray *records = g_array_new(FALSE, FALSE, sizeof(Record));
    Record record = {.line = 1};
    int plain = 0, cells = 0;
    while (!span_is_empty(lines) && plain < MOST_RECORDS && records->len < MOST_WITH_COMMENTS &&
           (cells < MOST_CELLS || records->len < 10)) {
        if (span_skip_prefix(&lines, "\n")) {
            record.after_blank = TRUE;
            record.line++;
            continue;
        }
        const size_t taken = record_take(&lines, preview->separator, &record.text);
        if (taken == 0)
            break;
        const Fields fields = splitter_split(splitter, record.text);
        if (fields.used > 0) {
            record.fields = keep_fields(preview, fields);
            record.is_comment = record_starts_with_hash(record.text);
            g_array_append_val(records, record);
            plain += !record.is_comment;
            cells += fields.count;
        }
        record.after_blank = fields.used == 0;
        record.line += taken;
    }
    preview->count = (int)records->len;
    preview->records = (Record *)(void *)g_array_free(records, FALSE);
}

/* The commonest number of fields; among equals, the one that comes last. Lines of one field, and
 * comments, count for less: they may be many, and still only lead up to the table. */
static int usual_count(const Preview *preview)
{
    int usual = 0, most = 0;
    for (int i = MAX(preview->count - MOST_RECORDS, 0); i < preview->count; i++) {
        const int count = preview->records[i].fields.count;
        const gboolean is_last = count == preview->records[preview->count - 1].fields.count;
        int votes = 0;
        for (int k = 0; k < preview->count; k++)
            if (preview->records[k].fields.count == count)
                votes += preview->records[k].is_comment || (count == 1 && !is_last) ? 1 : FULL_VOTE;
        if (votes >= most) {
            most = votes;
            usual = count;
        }
    }
    return usual;
}

static Preview *split_with(Span lines, char separator)
{
    Preview *preview = g_new0(Preview, 1);
    preview->separator = separator;
    preview->store = g_string_chunk_new(4096);
    take_records(preview, lines);
    const int usual = usual_count(preview);
    for (int i = 0; i < preview->count; i++)
        if (fields_fit(preview->records[i].fields, usual))
            preview->width = MAX(preview->width, preview->records[i].fields.used);
    return preview;
}

void preview_free(Preview *preview)
{
    for (int i = 0; i < preview->count; i++)
        g_free(preview->records[i].fields.cells);
    g_free(preview->records);
    g_string_chunk_free(preview->store);
    g_free(preview);
}

static SeparatorScore score_separator(const Preview *preview)
{
    SeparatorScore score = {0};
    for (int i = 0; i < preview->count && preview->width > 1; i++) {
        const Record *record = &preview->records[i];
        if (!fields_fit(record->fields, preview->width) ||
            (record->is_comment && preview->separator == SEPARATOR_BLANKS))
            continue;
        score.fitting++;
        for (int c = 0; c < record->fields.used; c++) {
            double value;
            const Span cell = record->fields.cells[c];
            const gboolean is_word = !span_is_empty(cell) && !number_guess(cell, &value);
            score.numbers += !span_is_empty(cell) && !is_word;
            score.words += is_word;
            score.with_commas += is_word && strchr(cell.start, ',');
        }
    }
    score.numbers /= MAX(score.fitting, 1);
    score.words /= MAX(score.fitting, 1);
    score.with_commas /= MAX(score.fitting, 1);
    return score;
}

/* Whether a later candidate beats the best separator so far. Decimal commas, and blanks within
 * text, can split lines as evenly as the real separator does, so fitting one or two more lines is
 * not enough. */
static gboolean beats(SeparatorScore later, char separator, SeparatorScore earlier, char best)
{
    const int slack = 1 + earlier.fitting / 10;
    if (earlier.fitting == 0 || later.fitting > earlier.fitting + slack)
        return later.fitting > 0;
    /* Commas that all lie within numbers are decimal marks. */
    if (best == ',' && separator == SEPARATOR_BLANKS && later.fitting >= earlier.fitting)
        return later.with_commas < 0.5 && later.numbers >= 1;

    const gboolean more_numbers = later.numbers > 1.5 * earlier.numbers + 0.5;
    const gboolean fewer_words = later.numbers > 0 && later.numbers >= 0.9 * earlier.numbers &&
                                 later.words < earlier.words - 0.5;
    if (later.fitting < earlier.fitting)
        return later.fitting + slack >= earlier.fitting && more_numbers && fewer_words;
    if (later.fitting == earlier.fitting)
        return best != ';' && (more_numbers || fewer_words);
    if (separator == SEPARATOR_BLANKS) /* as when some rows have a tab too many */
        return later.numbers >= earlier.numbers && later.words <= earlier.words + 0.5;
    return earlier.numbers == 0 || later.numbers > earlier.numbers;
}

Preview *preview_new(Span lines, char separator)
{
    if (separator)
        return split_with(lines, separator);
    static const char candidates[] = {';', '\t', ',', '|', SEPARATOR_BLANKS};
    Preview *best = NULL;
    SeparatorScore best_score = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        Preview *preview = split_with(lines, candidates[i]);
        const SeparatorScore score = score_separator(preview);
        /* With one column, a comma still tells a row that has too many. */
        if (!best || (best_score.fitting == 0 && candidates[i] == ',') ||
            beats(score, candidates[i], best_score, best->separator)) {
            g_clear_pointer(&best, preview_free);
            best = g_steal_pointer(&preview);
            best_score = score;
        }
        g_clear_pointer(&preview, preview_free);
    }
    return best;
}
