/* This file writes the kitty graphics protocol. In its commands q=2 asks for no reply, and C=1
 * leaves the cursor where it is. */
#include "ui/pictures/encode.h"

#include <zlib.h>

#define LARGEST_CHUNK 4096 /* characters of base64 */

static char *compressed_base64(const Bitmap *bitmap, Rect part, int width, int height)
{
    const size_t size = (size_t)3 * width * height;
    g_autofree guchar *rgb = g_malloc(size);
    guchar *next = rgb;
    for (int y = 0; y < height; y++) {
        const guint32 *line = bitmap_line(bitmap, part, y);
        for (int x = 0; x < width; x++) {
            const guint32 pixel = line[x];
            *next++ = pixel >> 16;
            *next++ = pixel >> 8;
            *next++ = pixel;
        }
    }
    uLongf packed_size = compressBound(size);
    g_autofree guchar *packed = g_malloc(packed_size);
    if (compress2(packed, &packed_size, rgb, size, Z_BEST_SPEED) != Z_OK)
        g_error("there is not enough memory to compress a picture");
    return g_base64_encode(packed, packed_size);
}

void kitty_encode(GPtrArray *packets, const Bitmap *bitmap, Rect part, guint32 id,
                  size_t packet_size)
{
    const int width = part.width * bitmap->cell.width, height = part.height * bitmap->cell.height;
    g_autofree char *data = compressed_base64(bitmap, part, width, height);
    const size_t length = strlen(data), chunk = MIN(packet_size, LARGEST_CHUNK) / 4 * 4;
    for (size_t at = 0; at < length; at += chunk) {
        const gboolean more = at + chunk < length;
        GString *packet = g_string_sized_new(chunk + 100);
        if (at == 0 || !more) /* Text in between moves the cursor. */
            g_string_append_printf(packet, MOVE_CURSOR, part.y + 1, part.x + 1);
        g_string_append(packet, "\033_G");
        if (at == 0)
            g_string_append_printf(packet, "a=T,i=%u,f=24,o=z,s=%d,v=%d,c=%d,r=%d,C=1,", id, width,
                                   height, part.width, part.height);
        g_string_append_printf(packet, "q=2,m=%d;", more);
        g_string_append_len(packet, data + at, (gssize)MIN(chunk, length - at));
        g_ptr_array_add(packets, g_string_free(g_string_append(packet, "\033\\"), FALSE));
    }
}

void kitty_remove(GString *out, guint32 id, gboolean forget)
{
    g_string_append_printf(out, "\033_Ga=d,d=%c,i=%u,q=2\033\\", forget ? 'I' : 'i', id);
}

void kitty_place(GString *out, guint32 id, Rect whole, Rect part, PixelSize cell)
{
    g_string_append_printf(
        out, MOVE_CURSOR "\033_Ga=p,i=%u,x=%d,y=%d,w=%d,h=%d,c=%d,r=%d,C=1,q=2\033\\", part.y + 1,
        part.x + 1, id, (part.x - whole.x) * cell.width, (part.y - whole.y) * cell.height,
        part.width * cell.width, part.height * cell.height, part.width, part.height);
}
