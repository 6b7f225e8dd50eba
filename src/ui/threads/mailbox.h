/* Other threads use the mailbox to get the screen's attention. */
#pragma once

#include "term/canvas/ink.h"

typedef struct Mailbox Mailbox;

typedef struct {
    Ink ink;
    char *text;
} Notice;

/* `wake` is called, on the sender's thread, to end the screen's wait. It may be NULL. */
Mailbox *mailbox_new(void (*wake)(void));
void mailbox_free(Mailbox *mailbox);

/* Asks for a new frame; mailbox_post also leaves a message for the user. */
void mailbox_ring(Mailbox *mailbox);
void mailbox_post(Mailbox *mailbox, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether it has been rung since the last time of asking. */
gboolean mailbox_rung(Mailbox *mailbox);

/* Hands over the latest message, if one waits. */
gboolean mailbox_take(Mailbox *mailbox, Notice *notice);
