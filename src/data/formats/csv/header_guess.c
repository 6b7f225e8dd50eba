/* A header has words above columns of numbers, or cells that never occur again in their columns. */
#include "data/formats/csv/header_guess.h"

#include "data/names.h"

#define MANY_NAMES 12 /* a row of data hardly ever has so many numbers in rising order */

/* (1), (2), (3) below the names only count the columns. */
static gboolean is_number(Span cell)
{
    double value;
    return number_guess(cell, &value) && !(*cell.start == '(' && span_length(cell) <= 4);
}

gboolean *header_guess_numeric_columns(const Reading *reading, const Preview *preview)
{
    gboolean *numeric = g_new0(gboolean, preview->width + 1);
    for (int c = 0; c < preview->width; c++) {
        int numbers = 0, words = 0;
        for (int i = preview->count - 1; i >= 0 && (i >= preview->count / 2 || numbers + words < 2);
             i--) {
            const Span cell = record_cell(&preview->records[i], c);
            if (fields_fit(preview->records[i].fields, preview->width) &&
                !reading_is_missing(reading, cell))
                *(is_number(cell) ? &numbers : &words) += 1;
        }
        numeric[c] = numbers > 0 && numbers >= words;
    }
    return numeric;
}

gboolean header_guess_occurs_below(const Preview *preview, int index, int column, RecordSkip skip)
{
    const Record *record = &preview->records[index];
    for (const Record *later = record + 1; later < preview->records + preview->count; later++)
        if (span_is(record_cell(later, column), record_cell(record, column).start) &&
            !(skip != SKIP_NONE && record_repeats(record, later->fields)) &&
            !(skip == SKIP_LOOKALIKES && record_likeness(record, later->fields)))
            return TRUE;
    return FALSE;
}

/* Rows of data often differ in one cell, but a file has only a few headers. */
static gboolean has_many_lookalikes(const Preview *preview, int index)
{
    const Record *record = &preview->records[index];
    int count = 0;
    for (const Record *later = record + 1; later < preview->records + preview->count; later++)
        count += !record_repeats(record, later->fields) && record_likeness(record, later->fields);
    return count > 1 + preview->count / 20;
}

/* Where files were joined, the header comes again. A row of data may come again too, but then its
 * cells also occur in other rows, or else no row's cells do, as in a list of fixed pairs. */
gboolean header_guess_may_repeat(const HeaderGuess *guess, int index)
{
    const Preview *preview = guess->preview;
    const Record *record = &preview->records[index];
    gboolean has_numbers_below = FALSE, rows_share_cells = FALSE;
    for (int c = 0; c < MIN(record->fields.used, preview->width); c++) {
        const Span cell = record->fields.cells[c];
        if (span_is_empty(cell))
            continue;
        has_numbers_below |=
            guess->numeric[c] && !is_number(cell) && !reading_is_missing(guess->reading, cell);
        if (header_guess_occurs_below(preview, index, c, SKIP_LOOKALIKES))
            return FALSE;
        rows_share_cells =
            rows_share_cells || (index + 1 < preview->count &&
                                 header_guess_occurs_below(preview, index + 1, c, SKIP_REPEATS));
    }
    return has_numbers_below || (rows_share_cells && record_count_numbers(record) == 0 &&
                                 !has_many_lookalikes(preview, index));
}

RecordComparison header_guess_compare(const HeaderGuess *guess, int index)
{
    const Record *record = &guess->preview->records[index];
    const RecordSkip skip = header_guess_may_repeat(guess, index) ? SKIP_LOOKALIKES : SKIP_NONE;
    RecordComparison cells = {0};
    for (int c = 0; c < MIN(record->fields.used, guess->preview->width); c++) {
        const Span cell = record->fields.cells[c];
        if (reading_is_missing(guess->reading, cell)) {
            cells.missing += guess->numeric[c] && (c > 0 || !span_is_empty(cell));
        } else if (guess->numeric[c] && is_number(cell)) {
            cells.numbers++;
        } else if (header_guess_occurs_below(guess->preview, index, c, skip)) {
            cells.seen_below++;
        } else if (guess->numeric[c]) {
            cells.words++;
            cells.typos +=
                *cell.start == '#' || (g_ascii_isdigit(*cell.start) && !strpbrk(cell.start, "/^"));
        } else {
            cells.unseen++;
        }
    }
    return cells;
}

