/* This writes one file on a thread of its own, so that the screen goes on answering keys. */
#pragma once

#include "plot/chart/chart.h"
#include "ui/snapshot.h"
#include "ui/threads/mailbox.h"

#include <pthread.h>
#include <stdatomic.h>

/* Fill in the first four fields, and then start it. */
typedef struct {
    char *path;
    Figure *figure;           /* what to write; if it is NULL, `run` is saved */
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
