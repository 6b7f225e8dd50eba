/* Writes the formulas of derived inputs, and the lists of them that --derive takes. */
#include "plot/network/features.h"

#include "plot/figures/input_window.h"

#include <string.h>

/* A formula calls the third column of a file without names x3. */
static char *name_in_formula(const Problem *problem, int input)
{
    const char *name = problem->input_names[input];
    return g_strconcat(name[strspn(name, G_CSET_DIGITS)] ? "" : "x", name, NULL);
}

GStrv features_suggested(const Problem *problem)
{
    GStrv formulas = g_new0(char *, 6), next = formulas;
    if (problem->image_width > 0)
        return formulas;
    int first, second;
    input_window_best_inputs(problem, &first, &second);
    g_autofree char *a = name_in_formula(problem, first);
    g_autofree char *b = name_in_formula(problem, second);
    *next++ = g_strdup_printf("%s^2", a);
    *next++ = g_strdup_printf(first == second ? "%s^3" : "%s^2", b);
    if (first != second)
        *next++ = g_strdup_printf("%s*%s", a, b);
    *next++ = g_strdup_printf("sin(%s)", a);
    *next = g_strdup_printf(first == second ? "cos(%s)" : "sin(%s)", b);
    return formulas;
}

const char *const *features_in_use(const Problem *problem)
{
    return (const char *const *)problem->input_names + problem->inputs - problem->derived;
}

char *features_toggled(const Problem *problem, const char *formula)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (const char *const *used = features_in_use(problem); *used; used++)
        if (!g_str_equal(*used, formula))
            g_strv_builder_add(kept, *used);
    if (!g_strv_contains(features_in_use(problem), formula))
        g_strv_builder_add(kept, formula);
    g_auto(GStrv) formulas = g_strv_builder_end(kept);
    return g_strjoinv(",", formulas);
}
