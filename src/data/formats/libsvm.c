/* This reads the format of LIBSVM and SVMlight. A row is a label, and then index:value for each
 * input that is not zero. */
#include "base/error.h"
#include "data/formats/format.h"
#include "data/limits.h"

#define LINES_TO_RECOGNIZE 20
#define ZERO_COLUMN 1 /* indices may start at 0 or 1; this column goes if no row uses it */

typedef struct {
    Reading *reading;
    int used; /* columns; the table is kept wider, to grow seldom */
    gboolean uses_zero, is_fixed;
    size_t ignored; /* values of inputs that the training file lacks */
    size_t *set_on; /* for each column, the last line that set it */
} Libsvm;

static Span without_comment(Span line)
{
    const char *hash = memchr(line.start, '#', span_length(line));
    return (Span){line.start, hash ? hash : line.end};
}

static gboolean is_query(Span word)
{
    return span_skip_prefix(&word, "qid:");
}

static gboolean split_pair(Span word, guint64 *index, Span *value)
{
    const char *colon = memchr(word.start, ':', span_length(word));
    *value = (Span){colon ? colon + 1 : word.end, word.end};
    return colon && span_to_count((Span){word.start, colon}, index);
}

/* Empty if the line starts with a pair, as one to predict from may. */
static Span take_label(Span *line)
{
    Span rest = *line;
    const Span label = span_next_word(&rest);
    if (memchr(label.start, ':', span_length(label)))
        return span_of("");
    *line = rest;
    return label;
}

static gboolean resize(Libsvm *libsvm, int width, GError **error)
{
    Table *table = libsvm->reading->table;
    const int old = table->width;
    if (!table_set_width(table, (size_t)width, error))
        return FALSE;
    /* Zeros that are left out never pass through table_set_number. */
    for (int c = old; c < width; c++)
        table->columns[c].low = table->columns[c].high = 0;
    return TRUE;
}

static gboolean make_room(Libsvm *libsvm, int column, GError **error)
{
    Table *table = libsvm->reading->table;
    libsvm->used = MAX(libsvm->used, column + 1);
    if (column < table->width)
        return TRUE;
    const int most = (int)MIN(MAX_COLUMNS, MAX_CELLS / table->rows);
    return resize(libsvm, MAX(column + 1, MIN(table->width * 9 / 8, most)), error);
}

static gboolean read_pair(Libsvm *libsvm, Span word, GError **error)
{
    const Reading *reading = libsvm->reading;
    Table *table = reading->table;
    const size_t line = reading->input->line;
    guint64 index;
    Span text;
    double value;
    if (!split_pair(word, &index, &text) ||
        !(number_parse_plain(text, &value) ||
          (!span_is_empty(text) && reading_is_missing(reading, text))))
        return input_fail(reading->input, line, error, "'%s' is not index:number",
                          span_excerpt(word).text);
    if (index + ZERO_COLUMN >= MAX_COLUMNS)
        return input_fail(reading->input, line, error,
                          "the index %" G_GUINT64_FORMAT " would make "
                          "more than %s columns, which is the limit",
                          index, number_grouped(MAX_COLUMNS).text);
    const int column = (int)index + (libsvm->is_fixed && !libsvm->uses_zero ? 0 : ZERO_COLUMN);
    if (libsvm->is_fixed && (column == 0 || column >= table->width)) {
        libsvm->ignored++;
        return TRUE;
    }
    if (libsvm->set_on[column] == line)
        return input_fail(reading->input, line, error, "the index %d comes twice", (int)index);
    libsvm->set_on[column] = line;
    libsvm->uses_zero |= index == 0;

    table->rows++; /* so that widening keeps the row being filled */
    const gboolean has_room = make_room(libsvm, column, error);
    table->rows--;
    if (has_room && number_parse_plain(text, &value))
        reading_put_number(reading, table, column, value);
    else if (has_room)
        table_row(table, table->rows)[column] = cell_of_word(WORD_MISSING);
    return has_room;
}

