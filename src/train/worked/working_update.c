/* From the deltas to one weight's new value, under each rule. */
#include "train/worked/working_private.h"

/* What the equations of one weight's update have in common. */
typedef struct {
    const Trace *trace;
    WeightIndex at;
    WeightUpdate update;
    Operand weight, gradient, rate, momentum;
} Subject;

void work_rate(GPtrArray *out, const Trace *trace)
{
    if (trace->settings.decay == 0)
        return;
    equation_put(equation_add(out, operand(ROLE_OTHER, trace->rule.rate, "η"), NULL),
                 "% / (1 + % · %)", operand(ROLE_OTHER, trace->settings.rate, "rate"),
                 operand(ROLE_OTHER, trace->settings.decay, "decay"),
                 operand(ROLE_OTHER, (double)trace->epoch, "epochs"));
}

/* Appends δ · input for one example of a batch, marked with its place, and returns its value. */
static double put_example(Equation *equation, const Subject *subject, size_t member)
{
    const Trace *trace = subject->trace;
    const WeightIndex at = subject->at;
    const LayerPass *pass = &trace->passes[member - trace->first]->layers[at.layer];
    const Operand delta = operand(ROLE_DELTA, pass->deltas[at.unit], "%s#%zu",
                                  operand_delta(trace, at.layer, at.unit).symbol, member + 1);
    const Operand input = operand(ROLE_VALUE, pass_source(pass, at.source), "%s#%zu",
                                  operand_source(trace, at.layer, at.source).symbol, member + 1);
    equation_put(equation, "% · %", delta, input);
    return delta.value * input.value;
}

static void put_batch(Equation *equation, const Subject *subject, int terms)
{
    const Trace *trace = subject->trace;
    const size_t shown = MIN(trace->worked, (size_t)terms);
    const size_t first = MIN(trace->member, trace->first + trace->worked - shown);
    const double divisor = trace->rule.sum_batch ? 1 : (double)trace->count;
    double rest = -trace_batch_gradient(trace, subject->at) * divisor;
    for (size_t t = 0; t < shown; t++) {
        equation_put(equation, t == 0 ? "−(" : "| + ");
        rest -= put_example(equation, subject, first + t);
    }
    if (shown < trace->count)
        equation_put(equation, "| + %", operand(ROLE_REST, rest, "%zu more", trace->count - shown));
    equation_put(equation, trace->rule.sum_batch ? ")" : ") / %",
                 operand(ROLE_OTHER, divisor, "n"));
}

static gboolean is_penalised(const Subject *subject)
{
    const Rule *rule = &subject->trace->rule;
    return subject->at.source > 0 && (rule->l1 > 0 || rule->l2 > 0);
}

static void work_gradient(GPtrArray *out, const Subject *subject, int terms)
{
    const Trace *trace = subject->trace;
    const WeightIndex at = subject->at;
    Equation *equation = equation_add(out, subject->gradient, NULL);
    if (trace->count > 1)
        put_batch(equation, subject, terms);
    else
        equation_put(equation, "−% · %", operand_delta(trace, at.layer, at.unit),
                     operand_source(trace, at.layer, at.source));
    if (is_penalised(subject) && trace->rule.l2 > 0)
        equation_put(equation, "| + % · %", operand(ROLE_OTHER, trace->rule.l2, "λ2"),
                     subject->weight);
    if (is_penalised(subject) && trace->rule.l1 > 0)
        equation_put(equation, "| + % · sign(%)", operand(ROLE_OTHER, trace->rule.l1, "λ1"),
                     subject->weight);
}

static Operand change_of(const Subject *subject, double value)
{
    return operand(ROLE_OTHER, value, "Δ%s", subject->weight.symbol);
}

/* What the learner remembers for this weight, under the name of what replaces it. */
static Operand remembered(const Subject *subject, const Net *memory, Operand next)
{
    return operand(ROLE_OTHER, memory ? weight_in(memory, subject->at) : 0, "last %s", next.symbol);
}

