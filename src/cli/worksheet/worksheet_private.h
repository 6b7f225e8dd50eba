/* This is the state of a worksheet while it is being written. */
#pragma once

#include "cli/worksheet/givens.h"

/* A network within these limits is worked in full. */
#define FULL_WEIGHTS 400
#define FULL_WIDTH 20

typedef struct {
    const Handout *handout;
    Trace *trace;
    const Net *net;
    gboolean blank, full;
    int terms;
    int unit_counts[NET_MAX_LAYERS], units[NET_MAX_LAYERS][FULL_WIDTH]; /* those worked out */
    GPtrArray *equations;                                               /* not yet written */
    Givens *givens;
    int section;
} Worksheet;

/* The rule and the starting weights; the example in view; and what the update has done. */
void worksheet_setup(Worksheet *sheet, gboolean rounded);
void worksheet_example(Worksheet *sheet);
void worksheet_outcome(Worksheet *sheet);
