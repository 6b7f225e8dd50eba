#include "ui/draw/scroll.h"

#define FAR 200000 /* more than any layer has units */

gboolean action_movement(Action action, int page, int *across, int *down)
{
    *across = (action == ACTION_RIGHT) - (action == ACTION_LEFT) +
              FAR * ((action == ACTION_END) - (action == ACTION_HOME));
    *down = (action == ACTION_DOWN) - (action == ACTION_UP) +
            MAX(page, 1) * ((action == ACTION_PAGE_DOWN) - (action == ACTION_PAGE_UP));
    return *across || *down;
}

int scroll_to_show(int first, int cursor, int shown, int count)
{
    first = MAX(MIN(first, cursor), cursor - shown + 1);
    return MAX(MIN(first, count - shown), 0);
}
