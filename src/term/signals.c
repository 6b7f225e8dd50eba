/* The handlers in this file only set a flag and write a byte to a pipe. */
#include "term/signals.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};

static struct sigaction earlier[G_N_ELEMENTS(caught)];
static atomic_bool arrived[NSIG];

/* A signal may land on any thread, so a pipe carries it to the one that waits. It is never closed,
 * because a worker may be about to write to it. */
static atomic_int pipe_ends[2] = {-1, -1};

void signals_wake(void)
{
    /* A pipe that is full is awake already. */
    G_GNUC_UNUSED const ssize_t written = write(pipe_ends[1], "", 1);
}

static void note_signal(int number)
{
    const int saved = errno;
    arrived[number] = TRUE;
    signals_wake();
    errno = saved;
}

gboolean signals_catch(GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return FALSE;
    for (int i = 0; i < 2; i++) {
        g_unix_set_fd_nonblocking(ends[i], TRUE, NULL);
        pipe_ends[i] = ends[i];
    }
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaction(caught[i], &action, &earlier[i]);
    return TRUE;
}

void signals_release(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaction(caught[i], &earlier[i], NULL);
}

int signals_descriptor(void)
{
    return pipe_ends[0];
}

void signals_drain(void)
{
    char bytes[256];
    while (read(pipe_ends[0], bytes, sizeof bytes) > 0)
        continue;
}

gboolean signals_take(int number)
{
    return atomic_exchange(&arrived[number], FALSE);
}

void signals_suspend(void)
{
    const struct sigaction standard = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    sigaction(SIGTSTP, &standard, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
