/* This writes one file on a thread of its own, so that the screen goes on answering keys. */
#pragma once

#include "plot/chart/chart.h"
#include "ui/player/snapshot.h"
#include "ui/threads/mailbox.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum { FILE_RUN, FILE_FIGURE, FILE_MODEL } FileKind;

/* Fill in the first five fields, and then start it. */
typedef struct {
    FileKind kind;
    char *path;
    Figure *figure;           /* for FILE_FIGURE; the others are made from `run` */
    const Snapshot *snapshot; /* a reference, which keeps `run` alive */
    const Run *run;

    Mailbox *mailbox;
    pthread_t thread;
    atomic_bool done;
    GError *error;
} FileWriter;

/* The mailbox gets the progress, and is rung at the end. */
void file_writer_start(FileWriter *writer, Mailbox *mailbox);

/* Waits for the end. After this, `error` says whether the file was written. */
void file_writer_finish(FileWriter *writer);

void file_writer_free(FileWriter *writer); /* one that was never started, or is finished */
