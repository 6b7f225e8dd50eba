#include "data/infer/levels.h"

#include "data/infer/summary.h"

typedef struct {
    const char *text; /* the commonest spelling */
    size_t count;     /* of that spelling */
    char *folded;
    double number;
} Level;

char *fold_spelling(const char *text)
{
    g_autofree char *printable = text_printable(text);
    if (g_str_is_ascii(printable))
        return g_ascii_strdown(printable, -1);
    g_autofree char *normal = g_utf8_normalize(printable, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

static char *composed_form(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_utf8_normalize(printable, -1, G_NORMALIZE_NFC);
}

static char *key_of(const char *text)
{
    double number;
    if (number_parse_plain(span_of(text), &number))
        return g_strdup(number_exact(number + 0).text);
    g_autofree char *composed = composed_form(text);
    return g_utf8_strlen(composed, -1) == 1 ? g_steal_pointer(&composed) : fold_spelling(text);
}

static int compare_as_text(const void *a, const void *b)
{
    const Level *first = a, *second = b;
    const int order = strcmp(first->folded, second->folded);
    return order ? order : strcmp(first->text, second->text);
}

static int compare_as_numbers(const void *a, const void *b)
{
    const Level *first = a, *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

static GStrv sorted_names(GArray *found)
{
    gboolean all_numbers = TRUE;
    for (guint i = 0; i < found->len; i++) {
        Level *level = &g_array_index(found, Level, i);
        level->folded = fold_spelling(level->text);
        all_numbers &= number_parse_plain(span_of(level->text), &level->number);
    }
    g_array_sort(found, all_numbers ? compare_as_numbers : compare_as_text);
    GStrv names = g_new0(char *, found->len + 1);
    for (guint i = 0; i < found->len; i++) {
        names[i] = composed_form(g_array_index(found, Level, i).text);
        g_free(g_array_index(found, Level, i).folded);
    }
    return names;
}

Levels *levels_of_column(const Table *table, int column, RowSet rows)
{
    const Column *words = &table->columns[column];
    g_autofree size_t *counts = count_words(table, column, rows);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Level));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t code = WORD_FIRST; code < column_code_count(words); code++) {
        if (counts[code] == 0)
            continue;
        const Level spelling = {.text = column_word(words, code)->text, .count = counts[code]};
        g_autofree char *key = key_of(spelling.text);
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (!place) {
            g_array_append_val(found, spelling);
            g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(found->len));
        } else if (spelling.count > g_array_index(found, Level, place - 1).count) {
            g_array_index(found, Level, place - 1) = spelling;
        }
    }
    return levels_new(sorted_names(found), counts[WORD_MISSING] > 0);
}

Levels *levels_new(GStrv names, gboolean has_missing)
{
    Levels *levels = g_new(Levels, 1);
    *levels = (Levels){(int)g_strv_length(names), names, has_missing,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (int i = 0; i < levels->count; i++)
        g_hash_table_insert(levels->indices, key_of(names[i]), GINT_TO_POINTER(i + 1));
    return levels;
}

void levels_free(Levels *levels)
{
    if (!levels)
        return;
    g_strfreev(levels->names);
    g_hash_table_unref(levels->indices);
    g_free(levels);
}

int levels_find(const Levels *levels, const char *word)
{
    g_autofree char *key = key_of(word);
    return GPOINTER_TO_INT(g_hash_table_lookup(levels->indices, key)) - 1;
}

int *levels_of_codes(const Levels *levels, const Column *column)
{
    int *values = g_new(int, column_code_count(column));
    values[WORD_MISSING] = levels->has_missing ? levels->count : -1;
    values[WORD_UNLISTED] = -1;
    for (uint32_t code = WORD_FIRST; code < column_code_count(column); code++)
        values[code] = levels_find(levels, column_word(column, code)->text);
    return values;
}
