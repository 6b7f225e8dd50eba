/* This file draws text. Cairo alone keeps to one font, so each character is looked up here, and
 * is set in the first installed font that has it. */
#include "base/text.h"
#include "plot/render/render.h"

#include <fontconfig/fontconfig.h>
#include <pthread.h>
#include <string.h>

#define USUAL_FAMILY "sans-serif"
#define LONGEST_TEXT 200 /* columns; more than any page has room for */

void render_font(const Renderer *renderer, double size, gboolean bold)
{
    cairo_select_font_face(renderer->cairo, USUAL_FAMILY, CAIRO_FONT_SLANT_NORMAL,
                           bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(renderer->cairo, size);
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

static FcFontSet *installed_fonts; /* the usual one first; NULL if there are none */

static void find_fonts(void)
{
    FcPattern *wish = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, USUAL_FAMILY, NULL);
    FcConfigSubstitute(NULL, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcResult result;
    installed_fonts = FcFontSort(NULL, wish, FcTrue, NULL, &result);
    FcPatternDestroy(wish);
}

/* For the first character of the text. */
static const char *family_for(const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if ((guchar)*text < 0x80)
        return USUAL_FAMILY;
    pthread_once(&once, find_fonts);
    const FcFontSet *fonts = installed_fonts;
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
static double typeset(const Renderer *renderer, const char *text, gboolean show)
{
    const cairo_font_weight_t weight =
        cairo_toy_font_face_get_weight(cairo_get_font_face(renderer->cairo));
    double width = 0;
    for (const char *end = text; *text; text = end) {
        const char *family = family_for(text);
        while (*end && g_str_equal(family_for(end), family))
            end = g_utf8_next_char(end);
        g_autofree char *stretch = g_strndup(text, end - text);
        cairo_select_font_face(renderer->cairo, family, CAIRO_FONT_SLANT_NORMAL, weight);
        cairo_text_extents_t extents;
        cairo_text_extents(renderer->cairo, stretch, &extents);
        width += extents.x_advance;
        if (show)
            cairo_show_text(renderer->cairo, stretch);
    }
    cairo_select_font_face(renderer->cairo, USUAL_FAMILY, CAIRO_FONT_SLANT_NORMAL, weight);
    return width;
}

double render_text_width(const Renderer *renderer, const char *text)
{
    g_autofree char *shown = showable(text, LONGEST_TEXT);
    return typeset(renderer, shown, FALSE);
}

void render_text(const Renderer *renderer, double x, double y, double anchor, double room,
                 const char *text)
{
    g_autofree char *shown = showable(text, LONGEST_TEXT);
    for (int columns = text_width(shown) - 1; typeset(renderer, shown, FALSE) > room; columns--) {
        if (columns < 1)
            return;
        g_free(shown);
        shown = showable(text, columns);
    }
    cairo_text_extents_t digit;
    cairo_text_extents(renderer->cairo, "0", &digit);
    cairo_move_to(renderer->cairo, x - anchor * typeset(renderer, shown, FALSE),
                  y + digit.height / 2);
    typeset(renderer, shown, TRUE);
    cairo_new_path(renderer->cairo);
}

void render_text_upright(const Renderer *renderer, double x, double y, double room,
                         const char *text)
{
    cairo_save(renderer->cairo);
    cairo_translate(renderer->cairo, x, y);
    cairo_rotate(renderer->cairo, strlen(text) > 2 ? -G_PI / 2 : 0);
    render_text(renderer, 0, 0, 0.5, room, text);
    cairo_restore(renderer->cairo);
}
