/* Filling in a view's line of status. */
#pragma once

#include "ui/view.h"

void status_set(Status *status, Ink ink, const char *title, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
