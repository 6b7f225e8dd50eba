/* The trace, its worked equations and the gradient check. */
#include "support/check.h"
#include "support/runs.h"
#include "train/worked/gradient_check.h"
#include "train/worked/working.h"

#define MAZUR "weights=mazur rate=0.5 momentum=0 freeze-bias=yes scale=none"

static const char *const cases[][2] = {
    {"mazur", MAZUR},
    {"xor", "hidden=0 output=step rate=0.1"},
    {"xor", "hidden=2 activation=step"},
    {"xor", "hidden=3 batch=all sum-batch=yes momentum=0"},
    {"moons", "hidden=3,4,2 activation=tanh,relu,linear l1=0.01 l2=0.02 init=1"},
    {"sine", "hidden=4 batch=7 decay=0.5 momentum=0.9"},
    {"iris", "optimizer=nesterov momentum=0.9 l2=0.01"},
    {"iris", "optimizer=adam batch=16"},
    {"iris", "output=softmax loss=squared"},
    {"iris", "output=sigmoid loss=cross-entropy"},
    {"iris", "hidden=5,4 activation=leaky-relu optimizer=rmsprop"},
    {"iris", "hidden=6,5 activation=sigmoid,linear dropout=0.3 batch=6"},
    {"iris", "class-weight=setosa=3,virginica=0.5 dropout=0.5"},
    {"iris", "class-weight=setosa=3 output=sigmoid batch=5"},
    {"iris", "class-weight=setosa=3 output=softmax loss=squared"},
    {"iris", "optimizer=rprop"},
    {"linnerud", "hidden=11 momentum=0 batch=1"},
};

/* Past the first epoch, so that momentum and decay have something to show. */
static Run *run_under_way(size_t index)
{
    Run *run = run_from(cases[index][0], cases[index][1]);
    run_advance(run, G_MAXINT);
    run_advance(run, 1);
    return run;
}

static gboolean next_weight(const Net *net, WeightIndex *at)
{
    if (++at->source > net->layers[at->layer].inputs)
        *at = (WeightIndex){at->layer, at->unit + 1, 0};
    if (at->unit == net->layers[at->layer].units)
        *at = (WeightIndex){at->layer + 1, 0, 0};
    return at->layer < net->depth;
}

/* --- A pocket calculator, to work the printed numbers as a student would. */

static gboolean take(const char **at, const char *word)
{
    *at += strspn(*at, " ");
    if (!g_str_has_prefix(*at, word))
        return FALSE;
    *at += strlen(word);
    return TRUE;
}

static double read_sum(const char **at);

static double read_closed(const char **at)
{
    const double value = read_sum(at);
    assert_true(take(at, ")"));
    return value;
}

static double step_of(double x)
{
    return x > 0;
}

static double sign_of(double x)
{
    return (x > 0) - (x < 0);
}

static double read_atom(const char **at)
{
    static const struct {
        const char *opening;
        double (*apply)(double);
    } functions[] = {{"exp(", exp},   {"ln(", log},       {"tanh(", tanh},
                     {"sqrt(", sqrt}, {"step(", step_of}, {"sign(", sign_of}};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (take(at, functions[i].opening))
            return functions[i].apply(read_closed(at));
    const gboolean larger = take(at, "max(");
    if (larger || take(at, "min(")) {
        const double first = read_sum(at);
        assert_true(take(at, ","));
        return (larger ? fmax : fmin)(first, read_closed(at));
    }
    if (take(at, "("))
        return read_closed(at);
    char *end;
    const double value = g_ascii_strtod(*at, &end);
    assert_ptr_not_equal(end, *at);
    *at = end;
    return value;
}

static double read_factor(const char **at)
{
    if (take(at, "−"))
        return -read_factor(at);
    const double value = read_atom(at);
    return take(at, "²") ? value * value : value;
}

static double read_product(const char **at)
{
    for (double value = read_factor(at);;) {
        if (take(at, "·"))
            value *= read_factor(at);
        else if (take(at, "/"))
            value /= read_factor(at);
        else
            return value;
    }
}

static double read_sum(const char **at)
{
    for (double value = read_product(at);;) {
        if (take(at, "+"))
            value += read_product(at);
        else if (take(at, "−"))
            value -= read_product(at);
        else
            return value;
    }
}

