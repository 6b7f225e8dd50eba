/* This file opens and closes the terminal, learns what it can show, and turns signals and replies
 * into events. */
#include "term/terminal.h"

#include "base/error.h"
#include "term/rescue.h"
#include "term/signals.h"

#include <curses.h>
#include <langinfo.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define LAST_REPLY_US 800000 /* the longest wait for replies on leaving */

struct Terminal {
    SCREEN *screen;
    FILE *keyboard;
    Connection connection;
    gboolean follows_background; /* the user has chosen no theme */
    gboolean has_mouse;
    Look look;
    TerminalOutput output;

    GraphicsReplies replies;
    TerminalGraphics graphics;
    const char *cleanup;
};

static GlyphTier choose_glyphs(const TerminalOptions *options)
{
    if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        return TIER_ASCII;
    if (options->force_glyphs)
        return options->most.glyphs;
    if (g_str_has_prefix(termname(), "vt") && g_ascii_isdigit(termname()[2]))
        return TIER_ASCII;
    return g_str_has_prefix(termname(), "linux") ? TIER_BLOCK : options->most.glyphs;
}

static ColourDepth choose_colours(const TerminalOptions *options)
{
    const char *refusal = g_getenv("NO_COLOR");
    if (options->most.colours == COLOURS_NONE || (refusal && *refusal && !options->force_colour) ||
        !has_colors() || start_color() == ERR || use_default_colors() == ERR || COLORS < 8)
        return COLOURS_NONE;
    return COLORS >= 256 ? COLOURS_256 : COLOURS_8;
}

/* COLORFGBG ends in the background's colour number. */
static Backdrop backdrop_from_environment(void)
{
    const char *colours = g_getenv("COLORFGBG");
    const char *last = colours ? strrchr(colours, ';') : NULL;
    guint64 number;
    if (!last || !g_ascii_string_to_unsigned(last + 1, 10, 0, 15, &number, NULL))
        return BACKDROP_UNKNOWN;
    return number == 7 || number > 8 ? BACKDROP_LIGHT : BACKDROP_DARK;
}

static void follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
}

static void set_modes(void)
{
    cbreak();
    noecho();
    nonl();
    curs_set(0);
    keypad(stdscr, FALSE);
    idcok(stdscr, FALSE); /* Inserting characters would shift a picture. */
    typeahead(-1);
}

/* Under many entries of terminfo, curses would ask for reports that stop at column 223. */
static void report_mouse(const Terminal *terminal, gboolean on)
{
    if (terminal->has_mouse)
        fputs(on ? MOUSE_ON : MOUSE_OFF, stdout);
    fflush(stdout);
}

static gboolean can_move_cursor(void)
{
    const char *move = tigetstr("cup");
    return move && *move;
}

static gboolean start_curses(Terminal *terminal, GError **error)
{
    terminal->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    if (!terminal->keyboard)
        return fail_with(error, "there is no keyboard for the live screen: use 'mlpscope train'");
    terminal->screen = newterm(NULL, stdout, terminal->keyboard);
    if (terminal->screen && can_move_cursor())
        return TRUE;
    const char *name = g_getenv("TERM");
    return fail_with(error,
                     "this terminal (TERM=%s) cannot show the live screen: set TERM, to "
                     "xterm-256color for example, or use 'mlpscope train'",
                     name ? name : "");
}

/* Returns whether anything has changed. */
static gboolean follow_graphics(Terminal *terminal)
{
    const TerminalGraphics old = terminal->graphics;
    const Protocol protocol = terminal->graphics.protocol = graphics_protocol(&terminal->replies);
    const PixelSize cell = terminal->graphics.cell = graphics_cell_size(&terminal->replies);
    terminal->connection.has_pictures = protocol != PROTOCOL_NONE;
    return protocol != old.protocol || cell.width != old.cell.width ||
           cell.height != old.cell.height;
}

Terminal *terminal_open(const TerminalOptions *options, GError **error)
{
    if (!signals_catch(error))
        return NULL;
    struct termios shell_modes = {0};
    tcgetattr(STDOUT_FILENO, &shell_modes);
    Terminal *terminal = g_new0(Terminal, 1);
    if (!start_curses(terminal, error)) {
        terminal_close(terminal);
        return NULL;
    }
    set_modes();
    terminal->has_mouse = options->mouse && tigetstr("kmous");
    follow_size();
    rescue_arm(&shell_modes, terminal->has_mouse);
    report_mouse(terminal, TRUE);
    terminal->look = (Look){choose_glyphs(options), choose_colours(options)};
    terminal->connection = connection_open(fileno(terminal->keyboard));
    terminal->follows_background = options->backdrop == BACKDROP_UNKNOWN;
    terminal->output.backdrop =
        terminal->follows_background ? backdrop_from_environment() : options->backdrop;
    terminal->graphics.background =
        terminal->output.backdrop == BACKDROP_LIGHT ? 0xffffff : 0x121212;
    /* The Linux console would print a part of the queries. */
    const gboolean plain = terminal->look.colours == COLOURS_NONE || options->force_glyphs ||
                           g_str_has_prefix(termname(), "linux");
    terminal->replies.wanted =
        options->protocol == PROTOCOL_AUTO && plain ? PROTOCOL_NONE : options->protocol;
    follow_graphics(terminal);
    /* If the terminal prints a query that it does not know, the first frame wipes it out. */
    refresh();
    if (terminal->replies.wanted != PROTOCOL_NONE ||
        (terminal->follows_background && terminal->look.colours == COLOURS_256))
        connection_ask_background(&terminal->connection);
    graphics_ask(&terminal->replies, &terminal->connection);
    clearok(curscr, TRUE);
    return terminal;
}

