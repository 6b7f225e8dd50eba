#include "data/prepare/match.h"

#include "base/error.h"
#include "base/text.h"
#include "data/infer/kinds.h"
#include "data/names.h"

#define ROLE_BIT(role) (1U << (role))
#define EVERY_ROLE (ROLE_BIT(ROLE_INPUT) | ROLE_BIT(ROLE_TARGET) | ROLE_BIT(ROLE_IGNORED))

typedef struct {
    const Table *table;
    Table *other;
    const Variable *variables;
    int *sources; /* for each column of the table, the other's or -1 */
} Match;

static int count_roles(const Match *match, unsigned roles)
{
    int count = 0;
    for (int c = 0; c < match->table->width; c++)
        count += (roles & ROLE_BIT(match->variables[c].role)) != 0;
    return count;
}

static void match_by_name(const Match *match)
{
    g_autoptr(NameIndex) theirs = name_index_new(match->other);
    g_autoptr(NameIndex) ours = name_index_new(match->table);
    for (int c = 0; c < match->table->width; c++) {
        const int source = name_index_find(theirs, match->table->columns[c].name);
        /* With columns x and X, one must not stand in for the other. */
        if (source >= 0 && name_index_find(ours, match->other->columns[source].name) == c)
            match->sources[c] = source;
    }
}

/* Formats put the target at different ends, so one that declares it is matched role by role. */
static gboolean match_by_role(const Match *match)
{
    const Table *other = match->other;
    int targets = 0;
    for (int c = 0; c < other->width; c++)
        targets += other->columns[c].role == ROLE_TARGET;
    if (strcmp(other->format, match->table->format) == 0 || other->width != match->table->width ||
        targets != count_roles(match, ROLE_BIT(ROLE_TARGET)))
        return FALSE;
    int next[2] = {0, 0};
    for (int c = 0; c < match->table->width; c++) {
        const gboolean is_target = match->variables[c].role == ROLE_TARGET;
        while ((other->columns[next[is_target]].role == ROLE_TARGET) != is_target)
            next[is_target]++;
        match->sources[c] = next[is_target]++;
    }
    return TRUE;
}

static gboolean match_by_position(const Match *match, GError **error)
{
    static const unsigned layouts[] = {EVERY_ROLE, EVERY_ROLE & ~ROLE_BIT(ROLE_TARGET),
                                       ROLE_BIT(ROLE_INPUT)};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (count_roles(match, layouts[i]) != match->other->width)
            continue;
        for (int c = 0, next = 0; c < match->table->width; c++)
            if (layouts[i] & ROLE_BIT(match->variables[c].role))
                match->sources[c] = next++;
        return TRUE;
    }
    return fail_with(error,
                     "%s has %d column%s, but the training data has %d, or %d without the "
                     "target; unless both files name their columns, they must be the same%s",
                     match->other->path, match->other->width, text_plural(match->other->width),
                     match->table->width, count_roles(match, layouts[1]),
                     match->other->width == 1 ? " (or give --separator)" : "");
}

static gboolean check_present(const Match *match, Role role, GError **error)
{
    g_autoptr(GArray) absent = column_list_new();
    for (int c = 0; c < match->table->width; c++)
        if (match->variables[c].role == role && match->sources[c] < 0)
            g_array_append_val(absent, c);
    if (absent->len == 0)
        return TRUE;
    g_autofree char *names = names_of_columns(match->table, absent, 10);
    return fail_with(error, "%s lacks the %s column%s %s, which the training data has",
                     match->other->path, role_names[role], text_plural(absent->len), names);
}

/* Training had 0 and 1, and the other file may write them as no and yes, or false and true. */
static void read_truths_as_numbers(Table *other, int column)
{
    const Column *words = &other->columns[column];
    g_autofree int *truths = g_new0(int, column_code_count(words));
    for (uint32_t code = 0; code < column_code_count(words); code++)
        truths[code] = code < WORD_FIRST ? -1 : truth_of_word(column_word(words, code)->text);
    for (size_t row = 0; words->words && row < other->rows; row++) {
        const Cell cell = table_row(other, row)[column];
        if (!cell_is_number(cell) && truths[cell_word(cell)] >= 0)
            table_set_number(other, row, column, truths[cell_word(cell)]);
    }
}

static gboolean check_numbers(const Match *match, int column, GError **error)
{
    Table *other = match->other;
    const Summary *trained = &match->variables[column].summary;
    if (trained->min == 0 && trained->max == 1)
        read_truths_as_numbers(other, match->sources[column]);
    const Column *theirs = &other->columns[match->sources[column]];
    const NumberFormat *ours = &match->table->columns[column].number_format;
    g_autofree char *our_unit = g_strconcat(ours->prefix, ours->suffix, NULL);
    g_autofree char *unit =
        g_strconcat(theirs->number_format.prefix, theirs->number_format.suffix, NULL);
    if (*unit && *our_unit && strcmp(unit, our_unit) != 0)
        return fail_with(error,
                         "%s: column %s is in %s, but in %s in the training data; convert it",
                         other->path, theirs->name, unit, our_unit);
    return kinds_check_numbers(other, match->sources[column], table_all_rows(other), error);
}

gboolean match_append(Table *table, const Variable *variables, Table *other, gboolean *has_targets,
                      GError **error)
{
    g_autofree int *sources = g_new0(int, table->width);
    memset(sources, -1, (size_t)table->width * sizeof *sources);
    const Match match = {table, other, variables, sources};
    if (table->named && other->named)
        match_by_name(&match);
    else if (!match_by_role(&match) && !match_by_position(&match, error))
        return FALSE;
    if (!check_present(&match, ROLE_INPUT, error))
        return FALSE;
    if (has_targets)
        *has_targets = check_present(&match, ROLE_TARGET, NULL);
    else if (!check_present(&match, ROLE_TARGET, error))
        return FALSE;

    for (int c = 0; c < table->width; c++) {
        if (variables[c].role == ROLE_IGNORED)
            sources[c] = -1;
        if (sources[c] >= 0 && variables[c].kind == KIND_NUMBER && !check_numbers(&match, c, error))
            return FALSE;
    }
    if (!table_append(table, other, sources, 0, error))
        return FALSE;
    for (int c = 0; c < table->width; c++)
        if (sources[c] >= 0 && variables[c].kind == KIND_CATEGORY)
            table_spell_numbers(table, c);
    return TRUE;
}
