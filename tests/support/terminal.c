/* This file plays the terminal: it passes what the program writes to libvterm, and types at it. */
#include "support/terminal.h"

#include "support/check.h"
#include "support/program.h"
#include "term/key.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vterm.h>

#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)

struct Tty {
    GPid child; /* 0 once it has ended */
    int status;
    int master, slave;
    VTerm *terminal;
    GString *output, *text;
    gboolean alternate_screen, cursor_hidden;
    gboolean silent;
    TtyGraphics graphics;
    size_t emulated; /* bytes of the output */
};

static void send_bytes(const char *bytes, size_t size, void *data)
{
    const Tty *tty = data;
    assert_int_equal(write(tty->master, bytes, size), size);
}

void tty_reply(Tty *tty, const char *reply)
{
    if (!tty->silent)
        tty_type(tty, reply);
}

/* Keys come this way too. The only reply that libvterm makes is its attributes: ESC [ ?. */
static void send_from_emulator(const char *bytes, size_t size, void *data)
{
    Tty *tty = data;
    if (size < 3 || bytes[2] != '?')
        send_bytes(bytes, size, data);
    else
        tty_reply(tty, tty->graphics.sixel ? "\033[?62;4;22c" : "\033[?62;22c");
}

static int note_damage(VTermRect rect, void *data)
{
    const TtyGraphics *graphics = &((Tty *)data)->graphics;
    for (int row = rect.start_row; row < rect.end_row && graphics->cell_written; row++)
        for (int column = rect.start_col; column < rect.end_col; column++)
            graphics->cell_written(column, row, graphics->context);
    return 1;
}

static int note_property(VTermProp property, VTermValue *value, void *data)
{
    Tty *tty = data;
    if (property == VTERM_PROP_ALTSCREEN)
        tty->alternate_screen = value->boolean;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        tty->cursor_hidden = !value->boolean;
    return 1;
}

