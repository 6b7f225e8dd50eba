/* These are the keys that a lesson presses, or asks the reader to press. */
#pragma once

#include "ui/keys/action.h"

#define MOST_KEYSTROKES 40

typedef struct {
    guint count;
    const char *names[MOST_KEYSTROKES]; /* interned */
    Action actions[MOST_KEYSTROKES];
} Keystrokes;

/* Reads names such as "H H Space", as the keys would act in *view. A key that shows another view
 * changes *view. Only keys that the reader is `asked` to press may change the run. */
gboolean keystrokes_read(Keystrokes *keys, const char *names, gboolean asked, ViewId *view,
                         GError **error);
