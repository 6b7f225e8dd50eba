#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/analysis/metrics.h"
#include "train/run/command_line.h"
#include "train/settings/defaults.h"

/* Of the data, the defaults look at nothing but these sizes. */
static Settings defaults_for(Task task, size_t rows, int inputs, const char *given)
{
    const Problem problem = {
        .task = task, .inputs = inputs, .outputs = 1, .sets[SET_TRAIN].count = rows};
    Settings settings = settings_from(given);
    defaults_fill(&settings, &problem);
    return settings;
}

TEST(a_small_table_has_the_documented_defaults)
{
    for (Task task = TASK_CLASSIFICATION; task <= TASK_REGRESSION; task++) {
        const Settings settings = defaults_for(task, 1899, 19, "");
        assert_int_equal(settings.hidden.items[0], 19);
        assert_near(settings.rate, 0.05, 0);
        assert_near(settings.momentum, 0.5, 0);
        assert_int_equal(settings.batch, 1);
        assert_int_equal(settings.epochs, 1000);
        assert_int_equal(settings.patience, 100);
    }
}

TEST(a_large_table_has_batches_and_shorter_limits)
{
    const Settings settings = defaults_for(TASK_CLASSIFICATION, 48000, 784, "");
    assert_int_equal(settings.hidden.items[0], 128);
    assert_int_equal(settings.hidden.items[1], 64);
    assert_int_equal(settings.activation.items[0], ACTIVATION_RELU);
    assert_int_equal(settings.activation.items[1], ACTIVATION_TANH);
    assert_near(settings.momentum, 0.9, 0);
    assert_near(settings.decay, 0.2, 0);
    assert_near(settings.rate, 0.01, 0);
    assert_int_equal(settings.batch, 32);
    assert_int_equal(settings.epochs, 10);
    assert_int_equal(settings.patience, 5);
}

TEST(a_default_leaves_a_given_option_its_meaning)
{
    assert_int_equal(defaults_for(TASK_CLASSIFICATION, 48000, 784, "patience=30").epochs, 1000);
    assert_int_equal(defaults_for(TASK_CLASSIFICATION, 48000, 784, "stop-error=1").epochs, 1000);
    assert_int_equal(defaults_for(TASK_CLASSIFICATION, 48000, 784, "epochs=50").patience, 100);
    assert_int_equal(defaults_for(TASK_CLASSIFICATION, 48000, 784, "sum-batch=yes").batch, 1);
    assert_near(defaults_for(TASK_REGRESSION, 100, 784, "rate=0.3").rate, 0.3, 0);
    const char *const unscheduled[] = {"rate=0.3", "optimizer=adam", "batch=all", "batch=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(unscheduled); i++) {
        const Settings settings = defaults_for(TASK_REGRESSION, 5000, 10, unscheduled[i]);
        assert_true(settings.decay == 0 && settings.l2 == 0 && settings.momentum == 0.5);
    }
}

TEST(a_regression_has_a_rate_that_its_outputs_can_bear)
{
    for (int inputs = 1; inputs < 300; inputs++) {
        const Settings settings = defaults_for(TASK_REGRESSION, 100, inputs, "");
        const double gain =
            settings.rate / (1 - settings.momentum) * (settings.hidden.items[0] + 1);
        assert_true(gain <= 2 && gain > 0.75);
    }
}

/* Worked by hand. For linear units, 10-100-1 has Σz² = 100 · 20/110 and Σv² = 200/101, so its
 * sensitivity is about 19 + 22 = 41; with no hidden layer it is the inputs and the bias. */
TEST(the_rate_follows_the_network)
{
    static const struct {
        Task task;
        int rows, inputs;
        const char *given;
        double rate;
    } cases[] = {
        {TASK_REGRESSION, 100, 10, "hidden=100 activation=linear", 0.01}, /* 0.5 / 41 */
        {TASK_REGRESSION, 100, 19, "hidden=0", 0.02},                     /* 0.5 / 20 */
        {TASK_REGRESSION, 100, 10, "hidden=1500", 0.002},                 /* 0.5 / (1500 / 12) */
        {TASK_CLASSIFICATION, 100, 10, "hidden=1000", 0.02},              /* 4 / (1000 / 12) */
        {TASK_CLASSIFICATION, 10000, 10, "hidden=1000", 0.05},            /* in batches */
        {TASK_CLASSIFICATION, 100, 784, "hidden=0 output=step", 0.05},
        {TASK_REGRESSION, 100, 10, "hidden=1000 optimizer=adam", 0.001},
        {TASK_REGRESSION, 100, 10, "activation=relu", 0.05},
        {TASK_CLASSIFICATION, 100, 784, "activation=tanh", 0.05},
        {TASK_REGRESSION, 100, 784, "hidden=2", 0.005},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_near(
            defaults_for(cases[i].task, cases[i].rows, cases[i].inputs, cases[i].given).rate,
            cases[i].rate, 0);
}

TEST(wide_and_deep_networks_learn_at_their_default_rate)
{
    static const char *const sizes[] = {"100", "1000", "40,40,40"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (Activation activation = 0; activation < ACTIVATION_STEP; activation++) {
            g_autofree char *words = g_strdup_printf("hidden=%s activation=%s epochs=20", sizes[i],
                                                     activation_names[activation]);
            g_autoptr(Run) run = run_from("diabetes", words);
            assert_int_equal(run_train(run, NULL, NULL), STOP_EPOCHS);
            assert_true(run->best_loss < 0.3); /* answering the mean gives about 0.45 */
        }
    }
}

TEST(a_change_of_optimizer_returns_to_the_networks_rate)
{
    g_autoptr(Run) run = run_from("diabetes", "hidden=100 activation=tanh");
    const char *const optimizers[] = {"nesterov", "adam", "sgd"};
    const double rates[] = {0.01, 0.001, 0.01};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        assert_true(run_change(run, SETTING_OPTIMIZER, optimizers[i], NULL));
        assert_near(run->settings.rate, rates[i], 0);
    }
    g_autofree char *command = repeat_command(run, "diabetes");
    assert_null(strstr(command, "rate"));
}

