#include "ui/view.h"

#define VIEW_ADDRESS(name, view, key) &(view),
const View *const views[VIEW_COUNT] = {VIEWS(VIEW_ADDRESS)};

int view_find_pane(const View *view, const char *name)
{
    for (int i = 0; name && view->panes && view->panes[i]; i++)
        if (g_str_equal(view->panes[i], name))
            return i;
    return -1;
}

void status_set(Status *status, Ink ink, const char *title, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(status->text, sizeof status->text, format, arguments);
    va_end(arguments);
    g_strlcpy(status->title, title, sizeof status->title);
    status->ink = ink;
}
