/* Sixel pixels stay until text is written over them. Kitty's stay until they are deleted. */
#include "ui/pictures/decoder.h"

#include "support/check.h"

#include <sixel.h>
#include <stdlib.h>
#include <zlib.h>

#define PIXELS ((size_t)DECODER_WIDTH * DECODER_HEIGHT)

typedef struct {
    int id, width;
    guchar *rgb;
} KittyImage;

typedef struct {
    const KittyImage *image;
    int left, top;           /* on the screen */
    int x, y, width, height; /* in the image */
} Placement;

struct Decoder {
    Tty *tty;
    gboolean kitty;
    guint32 *sixels;
    GPtrArray *images;
    GArray *placements;
    char *first_chunk; /* the keys of the image that is arriving, or NULL */
    GString *base64;
};

static void image_free(void *data)
{
    g_free(((KittyImage *)data)->rgb);
    g_free(data);
}

/* The keys are like ",a=T,i=5;". */
static const char *value_of(const char *keys, char key)
{
    const char *found = strstr(keys, (char[]){',', key, '=', '\0'});
    return found ? found + 3 : "0";
}

static int number_of(const char *keys, char key)
{
    return (int)strtol(value_of(keys, key), NULL, 10);
}

static void place(Decoder *decoder, const char *keys, Placement placement, int column, int row)
{
    assert_int_equal(number_of(keys, 'C'), 1);
    assert_int_equal(number_of(keys, 'c') * TTY_CELL_WIDTH, placement.width);
    assert_int_equal(number_of(keys, 'r') * TTY_CELL_HEIGHT, placement.height);
    placement.left = column * TTY_CELL_WIDTH;
    placement.top = row * TTY_CELL_HEIGHT;
    g_array_append_val(decoder->placements, placement);
}

static void finish_image(Decoder *decoder, const char *keys, int column, int row)
{
    const int width = number_of(keys, 's'), height = number_of(keys, 'v');
    assert_contains(keys, "a=T");
    assert_contains(keys, "f=24,o=z");
    gsize packed_size;
    g_autofree guchar *packed = g_base64_decode(decoder->base64->str, &packed_size);
    uLongf size = (uLongf)3 * width * height;
    KittyImage *image = g_new(KittyImage, 1);
    *image = (KittyImage){number_of(keys, 'i'), width, g_malloc(size)};
    assert_int_equal(uncompress(image->rgb, &size, packed, packed_size), Z_OK);
    assert_int_equal(size, 3 * width * height);
    g_ptr_array_add(decoder->images, image);
    place(decoder, keys, (Placement){image, .width = width, .height = height}, column, row);
}

static void take_chunk(Decoder *decoder, const char *keys, const char *data, int column, int row)
{
    assert_true(strlen(data) <= 4096 && strlen(data) % 4 == 0);
    if (!decoder->first_chunk && !*data)
        fail_msg("a transfer was ended, but none had begun");
    if (!decoder->first_chunk)
        decoder->first_chunk = g_strdup(keys);
    g_string_append(decoder->base64, data);
    if (number_of(keys, 'm'))
        return;
    if (*data) /* An empty last chunk gives the image up. */
        finish_image(decoder, decoder->first_chunk, column, row);
    g_clear_pointer(&decoder->first_chunk, g_free);
    g_string_truncate(decoder->base64, 0);
}

static void delete_images(Decoder *decoder, char how, int id)
{
    const gboolean all = g_ascii_tolower(how) == 'a';
    for (guint i = decoder->placements->len; i-- > 0;)
        if (all || g_array_index(decoder->placements, Placement, i).image->id == id)
            g_array_remove_index(decoder->placements, i);
    for (guint i = decoder->images->len; i-- > 0 && g_ascii_isupper(how);)
        if (all || ((KittyImage *)decoder->images->pdata[i])->id == id)
            g_ptr_array_remove_index(decoder->images, i);
}

