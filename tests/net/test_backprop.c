/* The plain equations, against finite differences and published values. */
#include "net/backprop.h"
#include "net/dropout.h"
#include "net/evaluate.h"
#include "net/examples.h"
#include "support/check.h"

#include <float.h>

#define WIDEST 8
#define MOST_WEIGHTS 12

typedef struct {
    const float *weight;
    double amount;
} Nudge;

static double squash(Activation activation, double a)
{
    return activation == ACTIVATION_SIGMOID      ? (1 + tanh(a / 2)) / 2
           : activation == ACTIVATION_TANH       ? sinh(a) / cosh(a)
           : activation == ACTIVATION_RELU       ? (a + fabs(a)) / 2
           : activation == ACTIVATION_LEAKY_RELU ? 0.505 * a + 0.495 * fabs(a)
           : activation == ACTIVATION_STEP       ? a > 0
           : activation == ACTIVATION_SOFTMAX    ? exp(a)
                                                 : activation_value(activation, a);
}

/* Shares no code with net/, but for the value of an activation that is not listed above. */
static double naive_loss(const Net *net, const Rule *rule, const Rows *rows, Nudge nudge)
{
    double in[WIDEST + 1] = {1}, out[WIDEST] = {0}, error = 0;
    for (int j = 0; j < net->layers[0].inputs; j++)
        in[j + 1] = rows->x[j];
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++) {
        double total = 0;
        for (int h = 0; h < layer->units; h++) {
            double a = 0;
            for (int j = 0; j <= layer->inputs; j++) {
                const float *w = layer_weight(layer, h, j);
                a += (*w + (w == nudge.weight ? nudge.amount : 0)) * in[j];
            }
            total += out[h] = squash(layer->activation, a);
        }
        for (int h = 0; h < layer->units; h++)
            in[h + 1] = layer->activation == ACTIVATION_SOFTMAX ? out[h] / total : out[h];
        const int l = (int)(layer - net->layers);
        for (int h = 0; h < layer->units && l < net->depth - 1; h++)
            in[h + 1] *= dropout_keeps(rule, 0, l, h) / (1.0 - rule->dropout);
    }
    for (int i = 0; i < net_outputs(net); i++) {
        const double y = in[i + 1], r = rows->r[i];
        if (rule->loss == LOSS_SQUARED)
            error += pow(r - y, 2) / 2;
        else if (net->layers[net->depth - 1].activation == ACTIVATION_SOFTMAX)
            error -= r * log(y);
        else
            error -= r * log(y) + (1 - r) * log(1 - y);
    }
    return rows->weights ? error * rows->weights[0] : error;
}

static void check_gradient(const Net *net, const Rule *rule, const Rows *rows)
{
    g_autoptr(Net) gradient = backprop_gradient(net, rule, rows, NULL, 1);
    for (int l = 0; l < net->depth; l++) {
        for (int h = 0; h < net->layers[l].units; h++) {
            for (int j = 0; j <= net->layers[l].inputs; j++) {
                const float *w = layer_weight(&net->layers[l], h, j);
                const double rise = naive_loss(net, rule, rows, (Nudge){w, 1e-6}) -
                                    naive_loss(net, rule, rows, (Nudge){w, -1e-6});
                const float found = *layer_weight(&gradient->layers[l], h, j);
                assert_near(found, rise / 2e-6, 1e-6 + FLT_EPSILON * fabsf(found));
            }
        }
    }
    g_autoptr(Pass) pass = pass_new(net);
    backprop_example(net, rule, rows, 0, pass);
    assert_near(backprop_loss(net, rule->loss, rows->r, pass),
                naive_loss(net, rule, rows, (Nudge){0}), 1e-12);
}

TEST(gradients_match_finite_differences)
{
    static const char *const shapes[] = {"3-2", "2-5-1", "6-4-3", "3-7-5-4", "4-3-8-2-5-3"};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        for (int e = 0; e < EXAMPLE_ENDINGS; e++) {
            const Ending *ending = &example_endings[e];
            if (ending->output == ACTIVATION_STEP) /* the perceptron rule is no gradient */
                continue;
            for (Activation hidden = 0; hidden < ACTIVATION_SOFTMAX; hidden++) {
                g_autoptr(Example) example = example_new(shapes[s], hidden, ending->output, 1);
                if (s % 2)
                    example_weigh(example);
                check_gradient(example->learner->net, &(Rule){.loss = ending->loss},
                               &example->rows);
                const Rule dropping = {.loss = ending->loss, .dropout = 0.4F, .dropout_key = e};
                check_gradient(example->learner->net, &dropping, &example->rows);
            }
        }
    }
}

