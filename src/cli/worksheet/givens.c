/* This file keeps the givens as a set of symbols. */
#include "cli/worksheet/givens.h"

#include <string.h>

struct Givens {
    const Trace *trace;
    GHashTable *symbols;
};

Givens *givens_new(const Trace *trace)
{
    Givens *givens = g_new(Givens, 1);
    *givens = (Givens){trace, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return givens;
}

void givens_free(Givens *givens)
{
    g_hash_table_unref(givens->symbols);
    g_free(givens);
}

gboolean givens_add(Givens *givens, const Operand *operand)
{
    /* Within a batch each example has values of its own, which the update calls "x1#2". */
    const gboolean own = (operand->role == ROLE_VALUE || operand->role == ROLE_DELTA) &&
                         !strchr(operand->symbol, '#');
    return g_hash_table_add(
        givens->symbols, own ? g_strdup_printf("%s#%zu", operand->symbol, givens->trace->member + 1)
                             : g_strdup(operand->symbol));
}

void givens_write(Givens *givens, const Handout *handout, const Equation *equation)
{
    g_autoptr(GArray) needed = g_array_new(FALSE, FALSE, sizeof(Operand));
    for (guint i = 0; i < equation->pieces->len; i++) {
        const Operand *operand = &g_array_index(equation->pieces, EquationPiece, i).operand;
        /* The opening says that every "last" value of a first update is 0. */
        if (operand->role == ROLE_OPERATOR ||
            (givens->trace->update == 0 && g_str_has_prefix(operand->symbol, "last ")))
            continue;
        if (operand->role == ROLE_REST || givens_add(givens, operand))
            g_array_append_val(needed, *operand);
    }
    if (needed->len > 0)
        handout_givens(handout, needed);
    givens_add(givens, &equation->left);
}
