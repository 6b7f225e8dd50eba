#include "support/check.h"
#include "support/runs.h"
#include "train/run/checkpoints.h"
#include "train/run/mark.h"
#include "train/run/shared_net.h"
#include "train/run/timeline.h"

static void play_to(Timeline *timeline, gint64 epoch)
{
    while (timeline_now(timeline)->epoch < epoch)
        timeline_advance(timeline, G_MAXINT64);
}

static void seek_to(Timeline *timeline, gint64 epoch)
{
    while (!timeline_seek_epoch(timeline, epoch, 1000))
        continue;
}

/* Wide and long enough to make checkpoints. */
static Timeline *steered_run(Run **at_150)
{
    Timeline *timeline = timeline_new(run_from("cancer", "hidden=32"));
    play_to(timeline, 70);
    timeline_advance(timeline, 17);
    assert_true(timeline_change(timeline, SETTING_HIDDEN, "33", NULL));
    play_to(timeline, 140);
    assert_true(timeline_change(timeline, SETTING_HIDDEN, "31", NULL));
    play_to(timeline, 150);
    *at_150 = run_copy(timeline_now(timeline));
    play_to(timeline, 200);
    return timeline;
}

TEST(rewinding_repeats_the_run_across_changes)
{
    g_autoptr(Run) at_150 = NULL;
    g_autoptr(Timeline) timeline = steered_run(&at_150);
    seek_to(timeline, 150);
    assert_same_run(timeline_now(timeline), at_150);
    seek_to(timeline, 0);
    assert_int_equal(timeline_now(timeline)->update, 0);
    play_to(timeline, 150);
    assert_same_run(timeline_now(timeline), at_150);
    assert_true(timeline_seek_update(timeline, at_150->update - 1, G_MAXINT64));
    timeline_advance(timeline, 1);
    assert_same_run(timeline_now(timeline), at_150);
    play_to(timeline, 200);
    assert_ptr_equal(timeline_now(timeline), timeline_end(timeline));
    assert_int_equal(timeline_ghosts(timeline)->len, 0);
}

TEST(a_change_in_the_past_forks_and_leaves_a_ghost)
{
    g_autoptr(Run) at_150 = NULL;
    g_autoptr(Timeline) timeline = steered_run(&at_150);
    seek_to(timeline, 100);
    assert_false(timeline_change(timeline, SETTING_RATE, "fast", NULL));
    assert_true(timeline_change(timeline, SETTING_PATIENCE, "7", NULL));
    assert_int_equal(timeline_end(timeline)->epoch, 200);

    assert_true(timeline_change(timeline, SETTING_RATE, "0.01", NULL));
    assert_int_equal(timeline_end(timeline)->epoch, 100);
    assert_int_equal(history_last(g_ptr_array_index(timeline_ghosts(timeline), 0))->epoch, 200);
    play_to(timeline, 160);
    assert_int_equal(timeline_now(timeline)->learner->net->layers[0].units, 33);

    g_autoptr(Run) again = run_restarted(timeline_end(timeline));
    run_to_epoch(again, 150);
    seek_to(timeline, 150);
    assert_same_run(timeline_now(timeline), again);
    assert_int_equal(timeline_now(timeline)->settings.patience, 7);
}

/* Like a run from another processor: a replay from its seed does not lead to its weights. */
static Run *foreign_run(void)
{
    Run *run = run_from("moons", "rows=300 noise=0.3 split=40,200,60 hidden=20 init=1 rate=0.1");
    run_to_epoch(run, 2);
    *layer_weight(&run->learner->net->layers[0], 0, 1) += 0.5F;
    run_to_epoch(run, 1200);
    assert_between(run->best_epoch, 4, 1100);
    return run;
}

TEST(a_replay_that_drifts_says_so_and_the_best_epoch_has_the_saved_weights)
{
    g_autoptr(Run) saved = foreign_run();
    g_autoptr(Timeline) timeline = timeline_new(run_copy(saved));
    seek_to(timeline, 2);
    assert_false(timeline_has_drifted(timeline));
    seek_to(timeline, 3);
    assert_true(timeline_has_drifted(timeline));
    seek_to(timeline, saved->best_epoch);
    assert_false(timeline_has_drifted(timeline));
    assert_same_net(timeline_now(timeline)->learner->net, saved->best);
    assert_near(timeline_now(timeline)->scores[SET_VALIDATION].loss, saved->best_loss, 1e-6);
    assert_same_run(timeline_end(timeline), saved);
}

TEST(what_follows_a_loaded_run_is_never_replayed_from_a_drifted_past)
{
    g_autoptr(Run) unbroken = foreign_run();
    g_autoptr(Timeline) timeline = timeline_new(run_copy(unbroken));
    run_to_epoch(unbroken, 1205);
    play_to(timeline, 1210);
    while (!timeline_prepare(timeline, 1000))
        assert_int_equal(timeline_now(timeline)->epoch, 1210);
    seek_to(timeline, 1205);
    assert_same_run(timeline_now(timeline), unbroken);
    seek_to(timeline, 1195);
    play_to(timeline, 1205);
    assert_same_run(timeline_now(timeline), unbroken);
}