/* Classical momentum, and the Δ that Nesterov's keeps too. */
static Operand work_descent(GPtrArray *out, const Subject *subject, gboolean by_gradient)
{
    const Trace *trace = subject->trace;
    const WeightIndex at = subject->at;
    const int number = by_gradient ? 0 : update_equation(trace, at.layer);
    const int with_momentum = at.layer == last_layer(trace) ? 22 : 23;
    g_autoptr(GString) reference = g_string_new(NULL);
    if (number)
        g_string_printf(reference, "eq. %d", number);
    if (trace->rule.momentum > 0)
        g_string_append_printf(reference, number ? ", %d" : "eq. %d", with_momentum);

    const Operand change = change_of(subject, subject->update.velocity);
    Equation *equation = equation_add(out, change, reference->str);
    if (by_gradient)
        equation_put(equation, "−% · %", subject->rate, subject->gradient);
    else
        equation_put(equation, "% · % · %", subject->rate, operand_delta(trace, at.layer, at.unit),
                     operand_source(trace, at.layer, at.source));
    if (trace->rule.momentum > 0)
        equation_put(equation, "| + % · %", subject->momentum,
                     remembered(subject, trace->before->velocity, change));
    return change;
}

static Operand work_adam(GPtrArray *out, const Subject *subject)
{
    const Learner *learner = subject->trace->before;
    const char *name = subject->weight.symbol;
    const Operand mean = operand(ROLE_OTHER, subject->update.velocity, "m(%s)", name);
    const Operand square = operand(ROLE_OTHER, subject->update.variance, "s(%s)", name);
    const Operand beta1 = operand(ROLE_OTHER, ADAM_BETA1, "β1");
    const Operand beta2 = operand(ROLE_OTHER, ADAM_BETA2, "β2");
    const double steps = (double)learner->adam_steps + 1;
    equation_put(equation_add(out, mean, NULL), "% · %| + (1 − %) · %", beta1,
                 remembered(subject, learner->velocity, mean), beta1, subject->gradient);
    equation_put(equation_add(out, square, NULL), "% · %| + (1 − %) · %²", beta2,
                 remembered(subject, learner->variance, square), beta2, subject->gradient);

    const Operand change = change_of(subject, subject->update.change);
    equation_put(equation_add(out, change, NULL), "−% · (% / %)| / (sqrt(% / %) + %)",
                 subject->rate, mean, operand(ROLE_OTHER, 1 - pow(ADAM_BETA1, steps), "c1"), square,
                 operand(ROLE_OTHER, 1 - pow(ADAM_BETA2, steps), "c2"),
                 operand(ROLE_OTHER, ADAM_EPSILON, "ε"));
    return change;
}

void work_update(GPtrArray *out, const Trace *trace, WeightIndex at, int terms)
{
    const Rule *rule = &trace->rule;
    if (at.source == 0 && rule->freeze_bias)
        return;
    const double gradient = trace_batch_gradient(trace, at);
    Subject subject = {.trace = trace,
                       .at = at,
                       .update = backprop_weight_update(trace->before, rule, at.layer, at.unit,
                                                        at.source, gradient),
                       .weight = operand_weight(trace, at),
                       .rate = operand(ROLE_OTHER, rule->rate, "η"),
                       .momentum = operand(ROLE_OTHER, rule->momentum, "α")};
    subject.gradient =
        operand(ROLE_OTHER, gradient + subject.update.penalty, "g(%s)", subject.weight.symbol);

    /* The notes' equations go straight from δ to Δ. Anything more is clearer by way of g. */
    const gboolean by_gradient =
        trace->count > 1 || is_penalised(&subject) || rule->optimizer != OPTIMIZER_SGD;
    if (by_gradient)
        work_gradient(out, &subject, terms);
    const Operand change = rule->optimizer == OPTIMIZER_ADAM
                               ? work_adam(out, &subject)
                               : work_descent(out, &subject, by_gradient);

    const Operand after =
        operand(ROLE_WEIGHT, weight_in(trace->after, at), "new %s", subject.weight.symbol);
    Equation *equation = equation_add(out, after, NULL);
    if (rule->optimizer == OPTIMIZER_NESTEROV)
        equation_put(equation, "% + % · %| − % · %", subject.weight, subject.momentum, change,
                     subject.rate, subject.gradient);
    else
        equation_put(equation, "% + %", subject.weight, change);
}
