/* Derived inputs, such as x1^2, come after the other inputs. Each is computed in the units of the
 * file, from inputs that have been filled in and clipped. It is then scaled like them. */
#pragma once

#include "data/prepare/feature.h"
#include "data/prepare/formula.h"

typedef struct {
    Formula formula;
    Feature feature; /* its scale; `fill` stands in where the formula is undefined */
} DerivedInput;

typedef struct {
    int count;
    DerivedInput *inputs;
    const Feature **feature_of; /* for each column: its feature if it is a numeric input, or NULL */
    int *place_of;              /* for each such column: its place among the network's inputs */
} Derived;

/* Parses a list of formulas, which may be NULL, over these features. It borrows them. */
gboolean derived_parse(Derived *derived, const char *list, const Table *table,
                       const Feature *features, int feature_count, GError **error);
void derived_clear(Derived *derived);

void derived_fit(Derived *derived, const Table *table, RowSet training, Scale scale);

/* How many of these rows leave one of the derived inputs undefined. If there are some, and `first`
 * is not NULL, it gets the first of them. */
size_t derived_count_undefined(const Derived *derived, int index, const Table *table, RowSet rows,
                               size_t *first);

/* Each writes the derived inputs of one example to `out`: from its row in the table, or from the
 * other inputs that the network gets. */
void derived_encode_row(const Derived *derived, const Table *table, size_t row, float *out);
void derived_encode_inputs(const Derived *derived, const float *x, float *out);
