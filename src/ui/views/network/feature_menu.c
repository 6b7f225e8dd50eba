#include "ui/views/network/feature_menu.h"

#include "base/text.h"
#include "plot/figures/input_window.h"

#include <string.h>

#define LONGEST_OFFER 8 /* columns */

/* A formula calls the third column of a file without names x3. */
static char *name_in_formula(const Problem *problem, int input)
{
    const char *name = problem->input_names[input];
    return g_strconcat(name[strspn(name, G_CSET_DIGITS)] ? "" : "x", name, NULL);
}

/* Squares, a product and sines of the two inputs that say most about the target. Images get none.
 */
static GStrv features_suggested(const Problem *problem)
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

static const char *const *features_in_use(const Problem *problem)
{
    return (const char *const *)problem->input_names + problem->inputs - problem->derived;
}

/* The value of --derive that adds this formula to those in use, or takes it out. */
static char *features_toggled(const Problem *problem, const char *formula)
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

GStrv features_on_offer(const Problem *problem)
{
    if (input_window_choices(problem) > 2)
        return NULL;
    g_auto(GStrv) suggested = features_suggested(problem);
    g_autoptr(GStrvBuilder) offers = g_strv_builder_new();
    for (char **formula = suggested; *formula; formula++)
        if (!g_strv_contains(features_in_use(problem), *formula) &&
            text_width(*formula) <= LONGEST_OFFER)
            g_strv_builder_add(offers, *formula);
    return g_strv_builder_end(offers);
}

static const Problem *problem_of(const App *app)
{
    return app_scene(app)->snapshot->run->problem;
}

static void remember(FeatureMenu *menu, const char *const *formulas)
{
    for (; *formulas; formulas++)
        if (!g_ptr_array_find_with_equal_func(menu->formulas, *formulas, g_str_equal, NULL))
            g_ptr_array_add(menu->formulas, g_strdup(*formulas));
}

static void bring_up_to_date(FeatureMenu *menu, const App *app)
{
    if (!menu->formulas || menu->generation != app_scene(app)->snapshot->generation) {
        feature_menu_clear(menu);
        menu->formulas = g_ptr_array_new_with_free_func(g_free);
        menu->generation = app_scene(app)->snapshot->generation;
        g_auto(GStrv) suggested = features_suggested(problem_of(app));
        remember(menu, (const char *const *)suggested);
    }
    remember(menu, features_in_use(problem_of(app)));
}

void feature_menu_toggle(FeatureMenu *menu, App *app, const char *formula)
{
    g_autofree char *formulas = features_toggled(problem_of(app), formula);
    bring_up_to_date(menu, app);
    app_change(app, SETTING_DERIVE, formulas);
}

static gboolean take_formula(App *app, const char *text, void *menu, GError **error G_GNUC_UNUSED)
{
    if (*text)
        feature_menu_toggle(menu, app, text);
    return TRUE;
}

static void take_choice(App *app, int index, void *context)
{
    FeatureMenu *menu = context;
    if (index < (int)menu->formulas->len)
        feature_menu_toggle(menu, app, menu->formulas->pdata[index]);
    else
        app_prompt(app, "Formula, with + - * / ^ sin cos log sqrt", "", take_formula, menu);
}

void feature_menu_open(FeatureMenu *menu, App *app)
{
    bring_up_to_date(menu, app);
    g_auto(GStrv) items = g_new0(char *, menu->formulas->len + 2);
    for (guint i = 0; i < menu->formulas->len; i++) {
        const char *formula = menu->formulas->pdata[i];
        const gboolean on = g_strv_contains(features_in_use(problem_of(app)), formula);
        items[i] = g_strconcat(on ? "[x] " : "[ ] ", formula, NULL);
    }
    items[menu->formulas->len] = g_strdup("Type another formula...");
    app_menu(app, "Switch a derived input on or off", (const char *const *)items, 0, take_choice,
             menu);
}

void feature_menu_clear(FeatureMenu *menu)
{
    g_clear_pointer(&menu->formulas, g_ptr_array_unref);
}