static void read_kitty(Decoder *decoder, const char *command, int column, int row)
{
    const size_t length = strcspn(command, ";");
    g_autofree char *keys = g_strdup_printf(",%.*s", (int)length, command);
    const char action = *value_of(keys, 'a');
    if (action == 'q') {
        tty_reply(decoder->tty, "\033_Gi=31;OK\033\\");
        return;
    }
    assert_int_equal(number_of(keys, 'q'), 2);
    if (action != '0')
        assert_null(decoder->first_chunk);
    if (action == 'd')
        delete_images(decoder, *value_of(keys, 'd'), number_of(keys, 'i'));
    else if (action != 'p')
        take_chunk(decoder, keys, command + length + 1, column, row);
    for (guint i = 0; action == 'p' && i < decoder->images->len; i++) {
        const Placement part = {decoder->images->pdata[i], .x = number_of(keys, 'x'),
                                .y = number_of(keys, 'y'), .width = number_of(keys, 'w'),
                                .height = number_of(keys, 'h')};
        if (part.image->id == number_of(keys, 'i'))
            place(decoder, keys, part, column, row);
    }
}

static guint32 pack(const guchar *rgb)
{
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

static void read_sixel(Decoder *decoder, const char *body, int column, int row)
{
    g_autofree char *whole = g_strconcat("\033", body, "\033\\", NULL);
    g_autofree guchar *indices = NULL, *palette = NULL;
    int width, height, colours;
    assert_true(SIXEL_SUCCEEDED(sixel_decode_raw((guchar *)whole, (int)strlen(whole), &indices,
                                                 &width, &height, &palette, &colours, NULL)));
    assert_true(width <= 1000 && height <= 1000 && colours <= 256);
    assert_true(width % TTY_CELL_WIDTH == 0 && height % TTY_CELL_HEIGHT == 0);
    guint32 *corner = decoder->sixels + (size_t)row * TTY_CELL_HEIGHT * DECODER_WIDTH +
                      (size_t)column * TTY_CELL_WIDTH;
    for (int i = 0; i < width * height; i++)
        corner[i / width * DECODER_WIDTH + i % width] = pack(palette + 3 * indices[i]);
}

static void read_string(const char *body, int column, int row, void *context)
{
    Decoder *decoder = context;
    if (decoder->kitty && g_str_has_prefix(body, "_G"))
        read_kitty(decoder, body + 2, column, row);
    else if (!decoder->kitty && *body == 'P')
        read_sixel(decoder, body, column, row);
    else if (!strstr(body, "a=q"))
        fail_msg("this terminal does not know %.20s", body);
}

static void wipe_cell(int column, int row, void *context)
{
    const Decoder *decoder = context;
    for (int y = row * TTY_CELL_HEIGHT; y < (row + 1) * TTY_CELL_HEIGHT; y++)
        for (int x = column * TTY_CELL_WIDTH; x < (column + 1) * TTY_CELL_WIDTH; x++)
            decoder->sixels[y * DECODER_WIDTH + x] = NO_PIXEL;
}

Decoder *decoder_new(Tty *tty, gboolean kitty)
{
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){tty,
                         kitty,
                         g_new(guint32, PIXELS),
                         g_ptr_array_new_with_free_func(image_free),
                         g_array_new(FALSE, FALSE, sizeof(Placement)),
                         .base64 = g_string_new("")};
    for (size_t i = 0; i < PIXELS; i++)
        decoder->sixels[i] = NO_PIXEL;
    tty_add_graphics(tty, (TtyGraphics){!kitty, read_string, wipe_cell, decoder});
    return decoder;
}

void decoder_free(Decoder *decoder)
{
    tty_add_graphics(decoder->tty, (TtyGraphics){0});
    g_free(decoder->sixels);
    g_ptr_array_unref(decoder->images);
    g_array_unref(decoder->placements);
    g_free(decoder->first_chunk);
    g_string_free(decoder->base64, TRUE);
    g_free(decoder);
}

guint32 *decoder_pixels(const Decoder *decoder)
{
    guint32 *pixels = g_memdup2(decoder->sixels, PIXELS * sizeof *pixels);
    for (guint i = 0; i < decoder->placements->len; i++) {
        const Placement *at = &g_array_index(decoder->placements, Placement, i);
        for (int y = 0; y < at->height; y++)
            for (int x = 0; x < at->width; x++)
                pixels[(at->top + y) * DECODER_WIDTH + at->left + x] =
                    pack(at->image->rgb + 3 * ((at->y + y) * at->image->width + at->x + x));
    }
    return pixels;
}

int decoder_stored_images(const Decoder *decoder)
{
    return (int)decoder->images->len;
}
