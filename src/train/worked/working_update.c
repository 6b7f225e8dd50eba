/* This file writes the equations that lead from the deltas to one weight's new value. */
#include "train/worked/working_private.h"

/* What the equations of one weight's update have in common. */
typedef struct {
    const Trace *trace;
    WeightIndex at;
    WeightUpdate update;
    Operand weight;
    double gradient; /* with the penalties */
} WeightStep;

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
static double put_example(Equation *equation, const WeightStep *step, size_t member)
{
    const Trace *trace = step->trace;
    const WeightIndex at = step->at;
    const LayerPass *pass = &trace->passes[member - trace->first]->layers[at.layer];
    const Operand delta = operand(ROLE_DELTA, pass->deltas[at.unit], "%s#%zu",
                                  operand_delta(trace, at.layer, at.unit).symbol, member + 1);
    const Operand input = operand(ROLE_VALUE, pass_source(pass, at.source), "%s#%zu",
                                  operand_source(trace, at.layer, at.source).symbol, member + 1);
    equation_put(equation, "% · %", delta, input);
    return delta.value * input.value;
}

static void put_batch(Equation *equation, const WeightStep *step, int terms)
{
    const Trace *trace = step->trace;
    const size_t shown = MIN(trace->worked, (size_t)terms);
    const size_t first = MIN(trace->member, trace->first + trace->worked - shown);
    const double divisor = trace->rule.sum_batch ? 1 : (double)trace->count;
    double rest = -trace_batch_gradient(trace, step->at) * divisor;
    for (size_t t = 0; t < shown; t++) {
        equation_put(equation, t == 0 ? "−(" : "| + ");
        rest -= put_example(equation, step, first + t);
    }
    if (shown < trace->count)
        equation_put(equation, "| + %", operand(ROLE_REST, rest, "%zu more", trace->count - shown));
    equation_put(equation, trace->rule.sum_batch ? ")" : ") / %",
                 operand(ROLE_OTHER, divisor, "n"));
}

/* An optimizer's symbol, such as "m(w)" or "new w", with the weight's own name in place of w. */
static Operand named(const WeightStep *step, OperandRole role, double value, const char *symbol)
{
    const gboolean bracketed = g_str_has_suffix(symbol, "(w)");
    if (!bracketed && !g_str_has_suffix(symbol, "w"))
        return operand(role, value, "%s", symbol);
    Operand made = operand(role, value, "%.*s%s%s", (int)strlen(symbol) - 1 - bracketed, symbol,
                           step->weight.symbol, bracketed ? ")" : "");
    made.precise = bracketed && !optimizer_table[step->trace->rule.optimizer].extends_descent;
    return made;
}

static gboolean is_penalised(const WeightStep *step)
{
    const Rule *rule = &step->trace->rule;
    return step->at.source > 0 && (rule->l1 > 0 || rule->l2 > 0);
}

static void work_gradient(GPtrArray *out, const WeightStep *step, int terms)
{
    const Trace *trace = step->trace;
    const WeightIndex at = step->at;
    Equation *equation = equation_add(out, named(step, ROLE_OTHER, step->gradient, "g(w)"), NULL);
    if (trace->count > 1)
        put_batch(equation, step, terms);
    else
        equation_put(equation, "−% · %", operand_delta(trace, at.layer, at.unit),
                     operand_source(trace, at.layer, at.source));
    if (is_penalised(step) && trace->rule.l2 > 0)
        equation_put(equation, "| + % · %", operand(ROLE_OTHER, trace->rule.l2, "λ2"),
                     step->weight);
    if (is_penalised(step) && trace->rule.l1 > 0)
        equation_put(equation, "| + % · sign(%)", operand(ROLE_OTHER, trace->rule.l1, "λ1"),
                     step->weight);
}

