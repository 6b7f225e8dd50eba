/* The line under the Network view says what the cursor is on. */
#pragma once

#include "plot/network/focus.h"
#include "ui/view.h"

/* A unit as its formula, with its largest terms; a weight as its value and the units it joins. */
void network_readout(Status *status, const Problem *problem, const Net *net, const Focus *focus,
                     int width);
