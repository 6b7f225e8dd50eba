/* Lists the suggested derived inputs and the user's own, and changes the run when one is chosen. */
#include "ui/views/network/feature_menu.h"

#include "plot/network/features.h"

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
