/* This is what `w`, `x` and `q` do to the user's files.
 *
 * The rule: once the screen has loaded a run from a file or saved one to it, only that run or its
 * continuation replaces the file without a question. */
#pragma once

#include "ui/app.h"

typedef struct Files Files;

/* What to do with the files of --save, --log and --plot once the screen has closed. */
typedef enum {
    OUTPUTS_WRITE,
    OUTPUTS_ALREADY_SAVED, /* the file of --save holds this very run; write only the others */
    OUTPUTS_BESIDE,        /* it holds another run; write them all under new names */
    OUTPUTS_SKIP,          /* the user chose to write none */
} OutputPlan;

/* `run` is the one that the screen opens with, which may have come from options->load. */
Files *files_new(const Options *options, const Run *run);
void files_free(Files *files);

/* Asks for a file name. `pin` is the number of the pin that the snapshot is, or 0. */
void files_ask_to_save(App *app, const Snapshot *snapshot, int pin);
void files_ask_to_export(App *app);

/* Reports on a file that has just been written. While the app is quitting, this also holds the quit
 * back until the writing is done, or to ask about the file of --save. */
void files_follow_up(App *app);

/* Waits for any writing, and returns the plan for the run that the screen ended with. */
OutputPlan files_finish(App *app, const Run *end);
