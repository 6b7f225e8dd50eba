/* These functions move a cursor through more items than fit, and keep it in sight. */
#pragma once

#include "ui/keys/action.h"

/* How far the general cursor keys move: `page` for PgUp and PgDn, and past any end for Home and
 * End. FALSE for any other action. */
gboolean action_movement(Action action, int page, int *across, int *down);

/* The first of `shown` items to show: `first` moved as little as brings the cursor into sight. */
int scroll_to_show(int first, int cursor, int shown, int count);
