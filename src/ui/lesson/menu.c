/* The menu of built-in lessons, which the L key opens. */
#include "ui/lesson/panel.h"

static void choose(App *app, int index, void *context G_GNUC_UNUSED)
{
    g_auto(GStrv) names = lesson_names();
    if (names[index])
        lesson_panel_open(app, lesson_built_in(names[index]));
    else
        app_set_panel(app, NULL, NULL);
}

void lesson_menu_open(App *app, gboolean in_lesson)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = lesson_names();
    for (char **name = names; *name; name++) {
        g_autoptr(Lesson) lesson = lesson_built_in(*name);
        g_ptr_array_add(items, g_strconcat(*name, "\t", lesson->summary, NULL));
    }
    if (in_lesson)
        g_ptr_array_add(items, g_strdup("leave\tclose this lesson, and keep its run"));
    g_ptr_array_add(items, NULL);
    app_menu(app, "Lessons (one replaces the present run)", (const char *const *)items->pdata, 0,
             choose, NULL);
}
