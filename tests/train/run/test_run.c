#include "net/backprop.h"
#include "support/check.h"
#include "support/runs.h"

#define OVERFITS "rows=300 noise=0.3 split=40,200,60 hidden=20 init=1 rate=0.1 "

static double loss_of(const Run *run, const Net *net, SetKind set)
{
    const Rows rows = run_rows(run, set);
    return net_score(net, run->settings.loss, &rows).loss;
}

TEST(single_updates_give_the_same_run_as_whole_epochs)
{
    const char *const kinds[] = {"batch=1", "batch=7 optimizer=adam", "batch=all decay=0.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(Run) whole = run_from("iris", kinds[i]);
        g_autoptr(Run) stepped = run_copy(whole);
        run_to_epoch(whole, 3);
        while (stepped->epoch < 3)
            assert_int_equal(run_advance(stepped, 1), 1);
        assert_same_run(whole, stepped);
    }
}

TEST(the_best_weights_are_kept_at_the_epoch_limit)
{
    g_autoptr(Run) run = run_from("moons", OVERFITS "epochs=1500 patience=0");
    assert_int_equal(run_train(run, NULL, NULL), STOP_EPOCHS);
    double lowest = INFINITY;
    for (size_t i = 0; i < run->history->count; i++)
        lowest = fmin(lowest, run->history->points[i].values[SET_VALIDATION][QUANTITY_LOSS]);
    assert_near(loss_of(run, run_kept(run), SET_VALIDATION), lowest, 1e-6);
    assert_true(loss_of(run, run->learner->net, SET_VALIDATION) > 1.1 * lowest);
}

TEST(each_stopping_rule_stops_when_it_should)
{
    g_autoptr(Run) patient = run_from("moons", OVERFITS "patience=30 epochs=100000");
    assert_int_equal(run_train(patient, NULL, NULL), STOP_PATIENCE);
    assert_int_equal(patient->epoch, patient->best_epoch + 30);

    g_autoptr(Run) good = run_from("iris", "stop-error=0.2");
    assert_int_equal(run_train(good, NULL, NULL), STOP_ERROR);
    assert_true(good->scores[SET_TRAIN].loss <= 0.2);
    assert_true(history_at(good->history, good->epoch - 1)->values[0][0] > 0.2);

    g_autoptr(Run) counted = run_from("iris", "updates=100");
    assert_int_equal(run_train(counted, NULL, NULL), STOP_EPOCHS);
    assert_int_equal(counted->update, 100);
}

TEST(the_first_and_last_epochs_are_always_evaluated)
{
    g_autoptr(Run) run = run_from("iris", "eval-every=4 epochs=10");
    run_train(run, NULL, NULL);
    g_autoptr(Run) concluded = run_concluded(run);
    const gint64 epochs[] = {0, 4, 8, 10};
    assert_int_equal(concluded->history->count, G_N_ELEMENTS(epochs));
    for (size_t i = 0; i < G_N_ELEMENTS(epochs); i++)
        assert_int_equal(concluded->history->points[i].epoch, epochs[i]);
}

TEST(decay_divides_the_rate_by_whole_epochs)
{
    g_autoptr(Run) run = run_from("iris", "rate=0.6 decay=0.5");
    run_to_epoch(run, 4);
    run_advance(run, 10);
    assert_near(run_rule(run).rate, 0.2, 1e-7);
}

TEST(a_new_unit_leaves_the_error_alone)
{
    g_autoptr(Run) run = run_from("iris", "hidden=3");
    run_to_epoch(run, 20);
    assert_true(run_change(run, SETTING_HIDDEN, "4", NULL));
    assert_int_equal(run->learner->net->layers[0].units, 4);
    assert_near(loss_of(run, run->learner->net, SET_TRAIN), run->scores[SET_TRAIN].loss, 1e-6);
}

