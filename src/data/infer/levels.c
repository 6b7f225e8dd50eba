/* Each word is turned into a key, and words with the same key are one level. */
#include "data/infer/levels.h"

#include "data/infer/summary.h"
#include "data/names.h"

#include <float.h>

#define MERGED_KEY "\t" /* starts the key that merged spellings share; no name starts so */
#define MOST_MERGES_LISTED 12

typedef struct {
    const char *text; /* the commonest spelling */
    size_t count;     /* of that spelling */
    char *folded;
    double number;
} Level;

/* Unicode has two ways to write an accented letter. They are the same text, even where nothing is
 * merged. */
static char *name_of(const char *word)
{
    g_autofree char *escaped = escape_controls(word);
    return g_utf8_normalize(escaped, -1, G_NORMALIZE_NFC);
}

static gboolean is_short_number(const char *text, double *number)
{
    return number_parse_plain(span_of(text), number) &&
           number_count_digits(span_of(text)) <= DBL_DIG;
}

/* In a symbol, letter case has a meaning: Co is cobalt and CO is a gas, mW is not MW, and Aa and aa
 * are different genotypes. */
static gboolean is_symbol(const char *word, Merging merging)
{
    static const char *const ordinary[] = {"no", "ok", "on", "up", "mr",
                                           "ms", "dr", "ja", "da", "si"};
    const gboolean is_letter = g_utf8_strlen(word, -1) == 1;
    if (is_letter || merging == MERGE_BUT_LETTERS)
        return is_letter;
    const size_t length = strlen(word);
    size_t paired = 0;
    while (g_ascii_isalpha(word[paired]) && (word[paired] | ' ') == (word[paired + 1] | ' '))
        paired += 2;
    if (paired == length)
        return TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(ordinary); i++)
        if (g_ascii_strcasecmp(word, ordinary[i]) == 0)
            return FALSE;
    if (g_ascii_islower(word[0]) && g_ascii_isupper(word[1]))
        return length == 2 || (length == 3 && g_ascii_islower(word[2]));
    return length == 2 && g_ascii_isupper(word[0]) && g_ascii_islower(word[1]);
}

static char *merged_key(const char *word, Merging merging)
{
    g_autofree char *name = name_of(word);
    Span core = span_of(name);
    if (span_length(core) > 1)
        span_skip_suffix(&core, ".");
    if (span_length(core) > 2 && *core.start == '\'' && core.end[-1] == '\'') {
        core = span_trim((Span){core.start + 1, core.end - 1});
        if (span_length(core) > 1)
            span_skip_suffix(&core, ".");
    }
    g_autofree char *bare = span_copy(core);
    double number;
    if (is_short_number(bare, &number))
        return g_strconcat(MERGED_KEY, number_exact(number + 0).text, NULL);
    g_autofree char *folded = is_symbol(bare, merging) ? g_strdup(bare) : fold_spelling(bare);
    return g_strconcat(MERGED_KEY, folded, NULL);
}

int truth_of_word(const char *word)
{
    static const char *const words[] = {"0", "1", "no", "yes", "false", "true"};
    g_autofree char *key = merged_key(word, MERGE_BUT_SYMBOLS);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strcmp(key + strlen(MERGED_KEY), words[i]) == 0)
            return (int)(i % 2);
    return -1;
}

/* Among words that only say yes or no, true and 1 are yes too. */
static char *key_of(const char *word, Merging merging, gboolean among_truths)
{
    if (merging == MERGE_NOTHING)
        return name_of(word);
    const int truth = among_truths ? truth_of_word(word) : -1;
    return truth < 0 ? merged_key(word, merging)
                     : g_strdup(truth ? MERGED_KEY "1" : MERGED_KEY "0");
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
    const int order = (first->number > second->number) - (first->number < second->number);
    return order ? order : strcmp(first->text, second->text);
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
        names[i] = name_of(g_array_index(found, Level, i).text);
        g_free(g_array_index(found, Level, i).folded);
    }
    return names;
}

