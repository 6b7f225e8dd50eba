/* These helpers are shared by the files that write the equations of each phase. */
#pragma once

#include "train/worked/working.h"

static inline const Net *net_of(const Trace *trace)
{
    return trace->before->net;
}

static inline int last_layer(const Trace *trace)
{
    return net_of(trace)->depth - 1;
}

static inline const Layer *output_layer(const Trace *trace)
{
    return &net_of(trace)->layers[last_layer(trace)];
}

Operand operand_delta(const Trace *trace, int layer, int unit);
Operand operand_sum(const Trace *trace, int layer, int unit);
Operand operand_output(const Trace *trace, int layer, int unit);

/* Under dropout a hidden unit's activation is called u, and its output is z = u · d / (1 − P). */
static inline gboolean has_dropout(const Trace *trace, int layer)
{
    return trace->rule.dropout > 0 && layer < last_layer(trace);
}

Operand operand_activation(const Trace *trace, int layer, int unit);
void put_dropout_factor(Equation *equation, const Trace *trace, int layer, int unit);

/* Appends term `index` of a sum that belongs to the unit `at`. */
typedef void (*PutTerm)(Equation *equation, const Trace *trace, WeightIndex at, int index);

typedef struct {
    const double *values; /* of the terms */
    int count;
    int most, keep; /* how many to show, and one to show in any case, or −1 */
    PutTerm put;
} Sum;

/* The largest terms in their order, and then the rest as one, unless that rest is a single term. */
void put_sum(Equation *equation, const Trace *trace, WeightIndex at, Sum sum);

/* The number of the notes' equation for updating this layer (10 to 17), or 0 if they have none. */
int update_equation(const Trace *trace, int layer);
