/* This remembers which run is in each file that the screen has loaded or saved, so that a saved run
 * is never replaced by a different one without asking. */
#pragma once

#include "train/run/run.h"

typedef struct KnownRuns KnownRuns;

/* What a file holds, compared with a run that is about to be saved to it. */
typedef enum {
    HOLDS_UNKNOWN,      /* the screen has neither loaded nor saved it, or it has been deleted */
    HOLDS_THIS_RUN,     /* so there is nothing to write */
    HOLDS_EARLIER_PART, /* the run continues the one in the file */
    HOLDS_ANOTHER_RUN,  /* or another program has written to it since */
} Holding;

KnownRuns *known_runs_new(void);
void known_runs_free(KnownRuns *known);

/* Notes that the file now holds the run. `exactly` is FALSE if the run has been given new settings
 * since it was read from the file. */
void known_runs_note(KnownRuns *known, const char *path, const Run *run, gboolean exactly);

Holding known_runs_compare(const KnownRuns *known, const char *path, const Run *run);
