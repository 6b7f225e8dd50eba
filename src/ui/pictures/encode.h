/* These functions turn pixels into the escape sequences of the kitty graphics protocol or of sixel.
 * They cut them into packets, between which text can be sent. Any thread may call them. */
#pragma once

#include "plot/render/theme.h"
#include "term/canvas/canvas.h"

#include <cairo.h>

/* A drawn picture, and the cells that it covers. */
typedef struct {
    cairo_surface_t *surface;
    Rect rect;
    PixelSize cell;
} Bitmap;

/* The pixels, as 0x..RRGGBB, of one line of a part of the bitmap. */
static inline const guint32 *bitmap_line(const Bitmap *bitmap, Rect part, int line)
{
    const size_t y = (size_t)(part.y - bitmap->rect.y) * bitmap->cell.height + line;
    const guint32 *pixels = (const void *)cairo_image_surface_get_data(bitmap->surface);
    return pixels + y * cairo_image_surface_get_stride(bitmap->surface) / sizeof *pixels +
           (size_t)(part.x - bitmap->rect.x) * bitmap->cell.width;
}

#define MOVE_CURSOR "\033[%d;%dH" /* to a row and a column, which count from 1 */

/* --- kitty.c. Each encoder adds strings to `packets`, of about `packet_size` bytes at most. */

#define KITTY_END_TRANSFER "\033_Gm=0,q=2;\033\\" /* of an image that is only partly sent */
#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

void kitty_encode(GPtrArray *packets, const Bitmap *bitmap, Rect part, guint32 id,
                  size_t packet_size);

/* Takes an image off the screen. Unless it is also forgotten, it can be placed again. */
void kitty_remove(GString *out, guint32 id, gboolean forget);

/* Shows a part of an image that was sent for the cells `whole`. */
void kitty_place(GString *out, guint32 id, Rect whole, Rect part, PixelSize cell);

/* --- sixel.c */

/* A palette that is fixed by the theme, so that colours do not flicker from frame to frame. */
typedef struct SixelPalette SixelPalette;
SixelPalette *sixel_palette_new(const PictureTheme *theme); /* free it with g_free */

void sixel_encode_part(GPtrArray *packets, const Bitmap *bitmap, Rect part, SixelPalette *palette,
                       size_t packet_size);
