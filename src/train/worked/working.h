/* These functions write the equations of one update, filled in with a trace's numbers. Each appends
 * to a list made by equations_new. A long sum shows its `terms` largest terms, and adds up the rest
 * as one. `keep` is a term to show in any case, or −1. */
#pragma once

#include "train/worked/equation.h"
#include "train/worked/trace.h"

/* How an input was scaled from the file's value. Appends nothing if it was not. */
void work_input(GPtrArray *out, const Trace *trace, int input);

/* A unit's weighted sum, with the term of `at.source` kept, and then its output. Softmax outputs
 * need the total of their layer in between. */
void work_sum(GPtrArray *out, const Trace *trace, WeightIndex at, int terms);
void work_softmax_total(GPtrArray *out, const Trace *trace, int terms, int keep);
void work_activation(GPtrArray *out, const Trace *trace, int layer, int unit);

/* One output's part of the error, if the error has such parts, and then the whole. */
void work_output_error(GPtrArray *out, const Trace *trace, int unit);
void work_error(GPtrArray *out, const Trace *trace, int terms, int keep);

/* A unit's δ. With squared loss, softmax outputs first need the sum that they share. */
void work_shared_error(GPtrArray *out, const Trace *trace, int terms, int keep);
void work_delta(GPtrArray *out, const Trace *trace, int layer, int unit, int terms, int keep);

/* The rate, if it decays; then all that leads to one weight's new value, unless it is frozen. */
void work_rate(GPtrArray *out, const Trace *trace);
void work_update(GPtrArray *out, const Trace *trace, WeightIndex at, int terms);

/* --- Shared by those, and by whatever names the same numbers. */

Operand operand_weight(const Trace *trace, WeightIndex at);
Operand operand_source(const Trace *trace, int layer, int source);
Operand operand_target(const Trace *trace, int unit);
Operand operand_example_weight(const Trace *trace);

/* In a batch each example has its own values and deltas, so x1 of the second is called "x1#2". */
char *symbol_in_batch(const Trace *trace, const Operand *operand);

/* The terms that a unit's sum adds up, by source, and those that flow back to it, by unit above. */
double *terms_forward(const Trace *trace, int layer, int unit);
double *terms_backward(const Trace *trace, int layer, int unit);
