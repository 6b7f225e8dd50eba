#include "ui/threads/mailbox.h"

#include <pthread.h>
#include <stdatomic.h>

struct Mailbox {
    void (*wake)(void);
    atomic_bool rung;
    pthread_mutex_t lock;
    Notice notice;
};

Mailbox *mailbox_new(void (*wake)(void))
{
    Mailbox *mailbox = g_new0(Mailbox, 1);
    mailbox->wake = wake;
    pthread_mutex_init(&mailbox->lock, NULL);
    return mailbox;
}

void mailbox_free(Mailbox *mailbox)
{
    pthread_mutex_destroy(&mailbox->lock);
    g_free(mailbox->notice.text);
    g_free(mailbox);
}

void mailbox_ring(Mailbox *mailbox)
{
    if (!atomic_exchange(&mailbox->rung, TRUE) && mailbox->wake)
        mailbox->wake();
}

void mailbox_post(Mailbox *mailbox, Ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Notice notice = {ink, g_strdup_vprintf(format, arguments)};
    va_end(arguments);

    pthread_mutex_lock(&mailbox->lock);
    /* Bad news is never displaced by good. */
    const gboolean keep = mailbox->notice.ink == INK_ERROR && ink != INK_ERROR;
    g_free(keep ? notice.text : mailbox->notice.text);
    if (!keep)
        mailbox->notice = notice;
    pthread_mutex_unlock(&mailbox->lock);
    mailbox_ring(mailbox);
}

gboolean mailbox_rung(Mailbox *mailbox)
{
    return atomic_exchange(&mailbox->rung, FALSE);
}

gboolean mailbox_take(Mailbox *mailbox, Notice *notice)
{
    pthread_mutex_lock(&mailbox->lock);
    *notice = mailbox->notice;
    mailbox->notice = (Notice){0};
    pthread_mutex_unlock(&mailbox->lock);
    return notice->text != NULL;
}
