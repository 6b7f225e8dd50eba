/* The `o` key opens a built-in set or a file, and then asks for its target and inputs. */
#pragma once

#include "ui/app.h"

typedef struct Opening Opening;

Opening *opening_new(App *app);
void opening_free(Opening *opening);

void opening_begin(Opening *opening);
void opening_cancel(Opening *opening);

/* Goes on to the columns if a file has just been read. */
void opening_follow_up(Opening *opening);
