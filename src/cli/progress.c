#include "cli/progress.h"

#include "base/text.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define QUIET_MICROSECONDS 100000

static atomic_int interrupted;
static _Atomic gint64 next_due; /* 0 at first; -1 if standard error is not a terminal */
static atomic_int shown_width;

static void note_signal(int number G_GNUC_UNUSED)
{
    interrupted = TRUE;
}

void cli_catch_signals(void)
{
    /* No SA_RESTART: a read that waits on a pipe must give up too. */
    const struct sigaction always = {.sa_handler = note_signal};
    const struct sigaction once = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND};
    struct sigaction before;
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &always, NULL);
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &always, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit becomes an ordinary failed write */
}

void cli_interrupt(void)
{
    interrupted = TRUE;
}

gboolean cli_interrupted(void)
{
    return interrupted;
}

static gboolean asked_to_give_up(void *context G_GNUC_UNUSED)
{
    return interrupted;
}

const GiveUp cli_give_up = {.asked = asked_to_give_up};

gboolean cli_progress_due(void)
{
    if (next_due == 0)
        next_due = isatty(STDERR_FILENO) ? g_get_monotonic_time() + QUIET_MICROSECONDS : -1;
    return next_due > 0 && g_get_monotonic_time() >= next_due;
}

static void draw(const char *line)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    g_autofree char *fitted = text_fit(line, (size.ws_col ? size.ws_col : 80) - 1);
    const int width = text_width(fitted);
    /* Blanks and a return work on any terminal, a dumb one too. */
    fprintf(stderr, "\r%s%*s\r", fitted, MAX(shown_width - width, 0), "");
    shown_width = width;
    next_due = g_get_monotonic_time() + QUIET_MICROSECONDS;
}

void cli_progress(const char *format, ...)
{
    if (!cli_progress_due())
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    draw(line);
}

void cli_progress_clear(void)
{
    if (shown_width > 0)
        draw("");
}

gboolean cli_load_progress(guint64 bytes, guint64 total, size_t rows, void *context G_GNUC_UNUSED)
{
    cli_progress(total > 0 ? "reading: %s rows, %.0f MB of %.0f" : "reading: %s rows, %.0f MB",
                 number_grouped((gint64)rows).text, (double)bytes / 1e6, (double)total / 1e6);
    return !cli_interrupted();
}