static void assert_works_out(const Equation *equation)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < equation->pieces->len; i++)
        g_string_append(line, g_array_index(equation->pieces, EquationPiece, i).number);
    const char *at = line->str;
    const double value = read_sum(&at), printed = g_ascii_strtod(equation->result.text, NULL);
    if (*at || !(fabs(value - printed) <= 1e-5 * (1 + fabs(printed))))
        fail_msg("%s = %s is %g, not %g", equation->left.symbol, line->str, value, printed);
}

static GPtrArray *every_equation(const Trace *trace, int terms)
{
    const int last = trace->after->depth - 1;
    GPtrArray *out = equations_new();
    work_input(out, trace, 0);
    work_softmax_total(out, trace, terms, -1);
    work_error(out, trace, terms, -1);
    work_shared_error(out, trace, terms, -1);
    work_rate(out, trace);
    WeightIndex at = {0};
    do {
        work_sum(out, trace, at, terms);
        work_activation(out, trace, at.layer, at.unit);
        work_delta(out, trace, at.layer, at.unit, terms, -1);
        work_update(out, trace, at, terms);
        if (at.layer == last)
            work_output_error(out, trace, at.unit);
    } while (next_weight(trace->after, &at));
    return out;
}

/* --- Tests */

TEST(mazurs_published_values)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);
    static const double after[2][2][2] = {{{0.149780716, 0.19956143}, {0.24975114, 0.29950229}},
                                          {{0.35891648, 0.408666186}, {0.511301270, 0.561370121}}};
    for (int i = 0; i < 8; i++)
        assert_near(weight_in(trace->after, (WeightIndex){i / 4, i / 2 % 2, 1 + i % 2}),
                    after[i / 4][i / 2 % 2][i % 2], 1e-7);
    assert_near(trace->error, 0.298371109, 1e-7);
    assert_near(trace->error_after, 0.291027924, 1e-6);
    assert_near(gradient_check(trace, (WeightIndex){0, 0, 1}).measured, 0.000438568, 1e-9);
    assert_near(gradient_check(trace, (WeightIndex){1, 0, 1}).measured, 0.082167041, 1e-8);
}

TEST(the_weights_afterwards_are_those_of_training)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_under_way(i);
        g_autoptr(Run) unwatched = run_copy(run);
        g_autoptr(Trace) trace = trace_next(run);
        run_advance(run, 1);
        run_advance(unwatched, 1);
        assert_same_net(trace->after, run->learner->net);
        assert_same_run(run, unwatched);
    }
}

TEST(every_printed_line_gives_its_printed_result)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_under_way(i);
        g_autoptr(Trace) trace = trace_next(run);
        for (int terms = 1; terms <= 16; terms *= 4) {
            trace_select(trace, (size_t)terms % trace->count);
            g_autoptr(GPtrArray) equations = every_equation(trace, terms);
            for (guint k = 0; k < equations->len; k++)
                assert_works_out(equations->pdata[k]);
        }
    }
}

TEST(every_optimizers_equations_give_their_results)
{
    for (const char *const *name = optimizer_names; *name; name++) {
        g_autofree char *settings = g_strconcat("hidden=3 optimizer=", *name, NULL);
        g_autoptr(Run) run = run_from("iris", settings);
        for (int update = 0; update < 12; update++, run_advance(run, 1)) {
            g_autoptr(Trace) trace = trace_next(run);
            g_autoptr(GPtrArray) equations = every_equation(trace, 4);
            for (guint k = 0; k < equations->len; k++)
                assert_works_out(equations->pdata[k]);
        }
    }
}

TEST(a_batchs_gradient_is_the_mean_of_its_examples)
{
    g_autoptr(Run) run = run_from("iris", "batch=7 momentum=0.9 l2=0.1");
    g_autoptr(Trace) trace = trace_next(run);
    WeightIndex at = {0};
    do {
        double mean = 0;
        for (size_t member = 0; member < 7; member++) {
            trace_select(trace, member);
            mean += gradient_check(trace, at).measured / 7;
        }
        assert_near(trace_batch_gradient(trace, at), mean, 1e-6);
    } while (next_weight(trace->after, &at));
}

TEST(a_what_if_takes_that_example_alone)
{
    g_autoptr(Run) run = run_from("iris", "batch=all momentum=0 rate=0.5");
    g_autoptr(Trace) trace = trace_what_if(run, SET_VALIDATION, 3);
    const WeightIndex at = {0, 2, 4};
    assert_near(trace->pass->x[1], run_rows(run, SET_VALIDATION).x[3 * 4 + 1], 0);
    assert_near(weight_in(trace->after, at) - weight_in(run->learner->net, at),
                -0.5 * gradient_check(trace, at).measured, 1e-6);
}