/* As in a file saved when every network on this data had 0.05. */
TEST(a_default_rate_of_another_day_is_kept_and_repeated)
{
    g_autoptr(Run) run = run_from("diabetes", "hidden=1000");
    run->start.rate = run->settings.rate = 0.05;
    assert_true(run_change(run, SETTING_OPTIMIZER, "adam", NULL));
    assert_true(run_change(run, SETTING_OPTIMIZER, "sgd", NULL));
    assert_near(run->settings.rate, 0.05, 0);
    g_autofree char *command = repeat_command(run, "diabetes");
    assert_contains(command, "--rate 0.05 --at 0:optimizer=adam --at 0:rate=0.001 "
                             "--at 0:optimizer=sgd --at 0:rate=0.05");
}

TEST(a_kept_rate_does_not_follow_a_kept_batch)
{
    Settings settings = defaults_for(TASK_CLASSIFICATION, 1899, 10, "hidden=1000");
    const Problem larger = {
        .task = TASK_CLASSIFICATION, .inputs = 10, .outputs = 1, .sets[SET_TRAIN].count = 12000};
    defaults_keep(&settings, &larger);
    defaults_fill(&settings, &larger);
    assert_int_equal(settings.batch, 1);
    assert_near(settings.rate, 0.02, 0);
}

TEST(xor_and_the_encoder_are_solved)
{
    for (int seed = 1; seed <= 20; seed++) {
        g_autofree char *words = g_strdup_printf("seed=%d", seed);
        g_autoptr(Run) run = run_from(seed % 2 ? "xor" : "encoder", words);
        run_train(run, NULL, NULL);
        assert_near(run->scores[SET_TRAIN].accuracy, 1, 0);
    }
}

/* Many inputs that all say the same thing push every hidden unit the same way at once. */
TEST(a_wide_regression_with_outliers_is_learned)
{
    Random random = random_stream(1, RANDOM_DATA, 0);
    g_autoptr(GString) table = g_string_new(NULL);
    for (int row = 0; row < 200; row++) {
        const double level = random_normal(&random);
        for (int column = 0; column < 200; column++)
            g_string_append_printf(
                table, "%.3f,",
                row == column && row % 20 == 0 ? 40 : level + 0.2 * random_normal(&random));
        g_string_append_printf(table, "%.3f\n", level);
    }
    g_autoptr(Run) run = run_from(scratch_file("wide.csv", table->str), "epochs=30");
    assert_int_equal(run_train(run, NULL, NULL), STOP_EPOCHS);
    g_autoptr(Metrics) metrics =
        metrics_measure(run->problem, SET_TEST, run_kept(run), LOSS_SQUARED, 0.5, (GiveUp){0});
    assert_true(metrics->r2 > 0.8);
}

TEST(a_built_in_set_keeps_its_network_at_any_size)
{
    g_autoptr(Run) run = run_from("moons", "rows=5000");
    assert_int_equal(run->settings.hidden.count, 1);
    assert_int_equal(run->settings.activation.items[0], ACTIVATION_SIGMOID);
    assert_int_equal(run->settings.batch, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_table_has_the_documented_defaults),
        cmocka_unit_test(a_large_table_has_batches_and_shorter_limits),
        cmocka_unit_test(a_default_leaves_a_given_option_its_meaning),
        cmocka_unit_test(a_regression_has_a_rate_that_its_outputs_can_bear),
        cmocka_unit_test(the_rate_follows_the_network),
        cmocka_unit_test(wide_and_deep_networks_learn_at_their_default_rate),
        cmocka_unit_test(a_change_of_optimizer_returns_to_the_networks_rate),
        cmocka_unit_test(a_default_rate_of_another_day_is_kept_and_repeated),
        cmocka_unit_test(a_kept_rate_does_not_follow_a_kept_batch),
        cmocka_unit_test(xor_and_the_encoder_are_solved),
        cmocka_unit_test(a_wide_regression_with_outliers_is_learned),
        cmocka_unit_test(a_built_in_set_keeps_its_network_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
