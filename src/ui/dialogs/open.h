/* The `o` key opens a built-in set or a file, and then asks for its target and inputs. A file is
 * read in the background, and the user is asked for any option that it needs. */
#pragma once

#include "ui/app.h"

typedef struct Opening Opening;

Opening *opening_new(App *app);
void opening_free(Opening *opening);

void opening_begin(Opening *opening);
void opening_cancel(Opening *opening);

/* The live run is of one of several sheets of a file, which `settings` opened. This asks which of
 * them is wanted, and then unpauses the run if `then_run`. */
void opening_confirm_sheet(App *app, const char *const *sheets, const Settings *settings,
                           gboolean then_run);

/* Goes on to the columns if a file has just been read. */
void opening_follow_up(Opening *opening);