typedef void (*Trainer)(Learner *learner, const Rule *rule, const Rows *rows, int updates);

static void plainly(Learner *learner, const Rule *rule, const Rows *rows, int updates)
{
    for (int update = 0; update < updates; update++) {
        g_autoptr(Net) gradient = backprop_gradient(learner->net, rule, rows, NULL, 1);
        backprop_update(learner, rule, gradient);
    }
}

static void quickly(Learner *learner, const Rule *rule, const Rows *rows, int updates)
{
    g_autofree uint32_t *first_row = g_new0(uint32_t, updates);
    learner_train(learner, rule, rows, first_row, updates);
}

static const Trainer trainers[] = {plainly, quickly};

/* The weights come unit by unit, each with its bias first. */
static Learner *learner_of(const char *sizes, Activation activation,
                           const double weights[MOST_WEIGHTS])
{
    const Shape shape = example_shape(sizes, activation, activation);
    Net *net = net_new(&shape);
    int next = 0;
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        for (int h = 0; h < layer->units; h++)
            for (int j = 0; j <= layer->inputs && next < MOST_WEIGHTS; j++)
                *layer_weight(layer, h, j) = (float)weights[next++];
    return learner_new(net);
}

/* Matt Mazur, "A Step by Step Backpropagation Example". */
TEST(mazurs_example)
{
    const double before[] = {0.35, 0.15, 0.20, 0.35, 0.25, 0.30, 0.6, 0.40, 0.45, 0.6, 0.50, 0.55};
    const double after[] = {0.35, 0.149780716, 0.19956143,  0.35, 0.24975114,  0.29950229,
                            0.6,  0.35891648,  0.408666186, 0.6,  0.511301270, 0.561370121};
    const Rows rows = {(float[]){0.05F, 0.10F}, (float[]){0.01F, 0.99F}, 1, NULL};
    const Rule rule = {.rate = 0.5F, .batch = 1, .freeze_bias = TRUE};
    g_autoptr(Learner) published = learner_of("2-2-2", ACTIVATION_SIGMOID, after);
    for (size_t t = 0; t < G_N_ELEMENTS(trainers); t++) {
        g_autoptr(Learner) learner = learner_of("2-2-2", ACTIVATION_SIGMOID, before);
        assert_near(net_score(learner->net, LOSS_SQUARED, &rows).loss, 0.298371109, 2e-7);
        trainers[t](learner, &rule, &rows, 1);
        assert_near(example_distance(learner->net, published->net), 0, 1e-7);
        assert_near(net_score(learner->net, LOSS_SQUARED, &rows).loss, 0.291028, 5e-7);
        trainers[t](learner, &rule, &rows, 9999);
        assert_near(net_score(learner->net, LOSS_SQUARED, &rows).loss, 0.0000351, 5e-8);
    }
}

/* Michael Nielsen, "Neural Networks and Deep Learning", chapter 3. */
TEST(nielsens_neuron)
{
    const Rows rows = {(float[]){1}, (float[]){0}, 1, NULL};
    for (size_t t = 0; t < G_N_ELEMENTS(trainers); t++) {
        g_autoptr(Learner) learner =
            learner_of("1-1", ACTIVATION_SIGMOID, (double[MOST_WEIGHTS]){0.9, 0.6});
        float y;
        net_activate(learner->net, 0, rows.x, 1, &y);
        assert_near(y, 0.8176, 5e-5);
        trainers[t](learner, &(Rule){.rate = 0.15F, .batch = 1}, &rows, 300);
        net_activate(learner->net, 0, rows.x, 1, &y);
        assert_near(y, 0.0940, 5e-5);
    }
}

