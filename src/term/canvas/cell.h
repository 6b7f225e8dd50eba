/* Only the files that implement the canvas write single cells. */
#pragma once

#include "term/canvas/canvas.h"

/* Writes a character one column wide, and returns its cell; NULL outside the clip. */
CanvasCell *cell_put(Canvas *canvas, int x, int y, Style style, gunichar character);
