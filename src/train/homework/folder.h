/* A homework is handed out as a folder of files, and is read back from there for marking. */
#pragma once

#include "train/homework/homework.h"
#include "train/run/run.h"

/* The task that a new run sets: its starting weights, its settings, and its training rows in the
 * order of its first epoch. Refuses a task that could not be marked reliably. */
Homework *homework_new(const Run *run, GiveUp give_up, GError **error);

/* Writes start.json, README.md and the three CSV files. It replaces no file with different text. */
gboolean homework_write(const Homework *homework, const Run *run, const char *folder,
                        GError **error);

Homework *homework_read(const char *folder, GError **error);

void homework_free(Homework *homework);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Homework, homework_free)
