#include "net/examples.h"

#include <stdlib.h>

const Ending example_endings[] = {
    {ACTIVATION_SOFTMAX, LOSS_CROSS_ENTROPY}, {ACTIVATION_SOFTMAX, LOSS_SQUARED},
    {ACTIVATION_SIGMOID, LOSS_CROSS_ENTROPY}, {ACTIVATION_SIGMOID, LOSS_SQUARED},
    {ACTIVATION_LINEAR, LOSS_SQUARED},        {ACTIVATION_TANH, LOSS_SQUARED},
    {ACTIVATION_RELU, LOSS_SQUARED},          {ACTIVATION_STEP, LOSS_SQUARED},
};

Shape example_shape(const char *sizes, Activation hidden, Activation output)
{
    char *end;
    Shape shape = {.inputs = (int)strtol(sizes, &end, 10)};
    for (; *end; shape.depth++) {
        shape.units[shape.depth] = (int)strtol(end + 1, &end, 10);
        shape.activations[shape.depth] = *end ? hidden : output;
    }
    return shape;
}

Example *example_new(const char *sizes, Activation hidden, Activation output, size_t count)
{
    const Shape shape = example_shape(sizes, hidden, output);
    Random random = random_stream(g_str_hash(sizes), RANDOM_DATA, count);
    Net *net = net_new(&shape);
    net_randomize(net, INIT_GLOROT, &random);
    for (int l = 0; l < net->depth; l++)
        for (int unit = 0; unit < shape.units[l]; unit++)
            net->layers[l].bias[unit] = (float)random_between(&random, -0.3, 0.3);

    const size_t outputs = net_outputs(net);
    float *x = g_malloc_n(count, shape.inputs * sizeof(float));
    float *r = g_malloc0_n(count, outputs * sizeof(float));
    uint32_t *order = g_new(uint32_t, count);
    for (size_t row = 0; row < count; row++) {
        for (int j = 0; j < shape.inputs; j++)
            x[row * shape.inputs + j] = (float)random_between(&random, -1, 1);
        const uint32_t class = random_below(&random, MAX(outputs, 2));
        if (class < outputs)
            r[row * outputs + class] = 1;
        order[row] = row;
    }
    random_shuffle(&random, order, count);
    const Example example = {learner_new(net), {x, r, count, NULL}, order};
    return g_memdup2(&example, sizeof example);
}

void example_weigh(Example *example)
{
    float *weights = g_new(float, example->rows.count);
    for (size_t row = 0; row < example->rows.count; row++)
        weights[row] = (float)((row + 3) % 5) / 2;
    example->rows.weights = weights;
}

void example_free(Example *example)
{
    learner_free(example->learner);
    g_free((float *)example->rows.x);
    g_free((float *)example->rows.r);
    g_free((float *)example->rows.weights);
    g_free(example->order);
    g_free(example);
}

double example_distance(const Net *a, const Net *b)
{
    double largest = 0;
    for (size_t at = 0; at < a->block_size && !isnan(largest); at++)
        largest = MAX(largest, fabs((double)a->block[at] - b->block[at]));
    return largest;
}