TEST(a_prepared_rewind_replays_little)
{
    Run *run = run_from("cancer", "hidden=32");
    run_to_epoch(run, 200);
    const gint64 updates = run->update;
    g_autoptr(Timeline) timeline = timeline_new(run);
    assert_true(timeline_prepare(timeline, G_MAXINT64));
    assert_true(timeline_seek_epoch(timeline, 195, updates / 5));
}

/* A checkpoint of this run takes about 50 KB, and one is due every 30 epochs. */
static guint checkpoints_kept(size_t budget, gint64 loaded_epoch)
{
    g_autoptr(Run) run = run_from("cancer", "hidden=96");
    Checkpoints checkpoints = checkpoints_new(budget, loaded_epoch * run_updates_per_epoch(run));
    for (; run->epoch <= 150; run_advance(run, G_MAXINT64))
        checkpoints_offer(&checkpoints, run, run, run);
    const guint count = checkpoints.runs->len;
    if (loaded_epoch > 0)
        assert_int_equal(((Run *)checkpoints.runs->pdata[0])->epoch, loaded_epoch);
    else if (count > 0)
        assert_int_equal(((Run *)checkpoints.runs->pdata[count - 1])->epoch, 150);
    checkpoints_clear(&checkpoints);
    return count;
}

TEST(checkpoints_are_evicted_to_keep_the_budget)
{
    assert_int_equal(checkpoints_kept(1000000, 0), 5);
    assert_int_equal(checkpoints_kept(140000, 0), 2);
    assert_int_equal(checkpoints_kept(140000, 1), 2);
    assert_int_equal(checkpoints_kept(10000, 0), 0);
    assert_int_equal(checkpoints_kept(10000, 1), 1);
}

TEST(copies_share_the_best_weights_until_those_change)
{
    g_autoptr(Run) run = run_from("iris", "");
    g_autoptr(Run) copy = run_copy(run);
    assert_ptr_equal(copy->best, run->good);
    run_to_epoch(run, 1);
    assert_true(nets_equal(copy->best, copy->learner->net));
    assert_false(nets_equal(copy->best, run->best));
}

TEST(only_the_same_run_or_more_of_it_continues_a_mark)
{
    g_autoptr(Run) run = run_from("iris", "at=100:rate=0.1");
    run_to_epoch(run, 3);
    g_autoptr(RunMark) mark = run_mark_new(run);
    assert_true(run_continues(run, mark));
    const struct {
        const char *source, *settings;
        gint64 epoch;
        gboolean continues;
    } cases[] = {
        {"iris", "at=100:rate=0.1 at=270:hidden=3 epochs=9", 5, TRUE},
        {"iris", "at=100:rate=0.1", 2, FALSE},
        {"iris", "at=100:rate=0.1 at=269:l1=1e-30", 5, FALSE},
        {"iris", "at=100:rate=0.1 seed=2", 5, FALSE},
        {"iris", "", 5, FALSE},
        {"wine", "at=100:rate=0.1 hidden=8", 5, FALSE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) other = run_from(cases[i].source, cases[i].settings);
        run_to_epoch(other, cases[i].epoch);
        assert_int_equal(run_continues(other, mark), cases[i].continues);
    }
}

TEST(rewinding_is_exact_with_dropout_derived_inputs_and_every_optimizer)
{
    for (const char *const *name = optimizer_names; *name; name++) {
        g_autofree char *words = g_strdup_printf(
            "dropout=0.3 at=2e:optimizer=%s at=4e:derive=x1*x2 at=6e:optimizer=sgd at=1500:derive=",
            *name);
        g_autoptr(Timeline) timeline = timeline_new(run_from("circles", words));
        play_to(timeline, 20);
        g_autoptr(Run) unbroken = run_from("circles", words);
        for (gint64 epoch = 1; epoch < 20; epoch++) {
            seek_to(timeline, 0);
            seek_to(timeline, epoch);
            run_to_epoch(unbroken, epoch);
            assert_same_run(timeline_now(timeline), unbroken);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_repeats_the_run_across_changes),
        cmocka_unit_test(a_change_in_the_past_forks_and_leaves_a_ghost),
        cmocka_unit_test(a_replay_that_drifts_says_so_and_the_best_epoch_has_the_saved_weights),
        cmocka_unit_test(what_follows_a_loaded_run_is_never_replayed_from_a_drifted_past),
        cmocka_unit_test(a_prepared_rewind_replays_little),
        cmocka_unit_test(checkpoints_are_evicted_to_keep_the_budget),
        cmocka_unit_test(copies_share_the_best_weights_until_those_change),
        cmocka_unit_test(only_the_same_run_or_more_of_it_continues_a_mark),
        cmocka_unit_test(rewinding_is_exact_with_dropout_derived_inputs_and_every_optimizer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
