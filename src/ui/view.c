#include "ui/view.h"

#define VIEW_ADDRESS(name, view, key) &(view),
const View *const views[VIEW_COUNT] = {VIEWS(VIEW_ADDRESS)};

void status_set(Status *status, Ink ink, const char *title, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(status->text, sizeof status->text, format, arguments);
    va_end(arguments);
    g_strlcpy(status->title, title, sizeof status->title);
    status->ink = ink;
}