/* y = w·1 + b, with w = 1, b frozen at 0 and r = 0, so the gradient is w. Worked by hand. */
TEST(two_updates_of_each_rule)
{
    static const struct {
        Rule rule;
        double w;
    } cases[] = {
        {{.momentum = 0}, 0.81},
        {{.momentum = 0.5F}, 0.76},                                    /* Δ = −0.1, −0.14 */
        {{.momentum = 0.5F, .optimizer = OPTIMIZER_NESTEROV}, 0.6975}, /* −0.15, −0.1525 */
        {{.l2 = 1}, 0.64},
        {{.l1 = 1}, 0.62},
        {{.optimizer = OPTIMIZER_ADAM}, 0.8004122}, /* −0.1, −0.1·(0.18/0.19)/√(1.809/1.999) */
    };
    const Rows rows = {(float[]){1}, (float[]){0}, 1, NULL};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        for (size_t t = 0; t < G_N_ELEMENTS(trainers); t++) {
            g_autoptr(Learner) learner =
                learner_of("1-1", ACTIVATION_LINEAR, (double[MOST_WEIGHTS]){0, 1});
            Rule rule = cases[c].rule;
            rule.rate = 0.1F;
            rule.batch = 1;
            rule.freeze_bias = TRUE;
            trainers[t](learner, &rule, &rows, 2);
            assert_near(*layer_weight(&learner->net->layers[0], 0, 1), cases[c].w, 1e-6);
        }
    }
}

/* The same neuron again. The values are those of PyTorch's RMSprop(alpha=0.9) and Rprop. */
TEST(rmsprop_and_rprop_match_pytorch)
{
    static const struct {
        Optimizer optimizer;
        double w[4]; /* after 5, 10, 15 and 20 updates */
    } cases[] = {
        {OPTIMIZER_RMSPROP, {0.5244636, 0.3013984, 0.1585010, 0.0705340}},
        {OPTIMIZER_RPROP, {0.6279199, -0.0399453, -0.0506949, -0.0223161}},
    };
    const Rows rows = {.x = (float[]){1}, .r = (float[]){0}, .count = 1};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        const Rule rule = {
            .optimizer = cases[c].optimizer, .rate = 0.05F, .batch = 1, .freeze_bias = TRUE};
        for (size_t t = 0; t < G_N_ELEMENTS(trainers); t++) {
            g_autoptr(Learner) learner =
                learner_of("1-1", ACTIVATION_LINEAR, (double[MOST_WEIGHTS]){0, 1});
            for (int i = 0; i < 4; i++) {
                trainers[t](learner, &rule, &rows, 5);
                assert_near(*layer_weight(&learner->net->layers[0], 0, 1), cases[c].w[i], 1e-6);
            }
        }
    }
}

TEST(dropout_drops_its_share_of_units_independently)
{
    int dropped = 0, both_units = 0, both_rows = 0, both_epochs = 0;
    for (int epoch = 0; epoch < 10; epoch++) {
        const Rule rule = {.dropout = 0.3F, .dropout_key = dropout_key(1, epoch)};
        const Rule next = {.dropout = 0.3F, .dropout_key = dropout_key(1, epoch + 1)};
        for (int at = 0; at < 10000; at++) {
            const int row = at / 20, unit = at % 20;
            if (dropout_keeps(&rule, row, 0, unit))
                continue;
            dropped++;
            both_units += !dropout_keeps(&rule, row, 0, unit + 1);
            both_rows += !dropout_keeps(&rule, row + 1, 0, unit);
            both_epochs += !dropout_keeps(&next, row, 0, unit);
        }
    }
    assert_near(dropped, 30000, 500);
    assert_near(both_units, 9000, 400);
    assert_near(both_rows, 9000, 400);
    assert_near(both_epochs, 9000, 400);
}

TEST(a_step_output_learns_by_the_perceptron_rule)
{
    const Rows rows = {(float[]){2, -1}, (float[]){1}, 1, NULL};
    g_autoptr(Learner) right =
        learner_of("2-1", ACTIVATION_STEP, (double[MOST_WEIGHTS]){0.25, 0.5, -0.25});
    for (size_t t = 0; t < G_N_ELEMENTS(trainers); t++) {
        /* A sum of zero gives 0, which is wrong. After one update it is right and stays put. */
        g_autoptr(Learner) learner =
            learner_of("2-1", ACTIVATION_STEP, (double[MOST_WEIGHTS]){0, 0, 0});
        trainers[t](learner, &(Rule){.rate = 0.25F, .batch = 1}, &rows, 3);
        assert_near(example_distance(learner->net, right->net), 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_match_finite_differences),
        cmocka_unit_test(mazurs_example),
        cmocka_unit_test(nielsens_neuron),
        cmocka_unit_test(two_updates_of_each_rule),
        cmocka_unit_test(rmsprop_and_rprop_match_pytorch),
        cmocka_unit_test(dropout_drops_its_share_of_units_independently),
        cmocka_unit_test(a_step_output_learns_by_the_perceptron_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
