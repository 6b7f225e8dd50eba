/* This is the state of a worksheet while it is being written. */
#pragma once

#include "cli/worksheet/handout.h"
#include "train/worked/working.h"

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
    GHashTable *known; /* the symbols whose numbers have been stated or asked for */
    int section;
} Worksheet;

/* Notes that the student knows this number, and returns whether that is new. */
static inline gboolean worksheet_know(Worksheet *sheet, Operand operand)
{
    return g_hash_table_add(sheet->known, symbol_in_batch(sheet->trace, &operand));
}

/* The rule and the starting weights; the example in view; and what the update has done. */
void worksheet_setup(Worksheet *sheet, gboolean rounded);
void worksheet_example(Worksheet *sheet);
void worksheet_outcome(Worksheet *sheet);
