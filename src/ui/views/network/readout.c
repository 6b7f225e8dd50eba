#include "ui/views/network/readout.h"

#include "base/text.h"
#include "plot/figures/layers.h"

#define MOST_TERMS 12

/* "tanh(-1.91 + 1.66·x1 − 0.81·x2)", with the `most` largest weights. */
static char *unit_formula(const Net *net, int layer, int unit, int most)
{
    const Layer *shape = &net->layers[layer];
    g_autofree double *weights = g_new(double, shape->inputs);
    for (int i = 0; i < shape->inputs; i++)
        weights[i] = *layer_weight(shape, unit, i + 1);
    int sources[MOST_TERMS];
    const int count = pick_largest(weights, shape->inputs, most, -1, sources);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s(%s", activation_names[shape->activation],
                    number_short(shape->bias[unit], 3).text);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, " %s %s·%s", weights[sources[i]] < 0 ? "−" : "+",
                               number_short(fabs(weights[sources[i]]), 3).text,
                               name_source(net, layer, sources[i] + 1).text);
    if (count < shape->inputs)
        g_string_append_printf(text, " + %d more", shape->inputs - count);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static void read_out_unit(Status *status, const Problem *problem, const Net *net, int layer,
                          int unit, int width)
{
    g_autofree char *label = label_unit(problem, net, layer, unit);
    g_autofree char *title = text_fit(label, 24);
    const Name name = name_unit(net, layer, unit);
    for (int most = MOST_TERMS; most > 0; most--) {
        g_autofree char *formula = unit_formula(net, layer, unit, most);
        status_set(status, INK_CHANGE, layer < net->depth - 1 ? "Unit" : title, "%s = %s",
                   name.text, formula);
        if (text_width(status->title) + text_width(status->text) + 4 <= width)
            break;
    }
}

void network_readout(Status *status, const Problem *problem, const Net *net, const Focus *focus,
                     int width)
{
    const WeightIndex at = focus_weight(focus, net);
    g_autofree char *source = label_source(problem, net, at.layer, at.source);
    if (focus->place == 0) {
        const gboolean derived = focus->units[0] >= problem->inputs - problem->derived;
        status_set(status, INK_CHANGE, "Input", "%s%s", source,
                   derived ? ". Enter, or another click, switches it off." : "");
    } else if (focus_on_unit(focus)) {
        read_out_unit(status, problem, net, at.layer, at.unit, width);
    } else {
        g_autofree char *unit = label_unit(problem, net, at.layer, at.unit);
        status_set(status, INK_CHANGE, "Weight", "%s = %s, from %s to %s",
                   name_weight(net, at.layer, at.unit, at.source).text,
                   number_short(weight_in(net, at), 4).text, source, unit);
    }
}