TEST(live_changes_and_at_give_the_same_run)
{
    g_autoptr(Run) live = run_from("iris", "");
    run_advance(live, 50);
    assert_true(run_change(live, SETTING_HIDDEN, "5,3", NULL));
    assert_true(run_change(live, SETTING_OPTIMIZER, "adam", NULL));
    assert_near(live->settings.rate, 0.001, 0);
    run_advance(live, 10);
    assert_true(run_set_weight(live, 1, 2, 0, -0.25, NULL));
    assert_false(run_change(live, SETTING_SEED, "2", NULL));
    assert_false(run_set_weight(live, 1, 3, 0, 1, NULL));
    run_to_epoch(live, 3);

    g_autoptr(Run) scripted =
        run_from("iris", "at=60:w.2.3.0=-0.25 at=50:hidden=5x3 at=50:optimizer=adam");
    run_to_epoch(scripted, 3);
    assert_same_run(live, scripted);
}

TEST(after_divergence_a_lower_rate_goes_on_from_good_weights)
{
    g_autoptr(Run) run = run_from("diabetes", "rate=0.01 at=5000:rate=50 patience=0 epochs=40");
    assert_int_equal(run_train(run, NULL, NULL), STOP_DIVERGED);
    assert_false(isfinite(history_last(run->history)->values[0][0]));
    assert_near(loss_of(run, run->learner->net, SET_TRAIN),
                history_at(run->history, run->epoch - 1)->values[0][0], 1e-6);
    assert_true(run_change(run, SETTING_RATE, "0.01", NULL));
    assert_int_equal(run_train(run, NULL, NULL), STOP_EPOCHS);
    assert_true(run->scores[SET_TRAIN].loss < 0.35);
}

