/* During long work a command shows a line of progress, and watches for Ctrl-C. */
#pragma once

#include "net/learner.h"

/* From here on Ctrl-C, SIGTERM and a hang-up only set a flag; a second Ctrl-C ends the program. */
void cli_catch_signals(void);

/* Sets that flag as a signal would. */
void cli_interrupt(void);

/* Whether the flag is set. Any thread may ask. */
gboolean cli_interrupted(void);

/* Makes a long computation give up once the flag is set. */
extern const GiveUp cli_give_up;

/* Shows a line on standard error if that is a terminal, at most ten times a second.
 * cli_progress_due says whether it would be shown now, for a line that is slow to make. */
void cli_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);
gboolean cli_progress_due(void);
void cli_progress_clear(void);

/* A LoadProgress that shows a progress line and obeys Ctrl-C. */
gboolean cli_load_progress(guint64 bytes, guint64 total, size_t rows, void *context);
