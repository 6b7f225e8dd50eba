/* The command line, read with the table of settings. */
#pragma once

#include "cli/command.h"

typedef struct {
    const Command *command;
    Invocation invocation;
    gboolean help, version;
    const char *completion; /* the shell to print a script for */
} CommandLine;

/* Call it once, with the arguments of main. Every error is wrong usage. */
gboolean command_line_parse(CommandLine *line, int count, char *const *arguments, GError **error);

/* Whether the option means anything to the command. */
gboolean command_takes(const Command *command, const Setting *setting);