TEST(activations_follow_the_hidden_layers)
{
    g_autoptr(Run) run = run_from("iris", "hidden=3,3 activation=relu,tanh");
    const char *const steps[][2] = {{"3,3,3", "relu,tanh,tanh"}, {"3", "relu"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        assert_true(run_change(run, SETTING_HIDDEN, steps[i][0], NULL));
        g_autofree char *activations = settings_get(&run->settings, SETTING_ACTIVATION);
        assert_string_equal(activations, steps[i][1]);
    }
    assert_false(run_change(run, SETTING_ACTIVATION, "relu,tanh", NULL));
}

static gboolean every_third_time(void *context)
{
    return ++*(int *)context % 3 == 0;
}

TEST(giving_up_changes_no_digit)
{
    g_autoptr(Run) run = run_from("iris", "batch=45 epochs=20 at=8:hidden=4");
    g_autoptr(Run) unbroken = run_copy(run);
    run_train(unbroken, NULL, NULL);
    int asked = 0, interruptions = 0;
    run_set_give_up(run, (GiveUp){every_third_time, &asked});
    while (run_train(run, NULL, NULL) == STOP_INTERRUPTED)
        assert_true(++interruptions < 1000);
    assert_true(interruptions > 0);
    assert_same_run(run, unbroken);
}

TEST(a_new_run_does_not_wait_for_a_slow_evaluation)
{
    g_autoptr(Run) run = run_from("moons", "rows=20000 hidden=400,400 at=0:rate=0.02");
    assert_true(run->unscored);
    assert_true(isnan(history_last(run->history)->values[SET_TRAIN][QUANTITY_LOSS]));
    assert_near(run->settings.rate, 0.02, 0);
}

TEST(a_change_timed_by_epoch_comes_at_that_epoch_whatever_the_batch)
{
    /* Of 90 rows, 45 are done singly and the rest in five batches. Then an epoch takes 9 updates,
     * and from the third on it takes 1. */
    g_autoptr(Run) run =
        run_from("iris", "at=5e:l2=0.1 at=3e:batch=all at=45:batch=10 at=70:l2=0.2 at=0e:l1=0.1");
    run_to_epoch(run, 6);
    const gint64 updates[] = {0, 45, 68, 70, 70};
    const double epochs[] = {0, 0.5, 3, 5, 5};
    for (guint i = 0; i < G_N_ELEMENTS(updates); i++) {
        assert_int_equal(g_array_index(run->changes, Change, i).update, updates[i]);
        assert_near(g_array_index(run->changes, Change, i).epoch, epochs[i], 0);
    }
    assert_near(run->settings.l2, 0.2, 0);
}

TEST(switching_derived_inputs_keeps_what_was_learned)
{
    g_autoptr(Run) run = run_from("circles", "hidden=0 derive=x1^2");
    run_to_epoch(run, 20);
    const double loss = run->scores[SET_TRAIN].loss;
    assert_true(run_change(run, SETTING_DERIVE, "x2^2,x1^2", NULL));
    assert_int_equal(run->problem->inputs, 4);
    assert_near(loss_of(run, run->learner->net, SET_TRAIN), loss, 1e-6);
    assert_int_equal(run_kept(run)->layers[0].inputs, 4);
    assert_false(run_change(run, SETTING_DERIVE, "x9^2", NULL));
    run_to_epoch(run, 60);
    assert_true(run->scores[SET_VALIDATION].accuracy > 0.95);
    assert_true(run_change(run, SETTING_DERIVE, "", NULL));
    assert_int_equal(run_kept(run)->layers[0].inputs, 2);
    assert_near(run->best_loss, loss_of(run, run_kept(run), SET_VALIDATION), 1e-9);
}

TEST(rprop_takes_all_the_rows_and_gives_the_batch_back)
{
    g_autoptr(Run) run = run_from("iris", "batch=10");
    assert_true(run_change(run, SETTING_OPTIMIZER, "rprop", NULL));
    assert_int_equal(run_updates_per_epoch(run), 1);
    assert_false(run_change(run, SETTING_BATCH, "5", NULL));
    assert_true(run_change(run, SETTING_OPTIMIZER, "sgd", NULL));
    assert_int_equal(run_updates_per_epoch(run), 9);
    g_autoptr(Run) from_the_start = run_from("iris", "optimizer=rprop");
    assert_int_equal(from_the_start->settings.batch, BATCH_ALL);
}

TEST(rprop_sees_every_row_even_in_the_middle_of_an_epoch)
{
    g_autoptr(Run) run = run_from("iris", "at=89:optimizer=rprop");
    run_advance(run, 89);
    const Rows rows = run_rows(run, SET_TRAIN);
    const Rule rule = run_rule(run);
    g_autoptr(Net) before = net_copy(run->learner->net);
    g_autoptr(Net) gradient = backprop_gradient(before, &rule, &rows, NULL, rows.count);
    assert_int_equal(run_advance(run, 5), 1);
    assert_int_equal(run->epoch, 1);
    for (size_t i = 0; i < before->block_size; i++) {
        const int sign = (gradient->block[i] > 0) - (gradient->block[i] < 0);
        assert_near(run->learner->net->block[i], before->block[i] - 0.01 * sign, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_updates_give_the_same_run_as_whole_epochs),
        cmocka_unit_test(the_best_weights_are_kept_at_the_epoch_limit),
        cmocka_unit_test(each_stopping_rule_stops_when_it_should),
        cmocka_unit_test(the_first_and_last_epochs_are_always_evaluated),
        cmocka_unit_test(decay_divides_the_rate_by_whole_epochs),
        cmocka_unit_test(a_new_unit_leaves_the_error_alone),
        cmocka_unit_test(live_changes_and_at_give_the_same_run),
        cmocka_unit_test(after_divergence_a_lower_rate_goes_on_from_good_weights),
        cmocka_unit_test(activations_follow_the_hidden_layers),
        cmocka_unit_test(giving_up_changes_no_digit),
        cmocka_unit_test(a_new_run_does_not_wait_for_a_slow_evaluation),
        cmocka_unit_test(a_change_timed_by_epoch_comes_at_that_epoch_whatever_the_batch),
        cmocka_unit_test(switching_derived_inputs_keeps_what_was_learned),
        cmocka_unit_test(rprop_takes_all_the_rows_and_gives_the_batch_back),
        cmocka_unit_test(rprop_sees_every_row_even_in_the_middle_of_an_epoch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
