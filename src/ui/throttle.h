/* The throttle spaces out the frames that no key asked for, so that they leave the processor to
 * training and do not flood a connection that others share. */
#pragma once

#include "term/canvas/canvas.h"

#include <time.h>

/* It starts as all zero. */
typedef struct {
    gint64 drawn_at;   /* when the last frame was begun */
    clock_t processor; /* the whole program's processor time at that moment */
    gint64 rested_at;  /* when that frame's work has been made up for */
    gint64 sent_at;    /* when its text will have gone, at the allowed rate */
} Throttle;

/* A frame has just been drawn. Its pictures take about `painting` microseconds on another thread.
 */
void throttle_note_frame(Throttle *throttle, gint64 began, gint64 painting);
void throttle_note_text(Throttle *throttle, size_t bytes, const Canvas *frame);

/* The microseconds until the next frame may be drawn. */
gint64 throttle_wait(const Throttle *throttle);