/* Beside a third value, as in "no, 0, 1, 2", a 1 need not mean yes. */
static gboolean holds_only_truths(const Column *column, const size_t *counts)
{
    for (uint32_t code = WORD_FIRST; code < column_code_count(column); code++)
        if ((!counts || counts[code] > 0) && truth_of_word(column_word(column, code)->text) < 0)
            return FALSE;
    return TRUE;
}

Levels *levels_of_column(const Table *table, int column, RowSet rows)
{
    const Column *words = &table->columns[column];
    g_autofree size_t *counts = count_words(table, column, rows);
    const gboolean truths = holds_only_truths(words, counts);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Level));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t code = WORD_FIRST; code < column_code_count(words); code++) {
        if (counts[code] == 0)
            continue;
        const Level spelling = {.text = column_word(words, code)->text, .count = counts[code]};
        g_autofree char *key = key_of(spelling.text, words->merging, truths);
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (!place) {
            g_array_append_val(found, spelling);
            g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(found->len));
        } else if (spelling.count > g_array_index(found, Level, place - 1).count) {
            g_array_index(found, Level, place - 1) = spelling;
        }
    }
    return levels_new(sorted_names(found), counts[WORD_MISSING] > 0, words->merging);
}

gboolean levels_would_merge(const Column *column)
{
    const gboolean truths = holds_only_truths(column, NULL);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t code = WORD_FIRST; code < column_code_count(column); code++)
        if (!g_hash_table_add(keys,
                              key_of(column_word(column, code)->text, column->merging, truths)))
            return TRUE;
    return FALSE;
}

Levels *levels_new(GStrv names, gboolean has_missing, Merging merging)
{
    Levels *levels = g_new(Levels, 1);
    *levels = (Levels){(int)g_strv_length(names), names, has_missing, merging,
                       .indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    gboolean are_truths = levels->count <= 2;
    for (int i = 0; i < levels->count && are_truths; i++)
        are_truths = truth_of_word(names[i]) >= 0;
    /* Where two names share a key, the earlier one keeps it. */
    for (int i = levels->count - 1; i >= 0; i--) {
        g_hash_table_insert(levels->indices, g_strdup(names[i]), GINT_TO_POINTER(i + 1));
        if (merging != MERGE_NOTHING)
            g_hash_table_insert(levels->indices, key_of(names[i], merging, are_truths),
                                GINT_TO_POINTER(i + 1));
    }
    levels->are_truths = are_truths;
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

static int look_up(const Levels *levels, char *key)
{
    const int level = GPOINTER_TO_INT(g_hash_table_lookup(levels->indices, key)) - 1;
    g_free(key);
    return level;
}

int levels_find(const Levels *levels, const char *word)
{
    int level = look_up(levels, name_of(word));
    if (level >= 0 || levels->merging == MERGE_NOTHING)
        return level;
    level = look_up(levels, key_of(word, levels->merging, levels->are_truths));
    if (level >= 0)
        return level;
    /* Runs in the first file format have a '?' in place of each control character. */
    g_autofree char *printable = text_printable(word);
    return strcmp(printable, word) == 0 ? -1
                                        : look_up(levels, merged_key(printable, levels->merging));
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

char *levels_list_merged(const Levels *levels, const Column *column)
{
    g_autoptr(GString) list = g_string_new(NULL);
    int count = 0;
    for (uint32_t code = WORD_FIRST; code < column_code_count(column); code++) {
        const char *word = column_word(column, code)->text;
        const int level = levels_find(levels, word);
        g_autofree char *name = name_of(word);
        if (level < 0 || strcmp(name, levels->names[level]) == 0 || ++count > MOST_MERGES_LISTED)
            continue;
        g_autofree char *from = text_fit(name, 40), *to = text_fit(levels->names[level], 40);
        g_string_append_printf(list, "%s\"%s\" as \"%s\"", list->len ? ", " : "", from, to);
    }
    if (count > MOST_MERGES_LISTED)
        g_string_append_printf(list, " and %d more", count - MOST_MERGES_LISTED);
    return count ? g_strdup(list->str) : NULL;
}