TEST(the_check_agrees_wherever_it_applies)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_under_way(i);
        g_autoptr(Trace) trace = trace_next(run);
        WeightIndex at = {0};
        do {
            const gboolean step = trace->after->layers[at.layer].activation == ACTIVATION_STEP;
            assert_int_equal(gradient_check(trace, at).verdict, step ? CHECK_STEP : CHECK_AGREES);
        } while (next_weight(trace->after, &at));
    }
}

TEST(saturated_and_very_deep_networks_raise_no_false_alarm)
{
    static const char *const hard[] = {"scale=none", "scale=none activation=relu rate=1e-6",
                                       "hidden=4,4,4,4,4,4,4,4,4,4,4,4 init=0.3",
                                       "init=20 loss=squared"};
    for (size_t i = 0; i < G_N_ELEMENTS(hard); i++) {
        g_autoptr(Run) run = run_from("wine", hard[i]);
        run_to_epoch(run, 3);
        g_autoptr(Trace) trace = trace_next(run);
        WeightIndex at = {0};
        do
            assert_int_not_equal(gradient_check(trace, at).verdict, CHECK_DIFFERS);
        while (next_weight(trace->after, &at));
    }
}

TEST(the_check_notices_a_wrong_delta_and_a_kink)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);
    trace->passes[0]->layers[0].deltas[0] *= 1.001;
    assert_int_equal(gradient_check(trace, (WeightIndex){0, 0, 1}).verdict, CHECK_DIFFERS);

    g_autoptr(Run) flat = run_from("xor", "activation=relu init=0");
    g_autoptr(Trace) kinked = trace_next(flat);
    assert_int_equal(gradient_check(kinked, (WeightIndex){0, 0, 0}).verdict, CHECK_KINK);
}

TEST(numbers_keep_to_six_decimals_and_stay_readable)
{
    assert_string_equal(number_worked(0.15f).text, "0.15");
    assert_string_equal(number_worked(-0.1384985616).text, "-0.138499");
    assert_string_equal(number_worked(1.105905967).text, "1.105906");
    assert_string_equal(number_worked(1234.56789).text, "1234.568");
    assert_string_equal(number_worked(0.000438568).text, "0.000439");
    assert_string_equal(number_worked(3.51234e-7).text, "3.512e-07");
    assert_string_equal(number_worked(-0.0).text, "0");
}

TEST(each_weight_has_a_name_of_its_own)
{
    const Shape shape = {.inputs = 12, .depth = 3, .units = {11, 12, 2}};
    g_autoptr(Net) net = net_new(&shape);
    assert_string_equal(name_weight(net, 0, 0, 11).text, "w[1]1,11");
    assert_string_equal(name_weight(net, 2, 1, 0).text, "v20");
    WeightIndex at = {0}, found;
    do {
        assert_true(weight_named(net, name_weight(net, at.layer, at.unit, at.source).text, &found));
        assert_memory_equal(&found, &at, sizeof at);
    } while (next_weight(net, &at));
    assert_false(weight_named(net, "v31", &found));
}

static gboolean from_the_third_time(void *times)
{
    return ++*(int *)times >= 3;
}

TEST(a_long_batch_is_given_up_part_way)
{
    g_autoptr(Run) run = run_from("moons", "rows=20000 batch=all");
    int times = 0;
    assert_null(trace_next_unless(run, (GiveUp){from_the_third_time, &times}));
    assert_between(times, 3, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mazurs_published_values),
        cmocka_unit_test(the_weights_afterwards_are_those_of_training),
        cmocka_unit_test(every_printed_line_gives_its_printed_result),
        cmocka_unit_test(every_optimizers_equations_give_their_results),
        cmocka_unit_test(a_batchs_gradient_is_the_mean_of_its_examples),
        cmocka_unit_test(a_what_if_takes_that_example_alone),
        cmocka_unit_test(the_check_agrees_wherever_it_applies),
        cmocka_unit_test(saturated_and_very_deep_networks_raise_no_false_alarm),
        cmocka_unit_test(the_check_notices_a_wrong_delta_and_a_kink),
        cmocka_unit_test(numbers_keep_to_six_decimals_and_stay_readable),
        cmocka_unit_test(each_weight_has_a_name_of_its_own),
        cmocka_unit_test(a_long_batch_is_given_up_part_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
