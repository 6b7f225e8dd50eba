/* The pages that explain: the keys, and how the data was read. */
#pragma once

#include "ui/app.h"

void help_show_keys(App *app);
void help_show_description(App *app);

/* The gist of the account, as a message. */
void help_mention_description(App *app);
