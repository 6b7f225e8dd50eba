#include "data/names.h"

#include "base/error.h"

#define MOST_COMMAS_IN_A_NAME 8
#define FOLDED "\t" /* marks a folded key; no printable name starts so */

char *fold_spelling(const char *text)
{
    g_autofree char *printable = text_printable(text);
    if (g_str_is_ascii(printable))
        return g_ascii_strdown(printable, -1);
    g_autofree char *normal = g_utf8_normalize(printable, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

char *escape_controls(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *printable = text_printable(valid);
    if (strcmp(valid, printable) == 0)
        return g_steal_pointer(&valid);
    GString *out = g_string_new(NULL);
    for (const char *at = valid, *shown = printable; *at;
         at = g_utf8_next_char(at), shown = g_utf8_next_char(shown)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == g_utf8_get_char(shown))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
    }
    return g_string_free(out, FALSE);
}

static char *usable_name(const Table *table, int column)
{
    char *name = table->columns[column].name;
    if (name && *name)
        return text_printable(g_strdelimit(name, "\t\r\n", ' '));
    return g_strdup_printf("%s%d", table->named ? UNNAMED_COLUMN : "", column + 1);
}

/* A control character is shown as '?', unless two names would then look the same. */
static void tell_apart_controls(Table *table)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int c = 0; c < table->width; c++) {
        char **name = &table->columns[c].name;
        if (!*name)
            continue;
        g_autofree char *shown = text_printable(*name);
        char **first = g_hash_table_lookup(firsts, shown);
        if (!first)
            g_hash_table_insert(firsts, g_steal_pointer(&shown), name);
        for (int i = 0; first && i < 2; i++, name = first) {
            g_autofree char *raw = *name;
            *name = escape_controls(raw);
        }
    }
}

void names_complete(Table *table)
{
    tell_apart_controls(table);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (int c = 0; c < table->width; c++) {
        char *name = usable_name(table, c);
        while (g_hash_table_contains(taken, name)) {
            g_autofree char *repeated = name;
            name = g_strdup_printf("%s.%d", repeated, c + 1);
        }
        g_hash_table_add(taken, name);
        g_free(table->columns[c].name);
        table->columns[c].name = name;
    }
}

static char *folded_key(const char *name)
{
    g_autofree char *folded = fold_spelling(name);
    return g_strconcat(FOLDED, folded, NULL);
}

NameIndex *name_index_new(const Table *table)
{
    NameIndex *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int c = table->width - 1; c >= 0; c--) {
        g_hash_table_insert(index, g_strdup(table->columns[c].name), GINT_TO_POINTER(c + 1));
        g_hash_table_insert(index, folded_key(table->columns[c].name), GINT_TO_POINTER(c + 1));
    }
    return index;
}

int name_index_find(NameIndex *index, const char *name)
{
    const int exact = GPOINTER_TO_INT(g_hash_table_lookup(index, name));
    if (exact)
        return exact - 1;
    g_autofree char *key = folded_key(name);
    return GPOINTER_TO_INT(g_hash_table_lookup(index, key)) - 1;
}

char *names_join(const char *const *names, int count, int most)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < MIN(count, most); i++) {
        g_autofree char *name = text_fit(names[i], 40);
        g_string_append_printf(out, "%s%s", i ? ", " : "", name);
    }
    if (count > most)
        g_string_append_printf(out, " and %s more", number_grouped(count - most).text);
    return g_string_free(out, FALSE);
}

char *names_of_columns(const Table *table, const GArray *columns, int most)
{
    const int count = columns ? (int)columns->len : table->width;
    g_autofree const char **names = g_new0(const char *, count);
    for (int i = 0; i < count; i++)
        names[i] = table->columns[columns ? column_at(columns, (guint)i) : i].name;
    return names_join(names, count, most);
}

static gboolean no_such_column(const Table *table, const char *option, const char *item,
                               GError **error)
{
    g_autofree char *choices = names_of_columns(table, NULL, table->named ? 40 : 10);
    return fail_usage(error,
                      "--%s: %s has no column '%s'; give a number from 1 to %d or one of: %s",
                      option, table->path, text_excerpt(item).text, table->width, choices);
}

static gboolean parse_range(const char *item, int width, int *first, int *last)
{
    const Span all = span_of(item);
    const char *dash = strchr(item, '-');
    guint64 from, to;
    if (!span_to_count(span_trim((Span){item, dash ? dash : all.end}), &from) ||
        !span_to_count(span_trim((Span){dash ? dash + 1 : item, all.end}), &to) || from < 1 ||
        from > to || to > (guint64)width)
        return FALSE;
    *first = (int)from - 1;
    *last = (int)to - 1;
    return TRUE;
}

/* A name may hold commas, so the longest run of items that is a name wins. */
static int take_name(NameIndex *index, char ***items)
{
    g_autoptr(GString) run = g_string_new(NULL);
    char **start = *items;
    int column = -1;
    for (int i = 0; i <= MOST_COMMAS_IN_A_NAME && start[i]; i++) {
        g_string_append_printf(run, "%s%s", i ? "," : "", start[i]);
        g_autofree char *name = span_copy(span_trim(span_of(run->str)));
        const int found = name_index_find(index, name);
        if (found >= 0) {
            column = found;
            *items = start + i;
        }
    }
    return column;
}

GArray *names_select(const Table *table, const char *option, const char *list, GError **error)
{
    g_autoptr(GArray) columns = column_list_new();
    if (!list)
        return g_steal_pointer(&columns);
    g_autoptr(NameIndex) index = name_index_new(table);
    g_autofree gboolean *taken = g_new0(gboolean, table->width);
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        int first = take_name(index, &item), last = first;
        if (first < 0 && !parse_range(*item, table->width, &first, &last)) {
            no_such_column(table, option, *item, error);
            return NULL;
        }
        for (int c = first; c <= last; taken[c++] = TRUE)
            if (!taken[c])
                g_array_append_val(columns, c);
    }
    return g_steal_pointer(&columns);
}
