/* These tests make runs with a known trouble, and check that the diagnosis names it. */
#include "support/check.h"
#include "support/runs.h"
#include "train/analysis/diagnosis.h"

TEST(divergence_within_an_epoch_is_named_at_once)
{
    g_autoptr(Run) run = run_from("sine", "activation=linear rate=30");
    run_advance(run, 40);
    assert_int_equal(run->epoch, 0);
    assert_int_equal(diagnose(run).state, STATE_DIVERGED);
}

TEST(the_diagnosis_names_each_trouble)
{
    const struct {
        const char *source, *settings;
        gint64 epochs;
        RunState state;
    } cases[] = {
        {"iris", "", 0, STATE_STARTING},
        {"iris", "", 10, STATE_LEARNING},
        {"xor", "hidden=0 batch=all", 500, STATE_PLATEAU},
        {"xor", "rate=1 hidden=8", 3000, STATE_CONVERGED},
        {"iris", "rate=10", 100, STATE_OSCILLATING},
        {"wine", "scale=none rate=0.001 batch=all", 50, STATE_SATURATED},
        {"moons", "activation=relu hidden=1 at=0:w.1.1.0=-50 batch=all", 20, STATE_DEAD},
        {"diabetes", "output=relu", 5, STATE_DEAD},
        {"iris", "activation=step", 5, STATE_NO_GRADIENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from(cases[i].source, cases[i].settings);
        run_to_epoch(run, cases[i].epochs);
        const Diagnosis found = diagnose(run);
        if (found.state != cases[i].state)
            fail_msg("%s %s: %s", cases[i].source, cases[i].settings, found.title);
        assert_between(strlen(found.title) + strlen(found.cause) + strlen(found.keys), 1, 80 - 6);
    }
}

TEST(noise_does_not_flip_the_verdict_of_overfitting)
{
    const char *const sources[] = {"iris", "wine", "moons", "diabetes"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(Run) run = run_from(sources[i], "");
        int flips = 0;
        for (gboolean overfits = FALSE; run->epoch < 1000; run_advance(run, G_MAXINT64)) {
            flips += overfits != diagnosis_overfits(run);
            overfits = diagnosis_overfits(run);
        }
        assert_between(flips, 0, 5);
    }
}

TEST(a_level_but_noisy_curve_stays_a_plateau)
{
    g_autoptr(Run) run = run_from("circles", "hidden=0 derive=x1^2");
    for (gint64 epoch = 40; epoch < 1000; epoch++) {
        run_to_epoch(run, epoch);
        assert_int_equal(diagnose(run).state, STATE_PLATEAU);
    }
}

/* The mean of epochs 22 to 46 is 0.119 and that of 123 to 147 is 0.125, but epoch 47 dips to 0.09.
 */
TEST(a_lucky_dip_makes_no_level_curve_overfit)
{
    g_autoptr(Run) run = run_from("iris", "");
    run_to_epoch(run, 147);
    assert_false(diagnosis_overfits(run));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(divergence_within_an_epoch_is_named_at_once),
        cmocka_unit_test(the_diagnosis_names_each_trouble),
        cmocka_unit_test(noise_does_not_flip_the_verdict_of_overfitting),
        cmocka_unit_test(a_level_but_noisy_curve_stays_a_plateau),
        cmocka_unit_test(a_lucky_dip_makes_no_level_curve_overfit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
