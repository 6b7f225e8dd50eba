/* This reads ARFF, the format of Weka. The attributes are declared first, and dense or sparse rows
 * follow. */
#include "base/error.h"
#include "data/formats/format.h"
#include "data/limits.h"
#include "data/names.h"

typedef struct {
    char *name;
    Kind kind;          /* a string is KIND_TEXT */
    GHashTable *values; /* of a nominal attribute */
    const char *first;  /* the value that a sparse row leaves out */
} Attribute;

typedef struct {
    Reading *reading;
    GArray *attributes;
    char *outputs; /* KEEL's files name their targets */

    Span rest; /* of the line */
    GString *token;
    gboolean quoted;
} Arff;

static void clear_attribute(void *data)
{
    Attribute *attribute = data;
    g_free(attribute->name);
    g_clear_pointer(&attribute->values, g_hash_table_unref);
}

static gboolean is_gap(char byte)
{
    return (guchar)byte <= ' ' || byte == ',';
}

/* The first character of the next token, or NUL at the end of the line or at a comment. */
static char peek(Arff *arff)
{
    Span *rest = &arff->rest;
    while (rest->start < rest->end && is_gap(*rest->start))
        rest->start++;
    return span_is_empty(*rest) || *rest->start == '%' ? '\0' : *rest->start;
}

static gboolean accept(Arff *arff, char brace)
{
    const gboolean found = peek(arff) == brace;
    arff->rest.start += found;
    return found;
}

static gboolean read_quoted(Arff *arff, GError **error)
{
    Span *rest = &arff->rest;
    const char quote = *rest->start++;
    while (rest->start < rest->end && *rest->start != quote) {
        char byte = *rest->start++;
        if (byte == '\\' && rest->start < rest->end) {
            byte = *rest->start++;
            if (byte == 'n' || byte == 'r' || byte == 't')
                byte = ' ';
        }
        g_string_append_c(arff->token, byte);
    }
    if (span_is_empty(*rest))
        return fail_with(error, "a quote (%c) opens here and is never closed", quote);
    rest->start++;
    return TRUE;
}

static gboolean read_token(Arff *arff, const char *expected, GError **error)
{
    const char first = peek(arff);
    g_string_truncate(arff->token, 0);
    arff->quoted = first == '\'' || first == '"';
    if (arff->quoted)
        return read_quoted(arff, error);
    if (!first || first == '{' || first == '}')
        return fail_with(error, "%s is missing", expected);
    Span *rest = &arff->rest;
    const char *start = rest->start;
    while (rest->start < rest->end && !is_gap(*rest->start) && *rest->start != '{' &&
           *rest->start != '}' && *rest->start != '%')
        rest->start++;
    g_string_append_len(arff->token, start, rest->start - start);
    return TRUE;
}

static Span token_of(const Arff *arff)
{
    return (Span){arff->token->str, arff->token->str + arff->token->len};
}

static gboolean read_values(Arff *arff, Attribute *attribute, GError **error)
{
    attribute->kind = KIND_CATEGORY;
    attribute->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (!accept(arff, '}')) {
        if (!read_token(arff, "the closing } of the values", error) ||
            !reading_check_text(token_of(arff), error))
            return FALSE;
        if (g_hash_table_contains(attribute->values, arff->token->str))
            continue;
        char *value = g_strdup(arff->token->str);
        g_hash_table_add(attribute->values, value);
        if (!attribute->first)
            attribute->first = value;
    }
    return TRUE;
}

static gboolean read_attribute(Arff *arff, GError **error)
{
    if (!read_token(arff, "the attribute's name", error) ||
        !reading_check_text(token_of(arff), error))
        return FALSE;
    g_array_set_size(arff->attributes, arff->attributes->len + 1);
    Attribute *attribute = &g_array_index(arff->attributes, Attribute, arff->attributes->len - 1);
    attribute->name = g_strdup(arff->token->str);
    if (accept(arff, '{'))
        return read_values(arff, attribute, error);
    if (!read_token(arff, "the attribute's type", error))
        return FALSE;
    const Span type = {arff->token->str, arff->token->str + strcspn(arff->token->str, "[")};
    if (span_is(type, "numeric") || span_is(type, "real") || span_is(type, "integer"))
        return TRUE;
    attribute->kind = span_is(type, "date") ? KIND_DATE : KIND_TEXT;
    if (span_is(type, "date") || span_is(type, "string"))
        return TRUE;
    return fail_with(error,
                     "the type '%s' cannot be read; use numeric, string, date or {values}, "
                     "and put quotes around a name with blanks",
                     span_excerpt(type).text);
}

