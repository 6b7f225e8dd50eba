#include "plot/figures/subset.h"

#include "base/text.h"
#include "net/evaluate.h"

#include <math.h>
#include <string.h>

#define ROW_OVERHEAD 2000 /* what a row costs beside its weights, in multiply-adds */
#define FEWEST_ROWS 16
#define MOST_SORTED 4096 /* rows, which are enough to find each class's share */

size_t rows_within(const Net *net, double budget)
{
    return MAX((size_t)(budget / (double)(net_weight_count(net) + ROW_OVERHEAD)), FEWEST_ROWS);
}

int side_within(const Net *net, double budget, int most)
{
    return CLAMP((int)sqrt((double)rows_within(net, budget)), 4, most);
}

static size_t whole_count(const Subset *subset)
{
    return subset->problem->sets[subset->set].count;
}

/* Copies `count` evenly spaced rows out of `listed`. A NULL list stands for the set's own order. */
static void gather(Subset *subset, size_t count, const size_t *list, size_t listed)
{
    const Examples *whole = &subset->problem->sets[subset->set];
    const size_t inputs = subset->problem->inputs, outputs = subset->problem->outputs;
    Examples *part = &subset->examples;
    part->count = count;
    part->x = g_new(float, inputs *count);
    part->r = g_new(float, outputs *count);
    part->source_rows = g_new(uint32_t, count);
    part->weights = whole->weights ? g_new(float, count) : NULL;
    subset->origins = g_new(size_t, count);
    for (size_t i = 0; i < count; i++) {
        const size_t place = (guint64)i * listed / count;
        const size_t row = subset->origins[i] = list ? list[place] : place;
        memcpy(part->x + i * inputs, whole->x + row * inputs, inputs * sizeof(float));
        memcpy(part->r + i * outputs, whole->r + row * outputs, outputs * sizeof(float));
        part->source_rows[i] = whole->source_rows[row];
        if (part->weights)
            part->weights[i] = whole->weights[row];
    }
}

Subset *subset_new(const Problem *problem, SetKind set, size_t most)
{
    g_assert(set != SET_TEST);
    Subset *subset = g_new(Subset, 1);
    *subset = (Subset){problem, set, problem->sets[set], NULL};
    if (most < whole_count(subset))
        gather(subset, most, NULL, whole_count(subset));
    return subset;
}

static int compare_classes(const void *a, const void *b, void *data)
{
    const Subset *whole = data;
    return subset_class(whole, *(const size_t *)a) - subset_class(whole, *(const size_t *)b);
}

Subset *subset_in_proportion(const Problem *problem, SetKind set, size_t most)
{
    const guint listed = (guint)MIN(problem->sets[set].count, MOST_SORTED);
    if (problem->class_count == 0 || most >= listed)
        return subset_new(problem, set, most);
    Subset *subset = subset_new(problem, set, G_MAXSIZE);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t row = 0; row < listed; row++)
        g_array_append_val(list, row);
    g_array_sort_with_data(list, compare_classes, subset);
    gather(subset, most, &g_array_index(list, size_t, 0), listed);
    return subset;
}

void subset_free(Subset *subset)
{
    if (subset && !subset_is_whole(subset)) {
        g_free(subset->examples.x);
        g_free(subset->examples.r);
        g_free(subset->examples.source_rows);
        g_free(subset->examples.weights);
        g_free(subset->origins);
    }
    g_free(subset);
}

gboolean subset_is_whole(const Subset *subset)
{
    return subset->examples.count == whole_count(subset);
}

Rows subset_rows(const Subset *subset)
{
    return (Rows){.x = subset->examples.x,
                  .r = subset->examples.r,
                  .count = subset->examples.count,
                  .weights = subset->examples.weights};
}

const float *subset_x(const Subset *subset, size_t index)
{
    return subset->examples.x + index * subset->problem->inputs;
}

const float *subset_r(const Subset *subset, size_t index)
{
    return subset->examples.r + index * subset->problem->outputs;
}

size_t subset_origin(const Subset *subset, size_t index)
{
    return subset->origins ? subset->origins[index] : index;
}

int subset_class(const Subset *subset, size_t index)
{
    const Problem *problem = subset->problem;
    return problem->class_count ? net_class_of(subset_r(subset, index), problem->outputs) : 0;
}

float *subset_activate(const Subset *subset, const Net *net, int layer)
{
    const size_t count = subset->examples.count * net->layers[layer].units;
    float *outputs = g_new(float, count);
    net_activate(net, layer, subset->examples.x, subset->examples.count, outputs);
    return outputs;
}

Metrics *subset_metrics(const Subset *subset, const Net *net, const Settings *settings,
                        GiveUp give_up)
{
    Problem sampled = *subset->problem;
    sampled.sets[subset->set] = subset->examples;
    return metrics_measure(&sampled, subset->set, net, settings->loss, settings->threshold,
                           give_up);
}

Net *subset_gradient(const Subset *subset, const Net *net, Loss loss)
{
    const Rows rows = subset_rows(subset);
    g_autofree uint32_t *order = g_new(uint32_t, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        order[i] = (uint32_t)i;
    return learner_gradient(net, &(Rule){.loss = loss}, &rows, order, rows.count, (GiveUp){0});
}

Pen subset_pen(const Subset *subset)
{
    return subset->set == SET_TRAIN ? PEN_TRAINING : PEN_VALIDATION;
}

char *subset_describe(const Subset *subset)
{
    const NumberText whole = number_grouped((gint64)whole_count(subset));
    if (subset_is_whole(subset))
        return g_strdup_printf("%s %s row%s", whole.text, set_names[subset->set],
                               text_plural(whole_count(subset)));
    return g_strdup_printf("a sample of %s of %s %s rows",
                           number_grouped((gint64)subset->examples.count).text, whole.text,
                           set_names[subset->set]);
}

char *subset_title(const Subset *subset, const char *what)
{
    g_autofree char *rows = subset_describe(subset);
    return g_strconcat(what, ", ", rows, NULL);
}

SetKind judged_set(const Problem *problem)
{
    return problem->sets[SET_VALIDATION].count ? SET_VALIDATION : SET_TRAIN;
}
