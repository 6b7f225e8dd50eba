/* Reading is done here and not by curses, whose getch knows only the sequences in terminfo. */
#include "term/connection.h"

#include "term/signals.h"

#include <stdio.h>
#include <sys/select.h>
#include <unistd.h>

#define FIRST_REPLY_US 1500000 /* a terminal that is silent this long will not answer */
#define LATER_REPLY_US 5000000
#define BACKGROUND_US 1000000 /* a multiplexer may pass this reply on after the others */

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
    if (connection->unanswered > 0)
        until = connection->asked_at + (connection->answers ? LATER_REPLY_US : FIRST_REPLY_US);
    return MAX(until - g_get_monotonic_time(), 0);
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
    if (!becomes_readable(connection->keyboard, patience))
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