static gboolean read_declaration(Arff *arff, gboolean *done, GError **error)
{
    if (!read_token(arff, "a keyword", error))
        return FALSE;
    const Span keyword = token_of(arff);
    if (span_is(keyword, "@attribute"))
        return read_attribute(arff, error) &&
               (arff->attributes->len <= MAX_COLUMNS ||
                fail_limit(error, "the file", MAX_COLUMNS, "columns"));
    if (span_is(keyword, "@output") || span_is(keyword, "@outputs")) {
        g_free(arff->outputs);
        arff->outputs = span_copy(arff->rest);
        return TRUE;
    }
    *done = span_is(keyword, "@data");
    if (*done)
        return arff->attributes->len > 0 || fail_with(error, "no @attribute comes before @data");
    return span_is(keyword, "@relation") || span_is(keyword, "@inputs") ||
           span_is(keyword, "@input") ||
           fail_with(error, "@attribute or @data should come here; a comment starts with %%");
}

/* A value that no row of this file has must still not be merged with one that does. */
static void declare_value(void *value, void *same G_GNUC_UNUSED, void *column)
{
    g_autofree char *trimmed = span_copy(span_trim(span_of(value)));
    column_intern(column, trimmed, 0);
}

static gboolean define_columns(Arff *arff, GError **error)
{
    Table *table = arff->reading->table;
    if (!table_set_width(table, arff->attributes->len, error))
        return FALSE;
    table->named = TRUE;
    for (int c = 0; c < table->width; c++) {
        Attribute *attribute = &g_array_index(arff->attributes, Attribute, c);
        table->columns[c].name = g_steal_pointer(&attribute->name);
        table->columns[c].kind = attribute->kind;
        if (attribute->values)
            g_hash_table_foreach(attribute->values, declare_value, &table->columns[c]);
    }
    reading_begin_rows(arff->reading);
    g_autoptr(GArray) outputs = names_select(table, "", arff->outputs, NULL);
    for (guint i = 0; outputs && i < outputs->len; i++)
        table->columns[column_at(outputs, i)].role = ROLE_TARGET;
    if (!outputs || outputs->len == 0)
        table->columns[table->width - 1].role = ROLE_TARGET;
    return TRUE;
}

static gboolean read_cell(Arff *arff, int column, GError **error)
{
    const Reading *reading = arff->reading;
    Table *table = reading->table;
    const Attribute *attribute = &g_array_index(arff->attributes, Attribute, column);
    if (!read_token(arff, "a value", error))
        return FALSE;
    const Span value = span_trim(token_of(arff));
    const size_t line = reading->input->line;
    table_set_text(table, table->rows, column, value);
    /* A declared value is a value, even NA, unless the user says otherwise. */
    const gboolean declared =
        attribute->values && g_hash_table_contains(attribute->values, arff->token->str);
    if ((!arff->quoted && span_is(value, "?")) ||
        ((!declared || reading->request->options->missing) && reading_is_missing(reading, value)))
        return reading_put(reading, table, column, span_of(""), line, error);
    if (declared || attribute->kind == KIND_TEXT || attribute->kind == KIND_DATE)
        return reading_put_word(table, column, value, line, error);
    double number;
    if (attribute->kind == KIND_NUMBER && number_parse_plain(value, &number)) {
        reading_put_numeral(reading, table, column, value, number);
        return TRUE;
    }
    const Excerpt shown = span_excerpt(value);
    if (!attribute->values && number_is_too_large(arff->token->str))
        return fail_with(error, "'%s' in column %s " TOO_LARGE, shown.text,
                         table->columns[column].name);
    return fail_with(error, "'%s' in column %s is not %s; correct it, or list it in --missing",
                     shown.text, table->columns[column].name,
                     attribute->values ? "one of its declared values" : "a number");
}

