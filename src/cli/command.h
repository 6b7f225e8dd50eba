/* The commands, one to a file. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"

typedef struct {
    Options options;
    const char *operands[2]; /* NULL when absent */
} Invocation;

/* A command prints its results and returns TRUE, or sets the error for main to print. */
typedef struct {
    const char *name;
    const char *operands; /* as --help shows them */
    int least_operands, most_operands;
    const char *summary;
    const char *options; /* those that it takes of the groups "Single commands" and "Results" */
    gboolean (*run)(const Invocation *invocation, GError **error);
} Command;

/* Ends in NULL. The first is the live screen, whose name is empty. */
extern const Command *const commands[];

extern const Command screen_command, train_command, step_command, kfold_command, sweep_command,
    predict_command, describe_command, lesson_command;