static gboolean read_row(Libsvm *libsvm, Span line, GError **error)
{
    Reading *reading = libsvm->reading;
    Table *table = reading->table;
    if ((libsvm->is_fixed && !reading_flush_if_full(reading, error)) ||
        !table_reserve(table, 1, error))
        return FALSE;
    memset(table_row(table, table->rows), 0, (size_t)table->width * sizeof(Cell));
    const Span label = take_label(&line);
    if (memchr(label.start, ',', span_length(label)))
        return input_fail(reading->input, reading->input->line, error,
                          "the row has several labels, and only one can be learned");
    if (!reading_put(reading, table, 0, label, reading->input->line, error))
        return input_locate(reading->input, reading->input->line, error);
    for (Span word; !span_is_empty(word = span_next_word(&line));)
        if (!is_query(word) && !read_pair(libsvm, word, error))
            return FALSE;
    reading->input->rows = reading->rows_taken + ++table->rows;
    return TRUE;
}

static void name_columns(Libsvm *libsvm)
{
    Table *table = libsvm->reading->table;
    table->columns[0].name = g_strdup("label");
    table->columns[0].role = ROLE_TARGET;
    for (int c = 1; c < table->width; c++)
        table->columns[c].name = g_strdup_printf("x%d", c - libsvm->uses_zero);
    reading_begin_rows(libsvm->reading);
}

static gboolean read_rows(Libsvm *libsvm, GError **error)
{
    Span line;
    while (input_next_line(libsvm->reading->input, &line, error)) {
        if (!line.start)
            return TRUE;
        line = span_trim(without_comment(line));
        if (!span_is_empty(line) && !read_row(libsvm, line, error))
            return FALSE;
    }
    return FALSE;
}

static gboolean read_libsvm(Reading *reading, GError **error)
{
    Table *table = reading->table;
    const Table *like = reading->request->like;
    g_autofree size_t *set_on = g_new0(size_t, MAX_COLUMNS);
    Libsvm libsvm = {reading, ZERO_COLUMN + 1, .is_fixed = like != NULL, .set_on = set_on};
    if (!resize(&libsvm, like ? like->width : libsvm.used, error))
        return FALSE;
    /* The columns are known only after the last row, which is too late for the labels. */
    table->columns[0].holds_codes =
        reading->request->code_column && *reading->request->code_column == 0;
    if (like) {
        libsvm.uses_zero = strcmp(like->format, table->format) == 0 && like->width > ZERO_COLUMN &&
                           strcmp(like->columns[ZERO_COLUMN].name, "x0") == 0;
        name_columns(&libsvm);
    }
    if (!read_rows(&libsvm, error))
        return FALSE;
    if (like && libsvm.ignored > 0 && strcmp(like->format, table->format) != 0)
        return fail_with(error, "%s has indices outside 1 to %d, the training data's inputs",
                         table->path, like->width - 1);
    if (libsvm.ignored > 0)
        table_note(table, "Skipped %s values whose indices the training data lacks",
                   number_grouped((gint64)libsvm.ignored).text);
    if (!like) {
        table_set_width(table, (size_t)libsvm.used, NULL);
        if (!libsvm.uses_zero)
            table_remove_column(table, ZERO_COLUMN);
        name_columns(&libsvm);
    }
    return TRUE;
}

/* A line such as "ash 12:30" ends in a time of day, so a label that is not a number needs two pairs
 * after it. */
static gboolean has_label_and_pairs(Span line)
{
    double number;
    const int needed = number_parse_plain(take_label(&line), &number) ? 1 : 2;
    int pairs = 0;
    guint64 index;
    for (Span word, value; !span_is_empty(word = span_next_word(&line)); pairs++)
        if (!is_query(word) &&
            !(split_pair(word, &index, &value) && number_parse_plain(value, &number)))
            return FALSE;
    return pairs >= needed;
}

static gboolean recognize_libsvm(Span lines)
{
    int right = 0, wrong = 0;
    while (!span_is_empty(lines) && right + wrong < LINES_TO_RECOGNIZE) {
        const Span line = span_trim(without_comment(span_next_line(&lines)));
        double label;
        if (!span_is_empty(line) && !number_parse_plain(line, &label))
            *(has_label_and_pairs(line) ? &right : &wrong) += 1;
    }
    return right > 0 && right >= wrong;
}

const Format libsvm_format = {"LIBSVM", FALSE, recognize_libsvm, read_libsvm};
