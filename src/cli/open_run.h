/* Every command that trains opens its run in the same way. */
#pragma once

#include "cli/command.h"

/* The run that the options ask for, new or from --load, after cli_check_outputs. Sets *source to
 * the DATA that it used. */
Run *cli_open_run(const Invocation *invocation, const char **source, GError **error);
