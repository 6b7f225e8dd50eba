/* Text, with each character in the first font that has it: cairo alone keeps to one font. */
#include "base/text.h"
#include "plot/render/paper.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#define USUAL_FAMILY "sans-serif"
#define LONGEST_TEXT 200 /* columns; more than any page has room for */

void paper_font(cairo_t *cairo, double size, gboolean bold)
{
    cairo_select_font_face(cairo, USUAL_FAMILY, CAIRO_FONT_SLANT_NORMAL,
                           bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, size);
}

/* Cairo gives up on a whole page for one of Unicode's noncharacters. */
static char *showable(const char *text, int columns)
{
    g_autofree char *fitted = text_fit(text, columns);
    GString *out = g_string_new("");
    for (const char *at = fitted; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_isdefined(character) ? character : '?');
    }
    return g_string_free(out, FALSE);
}

static void fonts_free(void *fonts)
{
    FcFontSetDestroy(fonts);
}

/* The installed fonts, the usual one first, kept as long as `cairo` is. NULL if there are none. */
static const FcFontSet *fonts_of(cairo_t *cairo)
{
    static const cairo_user_data_key_t key;
    if (cairo_status(cairo) == CAIRO_STATUS_SUCCESS && !cairo_get_user_data(cairo, &key)) {
        FcPattern *wish = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, USUAL_FAMILY, NULL);
        FcConfigSubstitute(NULL, wish, FcMatchPattern);
        FcDefaultSubstitute(wish);
        FcResult result;
        FcFontSet *fonts = FcFontSort(NULL, wish, FcTrue, NULL, &result);
        FcPatternDestroy(wish);
        if (fonts)
            cairo_set_user_data(cairo, &key, fonts, fonts_free);
    }
    return cairo_get_user_data(cairo, &key);
}

/* For the first character of the text. */
static const char *family_for(cairo_t *cairo, const char *text)
{
    const FcFontSet *fonts = (guchar)*text < 0x80 ? NULL : fonts_of(cairo);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcCharSet *characters;
        FcChar8 *family;
        if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, g_utf8_get_char(text)) &&
            FcPatternGetString(fonts->fonts[i], FC_FAMILY, 0, &family) == FcResultMatch)
            return i == 0 ? USUAL_FAMILY : (const char *)family;
    }
    return USUAL_FAMILY;
}

/* Goes through the text in stretches of one font, showing them if asked, and returns its width. */
static double typeset(cairo_t *cairo, const char *text, gboolean show)
{
    const cairo_font_weight_t weight = cairo_toy_font_face_get_weight(cairo_get_font_face(cairo));
    double width = 0;
    for (const char *end = text; *text; text = end) {
        const char *family = family_for(cairo, text);
        while (*end && g_str_equal(family_for(cairo, end), family))
            end = g_utf8_next_char(end);
        g_autofree char *stretch = g_strndup(text, end - text);
        cairo_select_font_face(cairo, family, CAIRO_FONT_SLANT_NORMAL, weight);
        cairo_text_extents_t extents;
        cairo_text_extents(cairo, stretch, &extents);
        width += extents.x_advance;
        if (show)
            cairo_show_text(cairo, stretch);
    }
    cairo_select_font_face(cairo, USUAL_FAMILY, CAIRO_FONT_SLANT_NORMAL, weight);
    return width;
}

static double advance(cairo_t *cairo, const char *text)
{
    return typeset(cairo, text, FALSE);
}

double paper_text_width(cairo_t *cairo, const char *text)
{
    g_autofree char *shown = showable(text, LONGEST_TEXT);
    return advance(cairo, shown);
}

void paper_text(cairo_t *cairo, double x, double y, double anchor, double room, const char *text)
{
    g_autofree char *shown = showable(text, LONGEST_TEXT);
    for (int columns = text_width(shown) - 1; advance(cairo, shown) > room; columns--) {
        if (columns < 1)
            return;
        g_free(shown);
        shown = showable(text, columns);
    }
    cairo_text_extents_t digit;
    cairo_text_extents(cairo, "0", &digit);
    cairo_move_to(cairo, x - anchor * advance(cairo, shown), y + digit.height / 2);
    typeset(cairo, shown, TRUE);
    cairo_new_path(cairo);
}

void paper_text_upright(cairo_t *cairo, double x, double y, double room, const char *text)
{
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    cairo_rotate(cairo, strlen(text) > 1 ? -G_PI / 2 : 0);
    paper_text(cairo, 0, 0, 0.5, room, text);
    cairo_restore(cairo);
}
