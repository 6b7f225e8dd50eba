/* "Draw your own" is a plane on which the user adds and removes points, while the network fits
 * them. The points are written to a CSV file after every change, and the live run is a run of that
 * file. */
#pragma once

#include "ui/app.h"

/* Asks for a new file or an earlier drawing, and then shows the plane. */
void drawing_begin(App *app);
