/* The menu of built-in lessons, which the L key opens. */
#include "ui/lesson/panel.h"

/* During a lesson, the menu's first item leaves it. */
static void choose(App *app, int item, void *in_lesson)
{
    const int index = item - GPOINTER_TO_INT(in_lesson);
    g_auto(GStrv) names = lesson_names();
    if (index >= 0)
        lesson_panel_open(app, lesson_built_in(names[index]));
    else
        app_set_panel(app, NULL, NULL);
}

void lesson_menu_open(App *app, gboolean in_lesson)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = lesson_names();
    if (in_lesson)
        g_ptr_array_add(items, g_strdup("leave\tclose this lesson, and keep its run"));
    for (char **name = names; *name; name++) {
        g_autoptr(Lesson) lesson = lesson_built_in(*name);
        g_ptr_array_add(items, g_strconcat(*name, "\t", lesson->summary, NULL));
    }
    g_ptr_array_add(items, NULL);
    app_menu(app, "Lessons (one replaces the present run)", (const char *const *)items->pdata,
             in_lesson, choose, GINT_TO_POINTER(in_lesson));
}
