/* Shapes, batches and reshaping. */
#include "base/error.h"
#include "net/evaluate.h"
#include "net/examples.h"
#include "support/check.h"

static void assert_refused(const char *sizes, Activation hidden, const char *cause)
{
    const Shape shape = example_shape(sizes, hidden, ACTIVATION_LINEAR);
    g_autoptr(GError) error = NULL;
    assert_false(shape_check(&shape, &error));
    assert_true(g_error_matches(error, MLP_ERROR, MLP_ERROR_USAGE));
    assert_contains(error->message, cause);
}

TEST(shapes_past_the_limits_are_refused)
{
    assert_refused("4-1000000000-3", ACTIVATION_TANH, "1000000000 units");
    assert_refused("4-0-3", ACTIVATION_TANH, "0 units");
    assert_refused("2000000000-100000-3", ACTIVATION_TANH, "limit is 20000000");
    assert_refused("4-8-3", ACTIVATION_SOFTMAX, "output layer");
    const Shape shape = example_shape("784-512-10", ACTIVATION_RELU, ACTIVATION_SOFTMAX);
    assert_true(shape_check(&shape, NULL));
}

TEST(glorot_weights_fill_their_range_and_biases_are_zero)
{
    g_autoptr(Example) example = example_new("40-56-1", ACTIVATION_TANH, ACTIVATION_LINEAR, 1);
    Net *net = example->learner->net;
    net_randomize(net, INIT_GLOROT, &(Random){1});
    double largest = 0;
    for (int h = 0; h < 56; h++) {
        assert_near(net->layers[0].bias[h], 0, 0);
        for (int j = 1; j <= 40; j++)
            largest = fmax(largest, fabsf(*layer_weight(&net->layers[0], h, j)));
    }
    assert_near(largest, 0.249, 0.001); /* √(6/96) = 0.25 */
    assert_int_equal(net_weight_count(net), 41 * 56 + 57);
}

TEST(gaussian_starts_have_their_variance)
{
    const double cases[][2] = {{INIT_HE, 2.0 / 200}, {INIT_LECUN, 1.0 / 200}, {INIT_NORMAL, 1}};
    const Shape shape = example_shape("200-100", ACTIVATION_TANH, ACTIVATION_LINEAR);
    g_autoptr(Net) net = net_new(&shape);
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        net_randomize(net, cases[c][0], &(Random){c});
        double second = 0, fourth = 0;
        for (size_t at = 0; at < net->block_size; at++) {
            second += pow(net->block[at], 2) / 20000;
            fourth += pow(net->block[at], 4) / 20000;
        }
        assert_near(second / cases[c][1], 1, 0.04);
        assert_near(fourth / (second * second), 3, 0.15); /* An even spread would give 1.8. */
        assert_near(net->layers[0].bias[7], 0, 0);
    }
}

TEST(one_bad_weight_is_found)
{
    g_autoptr(Example) example = example_new("5-7-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 1);
    const Net *net = example->learner->net;
    const float values[] = {3e38F, -INFINITY, NAN};
    for (int v = 0; v < 3; v++) {
        *layer_weight(&net->layers[1], 1, 7) = values[v];
        assert_int_equal(net_is_finite(net), v == 0);
    }
}

/* A lone bias at rate 1 jumps to the mean target of each batch. */
TEST(a_short_last_batch_is_a_mean_over_its_own_rows)
{
    const Shape shape = example_shape("1-1", ACTIVATION_LINEAR, ACTIVATION_LINEAR);
    const Rows rows = {(float[5]){0}, (float[]){1, 2, 6, 10, 20}, 5, NULL};
    const uint32_t order[] = {0, 1, 2, 3, 4};
    for (int sum = 0; sum < 2; sum++) {
        g_autoptr(Learner) learner = learner_new(net_new(&shape));
        learner_train(learner, &(Rule){.rate = 1, .batch = 3, .sum_batch = sum}, &rows, order, 5);
        assert_near(learner->net->layers[0].bias[0], sum ? 9 + (1 + 11) : 15, 1e-5);
    }
}

TEST(a_weight_of_two_counts_as_the_row_twice)
{
    g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_SOFTMAX, 3);
    g_autoptr(Learner) repeated = learner_copy(example->learner);
    const Rule rule = {.loss = LOSS_CROSS_ENTROPY, .rate = 0.5F, .batch = 3};
    learner_train(repeated, &rule, &example->rows, (uint32_t[]){0, 0, 2}, 3);
    Rows weighted = example->rows;
    weighted.weights = (float[]){2, 0, 1};
    learner_train(example->learner, &rule, &weighted, (uint32_t[]){0, 1, 2}, 3);
    assert_near(example_distance(example->learner->net, repeated->net), 0, 1e-7);
}

