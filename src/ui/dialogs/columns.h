/* The column chooser asks for the target and then the inputs, and starts a run on them. */
#pragma once

#include "ui/app.h"

typedef struct ColumnChooser ColumnChooser;

ColumnChooser *column_chooser_new(App *app);
void column_chooser_free(ColumnChooser *chooser);

/* `dataset` is `source` as `settings` read it. */
void column_chooser_ask(ColumnChooser *chooser, const char *source, const Dataset *dataset,
                        const Settings *settings);
