/* A Decoder gives the test terminal pictures. It reads the kitty graphics protocol or sixel, fails
 * the test on anything that breaks their rules, and keeps the pixels that a user would see. */
#pragma once

#include "support/terminal.h"

#define NO_PIXEL 0xff000000

typedef struct Decoder Decoder;

/* Call it straight after tty_start. The terminal may have up to 160 by 48 cells. */
Decoder *decoder_new(Tty *tty, gboolean kitty);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

#define DECODER_WIDTH (160 * TTY_CELL_WIDTH)
#define DECODER_HEIGHT (48 * TTY_CELL_HEIGHT)

/* The screen's pixels as 0xRRGGBB, row by row, for the caller to free. */
guint32 *decoder_pixels(const Decoder *decoder);

/* The kitty images that the terminal has to keep in memory. */
int decoder_stored_images(const Decoder *decoder);
