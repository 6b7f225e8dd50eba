/* Every kernel that this machine runs, against the plain equations. */
#include "base/parallel.h"
#include "net/backprop.h"
#include "net/examples.h"
#include "net/fast/kernel.h"
#include "support/check.h"

#include <float.h>

extern const Kernel wide_kernel;

/* Sizes on either side of each vector width, in both layouts of a layer. */
static const char *const shapes[] = {"1-1",      "3-2",       "2-5",       "1-1-1",    "2-16-1",
                                     "4-8-3",    "17-5-2",    "7-33-18",   "35-19-21", "5-67-6",
                                     "70-9-4-3", "3-7-50-11", "9-9-9-9-9", "16-32-16", "5-13-4"};

static const Rule rules[] = {
    {.rate = 0.05F, .momentum = 0.5F},
    {.rate = 0.05F},
    {.rate = 0.02F, .momentum = 0.9F, .l2 = 0.05F, .freeze_bias = TRUE},
    {.rate = 0.01F, .momentum = 0.5F, .l1 = 0.001F, .sum_batch = TRUE},
    {.rate = 0.02F, .momentum = 0.8F, .optimizer = OPTIMIZER_NESTEROV},
    {.rate = 0.001F, .l2 = 0.01F, .optimizer = OPTIMIZER_ADAM},
    {.rate = 0.001F, .freeze_bias = TRUE, .optimizer = OPTIMIZER_ADAM},
    {.rate = 0.03F, .momentum = 0.5F, .dropout = 0.3F, .dropout_key = 7},
    {.rate = 0.001F, .l2 = 0.01F, .dropout = 0.5F, .optimizer = OPTIMIZER_RMSPROP},
    {.rate = 0.02F, .momentum = 0.5F, .l2 = 0.01F, .dropout = 0.1F},
    {.rate = 0.02F, .momentum = 0.5F, .l2 = 0.01F},
};

static void train_plainly(Learner *learner, const Rule *rule, const Example *example)
{
    const size_t count = example->rows.count;
    for (size_t done = 0; done < count; done += rule->batch) {
        g_autoptr(Net) gradient =
            backprop_gradient(learner->net, rule, &example->rows, example->order + done,
                              MIN(rule->batch, count - done));
        backprop_update(learner, rule, gradient);
    }
}

static void train(Learner *learner, const Rule *rule, const Example *example)
{
    learner_train(learner, rule, &example->rows, example->order, example->rows.count);
}

static void assert_padding_is_zero(const Net *net)
{
    g_autoptr(Net) rest = net_copy(net);
    for (const Layer *layer = rest->layers; layer < rest->layers + rest->depth; layer++)
        for (int unit = 0; unit < layer->units; unit++)
            for (int source = 0; source <= layer->inputs; source++)
                *layer_weight(layer, unit, source) = 0;
    for (size_t at = 0; at < rest->block_size; at++)
        assert_true(rest->block[at] == 0);
}

static void assert_alike(const Learner *a, const Learner *b, double tolerance)
{
    assert_near(example_distance(a->net, b->net), 0, tolerance);
    assert_near(example_distance(a->velocity, b->velocity), 0, tolerance);
    assert_int_equal(a->steps, b->steps);
    if (a->variance)
        assert_near(example_distance(a->variance, b->variance), 0, tolerance);
}

static void check_training(const Example *example, const Rule *rule)
{
    g_autoptr(Learner) plain = learner_copy(example->learner);
    g_autoptr(Learner) fast = learner_copy(example->learner);
    train_plainly(plain, rule, example);
    train(fast, rule, example);
    assert_alike(fast, plain, 1e-5);
    assert_padding_is_zero(fast->net);
    assert_padding_is_zero(fast->velocity);
}

TEST(training_follows_the_equations)
{
    static const size_t batches[] = {1, 1, 2, 5, 6, 19};
    unsigned turn = 0;
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        for (int e = 0; e < EXAMPLE_ENDINGS; e++) {
            for (Activation hidden = 0; hidden < ACTIVATION_SOFTMAX; hidden++, turn++) {
                g_autoptr(Example) example =
                    example_new(shapes[s], hidden, example_endings[e].output, 21);
                if (turn % 5 == 0)
                    example_weigh(example);
                Rule rule = rules[turn % G_N_ELEMENTS(rules)];
                rule.loss = example_endings[e].loss;
                rule.batch = batches[(turn + turn / 6 + turn / 36) % G_N_ELEMENTS(batches)];
                check_training(example, &rule);
            }
        }
    }
}

