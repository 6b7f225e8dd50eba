/* These pages list the keys, and tell how the data was read. */
#pragma once

#include "ui/app.h"

void help_show_keys(App *app);
void help_show_description(App *app);

/* Says in one line which column is the target, and what was left out. */
void help_mention_description(App *app);