/* Whether a number lies far from those below it, or is the only whole one among them. */
static gboolean is_unusual(const Preview *preview, int index, int column, double value)
{
    double low = INFINITY, high = -INFINITY, below;
    int fractions = 0;
    for (int i = index + 1; i < preview->count; i++)
        if (!record_repeats(&preview->records[index], preview->records[i].fields) &&
            number_guess(record_cell(&preview->records[i], column), &below)) {
            low = MIN(low, below);
            high = MAX(high, below);
            fractions += below != floor(below);
        }
    return value < low - (high - low) || value > high + (high - low) ||
           (value == floor(value) && fractions >= 10 &&
            fractions * 4 >= (preview->count - index) * 3);
}

/* Names may be numbers: 0, 1, 2 as pandas writes them, or years or wavelengths beside a word. */
static gboolean has_numbers_for_names(const HeaderGuess *guess, int index, RecordComparison cells)
{
    const Preview *preview = guess->preview;
    double first = 0, last = -INFINITY, value;
    int count = 0, unusual = 0;
    for (int c = 0; c < preview->width; c++) {
        if (!number_parse_plain(record_cell(&preview->records[index], c), &value))
            continue;
        if (value <= last)
            return FALSE;
        first = count++ ? first : value;
        last = value;
        unusual += is_unusual(preview, index, c, value);
    }
    if (count < 2 || preview->count - index < 4 || cells.seen_below > 0)
        return FALSE;
    const gboolean counts_up = count >= 3 && first == floor(first) && last == first + count - 1;
    if (counts_up && first == 0)
        return count >= 5 || unusual > 0 || cells.unseen > 0;
    if (cells.words + cells.unseen > 0)
        return unusual == count || count >= MANY_NAMES;
    return unusual == count && (counts_up || count >= MANY_NAMES);
}

static gboolean has_expected_names(const Table *like, const Record *record)
{
    g_autoptr(NameIndex) names = name_index_new(like);
    int found = 0;
    for (int c = 0; c < record->fields.used; c++)
        found += name_index_find(names, record->fields.cells[c].start) >= 0;
    return found * 2 > MIN(record->fields.used, like->width);
}

gboolean header_guess_finds_names(const HeaderGuess *guess, int index)
{
    const Table *like = guess->reading->request->like;
    if (like && like->named && has_expected_names(like, &guess->preview->records[index]))
        return TRUE;
    const RecordComparison cells = header_guess_compare(guess, index);
    if (cells.words > 0 && (cells.numbers == 0 || cells.words - cells.typos >= cells.numbers))
        return cells.seen_below <= cells.words && (cells.numbers == 0 || cells.seen_below == 0);
    if (like)
        return FALSE;
    if (has_numbers_for_names(guess, index, cells))
        return TRUE;
    return cells.numbers + cells.missing == 0 && cells.unseen > 4 * cells.seen_below;
}

gboolean header_guess_finds_words(const HeaderGuess *guess, int index)
{
    if (index >= guess->preview->count ||
        !fields_fit(guess->preview->records[index].fields, guess->preview->width))
        return FALSE;
    const RecordComparison cells = header_guess_compare(guess, index);
    return cells.words > 0 && cells.numbers == 0 && cells.seen_below == 0;
}

int record_count_numbers(const Record *record)
{
    int numbers = 0;
    for (int c = 0; c < record->fields.used; c++)
        numbers += is_number(record->fields.cells[c]);
    return numbers;
}
