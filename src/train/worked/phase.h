/* An update is shown in phases: the input, each layer forward, the error, each layer backward, and
 * the change of the weights. */
#pragma once

#include "train/worked/symbols.h"
#include "train/worked/trace.h"

typedef enum { PHASE_INPUT, PHASE_FORWARD, PHASE_ERROR, PHASE_BACKWARD, PHASE_UPDATE } PhaseKind;

typedef struct {
    PhaseKind kind;
    int layer; /* of PHASE_FORWARD and PHASE_BACKWARD; otherwise −1 */
} Phase;

int phase_count(const Net *net);
Phase phase_at(const Net *net, int index);
int phase_index(const Net *net, Phase phase);

/* "input", "hidden 2", "output δ" */
Name phase_name(const Net *net, Phase phase);

/* "Back to hidden layer 2" */
char *phase_title(const Net *net, Phase phase);

/* A few sentences, of which the first can stand alone. They give away no number. */
char *phase_explanation(const Trace *trace, Phase phase);

/* "data row 57 (training), class setosa", for one of the batch. Rows are numbered as in their
 * table. */
char *example_description(const Trace *trace, size_t member);
