#include "plot/network/focus.h"

#define LEAST_GRADIENT 1e-7 /* that nudging the weight measures well */
#define CLEAR_GRADIENT 1e-4 /* six decimals show three digits of this */

int column_size(const Net *net, int column)
{
    return column == 0 ? net->layers[0].inputs : net->layers[column - 1].units;
}

void focus_clamp(Focus *focus, const Net *net)
{
    focus->phase = CLAMP(focus->phase, 0, phase_count(net) - 1);
    focus->place = CLAMP(focus->place, 0, 2 * net->depth);
    for (int column = 0; column <= net->depth; column++)
        focus->units[column] = CLAMP(focus->units[column], 0, column_size(net, column) - 1);
}

static int layer_at(int place)
{
    return MAX(place - 1, 0) / 2;
}

gboolean focus_on_unit(const Focus *focus)
{
    return focus->place % 2 == 0;
}

int focus_place(const Focus *focus, const Net *net)
{
    const int layer = phase_at(net, focus->phase).layer;
    if (layer < 0 || layer == layer_at(focus->place))
        return focus->place;
    return 2 * layer + 1 + focus_on_unit(focus);
}

WeightIndex focus_weight(const Focus *focus, const Net *net)
{
    const int layer = layer_at(focus_place(focus, net));
    return (WeightIndex){layer, focus->units[layer + 1], focus->bias ? 0 : focus->units[layer] + 1};
}

gboolean focus_on_weight(const Focus *focus, const Net *net, WeightIndex at)
{
    const WeightIndex chosen = focus_weight(focus, net);
    return !focus_on_unit(focus) && at.layer == chosen.layer && at.unit == chosen.unit &&
           at.source == chosen.source;
}

int focus_hidden_layer(const Focus *focus, const Net *net)
{
    return MIN(layer_at(focus->place), net->depth - 2);
}

void focus_go_to(Focus *focus, const Net *net, int place)
{
    focus->place = CLAMP(place, 0, 2 * net->depth);
    focus->bias &= !focus_on_unit(focus);
    Phase phase = phase_at(net, focus->phase);
    if (phase.layer >= 0) {
        phase.layer = layer_at(focus->place);
        focus->phase = phase_index(net, phase);
    }
}

void focus_choose_weight(Focus *focus, const Net *net, WeightIndex at)
{
    focus->units[at.layer + 1] = at.unit;
    focus->bias = at.source == 0;
    if (!focus->bias)
        focus->units[at.layer] = at.source - 1;
    focus_go_to(focus, net, 2 * at.layer + 1);
}

void focus_move_down(Focus *focus, const Net *net, int steps)
{
    if (focus_on_unit(focus)) {
        focus->place = focus_place(focus, net);
        focus->units[focus->place / 2] += steps;
        focus_clamp(focus, net);
        return;
    }
    const WeightIndex at = focus_weight(focus, net);
    const int sources = net->layers[at.layer].inputs + 1;
    const int index =
        CLAMP(at.unit * sources + at.source + steps, 0, net->layers[at.layer].units * sources - 1);
    focus_choose_weight(focus, net, (WeightIndex){at.layer, index / sources, index % sources});
}

/* A gradient is δ times an input, so the largest of each give the steepest weight. */
WeightIndex steepest_weight(const Trace *trace, int layer)
{
    const LayerPass *pass = &trace->pass->layers[layer];
    WeightIndex at = {layer, 0, 0};
    pick_largest(pass->deltas, trace->after->layers[layer].units, 1, -1, &at.unit);
    pick_largest(pass->inputs, trace->after->layers[layer].inputs, 1, -1, &at.source);
    at.source += pass->inputs[at.source] != 0; /* if they are all 0, only the bias has a gradient */
    return at;
}

static double gradient_size(const Focus *focus, const Trace *trace, int layer)
{
    const WeightIndex at = {layer, focus->units[layer + 1],
                            focus->bias ? 0 : focus->units[layer] + 1};
    return fabs(trace_example_gradient(trace, at));
}

/* A hidden unit's δ is a factor of the gradients into it, and its output of those out of it. */
static int busiest_unit(const Trace *trace, int layer)
{
    const LayerPass *pass = &trace->pass->layers[layer];
    const gboolean hidden = layer + 1 < trace->after->depth;
    int best = 0;
    double largest = 0;
    for (int unit = 0; unit < trace->after->layers[layer].units; unit++) {
        const double size = fabs(pass->deltas[unit] * (hidden ? pass->outputs[unit] : 1));
        best = size > largest ? unit : best;
        largest = fmax(largest, size);
    }
    return best;
}

void focus_find_gradient(Focus *focus, const Trace *trace)
{
    const Net *net = trace->after;
    focus_clamp(focus, net);
    gboolean clear = TRUE;
    for (int layer = 0; layer < net->depth; layer++)
        clear &= gradient_size(focus, trace, layer) >= CLEAR_GRADIENT;
    if (clear)
        return;
    const int source = steepest_weight(trace, 0).source;
    focus->bias = source == 0;
    focus->units[0] = MAX(source - 1, 0);
    for (int layer = 0; layer < net->depth; layer++)
        focus->units[layer + 1] = busiest_unit(trace, layer);
    int layer = 0;
    while (layer + 1 < net->depth && gradient_size(focus, trace, layer) < LEAST_GRADIENT)
        layer++;
    focus->place = 2 * layer + 1;
}

gboolean focus_reached(const Focus *focus, const Net *net, PhaseKind kind, int layer)
{
    return focus->phase >= phase_index(net, (Phase){kind, layer});
}
