/* The terminal sends keys, mouse reports and its replies to our queries as one stream of bytes.
 * This parser cuts that stream into events. It reads each escape sequence as a whole, however the
 * bytes arrive, so that no part of a sequence is ever taken for a key. */
#pragma once

#include "term/key.h"

typedef enum {
    REPLY_ATTRIBUTES,    /* every terminal sends it; the value tells whether sixel is known */
    REPLY_BACKGROUND,    /* the value is 0xRRGGBB */
    REPLY_CELL_SIZE,     /* the value is the width in pixels */
    REPLY_KITTY,         /* the kitty graphics protocol is known */
    REPLY_SIXEL_COLOURS, /* the value is how many a picture may have */
} ReplyKind;

typedef struct {
    ReplyKind kind;
    int value;
    int height; /* for REPLY_CELL_SIZE */
} Reply;

typedef enum {
    EVENT_NONE, /* the time is up, or another thread asked for attention */
    EVENT_KEY,
    EVENT_MOUSE,
    EVENT_REPLY,
    EVENT_REPAINT, /* the terminal's size or abilities changed, or the program resumed */
    EVENT_LEAVE,   /* a signal asks to end, or the terminal has gone */
} EventKind;

typedef struct {
    EventKind kind;
    Key key;
    Mouse mouse;
    Reply reply;
} Event;

#define INPUT_READ_SIZE 256

/* The bytes that are not yet parsed. It starts as all zero. */
typedef struct {
    char bytes[2 * INPUT_READ_SIZE + 2];
    int length;
    gboolean after_escape; /* the last byte was an ESC that was taken for the Esc key */
} InputParser;

/* Adds up to INPUT_READ_SIZE bytes. Take all the events before adding more. */
void input_add(InputParser *parser, const char *bytes, int count);

/* Takes the next whole event, and returns whether there was one. A sequence that means nothing
 * here is EVENT_NONE. */
gboolean input_take(InputParser *parser, Event *event);

/* How many microseconds to wait for the rest of an unfinished sequence, or -1 if there is none. */
gint64 input_patience(const InputParser *parser, gboolean reply_is_due);

/* Stops waiting for that rest. An ESC with nothing after it is then the Esc key. */
Event input_give_up(InputParser *parser);

/* These ask the terminal to report clicks in the form that has no limit on the column, or to stop.
 */
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1000l\033[?1006l"
