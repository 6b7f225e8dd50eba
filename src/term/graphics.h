/* This module finds out whether the terminal can show pictures. It asks the terminal, because TERM
 * does not tell, and the replies come in among the keys. */
#pragma once

#include "term/canvas/canvas.h"
#include "term/connection.h"

typedef enum { PROTOCOL_AUTO, PROTOCOL_KITTY, PROTOCOL_SIXEL, PROTOCOL_NONE } Protocol;

/* What the terminal has replied so far. It starts as all zero, except for `wanted`. */
typedef struct {
    Protocol wanted;
    gboolean kitty, sixel;
    int sixel_colours; /* 0 if it has not said */
    PixelSize cell;
    gboolean complete; /* every query has been answered */
} GraphicsReplies;

void graphics_ask(const GraphicsReplies *replies, Connection *connection);
void graphics_take_reply(GraphicsReplies *replies, Connection *connection, Reply reply);

/* Never PROTOCOL_AUTO. */
Protocol graphics_protocol(const GraphicsReplies *replies);

/* In pixels, or 0 by 0 without a protocol. It changes with the size of the font. */
PixelSize graphics_cell_size(const GraphicsReplies *replies);
