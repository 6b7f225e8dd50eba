/* The PictureSender keeps the terminal's pictures in step with the canvas. It sends them in short
 * bursts, and waits for the terminal to confirm each one. So a slow connection gets fewer frames,
 * and the text that answers a key never queues behind much of a picture. */
#pragma once

#include "term/terminal.h"

typedef struct PictureSender PictureSender;

PictureSender *picture_sender_new(Terminal *terminal);
void picture_sender_free(PictureSender *sender);

/* Takes note of the pictures of a frame that terminal_show has just shown. It is urgent if it
 * answers a key. */
void picture_sender_show(PictureSender *sender, const Canvas *canvas, gboolean urgent);

/* Does what can be done now. Call it after every terminal_wait. It returns the most microseconds
 * that the next wait may take, or -1 for no limit. */
gint64 picture_sender_work(PictureSender *sender);
