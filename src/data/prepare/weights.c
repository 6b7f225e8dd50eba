#include "data/prepare/weights.h"

#include "base/error.h"
#include "data/names.h"

static double weight_of(const Weighting *weighting, const Dataset *dataset, size_t row)
{
    return weighting->scale * (weighting->of_rows ? table_weight(dataset->table, row) : 1) *
           (weighting->of_class ? weighting->of_class[dataset->class_of[row]] : 1);
}

/* Every class gets the same total weight. */
static void balance(Weighting *weighting, const Dataset *dataset, RowSet training)
{
    const int classes = dataset->classes->count;
    g_autofree double *totals = g_new0(double, classes);
    double all = 0;
    for (size_t i = 0; i < training.count; i++) {
        const double weight = weight_of(weighting, dataset, training.list[i]);
        totals[dataset->class_of[training.list[i]]] += weight;
        all += weight;
    }
    for (int k = 0; k < classes; k++)
        weighting->of_class[k] = totals[k] > 0 ? all / (classes * totals[k]) : 1;
}

/* A name may hold commas and equals signs, as in <=50K=3, so an item ends only after "=number". */
static gboolean parse_list(Weighting *weighting, const Levels *classes, const char *list,
                           GError **error)
{
    g_auto(GStrv) parts = g_strsplit(list, ",", -1);
    g_autoptr(GString) item = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_string_append_printf(item, "%s%s", item->len ? "," : "", *part);
        const char *equals = strrchr(item->str, '=');
        double weight;
        if (!equals || !number_parse_plain(span_trim(span_of(equals + 1)), &weight))
            continue;
        g_autofree char *name = span_copy(span_trim((Span){item->str, equals}));
        const Excerpt shown = text_excerpt(name);
        const int class = levels_find(classes, name);
        if (class < 0) {
            g_autofree char *known =
                names_join((const char *const *)classes->names, classes->count, 10);
            return fail_usage(error, "--class-weight: there is no class '%s'; the classes are %s",
                              shown.text, known);
        }
        if (weight < 0)
            return fail_usage(error, "--class-weight: the weight of '%s' must not be negative",
                              shown.text);
        weighting->of_class[class] = weight;
        g_string_truncate(item, 0);
    }
    return item->len == 0 ||
           fail_usage(error, "--class-weight must be 'balanced', or a list such as sick=5,well=1");
}

static gboolean weigh_classes(Weighting *weighting, const Dataset *dataset, RowSet training,
                              const char *option, GError **error)
{
    if (!dataset->classes)
        return fail_usage(error, "--class-weight is for classification, and %s is a regression",
                          dataset->name);
    weighting->of_class = g_new(double, dataset->classes->count);
    for (int k = 0; k < dataset->classes->count; k++)
        weighting->of_class[k] = 1;
    if (strcmp(option, "balanced") != 0)
        return parse_list(weighting, dataset->classes, option, error);
    balance(weighting, dataset, training);
    return TRUE;
}

gboolean weighting_fit(Weighting *weighting, const Dataset *dataset, RowSet training,
                       const char *option, GError **error)
{
    *weighting = (Weighting){NULL, dataset->table->weights && !dataset->first_rules, 1};
    if (option && !weigh_classes(weighting, dataset, training, option, error))
        return FALSE;
    if (!weighting->of_class && !weighting->of_rows)
        return TRUE;
    double total = 0;
    for (size_t i = 0; i < training.count; i++)
        total += weight_of(weighting, dataset, training.list[i]);
    if (total == 0)
        return fail_with(error,
                         "%s: every training row has the weight 0, so nothing can be learned",
                         dataset->name);
    weighting->scale = (double)training.count / total;
    return TRUE;
}

float *weighting_apply(const Weighting *weighting, const Dataset *dataset, RowSet rows)
{
    if (!weighting->of_class && !weighting->of_rows)
        return NULL;
    float *weights = g_new(float, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        weights[i] = (float)MIN(weight_of(weighting, dataset, row_at(rows, i)), G_MAXFLOAT);
    return weights;
}
