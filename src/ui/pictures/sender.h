/* The PictureSender keeps the terminal's pictures in step with the canvas. It has them painted in
 * the background, and sends them a few packets at a time. */
#pragma once

#include "term/terminal.h"

typedef struct PictureSender PictureSender;

PictureSender *picture_sender_new(Terminal *terminal);
void picture_sender_free(PictureSender *sender);

/* Takes note of the pictures of a new frame. Call it after each EVENT_REPAINT, before the others.
 */
void picture_sender_show(PictureSender *sender, const Canvas *canvas);

/* Starts to paint the newest frame, unless an earlier one is still being painted or sent. */
void picture_sender_paint(PictureSender *sender);

/* Whether a painted frame waits to be sent. The frame's text must go first, or it would wipe a
 * sixel picture out. */
gboolean picture_sender_is_ready(const PictureSender *sender);

/* Sends as many packets as fit in `limit` bytes, but at least one. Returns the bytes sent. */
size_t picture_sender_send(PictureSender *sender, size_t limit);

/* The microseconds that the last frame took to paint. */
gint64 picture_sender_painting_time(const PictureSender *sender);
