/* These types describe what the user does with the keyboard and the mouse. */
#pragma once

#include <glib.h>

/* A character, or one of these. Control keys are their ASCII codes. */
typedef gunichar Key;

enum {
    KEYS_TAB = '\t',
    KEYS_ENTER = '\n',
    KEYS_ESCAPE = 27,
    KEYS_BACKSPACE = 127,
    KEYS_UP = 0x110000,
    KEYS_DOWN,
    KEYS_LEFT,
    KEYS_RIGHT,
    KEYS_PAGE_UP,
    KEYS_PAGE_DOWN,
    KEYS_HOME,
    KEYS_END,
    KEYS_DELETE,
    KEYS_BACK_TAB,
};

#define KEYS_CONTROL(letter) ((letter)&0x1f)

/* The key of a name: one character, or Space, Tab, Shift-Tab, Enter, Esc, Backspace, Delete, Up,
 * Down, Left, Right, PgUp, PgDn, Home, End or Ctrl-X. 0 for any other. */
Key key_from_name(const char *name);

typedef struct {
    int x, y;
    int wheel; /* +1 up, −1 down, 0 for a click */
} Mouse;
