/* The cursor keys work alike in the Step view and the Network view. */
#pragma once

#include "plot/network/focus.h"
#include "ui/keys/action.h"

/* Returns FALSE if the action is no cursor key. */
gboolean focus_move(Focus *focus, const Net *net, Action action);