TEST(any_layers_outputs_can_be_read)
{
    g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 300);
    const Layer *layer = &example->learner->net->layers[0];
    float z[300][5];
    net_activate(example->learner->net, 0, example->rows.x, 300, z[0]);
    for (int row = 0; row < 300; row++) {
        for (int h = 0; h < 5; h++) {
            double sum = layer->bias[h];
            for (int j = 0; j < 3; j++)
                sum += *layer_weight(layer, h, j + 1) * example->rows.x[row * 3 + j];
            assert_near(z[row][h], tanh(sum), 1e-6);
        }
    }
}

TEST(the_last_change_is_what_the_update_added)
{
    for (Optimizer optimizer = 0; optimizer < OPTIMIZER_COUNT; optimizer++) {
        g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 9);
        const Rule rule = {.optimizer = optimizer, .rate = 0.01F, .batch = 3};
        learner_train(example->learner, &rule, &example->rows, example->order, 6);
        g_autoptr(Net) net = net_copy(example->learner->net);
        learner_train(example->learner, &rule, &example->rows, example->order + 6, 3);
        g_autoptr(Net) change = learner_last_change(example->learner, &rule);
        for (size_t at = 0; at < net->block_size; at++)
            net->block[at] += change->block[at];
        assert_near(example_distance(net, example->learner->net), 0, 1e-7);
    }
}

static gboolean count_down(void *left)
{
    return g_atomic_int_add((int *)left, -1) <= 0;
}

TEST(a_batch_that_is_given_up_leaves_the_last_whole_update)
{
    g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 2000);
    g_autoptr(Learner) whole = learner_copy(example->learner);
    const Rule rule = {.rate = 0.1F, .momentum = 0.5F, .batch = 1000};
    int left = 12; /* blocks, of which a batch has 8 */
    example->learner->give_up = (GiveUp){count_down, &left};
    assert_int_equal(learner_train(example->learner, &rule, &example->rows, example->order, 2000),
                     1000);
    learner_train(whole, &rule, &example->rows, example->order, 1000);
    assert_near(example_distance(example->learner->net, whole->net), 0, 0);
    assert_near(example_distance(example->learner->velocity, whole->velocity), 0, 0);
}