static void take_terminal(void *data)
{
    const Tty *tty = data;
    setsid();
    ioctl(tty->slave, TIOCSCTTY, 0);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        dup2(tty->slave, stream);
    /* A test run in the background inherits these as ignored. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
}

static void open_emulator(Tty *tty, int width, int height)
{
    static const VTermScreenCallbacks callbacks = {.damage = note_damage,
                                                   .settermprop = note_property};
    tty->terminal = vterm_new(height, width);
    vterm_set_utf8(tty->terminal, 1);
    vterm_output_set_callback(tty->terminal, send_from_emulator, tty);
    VTermScreen *screen = vterm_obtain_screen(tty->terminal);
    vterm_screen_set_callbacks(screen, &callbacks, tty);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

static GStrv terminal_environment(void)
{
    static const char *const unwanted[] = {"NO_COLOR", "COLORFGBG", "LINES", "COLUMNS"};
    GStrv environment = program_environment();
    for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
        environment = g_environ_unsetenv(environment, unwanted[i]);
    environment = g_environ_setenv(environment, "TERM", "xterm-256color", TRUE);
    return g_environ_setenv(environment, "LC_ALL", "C.UTF-8", TRUE);
}

Tty *tty_start(int width, int height, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    Tty *tty = g_new0(Tty, 1);
    tty->output = g_string_new("");
    tty->text = g_string_new("");
    tty->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(tty->master >= 0 && grantpt(tty->master) == 0 && unlockpt(tty->master) == 0);
    tty->slave = open(ptsname(tty->master), O_RDWR | O_NOCTTY);
    open_emulator(tty, width, height);
    tty_resize(tty, width, height);

    const char *words[] = {"/bin/sh", "-c", command, NULL};
    g_auto(GStrv) environment = terminal_environment();
    assert_true(g_spawn_async(scratch_path("."), (char **)words, environment,
                              G_SPAWN_DO_NOT_REAP_CHILD, take_terminal, tty, &tty->child, NULL));
    return tty;
}

void tty_answer_nothing(Tty *tty)
{
    tty->silent = TRUE;
}

void tty_add_graphics(Tty *tty, TtyGraphics graphics)
{
    tty->graphics = graphics;
}

void tty_free(Tty *tty)
{
    if (tty->child) {
        kill(-tty->child, SIGKILL);
        waitpid(tty->child, NULL, 0);
    }
    tty_hang_up(tty);
    close(tty->slave);
    vterm_free(tty->terminal);
    g_string_free(tty->output, TRUE);
    g_string_free(tty->text, TRUE);
    g_free(tty);
}

static void take_string(Tty *tty, const char *body)
{
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(tty->terminal), &cursor);
    if (g_str_equal(body, "]11;?"))
        tty_reply(tty, "\033]11;rgb:1212/1212/1212\033\\");
    else if (tty->graphics.read_string)
        tty->graphics.read_string(body, cursor.col, cursor.row, tty->graphics.context);
}

/* Deals with the output up to its next ESC, or with one whole string. FALSE if more must come. */
static gboolean emulate_next(Tty *tty)
{
    const char *rest = tty->output->str + tty->emulated;
    const size_t left = tty->output->len - tty->emulated;
    if (left == 0 || (left < 5 && g_str_has_prefix("\033[16t", rest) && *rest))
        return FALSE;
    const char *next = memchr(rest + 1, '\033', left - 1);
    if (g_str_has_prefix(rest, "\033_") || g_str_has_prefix(rest, "\033P") ||
        g_str_has_prefix(rest, "\033]11;")) {
        if (!next || !next[1])
            return FALSE;
        g_autofree char *body = g_strndup(rest + 1, next - rest - 1);
        take_string(tty, body);
        tty->emulated += next - rest + (next[1] == '\\' ? 2 : 0);
        return TRUE;
    }
    if (g_str_has_prefix(rest, "\033[16t"))
        tty_reply(tty, "\033[6;" G_STRINGIFY(TTY_CELL_HEIGHT) ";" G_STRINGIFY(TTY_CELL_WIDTH) "t");
    tty->emulated += vterm_input_write(tty->terminal, rest, next ? (size_t)(next - rest) : left);
    return TRUE;
}

/* Takes in what has been written, until a short silence, so that frames are mostly seen whole. */
static void absorb(Tty *tty)
{
    const gint64 deadline = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    struct pollfd source = {.fd = tty->master, .events = POLLIN};
    while (poll(&source, 1, 5) > 0 && g_get_monotonic_time() < deadline) {
        char bytes[4096];
        const ssize_t size = read(tty->master, bytes, sizeof bytes);
        if (size <= 0)
            return;
        g_string_append_len(tty->output, bytes, size);
        while (emulate_next(tty))
            continue;
    }
}

static void press(Tty *tty, Key key)
{
    static const VTermKey specials[] = {
        VTERM_KEY_UP,       VTERM_KEY_DOWN, VTERM_KEY_LEFT, VTERM_KEY_RIGHT, VTERM_KEY_PAGEUP,
        VTERM_KEY_PAGEDOWN, VTERM_KEY_HOME, VTERM_KEY_END,  VTERM_KEY_DEL,   VTERM_KEY_TAB,
    };
    if (key >= KEYS_UP)
        vterm_keyboard_key(tty->terminal, specials[key - KEYS_UP],
                           key == KEYS_BACK_TAB ? VTERM_MOD_SHIFT : VTERM_MOD_NONE);
    else
        vterm_keyboard_unichar(tty->terminal, key == KEYS_ENTER ? '\r' : key, VTERM_MOD_NONE);
}

void tty_keys(Tty *tty, const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    for (char **name = split; *name; name++) {
        if (!key_from_name(*name))
            fail_msg("there is no key named '%s'", *name);
        press(tty, key_from_name(*name));
    }
}

void tty_type(Tty *tty, const char *text)
{
    send_bytes(text, strlen(text), tty);
}

void tty_mouse(Tty *tty, int x, int y, int button)
{
    vterm_mouse_move(tty->terminal, y, x, VTERM_MOD_NONE);
    vterm_mouse_button(tty->terminal, button, true, VTERM_MOD_NONE);
    if (button == 1)
        vterm_mouse_button(tty->terminal, button, false, VTERM_MOD_NONE);
}

void tty_mouse_on(Tty *tty, const char *text, int button)
{
    tty_wait(tty, text);
    const char *found = strstr(tty->text->str, text), *line = tty->text->str;
    int y = 0;
    for (const char *end; (end = strchr(line, '\n')) && end < found; line = end + 1)
        y++;
    tty_mouse(tty, (int)g_utf8_strlen(line, found - line), y, button);
}

void tty_resize(Tty *tty, int width, int height)
{
    absorb(tty);
    vterm_set_size(tty->terminal, height, width);
    const struct winsize size = {.ws_row = height, .ws_col = width};
    assert_int_equal(ioctl(tty->master, TIOCSWINSZ, &size), 0);
}

void tty_signal(Tty *tty, int number)
{
    assert_true(tty->child);
    assert_int_equal(kill(tty->child, number), 0);
}

void tty_hang_up(Tty *tty)
{
    if (tty->master >= 0)
        close(tty->master);
    tty->master = -1;
}

const char *tty_text(Tty *tty)
{
    absorb(tty);
    int height, width;
    vterm_get_size(tty->terminal, &height, &width);
    g_string_truncate(tty->text, 0);
    for (int y = 0; y < height; y++) {
        VTermScreenCell cell;
        for (int x = 0; x < width; x += MAX(cell.width, 1)) {
            vterm_screen_get_cell(vterm_obtain_screen(tty->terminal), (VTermPos){y, x}, &cell);
            g_string_append_unichar(tty->text, cell.chars[0] ? cell.chars[0] : ' ');
            for (int i = 1; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i - 1] && cell.chars[i]; i++)
                g_string_append_unichar(tty->text, cell.chars[i]);
        }
        g_string_append_c(tty->text, '\n');
    }
    return tty->text->str;
}

static gboolean has_ended(Tty *tty)
{
    int status;
    if (tty->child && waitpid(tty->child, &status, WNOHANG) == tty->child) {
        tty->child = 0;
        tty->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !tty->child;
}

static void wait_for(Tty *tty, const char *text, gboolean present)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_US;
    gboolean hopeless = FALSE;
    while ((strstr(tty_text(tty), text) != NULL) != present) {
        if (hopeless) {
            g_printerr("%s", tty->text->str);
            fail_msg("\"%s\" %s", text, present ? "never appeared" : "never went away");
        }
        hopeless = has_ended(tty) || g_get_monotonic_time() > deadline;
    }
}

void tty_wait(Tty *tty, const char *text)
{
    wait_for(tty, text, TRUE);
}

void tty_wait_gone(Tty *tty, const char *text)
{
    wait_for(tty, text, FALSE);
}

int tty_finish(Tty *tty)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_US;
    while (!has_ended(tty)) {
        absorb(tty);
        if (g_get_monotonic_time() > deadline) {
            g_printerr("%s", tty_text(tty));
            fail_msg("the command never ended");
        }
    }
    absorb(tty);
    return tty->status;
}

const char *tty_output(const Tty *tty)
{
    return tty->output->str;
}

gboolean tty_is_sane(const Tty *tty)
{
    const tcflag_t wanted = ECHO | ICANON;
    struct termios modes;
    return tcgetattr(tty->slave, &modes) == 0 && (modes.c_lflag & wanted) == wanted &&
           !tty->alternate_screen && !tty->cursor_hidden;
}
