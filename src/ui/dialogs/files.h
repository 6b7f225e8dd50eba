/* Saving the run and exporting the view. The writing happens off the screen's thread. */
#pragma once

#include "ui/app.h"
#include "ui/threads/mailbox.h"

typedef struct Files Files;

/* `save_path` is that of --save, or NULL. */
Files *files_new(Mailbox *mailbox, const char *save_path);
void files_free(Files *files); /* waits for the writing to end */

void files_ask_to_save(App *app);
void files_ask_to_export(App *app);

/* A typed path, with a leading ~/ replaced by the home folder. */
char *files_expand(const char *path);
