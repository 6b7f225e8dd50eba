/* A mark remembers which run a file holds, and how far that run had got. The screen uses it to
 * tell whether saving over the file would lose anything. It holds no weights. */
#pragma once

#include "train/run/run.h"

typedef struct RunMark RunMark;

RunMark *run_mark_new(const Run *run);
void run_mark_free(RunMark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunMark, run_mark_free)

/* Whether this is the marked run, either as it was then or further on. */
gboolean run_continues(const Run *run, const RunMark *mark);
