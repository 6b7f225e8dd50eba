/* The command line is read into a command, its operands and its options. */
#pragma once

#include "cli/command.h"

typedef struct {
    const Command *command;
    Invocation invocation;
    gboolean help, version;
    const char *completion; /* the shell to print a script for */
    GPtrArray *words;       /* the command's name and its operands */
} CommandLine;

void command_line_clear(CommandLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)

/* Call it once, with the arguments of main. Every error is wrong usage. */
gboolean command_line_parse(CommandLine *line, int count, char *const *arguments, GError **error);
