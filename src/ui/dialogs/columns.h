/* Choosing a dataset's target and then its inputs from lists, and starting a run on them. */
#pragma once

#include "ui/app.h"

typedef struct Columns Columns;

Columns *columns_new(App *app);
void columns_free(Columns *columns);

/* `dataset` is `source` as `settings` read it. */
void columns_choose(Columns *columns, const char *source, const Dataset *dataset,
                    const Settings *settings);