TerminalGraphics terminal_graphics(const Terminal *terminal)
{
    return terminal->graphics;
}

Connection *terminal_connection(Terminal *terminal)
{
    return &terminal->connection;
}

void terminal_set_cleanup(Terminal *terminal, const char *sequences)
{
    terminal->cleanup = sequences;
    rescue_set_cleanup(sequences);
}

/* The next frame is sent whole. */
static Event forget_screen(Terminal *terminal)
{
    if (terminal->cleanup)
        terminal_write(terminal->cleanup);
    terminal_set_cleanup(terminal, NULL);
    terminal->graphics.repaints++;
    terminal_output_forget(&terminal->output);
    return (Event){.kind = EVENT_REPAINT};
}

/* A reply that came after this would be typed into the shell. */
static void leave_screen(Terminal *terminal)
{
    forget_screen(terminal);
    report_mouse(terminal, FALSE);
    const gint64 deadline = g_get_monotonic_time() + LAST_REPLY_US;
    gint64 due;
    while ((due = MIN(connection_reply_due(&terminal->connection),
                      deadline - g_get_monotonic_time())) > 0 &&
           connection_wait(&terminal->connection, due).kind != EVENT_LEAVE)
        continue;
    flushinp();
    terminal->connection.unanswered = 0; /* Ctrl-Z throws away what is on its way. */
    endwin();
}

void terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        leave_screen(terminal);
        delscreen(terminal->screen);
    }
    if (terminal->keyboard && terminal->keyboard != stdin)
        fclose(terminal->keyboard);
    rescue_disarm();
    signals_release();
    g_free(terminal);
}

Canvas *terminal_canvas(const Terminal *terminal)
{
    Canvas *canvas = canvas_new(COLS, LINES, terminal->look);
    canvas->cell_size = terminal->graphics.cell;
    return canvas;
}

TerminalOutput *terminal_output(Terminal *terminal)
{
    return &terminal->output;
}

static Event repaint(Terminal *terminal)
{
    follow_size();
    erase();
    clearok(curscr, TRUE);
    follow_graphics(terminal);
    if (terminal->replies.cell.height > 0) /* The font may have changed. */
        graphics_ask(&terminal->replies, &terminal->connection);
    return forget_screen(terminal);
}

static Event take_signal(Terminal *terminal)
{
    if (signals_take(SIGINT) || signals_take(SIGTERM) || signals_take(SIGHUP) ||
        signals_take(SIGQUIT))
        return (Event){.kind = EVENT_LEAVE};
    if (signals_take(SIGTSTP)) {
        leave_screen(terminal);
        signals_suspend();
        /* On its return curses takes its size from any LINES and COLUMNS, however stale. */
        refresh();
        report_mouse(terminal, TRUE);
        return repaint(terminal);
    }
    if (signals_take(SIGCONT) || signals_take(SIGWINCH))
        return repaint(terminal);
    return (Event){.kind = EVENT_NONE};
}

/* Pictures take the exact colour, unless the user has chosen the opposite theme. */
static Event take_background(Terminal *terminal, int rgb)
{
    const gboolean light = palette_contrast(rgb, 0) > palette_contrast(rgb, 0xffffff);
    const Backdrop backdrop = light ? BACKDROP_LIGHT : BACKDROP_DARK;
    if (!terminal->follows_background && backdrop != terminal->output.backdrop)
        return (Event){.kind = EVENT_NONE};
    terminal->output.backdrop = backdrop;
    terminal->graphics.background = rgb;
    return forget_screen(terminal);
}

static Event take_reply(Terminal *terminal, Reply reply)
{
    if (reply.kind == REPLY_BACKGROUND)
        return take_background(terminal, reply.value);
    graphics_take_reply(&terminal->replies, &terminal->connection, reply);
    return follow_graphics(terminal) ? forget_screen(terminal) : (Event){.kind = EVENT_NONE};
}

Event terminal_wait(Terminal *terminal, gint64 patience)
{
    Event event = take_signal(terminal);
    if (event.kind == EVENT_NONE)
        event = connection_wait(&terminal->connection, patience);
    if (event.kind == EVENT_KEY && event.key == KEYS_CONTROL('L'))
        return repaint(terminal);
    return event.kind == EVENT_REPLY ? take_reply(terminal, event.reply) : event;
}

void terminal_wake(void)
{
    signals_wake();
}
