#include "net/pass.h"

Pass *pass_new(const Net *net)
{
    g_assert(net->depth > 0);
    size_t values = net->layers[0].inputs;
    for (int l = 0; l < net->depth; l++)
        values += 6 * (size_t)net->layers[l].units;

    Pass *pass = g_new0(Pass, 1);
    pass->depth = net->depth;
    pass->weight = 1;
    pass->x = g_new0(double, values);
    double *next = pass->x + net->layers[0].inputs;
    for (int l = 0; l < net->depth; l++) {
        const size_t units = net->layers[l].units;
        pass->layers[l] = (LayerPass){.inputs = l == 0 ? pass->x : pass->layers[l - 1].outputs,
                                      .sums = next,
                                      .outputs = next + units,
                                      .errors = next + 2 * units,
                                      .deltas = next + 3 * units,
                                      .activations = next + 4 * units,
                                      .factors = next + 5 * units};
        for (size_t unit = 0; unit < units; unit++)
            pass->layers[l].factors[unit] = 1;
        next += 6 * units;
    }
    return pass;
}

void pass_free(Pass *pass)
{
    if (pass)
        g_free(pass->x);
    g_free(pass);
}
