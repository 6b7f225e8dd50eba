#include "train/worked/phase.h"

#include "base/text.h"

int phase_count(const Net *net)
{
    return 2 * net->depth + 3;
}

Phase phase_at(const Net *net, int index)
{
    if (index <= 0)
        return (Phase){PHASE_INPUT, -1};
    if (index <= net->depth)
        return (Phase){PHASE_FORWARD, index - 1};
    if (index == net->depth + 1)
        return (Phase){PHASE_ERROR, -1};
    if (index <= 2 * net->depth + 1)
        return (Phase){PHASE_BACKWARD, 2 * net->depth + 1 - index};
    return (Phase){PHASE_UPDATE, -1};
}

int phase_index(const Net *net, Phase phase)
{
    const int indices[] = {
        [PHASE_INPUT] = 0,
        [PHASE_FORWARD] = phase.layer + 1,
        [PHASE_ERROR] = net->depth + 1,
        [PHASE_BACKWARD] = 2 * net->depth + 1 - phase.layer,
        [PHASE_UPDATE] = 2 * net->depth + 2,
    };
    return indices[phase.kind];
}

Name phase_name(const Net *net, Phase phase)
{
    static const Name plain[] = {
        [PHASE_INPUT] = {"input"}, [PHASE_ERROR] = {"error"}, [PHASE_UPDATE] = {"update"}};
    if (phase.layer < 0)
        return plain[phase.kind];
    Name name = name_layer(net, phase.layer);
    if (phase.kind == PHASE_BACKWARD)
        g_strlcat(name.text, " δ", sizeof name.text);
    return name;
}

char *phase_title(const Net *net, Phase phase)
{
    static const char *const titles[] = {
        [PHASE_INPUT] = "The example", [PHASE_FORWARD] = "Forward to %s",
        [PHASE_ERROR] = "The error",   [PHASE_BACKWARD] = "Back to %s",
        [PHASE_UPDATE] = "The update",
    };
    if (phase.layer < 0)
        return g_strdup(titles[phase.kind]);
    g_autofree char *layer =
        net->depth > 2 && phase.layer < net->depth - 1
            ? g_strdup_printf("hidden layer %d", phase.layer + 1)
            : g_strdup_printf("the %s layer", name_layer(net, phase.layer).text);
    return g_strdup_printf(titles[phase.kind], layer);
}

static void explain_input(GString *out, const Trace *trace)
{
    g_string_append(out, "The example's values are the inputs x, and r is the right answer.");
    if (trace->settings.data.scale != SCALE_NONE && trace->problem->sets[SET_TRAIN].count > 1)
        g_string_append(out, " Inputs are first scaled to a similar size.");
    g_string_append(out, " Unit 0 of each layer is always 1, so its weight acts as a bias.");
}

static void explain_forward(GString *out, const Trace *trace, int layer)
{
    g_string_append_printf(out, "Each unit adds its bias to its inputs times their weights. %s",
                           activation_table[trace->after->layers[layer].activation].value_in_words);
    if (trace->rule.dropout > 0 && layer < trace->after->depth - 1)
        g_string_append(out,
                        " Dropout then switches each unit off with chance P, which sets its d to "
                        "0. It divides the others by 1 − P, so that the average stays the same.");
}

static void explain_error(GString *out, const Trace *trace)
{
    g_string_append(out,
                    trace->rule.loss == LOSS_SQUARED
                        ? "The error is half the squared difference between target and output."
                        : "Cross-entropy is −ln of the probability given to the right answer.");
    if (trace->rows.weights)
        g_string_append(out, " It is multiplied by c, which says how much this example counts.");
    g_string_append(out, " It is 0 for a perfect answer, and the update aims to lower it.");
}

static const char *output_delta_words(const Trace *trace, Activation activation)
{
    if (activation == ACTIVATION_STEP)
        return "A step has no slope, so the perceptron rule uses the difference r − y.";
    if (trace->rule.loss == LOSS_CROSS_ENTROPY)
        return "With cross-entropy the output's slope cancels, which leaves r − y.";
    if (activation == ACTIVATION_LINEAR)
        return "For a linear output δ is simply r − y.";
    if (activation == ACTIVATION_SOFTMAX)
        return "Raising one softmax output lowers the others, so their errors count too.";
    return "It is r − y times the slope of the output's activation.";
}

static void explain_backward(GString *out, const Trace *trace, int layer)
{
    const Activation activation = trace->after->layers[layer].activation;
    if (layer == trace->after->depth - 1)
        g_string_append_printf(out, "δ says which way a unit's sum should move, and how much. %s",
                               output_delta_words(trace, activation));
    else
        g_string_append_printf(
            out,
            "Each unit of the next layer sends back its δ, times the weight that joins them. %s",
            activation_table[activation].slope_in_words);
    if (layer < trace->after->depth - 1 && trace->rule.dropout > 0)
        g_string_append(out, " A dropped unit played no part, so its δ is 0.");
    if (layer == trace->after->depth - 1 && trace->rows.weights)
        g_string_append(out, " The example's weight c multiplies it.");
}

static void explain_update(GString *out, const Trace *trace)
{
    const Rule *rule = &trace->rule;
    const OptimizerInfo *optimizer = &optimizer_table[rule->optimizer];
    const gboolean penalised = rule->l1 > 0 || rule->l2 > 0;
    if (trace->count > 1)
        g_string_append_printf(out,
                               "Each weight moves against g, the %s gradient of n = %s examples. "
                               "#2 marks a number from the second example.",
                               rule->sum_batch ? "summed" : "mean",
                               number_grouped((gint64)trace->count).text);
    else if (penalised || optimizer->in_words)
        g_string_append(out, "Each weight moves against its gradient g, the slope of the error.");
    else
        g_string_append(out, "A weight moves by the rate, times its unit's δ, times its input.");

    if (penalised)
        g_string_append(out, " The penalty λ pulls weights, but not biases, towards 0.");
    if (optimizer->extends_descent && rule->momentum > 0)
        g_string_append(out, " Momentum adds α times the last change.");
    if (optimizer->in_words)
        g_string_append_printf(out, " %s", optimizer->in_words);
    if (rule->freeze_bias)
        g_string_append(out, " The biases are frozen.");
}

char *phase_explanation(const Trace *trace, Phase phase)
{
    GString *out = g_string_new(NULL);
    switch (phase.kind) {
    case PHASE_INPUT:
        explain_input(out, trace);
        break;
    case PHASE_FORWARD:
        explain_forward(out, trace, phase.layer);
        break;
    case PHASE_ERROR:
        explain_error(out, trace);
        break;
    case PHASE_BACKWARD:
        explain_backward(out, trace, phase.layer);
        break;
    case PHASE_UPDATE:
        explain_update(out, trace);
        break;
    }
    return g_string_free(out, FALSE);
}

char *example_description(const Trace *trace, size_t member)
{
    const size_t row = trace->batch[member];
    const Problem *problem = trace->problem;
    const Examples *examples = &problem->sets[trace->set];
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "data row %s (%s)",
                    number_grouped((gint64)examples->source_rows[row] + 1).text,
                    trace->set == SET_TRAIN ? "training" : "validation");
    if (problem->class_count > 0) {
        const int actual = net_class_of(examples->r + row * problem->outputs, problem->outputs);
        g_autofree char *name = text_fit(problem->classes[actual], 24);
        g_string_append_printf(out, ", class %s", name);
    }
    return g_strdup(out->str);
}
