/* Orange has two kinds of header: three rows (names, types and roles), or one row with letters in
 * front of the names. */
#include "data/formats/csv/orange.h"

#include "data/names.h"

static const char *const types[] = {"c",      "continuous", "d", "discrete", "s",
                                    "string", "text",       "t", "time",     NULL};
static const char *const roles[] = {"class", "c", "meta", "m", "ignore", "i", "weight", "w", NULL};

/* A cell of the second row holds a role, remarks such as colour=red, both or nothing. Sets the
 * role's first letter, or NUL. */
static gboolean parse_role(Span cell, char *role)
{
    *role = '\0';
    gboolean has_remark = FALSE, has_other = FALSE;
    for (Span word; !span_is_empty(word = span_next_word(&cell));) {
        g_autofree char *text = span_copy(word);
        if (g_strv_contains(roles, text))
            *role = *text;
        else
            *(strchr(text, '=') ? &has_remark : &has_other) = TRUE;
    }
    return has_remark || !has_other;
}

/* A type is one of the words above, a list of the column's values, or left for Orange to guess. */
static gboolean are_orange_rows(const HeaderGuess *guess, const Record *typed, gboolean has_roles)
{
    int known = 0, certain = 0, filled_roles = 0;
    for (int c = 0; c < guess->preview->width; c++) {
        const Span type = record_cell(typed, c), flags = record_cell(typed + 1, c);
        const gboolean is_known = g_strv_contains(types, type.start);
        char role = '\0';
        if (!(is_known || span_is_empty(type) || strchr(type.start, ' ')) ||
            (has_roles && !parse_role(flags, &role)))
            return FALSE;
        known += is_known;
        filled_roles += !span_is_empty(flags);
        certain += (is_known && (span_length(type) > 1 || guess->numeric[c])) ||
                   (role == 'c' && span_length(flags) > 1);
    }
    /* Orange's own files have tabs. Elsewhere a row of single letters may well be data. */
    if (guess->preview->separator != '\t')
        return certain > 0;
    return known > 0 || (has_roles && filled_roles < guess->preview->width);
}

static void declare(Column *column, char type, char role)
{
    if (type == 'd')
        column->kind = KIND_CATEGORY;
    if (role || type == 's')
        column->role = role == 'c' ? ROLE_TARGET : ROLE_IGNORED;
}

int orange_read_rows(Table *table, const HeaderGuess *guess, int index)
{
    if (index + 1 >= guess->preview->count)
        return 0;
    const Record *typed = &guess->preview->records[index];
    const gboolean has_roles = !typed[1].after_blank;
    if (!are_orange_rows(guess, typed, has_roles))
        return 0;
    for (int c = 0; c < table->width; c++) {
        const Span type = record_cell(typed, c);
        char role = '\0';
        if (has_roles)
            parse_role(record_cell(typed + 1, c), &role);
        declare(&table->columns[c],
                strchr(type.start, ' ') ? 'd'
                : span_is(type, "text") ? 's'
                                        : *type.start,
                role);
    }
    return 1 + has_roles;
}

void orange_read_prefixes(Table *table, const Table *training)
{
    g_autoptr(GRegex) prefix = g_regex_new("^([cmiw][CDST]?|[CDST][cmiw]?)#\\pL", 0, 0, NULL);
    g_autoptr(NameIndex) trained = training ? name_index_new(training) : NULL;
    for (int c = 0; c < table->width; c++) {
        char *name = table->columns[c].name;
        if (!name || !strchr(name, '#') || !g_regex_match(prefix, name, 0, NULL) ||
            (trained && name_index_find(trained, name) >= 0))
            continue;
        char type = '\0', role = '\0', *at = name;
        for (; *at != '#'; at++)
            *(g_ascii_isupper(*at) ? &type : &role) = g_ascii_tolower(*at);
        declare(&table->columns[c], type, role);
        memmove(name, at + 1, strlen(at));
    }
}