TEST(an_evaluation_stops_when_it_is_given_up)
{
    g_autoptr(Example) example = example_new("30-50-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 20000);
    const Net *net = example->learner->net;
    Score score = {0};
    int left = 3;
    const GiveUp soon = {count_down, &left};
    assert_false(net_score_until(net, LOSS_SQUARED, &example->rows, soon, &score));
    assert_true(left > -20); /* 79 blocks in all */
    left = 1000;
    assert_true(net_score_until(net, LOSS_SQUARED, &example->rows, soon, &score));
    assert_near(score.loss, net_score(net, LOSS_SQUARED, &example->rows).loss, 0);
}

static double loss_of(const Example *example)
{
    return net_score(example->learner->net, LOSS_SQUARED, &example->rows).loss;
}

static void reshape(const Example *example, const char *sizes)
{
    const Shape shape = example_shape(sizes, ACTIVATION_TANH, ACTIVATION_LINEAR);
    learner_reshape(example->learner, &shape, LOSS_SQUARED, &example->rows, INIT_GLOROT,
                    &(Random){7});
}

static void learn(const Example *example, Optimizer optimizer, int epochs)
{
    const Rule rule = {.optimizer = optimizer, .rate = 0.02F, .momentum = 0.5F, .batch = 4};
    for (int epoch = 0; epoch < epochs; epoch++)
        learner_train(example->learner, &rule, &example->rows, example->order, example->rows.count);
}

TEST(new_units_leave_the_error_alone_and_then_learn)
{
    g_autoptr(Example) example = example_new("6-3-4-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 40);
    learn(example, OPTIMIZER_ADAM, 5);
    const double before = loss_of(example);
    const float velocity = *layer_weight(&example->learner->velocity->layers[1], 3, 2);
    reshape(example, "6-20-5-2");
    assert_near(loss_of(example), before, 0);
    assert_near(*layer_weight(&example->learner->velocity->layers[1], 3, 2), velocity, 0);
    learn(example, OPTIMIZER_ADAM, 1);
    assert_true(*layer_weight(&example->learner->net->layers[1], 0, 20) != 0);
}

TEST(a_constant_unit_goes_first_and_its_output_becomes_bias)
{
    g_autoptr(Example) example = example_new("4-6-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 12);
    learn(example, OPTIMIZER_SGD, 3000);
    reshape(example, "4-7-2");
    const Net *net = example->learner->net;
    for (int j = 0; j <= 4; j++)
        *layer_weight(&net->layers[0], 6, j) = j == 0;
    *layer_weight(&net->layers[1], 0, 7) = 5; /* the strongest weight of all */
    net->layers[1].bias[0] -= 5 * tanhf(1);
    const double before = loss_of(example);
    reshape(example, "4-6-2");
    assert_near(loss_of(example), before, 1e-6);
}

TEST(the_unit_removed_is_the_one_whose_loss_is_least)
{
    /* Two equal units, of which the first has the right sign and the weaker weight. */
    g_autoptr(Example) example = example_new("1-2-1", ACTIVATION_TANH, ACTIVATION_LINEAR, 2);
    Net *net = example->learner->net;
    net_randomize(net, 0, &(Random){1});
    for (int h = 0; h < 2; h++) {
        *layer_weight(&net->layers[0], h, 1) = 20;
        *layer_weight(&net->layers[1], 0, h + 1) = h == 0 ? 1 : -3;
    }
    const Example signs = {example->learner, {(float[]){-1, 1}, (float[]){-1, 1}, 2, NULL}, NULL};
    reshape(&signs, "1-1-1");
    assert_near(loss_of(&signs), 0, 1e-12);
}

TEST(inputs_come_and_go_and_the_rest_is_kept)
{
    g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 8);
    learn(example, OPTIMIZER_ADAM, 3);
    const Rows old = {
        .x = (float[]){0.5F, 2, -1, -0.25F, 2, 0.75F}, .r = example->rows.r, .count = 2};
    const double before = net_score(example->learner->net, LOSS_SQUARED, &old).loss;
    const float variance = *layer_weight(&example->learner->variance->layers[0], 4, 3);

    /* The constant input goes, the last moves to the front, and two are new. */
    learner_set_inputs(example->learner, 4, (int[]){2, -1, 0, -1}, &old);
    const Rows new = {.x = (float[]){-1, 9, 0.5F, 7, 0.75F, -3, -0.25F, 1}, .r = old.r, .count = 2};
    assert_near(net_score(example->learner->net, LOSS_SQUARED, &new).loss, before, 1e-6);
    assert_near(*layer_weight(&example->learner->variance->layers[0], 4, 1), variance, 0);
}

TEST(a_new_depth_keeps_the_layers_that_are_shared)
{
    g_autoptr(Example) example = example_new("3-5-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 10);
    const float weight = *layer_weight(&example->learner->net->layers[0], 4, 2);
    reshape(example, "3-5-9-2");
    assert_near(*layer_weight(&example->learner->net->layers[0], 4, 2), weight, 0);
    assert_true(*layer_weight(&example->learner->net->layers[2], 1, 9) != 0);
    reshape(example, "3-2");
    const double before = loss_of(example);
    learn(example, OPTIMIZER_SGD, 50);
    assert_true(loss_of(example) < before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_past_the_limits_are_refused),
        cmocka_unit_test(glorot_weights_fill_their_range_and_biases_are_zero),
        cmocka_unit_test(gaussian_starts_have_their_variance),
        cmocka_unit_test(one_bad_weight_is_found),
        cmocka_unit_test(a_short_last_batch_is_a_mean_over_its_own_rows),
        cmocka_unit_test(a_weight_of_two_counts_as_the_row_twice),
        cmocka_unit_test(any_layers_outputs_can_be_read),
        cmocka_unit_test(the_last_change_is_what_the_update_added),
        cmocka_unit_test(a_batch_that_is_given_up_leaves_the_last_whole_update),
        cmocka_unit_test(an_evaluation_stops_when_it_is_given_up),
        cmocka_unit_test(new_units_leave_the_error_alone_and_then_learn),
        cmocka_unit_test(a_constant_unit_goes_first_and_its_output_becomes_bias),
        cmocka_unit_test(the_unit_removed_is_the_one_whose_loss_is_least),
        cmocka_unit_test(inputs_come_and_go_and_the_rest_is_kept),
        cmocka_unit_test(a_new_depth_keeps_the_layers_that_are_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
