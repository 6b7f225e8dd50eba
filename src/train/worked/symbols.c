#include "train/worked/symbols.h"

#include <string.h>

static gboolean is_output(const Net *net, int layer)
{
    return layer == net->depth - 1;
}

static Name indexed(const Net *net, int layer, char letter, int index)
{
    Name name;
    if (net->depth > 2 && layer >= 0 && !is_output(net, layer))
        g_snprintf(name.text, sizeof name.text, "%c[%d]%d", letter, layer + 1, index);
    else
        g_snprintf(name.text, sizeof name.text, "%c%d", letter, index);
    return name;
}

Name name_layer(const Net *net, int layer)
{
    Name name;
    if (is_output(net, layer))
        return (Name){"output"};
    if (net->depth == 2)
        return (Name){"hidden"};
    g_snprintf(name.text, sizeof name.text, "hidden %d", layer + 1);
    return name;
}

Name name_unit(const Net *net, int layer, int unit)
{
    return indexed(net, layer, is_output(net, layer) ? 'y' : 'z', unit + 1);
}

Name name_sum(const Net *net, int layer, int unit)
{
    return indexed(net, layer, is_output(net, layer) ? 'o' : 'a', unit + 1);
}

Name name_source(const Net *net, int layer, int source)
{
    return indexed(net, layer - 1, layer == 0 ? 'x' : 'z', source);
}

Name name_weight(const Net *net, int layer, int unit, int source)
{
    const Name row = indexed(net, layer, layer > 0 && is_output(net, layer) ? 'v' : 'w', unit + 1);
    Name name;
    g_snprintf(name.text, sizeof name.text, "%s%s%d", row.text,
               unit + 1 > 9 || source > 9 ? "," : "", source);
    return name;
}

gboolean net_has_weight(const Net *net, WeightIndex at)
{
    return at.layer < net->depth && at.unit < net->layers[at.layer].units &&
           at.source <= net->layers[at.layer].inputs;
}

double weight_in(const Net *net, WeightIndex at)
{
    return *layer_weight(&net->layers[at.layer], at.unit, at.source);
}

gboolean weight_named(const Net *net, const char *name, WeightIndex *at)
{
    for (int layer = 0; layer < net->depth; layer++) {
        for (int unit = 0; unit < net->layers[layer].units; unit++) {
            /* Only a unit whose bias's name begins in the same way can own it. */
            const Name bias = name_weight(net, layer, unit, 0);
            if (strncmp(bias.text, name, strlen(bias.text) - 1) != 0)
                continue;
            for (*at = (WeightIndex){layer, unit, 0}; at->source <= net->layers[layer].inputs;
                 at->source++)
                if (strcmp(name_weight(net, layer, unit, at->source).text, name) == 0)
                    return TRUE;
        }
    }
    return FALSE;
}
