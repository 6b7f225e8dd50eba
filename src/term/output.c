#include "term/output.h"

#include "base/text.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

#define DIRECT_COLOURS 0x1000000

/* To curses a picture's cells must differ from blank ones, or it would not wipe the picture out. */
#define PICTURE_CELL A_INVIS

/* What comes between these two appears at once. Terminals that do not know them ignore them. */
#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"

/* A direct-colour terminal takes packed RGB, except for the lowest few numbers. */
static int colour_number(int colour)
{
    return COLORS < DIRECT_COLOURS || colour < 16 ? colour : MAX(palette_rgb(colour), 0x101);
}

static Brush brush_for(TerminalOutput *output, ColourDepth depth, const CanvasCell *cell)
{
    Brush *brush = &output->brushes[cell->ink][cell->background];
    if (brush->known)
        return *brush;
    const Paint paint = palette_paint(depth, output->backdrop, cell->ink, cell->background);
    const int pair = depth == COLOURS_NONE ? 0
                                           : alloc_pair(colour_number(paint.foreground),
                                                        colour_number(paint.background));
    *brush = (Brush){TRUE, (short)MAX(pair, 0),
                     (paint.reverse ? A_REVERSE : 0) | (paint.dim ? A_DIM : 0)};
    return *brush;
}

static void put_cell(TerminalOutput *output, ColourDepth depth, int x, int y,
                     const CanvasCell *cell)
{
    const Brush brush = brush_for(output, depth, cell);
    const Style style = (Style)cell->attributes << 16;
    const attr_t attributes = (brush.attributes ^ (style & REVERSE ? A_REVERSE : 0)) |
                              (style & BOLD ? A_BOLD : 0) | (style & UNDERLINE ? A_UNDERLINE : 0) |
                              (cell->picture ? PICTURE_CELL : 0);
    const int width = text_char_width(cell->character);
    /* Where the C library and GLib disagree on a width, the rest of the line would shift. */
    const gboolean agreed = wcwidth((wchar_t)cell->character) == width;
    wchar_t text[CELL_MARKS + 2] = {agreed ? (wchar_t)cell->character : L'?'};
    for (int i = 0; i < CELL_MARKS && wcwidth((wchar_t)cell->marks[i]) == 0; i++)
        text[i + 1] = (wchar_t)cell->marks[i];
    cchar_t character;
    setcchar(&character, text, attributes, brush.pair, NULL);
    for (int i = 0; i < (agreed ? 1 : width); i++)
        mvadd_wchnstr(y, x + i, &character, 1);
}

static gboolean same_style(const CanvasCell *a, const CanvasCell *b)
{
    return a->ink == b->ink && a->background == b->background && a->attributes == b->attributes;
}

static void write_now(const char *sequence)
{
    fputs(sequence, stdout);
    fflush(stdout);
}

void terminal_output_take(TerminalOutput *output, Canvas *canvas)
{
    const size_t count = (size_t)canvas->width * canvas->height;
    canvas_free(output->frame);
    output->frame = canvas;
    if (!output->sent)
        output->sent = g_new0(CanvasCell, count);
    output->is_behind = memcmp(output->sent, canvas->cells, count * sizeof(CanvasCell)) != 0;
}

/* Given a whole frame, curses may scroll lines, or write unchanged cells again to save a move. Both
 * would harm a picture, so with pictures it gets one stretch of text at a time. */
static size_t send_line(TerminalOutput *output, int y, size_t limit)
{
    const size_t move_bytes = 7, style_bytes = COLORS < DIRECT_COLOURS ? 24 : 40;
    const Canvas *frame = output->frame;
    const CanvasCell *last = NULL;
    size_t bytes = 0;
    for (int x = 0; x < frame->width; x++) {
        const CanvasCell *cell = canvas_cell(frame, x, y);
        CanvasCell *sent = &output->sent[cell - frame->cells];
        const gboolean kept_picture = cell->picture && sent->picture;
        if (kept_picture && is_linetouched(stdscr, y))
            refresh();
        if (cell->character && !kept_picture && memcmp(cell, sent, sizeof *cell) != 0) {
            if (bytes >= limit)
                break;
            put_cell(output, frame->look.colours, x, y, cell);
            bytes += g_unichar_to_utf8(cell->character, NULL);
            bytes += last && last + 1 == cell ? 0 : move_bytes;
            bytes += last && same_style(last, cell) ? 0 : style_bytes;
            last = cell;
        }
        *sent = *cell;
    }
    if (canvas_has_pictures(frame) && is_linetouched(stdscr, y))
        refresh();
    return bytes;
}

size_t terminal_output_send(TerminalOutput *output, size_t limit)
{
    if (!output->is_behind)
        return 0;
    const int lines = output->frame->height;
    const gboolean in_stretches = canvas_has_pictures(output->frame);
    if (in_stretches)
        write_now(BEGIN_FRAME);
    leaveok(stdscr, TRUE);
    size_t bytes = 0;
    for (int i = 0; i < lines && bytes < limit; i++)
        bytes += send_line(output, i % 2 ? i / 2 : lines - 1 - i / 2, limit - bytes);
    leaveok(stdscr, FALSE);
    move(0, 0);
    refresh();
    if (in_stretches)
        write_now(END_FRAME);
    output->is_behind = bytes >= limit;
    return bytes;
}

void terminal_output_forget(TerminalOutput *output)
{
    memset(output->brushes, 0, sizeof output->brushes);
    g_clear_pointer(&output->frame, canvas_free);
    g_clear_pointer(&output->sent, g_free);
    output->is_behind = FALSE;
}

/* Curses believes that the cursor is in the top left corner, where each frame leaves it. */
void terminal_write(const char *sequences)
{
    printf(BEGIN_FRAME "%s\033[H" END_FRAME, sequences);
    fflush(stdout);
}