TEST(every_optimizer_has_the_same_plain_and_vector_rule)
{
    g_autoptr(Example) example = example_new("7-19-3", ACTIVATION_TANH, ACTIVATION_SOFTMAX, 24);
    assert_int_equal(g_strv_length((char **)optimizer_names), OPTIMIZER_COUNT);
    for (Optimizer optimizer = 0; optimizer < OPTIMIZER_COUNT; optimizer++) {
        for (size_t batch = 1; batch <= 12; batch += 11) {
            Rule rule = {.loss = LOSS_CROSS_ENTROPY,
                         .optimizer = optimizer,
                         .rate = 0.002F,
                         .momentum = 0.7F,
                         .l2 = 0.01F,
                         .batch = batch};
            check_training(example, &rule);
            rule.freeze_bias = TRUE;
            check_training(example, &rule);
        }
    }
}

/* These span several blocks of examples and of the product, and more than one thread. */
TEST(large_batches_follow_the_equations)
{
    static const char *const large[] = {"1031-131-3", "101-400-2", "5-367-361-2", "300-50-3"};
    for (size_t s = 0; s < G_N_ELEMENTS(large); s++) {
        g_autoptr(Example) example =
            example_new(large[s], ACTIVATION_TANH, ACTIVATION_SOFTMAX, 150);
        const Rule rule = {
            .loss = LOSS_CROSS_ENTROPY, .rate = 0.1F, .momentum = 0.5F, .batch = 141};
        check_training(example, &rule);
    }
}

TEST(settings_may_change_between_calls)
{
    g_autoptr(Example) example = example_new("19-11-3", ACTIVATION_TANH, ACTIVATION_LINEAR, 9);
    g_autoptr(Learner) plain = learner_copy(example->learner);
    Optimizer last = OPTIMIZER_SGD;
    for (size_t turn = 0; turn < 2 * G_N_ELEMENTS(rules); turn++) {
        Rule rule = rules[turn % G_N_ELEMENTS(rules)];
        rule.batch = turn % 3 * 3 + 1;
        learner_change_optimizer(plain, last, rule.optimizer);
        learner_change_optimizer(example->learner, last, rule.optimizer);
        last = rule.optimizer;
        train_plainly(plain, &rule, example);
        train(example->learner, &rule, example);
        assert_alike(example->learner, plain, 1e-5);
    }
}

TEST(cutting_an_epoch_changes_no_bit)
{
    for (size_t turn = 0; turn < G_N_ELEMENTS(shapes) * G_N_ELEMENTS(rules) * 2; turn++) {
        const Ending *ending = &example_endings[turn % 5];
        g_autoptr(Example) example = example_new(shapes[turn / 2 / G_N_ELEMENTS(rules)],
                                                 (Activation)(turn % 3), ending->output, 23);
        Rule rule = rules[turn / 2 % G_N_ELEMENTS(rules)];
        rule.loss = ending->loss;
        rule.batch = turn % 2 ? 3 + turn % 4 * 2 : 1;
        g_autoptr(Learner) cut = learner_copy(example->learner);
        train(example->learner, &rule, example);
        for (size_t done = 0, piece = rule.batch; done < 23; done += piece, piece += rule.batch) {
            Learner *copy = learner_copy(cut); /* as a checkpoint does */
            learner_free(cut);
            cut = copy;
            learner_train(cut, &rule, &example->rows, example->order + done, MIN(piece, 23 - done));
        }
        assert_alike(cut, example->learner, 0);
    }
}

static Score score_plainly(const Net *net, Loss loss, const Rows *rows)
{
    const int units = net_outputs(net);
    g_autoptr(Pass) pass = pass_new(net);
    g_autofree float *y = g_new0(float, units);
    Score score = {0};
    double total = 0;
    for (size_t row = 0; row < rows->count; row++) {
        const float *r = rows->r + row * units;
        backprop_forward(net, rows->x + row * net->layers[0].inputs, pass);
        for (int i = 0; i < units; i++)
            y[i] = (float)pass->layers[net->depth - 1].outputs[i];
        const double weight = rows->weights ? rows->weights[row] : 1;
        total += weight;
        score.loss += weight * backprop_loss(net, loss, r, pass);
        score.squared_error += backprop_loss(net, LOSS_SQUARED, r, pass);
        score.accuracy += (net_class_of(y, units) == net_class_of(r, units)) / (double)rows->count;
    }
    score.loss /= total;
    return score;
}

static void check_score(const Net *net, Loss loss, const Rows *rows)
{
    const Score fast = net_score(net, loss, rows), plain = score_plainly(net, loss, rows);
    assert_near(fast.loss, plain.loss, 1e-5 * plain.loss);
    assert_near(fast.squared_error, plain.squared_error, 1e-5 * plain.squared_error + 1e-12);
    assert_near(fast.accuracy, plain.accuracy, 1e-12);
}