/* The number for one of the symbols that OptimizerInfo's `equations` may use. */
static Operand look_up(const WeightStep *step, const char *symbol)
{
    const Trace *trace = step->trace;
    const OptimizerInfo *optimizer = &optimizer_table[trace->rule.optimizer];
    const WeightUpdate *update = &step->update;
    if (g_str_has_prefix(symbol, "last ")) {
        const gboolean velocity = g_strcmp0(symbol + strlen("last "), optimizer->velocity) == 0;
        const Net *memory = velocity ? trace->before->velocity : trace->before->variance;
        return named(step, ROLE_OTHER, memory ? weight_in(memory, step->at) : 0, symbol);
    }
    const struct {
        const char *symbol;
        OperandRole role;
        double value;
    } known[] = {
        {optimizer->velocity, ROLE_OTHER, update->velocity},
        {optimizer->variance, ROLE_OTHER, update->variance},
        {"Δw", ROLE_OTHER, update->change},
        {"g(w)", ROLE_OTHER, step->gradient},
        {"η", ROLE_OTHER, trace->rule.rate},
        {"α", ROLE_OTHER, trace->rule.momentum},
        {"w", ROLE_WEIGHT, step->weight.value},
        {"new w", ROLE_WEIGHT, weight_in(trace->after, step->at)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_strcmp0(symbol, known[i].symbol) == 0)
            return named(step, known[i].role, known[i].value, symbol);
    for (int i = 0; i < update->shown_count; i++)
        if (strcmp(symbol, update->shown[i].symbol) == 0)
            return named(step, ROLE_OTHER, update->shown[i].value, symbol);
    g_error("the optimizer's equations use {%s}, which its rule does not show", symbol);
}

/* Appends an equation such as "{new w} = {w} + {Δw}", with its numbers. */
static Equation *work_formula(GPtrArray *out, const WeightStep *step, const char *formula,
                              const char *reference)
{
    g_auto(GStrv) parts = g_strsplit_set(formula + 1, "{}", -1); /* symbol, text, symbol, text... */
    Equation *equation = equation_add(out, look_up(step, parts[0]), reference);
    equation_put(equation, parts[1] + strlen(" = "));
    for (char **part = parts + 2; *part; part += 2) {
        g_autofree char *pattern = g_strconcat("%", part[1], NULL);
        equation_put(equation, pattern, look_up(step, part[0]));
    }
    return equation;
}

/* The Δw of the notes, from the gradient or straight from δ. */
static void work_descent(GPtrArray *out, const WeightStep *step, gboolean by_gradient)
{
    const Trace *trace = step->trace;
    const WeightIndex at = step->at;
    const int number = by_gradient ? 0 : update_equation(trace, at.layer);
    const int with_momentum = at.layer == last_layer(trace) ? 22 : 23;
    g_autoptr(GString) reference = g_string_new(NULL);
    if (number)
        g_string_printf(reference, "eq. %d", number);
    if (trace->rule.momentum > 0)
        g_string_append_printf(reference, number ? ", %d" : "eq. %d", with_momentum);

    Equation *equation = work_formula(
        out, step, by_gradient ? "{Δw} = −{η} · {g(w)}" : "{Δw} = {η}", reference->str);
    if (!by_gradient)
        equation_put(equation, " · % · %", operand_delta(trace, at.layer, at.unit),
                     operand_source(trace, at.layer, at.source));
    if (trace->rule.momentum > 0)
        equation_put(equation, "| + % · %", look_up(step, "α"), look_up(step, "last Δw"));
}

void work_update(GPtrArray *out, const Trace *trace, WeightIndex at, int terms)
{
    const Rule *rule = &trace->rule;
    if (at.source == 0 && rule->freeze_bias)
        return;
    const double gradient = trace_batch_gradient(trace, at);
    WeightStep step = {.trace = trace,
                       .at = at,
                       .update = backprop_weight_update(trace->before, rule, at.layer, at.unit,
                                                        at.source, gradient),
                       .weight = operand_weight(trace, at)};
    step.gradient = gradient + step.update.penalty;

    /* The notes' equations go straight from δ to Δ. Anything more is clearer by way of g. */
    const OptimizerInfo *optimizer = &optimizer_table[rule->optimizer];
    const gboolean by_gradient = trace->count > 1 || is_penalised(&step) || optimizer->in_words;
    if (by_gradient)
        work_gradient(out, &step, terms);
    if (optimizer->extends_descent)
        work_descent(out, &step, by_gradient);
    for (int i = 0; i < OPTIMIZER_MOST_EQUATIONS && optimizer->equations[i]; i++)
        work_formula(out, &step, optimizer->equations[i], NULL);
}
