/* Left and Right go between columns of units and the weights between them. The other cursor keys
 * choose one of those units or weights. */
#include "ui/views/step/cursor_keys.h"

#define LONG_WAY 10 /* units or weights, for PgUp and PgDn */

gboolean focus_move(Focus *focus, const Net *net, Action action)
{
    static const int down[ACTION_COUNT] = {[ACTION_UP] = -1,
                                           [ACTION_DOWN] = 1,
                                           [ACTION_PAGE_UP] = -LONG_WAY,
                                           [ACTION_PAGE_DOWN] = LONG_WAY,
                                           [ACTION_HOME] = -NET_MAX_WEIGHTS,
                                           [ACTION_END] = NET_MAX_WEIGHTS};
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        focus_go_to(focus, net, focus_place(focus, net) + (action == ACTION_LEFT ? -1 : 1));
    else if (down[action])
        focus_move_down(focus, net, down[action]);
    else
        return FALSE;
    return TRUE;
}
