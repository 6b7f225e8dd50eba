#include "support/check.h"
#include "support/runs.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_repeats_the_run_across_changes),
        cmocka_unit_test(a_change_in_the_past_forks_and_leaves_a_ghost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
