/* The text of --help and the scripts for shell completion are both made from the tables of
 * commands, settings and options. */
#pragma once

#include "cli/command.h"

void help_print(const Command *command);

/* Prints the script for bash or zsh. */
gboolean help_print_completion(const char *shell, GError **error);
