/* The real program on a real terminal: a pseudo-terminal whose screen libvterm keeps. Every wait
 * fails the test, showing the screen, if it has not ended within a generous time. */
#pragma once

#include <glib.h>

typedef struct Tty Tty;

/* Runs a shell command in the scratch folder, on an xterm with 256 colours and UTF-8. Begin it with
 * `exec` if signals are to reach the program. */
Tty *tty_start(int width, int height, const char *format, ...) G_GNUC_PRINTF(3, 4);
void tty_free(Tty *tty); /* kills what is still running */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tty, tty_free)

/* The terminal tells its attributes and its dark background, unless this is called first. */
void tty_answer_nothing(Tty *tty);

/* Sends a reply to a query, unless the terminal answers nothing. */
void tty_reply(Tty *tty, const char *reply);

#define TTY_CELL_WIDTH 10
#define TTY_CELL_HEIGHT 20

/* What libvterm lacks for pictures. */
typedef struct {
    gboolean sixel; /* is listed among the attributes */

    /* Gets what stands between the ESC and the ESC \ of an APC or DCS string, and the cursor. */
    void (*read_string)(const char *body, int column, int row, void *context);
    void (*cell_written)(int column, int row, void *context);
    void *context;
} TtyGraphics;

void tty_add_graphics(Tty *tty, TtyGraphics graphics);

/* Names as key_from_name reads them, with spaces between: "Space R R Tab Enter". */
void tty_keys(Tty *tty, const char *names);
void tty_type(Tty *tty, const char *text);

/* Button 1 clicks; 4 and 5 turn the wheel up and down. */
void tty_mouse(Tty *tty, int x, int y, int button);

/* The same on the first place where this text stands. */
void tty_mouse_on(Tty *tty, const char *text, int button);

void tty_resize(Tty *tty, int width, int height);
void tty_signal(Tty *tty, int number);
void tty_hang_up(Tty *tty);

void tty_wait(Tty *tty, const char *text);
void tty_wait_gone(Tty *tty, const char *text);

/* Waits for the command to end, and returns its exit status. */
int tty_finish(Tty *tty);

/* The screen, a line for each row; valid until the next call. */
const char *tty_text(Tty *tty);

/* Every byte that the command has written. */
const char *tty_output(const Tty *tty);

/* Whether it is as a shell expects it: echoing, by lines, and on the main screen with a cursor. */
gboolean tty_is_sane(const Tty *tty);
