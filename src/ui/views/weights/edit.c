#include "ui/views/weights/edit.h"

#include "base/error.h"
#include "base/text.h"
#include "plot/figures/subset.h"

#include <float.h>

static void tell_effect(App *app, const Run *run, WeightIndex at, float value)
{
    g_autoptr(Net) net = net_copy(run->learner->net);
    g_autoptr(Subset) subset = subset_new(run->problem, SET_TRAIN, rows_within(net, BUDGET_QUICK));
    const Rows rows = subset_rows(subset);
    const double old_value = weight_in(net, at);
    const double before = net_score(net, run->settings.loss, &rows).loss;
    *layer_weight(&net->layers[at.layer], at.unit, at.source) = value;
    app_message(app, "%s: %s → %s moved the training loss%s %s → %s.",
                name_weight(net, at.layer, at.unit, at.source).text,
                number_short(old_value, 3).text, number_short(value, 3).text,
                subset_is_whole(subset) ? "" : " (a sample)", number_short(before, 5).text,
                number_short(net_score(net, run->settings.loss, &rows).loss, 5).text);
}

static gboolean take_value(App *app, const char *text, void *context, GError **error)
{
    const WeightIndex at = *(const WeightIndex *)context;
    const Run *run = app_scene(app)->snapshot->run;
    g_autofree char *number = g_strstrip(g_strdup(text));
    char *end;
    const double value = g_ascii_strtod(number, &end);
    if (end == number || *end || !(fabs(value) <= FLT_MAX))
        return fail_with(error, "Type a number, such as -0.5.");
    if (!net_has_weight(run->learner->net, at))
        return fail_with(error, "The network no longer has this weight: press Esc.");
    tell_effect(app, run, at, (float)value);
    app_set_weight(app, at.layer, at.unit, at.source, value);
    return TRUE;
}

void edit_weight(App *app, WeightIndex *weight)
{
    const Net *net = app_scene(app)->snapshot->run->learner->net;
    const Name name = name_weight(net, weight->layer, weight->unit, weight->source);
    g_autofree char *label =
        g_strconcat("New value of ", weight->source ? "" : "the bias ", name.text, NULL);
    app_pause(app, TRUE);
    app_prompt(app, label, "", take_value, weight);
}
