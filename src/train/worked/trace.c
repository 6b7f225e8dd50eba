/* A trace takes its new weights from the fast code, so that they are exactly those of training. It
 * takes each example's sums and deltas from the plain code, which keeps them all. */
#include "train/worked/trace.h"

static Trace *trace_new(const Run *run, SetKind set, const uint32_t *batch, size_t count,
                        GiveUp give_up)
{
    const Rows rows = run_rows(run, set);
    g_autoptr(Trace) trace = g_new(Trace, 1);
    *trace = (Trace){.problem = problem_ref(run->problem),
                     .settings = run->settings,
                     .rule = run_rule(run),
                     .epoch = run->epoch,
                     .update = run->update,
                     .before = learner_copy(run->learner),
                     .set = set,
                     .rows = rows,
                     .batch = g_memdup2(batch, count * sizeof *batch),
                     .count = count};

    g_autoptr(Learner) trained = learner_copy(run->learner);
    trained->give_up = give_up;
    learner_train(trained, &trace->rule, &rows, trace->batch, count);
    trace->after = g_steal_pointer(&trained->net);
    g_clear_pointer(&trained, learner_free); /* now, to make room for a large network's gradient */
    if (count > 1 && !give_up_now(give_up))
        trace->gradient =
            learner_gradient(trace->before->net, &trace->rule, &rows, trace->batch, count, give_up);
    if (give_up_now(give_up))
        return NULL;
    for (size_t t = 0; t < MIN(count, TRACE_WORKED); t++)
        trace->passes[t] = pass_new(trace->after);
    trace_select(trace, 0);
    return g_steal_pointer(&trace);
}

Trace *trace_next(const Run *run)
{
    return trace_next_unless(run, (GiveUp){0});
}

Trace *trace_next_unless(const Run *run, GiveUp give_up)
{
    return trace_new(run, SET_TRAIN, run->order + run_next_position(run), run_next_batch(run),
                     give_up);
}

Trace *trace_what_if(const Run *run, SetKind set, size_t row)
{
    const uint32_t order = row;
    Trace *trace = trace_new(run, set, &order, 1, (GiveUp){0});
    g_assert(trace); /* It was not asked to give up. */
    trace->what_if = TRUE;
    return trace;
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    for (int t = 0; t < TRACE_WORKED; t++)
        pass_free(trace->passes[t]);
    problem_unref(trace->problem);
    learner_free(trace->before);
    net_free(trace->after);
    net_free(trace->gradient);
    g_free(trace->batch);
    g_free(trace);
}

void trace_select(Trace *trace, size_t member)
{
    const Net *net = trace->before->net;
    const Rule *rule = &trace->rule;
    trace->member = member;
    trace->first = member - member % TRACE_WORKED;
    trace->worked = MIN(trace->count - trace->first, TRACE_WORKED);
    for (size_t t = 0; t < trace->worked; t++)
        backprop_example(net, rule, &trace->rows, trace->batch[trace->first + t], trace->passes[t]);
    trace->pass = trace->passes[member - trace->first];
    trace->r = trace->rows.r + (size_t)trace->batch[member] * net_outputs(net);
    trace->weight = trace->rows.weights ? trace->rows.weights[trace->batch[member]] : 1;
    trace->error = backprop_loss(net, rule->loss, trace->r, trace->pass);

    g_autoptr(Pass) again = pass_new(net);
    backprop_example(trace->after, rule, &trace->rows, trace->batch[member], again);
    trace->error_after = backprop_loss(trace->after, rule->loss, trace->r, again);
}

double trace_example_gradient(const Trace *trace, WeightIndex at)
{
    const LayerPass *pass = &trace->pass->layers[at.layer];
    return -pass->deltas[at.unit] * pass_source(pass, at.source);
}

double trace_batch_gradient(const Trace *trace, WeightIndex at)
{
    return trace->gradient ? weight_in(trace->gradient, at) : trace_example_gradient(trace, at);
}

int pick_largest(const double *values, int count, int most, int keep, int *picked)
{
    g_autofree gboolean *taken = g_new0(gboolean, count);
    if (keep >= 0)
        taken[keep] = TRUE;
    for (int n = keep >= 0; n < MIN(most, count); n++) {
        int best = -1;
        for (int i = 0; i < count; i++)
            if (!taken[i] && (best < 0 || fabs(values[i]) > fabs(values[best])))
                best = i;
        taken[best] = TRUE;
    }
    int written = 0;
    for (int i = 0; i < count; i++)
        if (taken[i])
            picked[written++] = i;
    return written;
}
