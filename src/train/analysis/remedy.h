/* A remedy is a list of arguments, such as "--l2" and "0", that mends a command when it is
 * appended. Each is "--NAME" followed by a value, "--NAME=VALUE", or a switch such as
 * "--log-target". */
#pragma once

#include "train/settings/settings.h"

/* Changes the settings as appending the remedy to their command line would. */
gboolean remedy_apply(Settings *settings, char *const *remedy, GError **error);

/* Whether it only lets the run go on for longer, so that there is no need to start again. */
gboolean remedy_only_moves_limits(char *const *remedy);

/* The remedy as it would be typed at a shell. */
char *remedy_text(char *const *remedy);
