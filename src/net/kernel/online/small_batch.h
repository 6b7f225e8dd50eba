/* This is training in batches of a few rows. Each row goes forward and backward by itself, in its
 * own part of the scratch memory. Then one product for each layer updates the weights. */
#pragma once

#include "net/kernel/batch/tile.h"
#include "net/kernel/online/one_example.h"

/* `first` is this layer for the batch's first row. The next row's values are `stride` further. */
INLINE void update_from_rows(const Update *update, const OnlineLayer *first, size_t count,
                             size_t stride)
{
    const LayerScan *scan = &first->forward[0];
    const float *by_line = scan->dots ? first->deltas : scan->input;
    const float *by_column = scan->dots ? scan->input : first->deltas;
    multiply_tiles(&(Product){
        .c = {update->weights.weights + scan->offset, scan->lines, scan->length, scan->stride},
        .a = {by_line, scan->lines, count, stride, TRUE, NULL},
        .b = {by_column, count, scan->length, stride, FALSE, NULL},
        .descent = &update->weights,
        .offset = scan->offset});
    for (size_t at = 0; at < first->units; at += LANES) {
        Vector sum = {0};
        for (size_t t = 0; t < count; t++)
            sum += load(first->deltas + t * stride + at);
        descend(METHOD_ANY, &update->biases, first->bias + at, sum, splat(update->biases.gain));
    }
}

FUNCTION void train_small_batches(Learner *learner, const Rule *rule, const Rows *rows,
                                  const uint32_t *order, size_t count)
{
    const Net *net = learner->net;
    const size_t depth = net->depth, inputs = net->layers[0].inputs, outputs = net_outputs(net),
                 stride = online_scratch_size(net);
    float *scratch = learner_scratch(learner, rule->batch * stride);
    learner_prepare(learner, rule);
    g_autofree OnlineLayer *plans = g_new(OnlineLayer, rule->batch * depth);
    for (size_t t = 0; t < rule->batch; t++)
        plan_layers(net, scratch + t * stride, plans + t * depth);

    for (size_t start = 0; start < count; start += rule->batch) {
        const size_t size = MIN(rule->batch, count - start);
        /* No row depends on another, so in this order the processor overlaps their work. */
        for (size_t t = 0; t < size; t++) {
            prefetch_ahead(rows, order + start + t, count - start - t, inputs, outputs);
            copy_line(scratch + t * stride, rows->x + order[start + t] * inputs, inputs);
        }
        for (size_t t = 0; t < size; t++)
            forward_only(net, plans + t * depth, plans + (t + 1) * depth - 1,
                         rule->dropout > 0 ? rule : NULL, order[start + t]);
        for (size_t t = 0; t < size; t++)
            backward_pass(net, plans + t * depth, plans + (t + 1) * depth - 1, 0, rule, rows,
                          order[start + t]);
        const Update update = plan_update(learner, rule, size);
        for (size_t l = 0; l < depth; l++)
            update_from_rows(&update, &plans[l], size, stride);
        learner_count_step(learner, rule);
    }
}