static gboolean read_dense_row(Arff *arff, GError **error)
{
    const int width = arff->reading->table->width;
    for (int c = 0; c < width; c++) {
        if (!peek(arff))
            return fail_with(
                error, "there %s %d value%s here but %d attributes; write ? for a missing one",
                c == 1 ? "is" : "are", c, text_plural(c), width);
        if (!read_cell(arff, c, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean leave_out(Arff *arff, int column, GError **error)
{
    const Reading *reading = arff->reading;
    const Attribute *attribute = &g_array_index(arff->attributes, Attribute, column);
    const size_t line = reading->input->line;
    if (attribute->first)
        return reading_put_word(reading->table, column, span_trim(span_of(attribute->first)), line,
                                error);
    if (attribute->kind != KIND_NUMBER)
        return reading_put(reading, reading->table, column, span_of(""), line, error);
    reading_put_number(reading, reading->table, column, 0);
    return TRUE;
}

static gboolean read_sparse_row(Arff *arff, GError **error)
{
    const guint64 width = arff->attributes->len;
    for (guint64 next = 0, index;; next++) {
        const gboolean closed = accept(arff, '}');
        if (closed)
            index = width;
        else if (!read_token(arff, "the closing } of the row", error))
            return FALSE;
        else if (!span_to_count(token_of(arff), &index) || index < next || index >= width)
            return fail_with(error, "the indices of a sparse row must rise, from 0 to at most %d",
                             (int)width - 1);
        for (; next < index; next++)
            if (!leave_out(arff, (int)next, error))
                return FALSE;
        if (closed)
            return TRUE;
        if (!read_cell(arff, (int)index, error))
            return FALSE;
    }
}

static gboolean read_row(Arff *arff, GError **error)
{
    if (!(accept(arff, '{') ? read_sparse_row : read_dense_row)(arff, error))
        return FALSE;
    if (accept(arff, '{')) {
        if (!read_token(arff, "the row's weight", error))
            return FALSE;
        double weight;
        if (!number_parse_plain(token_of(arff), &weight) || weight < 0)
            return fail_with(error,
                             "the row's weight, between { and }, must be a number from 0 up");
        if (!accept(arff, '}'))
            return fail_with(error, "the closing } of the row's weight is missing");
        if (weight != 1)
            table_set_weight(arff->reading->table, arff->reading->table->rows, (float)weight);
    }
    arff->reading->table->rows++;
    return !peek(arff) || fail_with(error,
                                    "there are more values here than the %u attributes; put "
                                    "quotes around one with blanks or commas",
                                    arff->attributes->len);
}

static gboolean read_lines(Arff *arff, GError **error)
{
    Reading *reading = arff->reading;
    gboolean in_data = FALSE;
    while (input_next_line(reading->input, &arff->rest, error)) {
        if (!arff->rest.start)
            return in_data ||
                   fail_with(error, "%s has no @data line, and so no rows", reading->input->name);
        if (!peek(arff))
            continue;
        const gboolean is_row = in_data;
        if (is_row &&
            !(reading_flush_if_full(reading, error) && table_reserve(reading->table, 1, error)))
            return FALSE;
        if (!(is_row ? read_row(arff, error) : read_declaration(arff, &in_data, error)))
            return input_locate(reading->input, reading->input->line, error);
        if (in_data && !is_row && !define_columns(arff, error))
            return FALSE;
    }
    return FALSE;
}

static gboolean read_arff(Reading *reading, GError **error)
{
    g_autoptr(GArray) attributes = g_array_new(FALSE, TRUE, sizeof(Attribute));
    g_array_set_clear_func(attributes, clear_attribute);
    g_autoptr(GString) token = g_string_new(NULL);
    Arff arff = {reading, attributes, .token = token};
    const gboolean done = read_lines(&arff, error);
    g_free(arff.outputs);
    return done;
}

static gboolean recognize_arff(Span lines)
{
    while (!span_is_empty(lines)) {
        Span line = span_next_line(&lines);
        const Span word = span_next_word(&line);
        if (!span_is_empty(word) && *word.start != '%')
            return span_is(word, "@relation") || span_is(word, "@attribute");
    }
    return FALSE;
}

const Format arff_format = {"ARFF", FALSE, recognize_arff, read_arff};
