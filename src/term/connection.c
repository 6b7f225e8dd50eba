/* Reading is done here and not by curses, whose getch knows only the sequences in terminfo. */
#include "term/connection.h"

#include "term/signals.h"

#include <stdio.h>
#include <sys/select.h>
#include <unistd.h>

#define REPLY_US 1500000         /* a terminal that is silent this long will not answer */
#define PICTURE_REPLY_US 5000000 /* unless it is busy with a picture */
#define BACKGROUND_US 1000000    /* a multiplexer may pass this reply on after the others */

#define BURST_US 20000 /* how long a burst should keep the line busy */
#define LEAST_BURST 2048
#define FIRST_BURST 4096
#define LARGEST_BURST (1 << 20)

Connection connection_open(int keyboard)
{
    return (Connection){keyboard, .burst_size = FIRST_BURST};
}

void connection_ask(Connection *connection, const char *queries)
{
    if (connection_reply_due(connection) == 0)
        connection->unanswered = 0;
    connection->asked_at = g_get_monotonic_time();
    connection->unanswered++;
    printf("%s\033[c", queries);
    fflush(stdout);
}

void connection_ask_background(Connection *connection)
{
    connection->background_due_until = g_get_monotonic_time() + BACKGROUND_US;
    fputs("\033]11;?\033\\", stdout);
}

gint64 connection_reply_due(const Connection *connection)
{
    gint64 until = connection->background_due_until;
    const gboolean is_slow = connection->answers && connection->has_pictures;
    if (connection->unanswered > 0)
        until = connection->asked_at + (is_slow ? PICTURE_REPLY_US : REPLY_US);
    return MAX(until - g_get_monotonic_time(), 0);
}

gint64 connection_busy(const Connection *connection)
{
    return connection->answers && connection->unanswered > 0 ? connection_reply_due(connection) : 0;
}

size_t connection_burst_size(const Connection *connection)
{
    return connection->answers ? connection->burst_size : G_MAXINT;
}

void connection_begin_burst(Connection *connection)
{
    connection->listened_at = g_get_monotonic_time();
    connection->deaf = 0;
    if (connection->unanswered > 0 && connection_reply_due(connection) == 0)
        connection->answers &= connection->has_pictures;
    if (connection->answers)
        connection_ask(connection, "");
}

void connection_end_burst(Connection *connection, size_t bytes)
{
    if (!connection->answers)
        return;
    connection->in_flight = bytes;
    connection_ask(connection, "");
}

/* A burst stands between two queries. The time between their answers tells the line's speed,
 * however far away the terminal is. One answer may mislead, because the terminal was busy or curses
 * sent fewer bytes than were counted. So the size moves in steps, unless it is far too large. */
static void adapt_burst_size(Connection *connection)
{
    const gint64 took = connection->answered_at[1] - connection->answered_at[0] + connection->deaf;
    const size_t size = connection->burst_size;
    const size_t fits = (gint64)connection->in_flight * BURST_US / MAX(took, 1);
    const gboolean too_large = took > BURST_US && connection->in_flight >= LEAST_BURST;
    const size_t least = too_large ? MIN(size * 3 / 4, 2 * fits) : size;
    connection->burst_size = CLAMP(CLAMP(fits, least, size * 3 / 2), LEAST_BURST, LARGEST_BURST);
    connection->in_flight = 0;
}

static gboolean take(Connection *connection, Event *event)
{
    if (!input_take(&connection->parser, event))
        return FALSE;
    if (event->kind == EVENT_REPLY && event->reply.kind == REPLY_ATTRIBUTES) {
        connection->unanswered = MAX(connection->unanswered - 1, 0);
        connection->answered_at[0] = connection->answered_at[1];
        connection->answered_at[1] = connection->read_at;
        connection->answers = TRUE;
        if (connection->unanswered == 0)
            adapt_burst_size(connection);
    } else if (event->kind == EVENT_REPLY && event->reply.kind == REPLY_BACKGROUND) {
        connection->background_due_until = 0;
    }
    return TRUE;
}

static gboolean becomes_readable(int keyboard, gint64 patience)
{
    const int alarm = signals_descriptor();
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(keyboard, &ready);
    FD_SET(alarm, &ready);
    struct timeval limit = {patience / G_USEC_PER_SEC, patience % G_USEC_PER_SEC};
    const int count =
        select(MAX(keyboard, alarm) + 1, &ready, NULL, NULL, patience < 0 ? NULL : &limit);
    signals_drain();
    return count > 0 && FD_ISSET(keyboard, &ready);
}

Event connection_wait(Connection *connection, gint64 patience)
{
    Event event;
    if (take(connection, &event))
        return event;

    const gint64 rest = input_patience(&connection->parser, connection_reply_due(connection) > 0);
    const gint64 left = MAX(connection->read_at + rest - g_get_monotonic_time(), 0);
    if (rest >= 0 && (patience < 0 || left < patience))
        patience = left;
    connection->deaf = MAX(connection->deaf, g_get_monotonic_time() - connection->listened_at);
    const gboolean readable = becomes_readable(connection->keyboard, patience);
    connection->listened_at = g_get_monotonic_time();
    if (!readable)
        return rest >= 0 && left == 0 ? input_give_up(&connection->parser) : event;

    char bytes[INPUT_READ_SIZE];
    const ssize_t count = read(connection->keyboard, bytes, sizeof bytes);
    if (count <= 0) /* A terminal that has gone is always readable, and gives nothing. */
        return (Event){.kind = EVENT_LEAVE};
    connection->read_at = g_get_monotonic_time();
    input_add(&connection->parser, bytes, (int)count);
    take(connection, &event);
    return event;
}
