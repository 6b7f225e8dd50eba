#include "data/prepare/derived.h"

#include "base/error.h"
#include "data/limits.h"

#include <float.h>

static gboolean check_formula(const Derived *derived, const Formula *formula, const Table *table,
                              GError **error)
{
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->count; step++)
        if (step->operation == FORMULA_COLUMN && !derived->feature_of[step->column])
            return fail_usage(error,
                              "--derive: %s uses column %s, which is not one of the numeric inputs",
                              formula->text, table->columns[step->column].name);
    for (const DerivedInput *earlier = derived->inputs; &earlier->formula != formula; earlier++)
        if (strcmp(earlier->formula.text, formula->text) == 0)
            return fail_usage(error, "--derive: %s comes twice", formula->text);
    return TRUE;
}

gboolean derived_parse(Derived *derived, const char *list, const Table *table,
                       const Feature *features, int feature_count, GError **error)
{
    if (!list || !*list)
        return TRUE;
    derived->feature_of = g_new0(const Feature *, table->width);
    derived->place_of = g_new0(int, table->width);
    for (int i = 0, place = 0; i < feature_count; place += feature_width(&features[i++])) {
        derived->feature_of[features[i].column] = features[i].levels ? NULL : &features[i];
        derived->place_of[features[i].column] = place;
    }
    while (*list) {
        if (derived->count == MAX_DERIVED)
            return fail_usage(error, "--derive takes at most %d formulas", MAX_DERIVED);
        derived->inputs = g_renew(DerivedInput, derived->inputs, derived->count + 1);
        DerivedInput *input = &derived->inputs[derived->count++];
        input->feature = (Feature){.column = -1};
        if (!formula_parse(&input->formula, &list, table, error) ||
            !check_formula(derived, &input->formula, table, error))
            return FALSE;
    }
    return TRUE;
}

void derived_clear(Derived *derived)
{
    for (int i = 0; i < derived->count; i++)
        g_free(derived->inputs[i].formula.text);
    g_free(derived->inputs);
    g_free((void *)derived->feature_of);
    g_free(derived->place_of);
}

/* One example, as a row of the table or else as the network's inputs. */
typedef struct {
    const Derived *derived;
    const Table *table;
    size_t row;
    const float *x;
} DerivedSource;

static double column_value(int column, const void *context)
{
    const DerivedSource *source = context;
    const Feature *feature = source->derived->feature_of[column];
    if (!source->table)
        return feature->multiplier == 0
                   ? feature->offset
                   : feature_unscale(feature, source->x[source->derived->place_of[column]]);
    const double value = table_number(source->table, source->row, column);
    return isnan(value) ? feature->fill : feature_clip(feature, value);
}

/* NaN where the formula is undefined, or too large for a float. */
static double compute(const DerivedSource *source, int index)
{
    const double value =
        formula_evaluate(&source->derived->inputs[index].formula, column_value, source);
    return fabs(value) <= FLT_MAX ? value : NAN;
}

void derived_fit(Derived *derived, const Table *table, RowSet training, Scale scale)
{
    for (int k = 0; k < derived->count; k++) {
        Summary summary = {0};
        for (size_t i = 0; i < training.count; i++) {
            const double value =
                compute(&(DerivedSource){derived, table, .row = row_at(training, i)}, k);
            if (!isnan(value))
                summary_add(&summary, value);
        }
        Feature *feature = &derived->inputs[k].feature;
        *feature = (Feature){-1, .fill = summary.mean, .min = summary.min, .max = summary.max};
        feature_fit_scale(feature, &summary, scale);
    }
}

size_t derived_count_undefined(const Derived *derived, int index, const Table *table, RowSet rows,
                               size_t *first)
{
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        if (isnan(compute(&(DerivedSource){derived, table, .row = row_at(rows, i)}, index)) &&
            count++ == 0 && first)
            *first = row_at(rows, i);
    return count;
}

static void encode(const DerivedSource *source, float *out)
{
    for (int k = 0; k < source->derived->count; k++) {
        const Feature *feature = &source->derived->inputs[k].feature;
        const double value = compute(source, k);
        out[k] = feature_scale(feature, isnan(value) ? feature->fill : value);
    }
}

void derived_encode_row(const Derived *derived, const Table *table, size_t row, float *out)
{
    encode(&(DerivedSource){derived, table, .row = row}, out);
}

void derived_encode_inputs(const Derived *derived, const float *x, float *out)
{
    encode(&(DerivedSource){derived, .x = x}, out);
}
