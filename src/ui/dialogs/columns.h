/* The column chooser asks for the target and then the inputs, and starts a run on them. */
#pragma once

#include "ui/app.h"

typedef struct ColumnChooser ColumnChooser;

ColumnChooser *column_chooser_new(App *app);
void column_chooser_free(ColumnChooser *chooser);

/* Asks whether the live run's guessed target is the right one, and then unpauses it if `then_run`.
 */
void column_chooser_confirm(ColumnChooser *chooser, gboolean then_run);

/* Starts again from the live run's data. */
void column_chooser_ask_again(ColumnChooser *chooser);

/* `dataset` is `source` as `settings` read it. */
void column_chooser_ask(ColumnChooser *chooser, const char *source, const Dataset *dataset,
                        const Settings *settings);
