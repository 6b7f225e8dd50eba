/* This file handles the fatal signals. It calls only what is safe inside a signal handler. */
#include "term/rescue.h"

#include "term/input.h"

#include <curses.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

/* A signal handler has no other way to reach these. */
static struct sigaction earlier[G_N_ELEMENTS(fatal)];
static struct termios shell_modes;
static char reset[256];
static size_t reset_size;
static const char *_Atomic cleanup;
static atomic_bool armed;

static int append_byte(int byte)
{
    if (reset_size < sizeof reset)
        reset[reset_size++] = (char)byte;
    return byte;
}

/* Plain ink, the cursor on the last line, and the shell's keys and screen. */
static void compose_reset(gboolean mouse)
{
    const char *const steps[] = {
        tigetstr("sgr0"),  tiparm(tigetstr("cup"), LINES - 1, 0),
        tigetstr("cnorm"), mouse ? MOUSE_OFF : NULL,
        tigetstr("rmkx"),  tigetstr("rmcup"),
    };
    reset_size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i])
            tputs(steps[i], 1, append_byte);
}

/* Another thread may still be drawing, so standard output is led away first. */
static void restore_terminal(void)
{
    if (!atomic_exchange(&armed, FALSE))
        return;
    const int terminal = dup(STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    const char *first = cleanup ? cleanup : "";
    G_GNUC_UNUSED ssize_t written = write(terminal, first, strlen(first));
    written = write(terminal, reset, reset_size);
    tcsetattr(terminal, TCSANOW, &shell_modes);
}

static void on_fatal_signal(int number, siginfo_t *details, void *context)
{
    restore_terminal();
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        if (fatal[i] != number)
            continue;
        sigaction(number, &earlier[i], NULL);
        /* A sanitizer's handler needs the details of the fault, which raising it again loses. */
        if (earlier[i].sa_flags & SA_SIGINFO)
            earlier[i].sa_sigaction(number, details, context);
    }
    raise(number);
}

/* The message of g_error would otherwise vanish with the screen that it was written on. */
static void log_message(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (level & G_LOG_FLAG_FATAL)
        restore_terminal();
    g_log_default_handler(domain, level, message, data);
}

void rescue_arm(const struct termios *modes, gboolean mouse)
{
    shell_modes = *modes;
    compose_reset(mouse);
    armed = TRUE;
    /* Nothing here recurses, so the only stack for signals is a sanitizer's, if there is one. */
    const struct sigaction action = {.sa_sigaction = on_fatal_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &action, &earlier[i]);
    g_log_set_default_handler(log_message, NULL);
}

void rescue_disarm(void)
{
    if (!atomic_exchange(&armed, FALSE))
        return;
    g_log_set_default_handler(g_log_default_handler, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &earlier[i], NULL);
}

void rescue_set_cleanup(const char *sequences)
{
    cleanup = sequences;
}