TEST(scores_follow_the_equations)
{
    static const size_t counts[] = {1, 7, 16, 37, 261};
    for (size_t s = 0, turn = 0; s < G_N_ELEMENTS(shapes); s++) {
        for (int e = 0; e < EXAMPLE_ENDINGS; e++, turn++) {
            g_autoptr(Example) example =
                example_new(shapes[s], (Activation)((s + e) % ACTIVATION_SOFTMAX),
                            example_endings[e].output, counts[turn % 5]);
            if (turn % 3 == 0)
                example_weigh(example);
            check_score(example->learner->net, example_endings[e].loss, &example->rows);
        }
    }
}

TEST(threads_change_no_bit)
{
    g_autoptr(Example) example = example_new("515-261-3", ACTIVATION_RELU, ACTIVATION_SOFTMAX, 300);
    check_score(example->learner->net, LOSS_CROSS_ENTROPY, &example->rows);
    Learner *learners[2];
    Score scores[2];
    for (int turn = 0; turn < 2; turn++) {
        parallel_set_threads(turn ? 5 : 1);
        learners[turn] = learner_copy(example->learner);
        for (size_t batch = 60; batch <= 300; batch += 240) {
            const Rule rule = {.loss = LOSS_CROSS_ENTROPY, .rate = 0.1F, .batch = batch};
            train(learners[turn], &rule, example);
        }
        scores[turn] = net_score(learners[turn]->net, LOSS_CROSS_ENTROPY, &example->rows);
    }
    parallel_set_threads(0);
    assert_alike(learners[0], learners[1], 0);
    assert_near(scores[0].loss, scores[1].loss, 0);
    learner_free(learners[0]);
    learner_free(learners[1]);
}

static void add_bits(GChecksum *checksum, const Net *net)
{
    for (size_t at = 0; at < net->block_size; at++) {
        const float weight = net->block[at] + 0; /* The sign of a zero does not count. */
        g_checksum_update(checksum, (const guchar *)&weight, sizeof weight);
    }
}

/* Training magnifies any difference in rounding, so these weights and losses would show one. The
 * checksum must be the same with every compiler and on every processor with fused multiply-add. If
 * it has to change, users' saved runs no longer replay exactly, and NEWS must say so. */
TEST(long_runs_end_on_the_stored_bits)
{
    static const char *const sizes[] = {"2-8-1",     "4-13-3",   "3-30-4",
                                        "9-21-12-5", "27-10-19", "131-9-2"};
    static const size_t batches[] = {1, 1, 3, 17};
    if (!learner_is_fused())
        skip();
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (unsigned turn = 0; turn < 60; turn++) {
        static const Optimizer optimizers[] = {OPTIMIZER_SGD,      OPTIMIZER_SGD, OPTIMIZER_ADAM,
                                               OPTIMIZER_NESTEROV, OPTIMIZER_SGD, OPTIMIZER_RMSPROP,
                                               OPTIMIZER_RPROP};
        static const Activation hidden[] = {ACTIVATION_SIGMOID, ACTIVATION_TANH, ACTIVATION_RELU,
                                            ACTIVATION_TANH, ACTIVATION_LEAKY_RELU};
        const Ending *ending = &example_endings[turn / 6 % 5];
        g_autoptr(Example) example =
            example_new(sizes[turn % 6], hidden[turn % 5], ending->output, 37);
        if (turn % 11 == 3)
            example_weigh(example);
        if (turn % 9 == 4)
            net_randomize(example->learner->net, INIT_LECUN, &(Random){turn});
        Rule rule = {.loss = ending->loss,
                     .optimizer = optimizers[turn % 7],
                     .rate = 0.01F,
                     .momentum = 0.7F,
                     .l1 = turn % 13 == 5 ? 1e-4F : 0,
                     .l2 = turn % 4 == 1 ? 1e-3F : 0,
                     .dropout = turn % 8 == 6 ? 0.2F : 0,
                     .batch = batches[(turn + turn / 12) % 4]};
        for (rule.dropout_key = 0; rule.dropout_key < 1500; rule.dropout_key += 50)
            train(example->learner, &rule, example);
        const double loss = net_score(example->learner->net, rule.loss, &example->rows).loss;
        assert_true(isfinite(loss));
        add_bits(checksum, example->learner->net);
        g_checksum_update(checksum, (const guchar *)&loss, sizeof loss);
    }
    assert_string_equal(g_checksum_get_string(checksum), "e0cc5f945a963bdd0e7c2b4507adee28");
}

TEST(activations_keep_their_precision)
{
    const Kernel *kernel = kernel_chosen();
    for (Activation activation = 0; activation < ACTIVATION_SOFTMAX; activation++) {
        const Layer layer = {.units = 1, .activation = activation, .bias = (float[]){0}};
        for (int step = -1200; step <= 1200; step++) {
            const float sum = (float)copysign(pow(10, abs(step) / 30.0 - 10), step);
            float values[NET_PADDING] = {sum};
            kernel->activate(&(PaddedMatrix){values, 1, 1, NET_PADDING}, &layer, NULL);
            const double right = activation_value(activation, sum);
            assert_near(values[0], right,
                        fabs(right) * (6e-7 + 1e-7 * MIN(fabsf(sum), 90)) + 1e-37);
        }
    }
}

