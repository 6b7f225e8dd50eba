/* A command is the first word after the program's name, such as `train`. Each has a file in
 * commands/, and a place in the list in command.c. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"

/* What the user typed after the command. */
typedef struct {
    Options options;
    const char *const *operands; /* ends in NULL */
} Invocation;

typedef struct {
    const char *name;
    const char *operands; /* as --help shows them */
    int least_operands, most_operands;
    const char *summary;
    guint8 takes[OPTION_COUNT];     /* its options in the groups GROUP_COMMAND and GROUP_RESULTS */
    gboolean (*uses)(SettingId id); /* whether a setting has any effect on it; NULL if all do */
    /* Prints the results and returns TRUE, or sets the error for main to print. */
    gboolean (*run)(const Invocation *invocation, GError **error);
} Command;

/* For `takes`: what a command that ends with one trained run can do with it. */
#define RESULT_OPTIONS                                                                       \
    [OPTION_SAVE] = TRUE, [OPTION_LOG] = TRUE, [OPTION_PLOT] = TRUE, [OPTION_FIGURE] = TRUE, \
    [OPTION_JSON] = TRUE

/* This list ends in NULL. The first is the live screen, whose name is empty. */
extern const Command *const commands[];

extern const Command screen_command, train_command, step_command, kfold_command, sweep_command,
    predict_command, describe_command, lesson_command, homework_command, check_command,
    report_command, export_command;

/* Whether the command accepts this row of the tables of settings and options. */
gboolean command_takes(const Command *command, const Setting *flag);

/* A `uses` for the commands that only read a saved run. */
gboolean command_uses_no_setting(SettingId id);

/* Tells the user, if they gave this setting, that the command has no use for it. */
void command_warn_unused(const Command *command, const Settings *settings, SettingId id);

/* Refuses a saved run in the place of DATA, and says how the command can use it. */
gboolean command_check_data(const Command *command, const Invocation *invocation, GError **error);
