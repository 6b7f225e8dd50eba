/* This file reduces a bitmap to the theme's palette, and has libsixel encode it. */
#include "ui/pictures/encode.h"

#include <sixel.h>

#define LARGEST_SIDE 1000 /* pixels; xterm drops a larger picture without a word */
#define WIDEST_TILE 320   /* libsixel takes longer for each pixel, the more colours a line has */
#define PIXELS_A_BYTE 3   /* for a usual chart */
#define CHANNEL_BITS 6

struct SixelPalette {
    guint32 colours[THEME_PALETTE_SIZE];
    guint16 nearest[1 << 3 * CHANNEL_BITS]; /* 1 + the index in `colours`; 0 until it is needed */
};

static guint16 *nearest_entry(SixelPalette *palette, guint32 rgb)
{
    return &palette->nearest[(rgb >> 6 & 0x3f000) | (rgb >> 4 & 0xfc0) | (rgb >> 2 & 0x3f)];
}

SixelPalette *sixel_palette_new(const PictureTheme *theme)
{
    SixelPalette *palette = g_new0(SixelPalette, 1);
    theme_palette(theme, palette->colours);
    *nearest_entry(palette, palette->colours[0]) = 1; /* The background must match the cells'. */
    return palette;
}

/* The eye sees green best and blue worst. */
static int colour_distance(guint32 a, guint32 b)
{
    const int red = (int)(a >> 16 & 0xff) - (int)(b >> 16 & 0xff);
    const int green = (int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff);
    const int blue = (int)(a & 0xff) - (int)(b & 0xff);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static int nearest_colour(SixelPalette *palette, guint32 rgb)
{
    guint16 *entry = nearest_entry(palette, rgb);
    if (*entry)
        return *entry - 1;
    for (int i = 0, least = G_MAXINT; i < THEME_PALETTE_SIZE; i++) {
        const int distance = colour_distance((rgb & 0xfcfcfc) | 0x020202, palette->colours[i]);
        if (distance < least) {
            least = distance;
            *entry = i + 1;
        }
    }
    return *entry - 1;
}

/* Numbers only the colours that this part uses, since each costs bytes and time. Returns their
 * count, and puts their red, green and blue in `used`. */
static int index_pixels(const Bitmap *bitmap, Rect part, SixelPalette *palette, guchar *indices,
                        guchar *used)
{
    int numbers[THEME_PALETTE_SIZE] = {0}, count = 0;
    const int width = part.width * bitmap->cell.width;
    for (int y = 0; y < part.height * bitmap->cell.height; y++) {
        const guint32 *line = bitmap_line(bitmap, part, y);
        for (int x = 0; x < width; x++) {
            const int colour = nearest_colour(palette, line[x]);
            if (!numbers[colour]) {
                numbers[colour] = ++count;
                for (int shift = 16; shift >= 0; shift -= 8)
                    *used++ = palette->colours[colour] >> shift;
            }
            *indices++ = numbers[colour] - 1;
        }
    }
    return count;
}

static int collect(char *bytes, int size, void *packet)
{
    g_string_append_len(packet, bytes, size);
    return size;
}

static char *encode(const Bitmap *bitmap, Rect part, SixelPalette *palette)
{
    const int width = part.width * bitmap->cell.width, height = part.height * bitmap->cell.height;
    g_autofree guchar *indices = g_malloc((size_t)width * height);
    guchar used[3 * THEME_PALETTE_SIZE];
    const int count = index_pixels(bitmap, part, palette, indices, used);

    GString *packet = g_string_new("");
    g_string_printf(packet, MOVE_CURSOR, part.y + 1, part.x + 1);
    sixel_dither_t *dither;
    sixel_output_t *output;
    if (SIXEL_FAILED(sixel_dither_new(&dither, count, NULL)) ||
        SIXEL_FAILED(sixel_output_new(&output, collect, packet, NULL)))
        g_error("there is not enough memory to encode a picture");
    sixel_dither_set_palette(dither, used);
    sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
    sixel_encode(indices, width, height, 1, dither, output);
    sixel_output_unref(output);
    sixel_dither_unref(dither);
    /* The 1 leaves the pixels below the picture alone, when its height is no multiple of six. */
    g_string_replace(packet, "\033Pq", "\033P0;1;0q", 1);
    return g_string_free(packet, FALSE);
}

/* Text cannot interrupt a sixel picture, so one that is too large is sent as tiles. */
void sixel_encode_part(GPtrArray *packets, const Bitmap *bitmap, Rect part, SixelPalette *palette,
                       size_t packet_size)
{
    const PixelSize cell = bitmap->cell;
    const size_t cells = (size_t)part.width * part.height;
    int across = (part.width - 1) / (WIDEST_TILE / cell.width) + 1;
    int down = (int)MAX((part.height - 1) / (size_t)(LARGEST_SIDE / cell.height),
                        cells * cell.width * cell.height / PIXELS_A_BYTE / across / packet_size) +
               1;
    down = MIN(down, part.height);
    if (across * down == 1) {
        char *packet = encode(bitmap, part, palette);
        if (strlen(packet) <= packet_size || cells <= 8) {
            g_ptr_array_add(packets, packet);
            return;
        }
        g_free(packet);
        *(part.height > 1 ? &down : &across) = 2;
    }
    for (int row = down; row > 0; row--) {
        Rect strip = rect_cut_top(&part, part.height / row);
        for (int column = across; column > 0; column--)
            sixel_encode_part(packets, bitmap, rect_cut_left(&strip, strip.width / column), palette,
                              packet_size);
    }
}