/* Vectors of different widths put different sums side by side. */
TEST(an_extreme_sum_changes_no_bit_of_its_neighbour)
{
    for (Activation activation = 0; activation < ACTIVATION_SOFTMAX; activation++) {
        const Layer layer = {.units = 1, .activation = activation, .bias = (float[]){0}};
        for (int step = -700; step <= 700; step++) {
            float calm[NET_PADDING] = {(float)step / 7}, extreme[NET_PADDING] = {calm[0], 1e30F};
            kernel_chosen()->activate(&(PaddedMatrix){calm, 1, 2, NET_PADDING}, &layer, NULL);
            kernel_chosen()->activate(&(PaddedMatrix){extreme, 1, 2, NET_PADDING}, &layer, NULL);
            assert_true(calm[0] == extreme[0]);
        }
    }
}

TEST(cross_entropy_is_stable)
{
    for (int units = 1; units <= 3; units += 2) {
        const Shape shape = {1, 1, {units}, {units == 1 ? ACTIVATION_SIGMOID : ACTIVATION_SOFTMAX}};
        g_autoptr(Net) net = net_new(&shape);
        *layer_weight(&net->layers[0], 0, 1) = 1;
        const float r[] = {1, 0, 0}, others = units == 1 ? 1 : 2;
        const Rows wrong = {(float[]){-5000}, r, 1, NULL}, sure = {(float[]){30}, r, 1, NULL};
        assert_near(net_score(net, LOSS_CROSS_ENTROPY, &wrong).loss, 5000 + logf(others), 1e-3);
        assert_near(net_score(net, LOSS_CROSS_ENTROPY, &sure).loss / exp(-30), others, 1e-5);
    }
}

TEST(nan_is_never_hidden)
{
    for (int e = 0; e < EXAMPLE_ENDINGS; e++) {
        for (Activation hidden = 0; hidden < ACTIVATION_SOFTMAX; hidden++) {
            for (size_t batch = 1; batch <= 7; batch += 3) {
                g_autoptr(Example) example =
                    example_new("3-5-3", hidden, example_endings[e].output, 2);
                const Net *net = example->learner->net;
                const Rule rule = {.loss = example_endings[e].loss, .rate = 0.1F, .batch = batch};
                *layer_weight(&net->layers[0], 2, 1) = NAN;
                assert_true(isnan(net_score(net, rule.loss, &example->rows).loss));
                train(example->learner, &rule, example);
                assert_true(isnan(net->layers[1].bias[0]));
            }
        }
    }
}

TEST(denormals_are_flushed_only_inside)
{
    g_autoptr(Example) example = example_new("2-1", ACTIVATION_LINEAR, ACTIVATION_LINEAR, 1);
    float *velocity = example->learner->velocity->layers[0].bias;
    for (size_t batch = 1; batch <= 7; batch += 3) {
        *velocity = FLT_MIN;
        train(example->learner, &(Rule){.momentum = 0.5F, .batch = batch}, example);
#if defined(__x86_64__) || defined(__aarch64__)
        assert_true(*velocity == 0);
#endif
    }
    net_score(example->learner->net, LOSS_SQUARED, &example->rows);
    volatile float tiny = FLT_MIN;
    tiny /= 2;
    assert_true(tiny > 0);
}

static int test_kernel(const Kernel *kernel)
{
    kernel_choose(kernel);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(training_follows_the_equations),
        cmocka_unit_test(every_optimizer_has_the_same_plain_and_vector_rule),
        cmocka_unit_test(large_batches_follow_the_equations),
        cmocka_unit_test(settings_may_change_between_calls),
        cmocka_unit_test(cutting_an_epoch_changes_no_bit),
        cmocka_unit_test(scores_follow_the_equations),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(long_runs_end_on_the_stored_bits),
        cmocka_unit_test(activations_keep_their_precision),
        cmocka_unit_test(an_extreme_sum_changes_no_bit_of_its_neighbour),
        cmocka_unit_test(cross_entropy_is_stable),
        cmocka_unit_test(nan_is_never_hidden),
        cmocka_unit_test(denormals_are_flushed_only_inside),
    };
    print_message("Kernel: %s\n", kernel->name);
    return cmocka_run_group_tests_name(kernel->name, tests, NULL, NULL);
}

int main(void)
{
    int failed = wide_kernel.is_supported() ? test_kernel(&wide_kernel) : 0;
    for (const Kernel *const *kernel = kernels; *kernel; kernel++)
        if ((*kernel)->is_supported())
            failed += test_kernel(*kernel);
    return failed;
}
