#include "term/graphics.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
#define SET_SIXEL_COLOURS "\033[?1;3;256S"
#define SIXEL_COLOURS 256

static const PixelSize usual_cell = {10, 20};

/* These would take kitty's query for a new title of their window. */
static gboolean is_multiplexer(void)
{
    const char *name = g_getenv("TERM");
    return g_str_has_prefix(name, "screen") || g_str_has_prefix(name, "tmux");
}

void graphics_ask(const GraphicsReplies *replies, Connection *connection)
{
    const gboolean kitty =
        replies->wanted == PROTOCOL_AUTO && !replies->complete && !is_multiplexer();
    connection_ask(connection, replies->wanted == PROTOCOL_NONE ? ""
                               : kitty                          ? ASK_KITTY ASK_CELL_SIZE
                                                                : ASK_CELL_SIZE);
}

/* The colours are asked for only once sixel is known, since other terminals may take that query for
 * an order to scroll. xterm starts with 16 of them, and gives more on request. */
void graphics_take_reply(GraphicsReplies *replies, Connection *connection, Reply reply)
{
    if (reply.kind == REPLY_KITTY) {
        replies->kitty = TRUE;
    } else if (reply.kind == REPLY_CELL_SIZE) {
        replies->cell = (PixelSize){reply.value, reply.height};
    } else if (reply.kind == REPLY_SIXEL_COLOURS) {
        if (replies->sixel_colours == 0 && reply.value < SIXEL_COLOURS)
            connection_ask(connection, SET_SIXEL_COLOURS);
        replies->sixel_colours = MAX(reply.value, 1);
    } else if (reply.kind == REPLY_ATTRIBUTES && reply.value && !replies->sixel) {
        replies->sixel = TRUE;
        if (replies->wanted == PROTOCOL_SIXEL ||
            (replies->wanted == PROTOCOL_AUTO && !replies->kitty))
            connection_ask(connection, ASK_SIXEL_COLOURS);
    }
    replies->complete |= connection->unanswered == 0;
}

static gboolean is_plausible(PixelSize cell)
{
    return cell.width >= 3 && cell.width <= 128 && cell.height >= 6 && cell.height <= 256;
}

static PixelSize reported_cell(const GraphicsReplies *replies)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return replies->cell;
    const PixelSize cell = {window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
    return is_plausible(cell) ? cell : replies->cell;
}

/* Kitty scales a picture to its cells, but sixel needs their true size. */
Protocol graphics_protocol(const GraphicsReplies *replies)
{
    if (replies->wanted != PROTOCOL_AUTO)
        return replies->wanted;
    if (replies->kitty)
        return PROTOCOL_KITTY;
    const gboolean colourful =
        replies->sixel_colours == 0 || replies->sixel_colours >= SIXEL_COLOURS;
    return replies->complete && replies->sixel && colourful && is_plausible(reported_cell(replies))
               ? PROTOCOL_SIXEL
               : PROTOCOL_NONE;
}

PixelSize graphics_cell_size(const GraphicsReplies *replies)
{
    if (graphics_protocol(replies) == PROTOCOL_NONE)
        return (PixelSize){0};
    const PixelSize cell = reported_cell(replies);
    return is_plausible(cell) ? cell : usual_cell;
}
