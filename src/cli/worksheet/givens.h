/* The givens are the numbers that a blank worksheet has already stated or asked for. Keeping track
 * of them makes sure that every exercise can be answered. */
#pragma once

#include "cli/worksheet/handout.h"
#include "train/worked/trace.h"

typedef struct Givens Givens;

/* Borrows the trace. Its example in view is the one whose values a symbol names. */
Givens *givens_new(const Trace *trace);
void givens_free(Givens *givens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Givens, givens_free)

/* Returns whether it was new. */
gboolean givens_add(Givens *givens, const Operand *operand);

/* Writes what an exercise needs that no table or earlier answer supplies, and adds its answer. */
void givens_write(Givens *givens, const Handout *handout, const Equation *equation);
