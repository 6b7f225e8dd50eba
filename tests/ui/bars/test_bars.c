/* These tests read the bars above and below the view. */
#include "support/check.h"
#include "support/screen.h"
#include "ui/bars/bars.h"
#include "ui/core.h"

static gboolean counts_updates(const Rig *rig, double pace, double speed)
{
    Snapshot snapshot = *rig->app->scene.snapshot;
    snapshot.pace = pace;
    snapshot.speed = speed;
    const App running = {.scene.snapshot = &snapshot, .pace = pace};
    g_autofree char *progress = bars_progress(&running);
    return strstr(progress, "· update ") != NULL;
}

TEST(the_title_does_not_follow_a_wavering_speed)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    assert_false(counts_updates(rig, 1, 0.98));
    assert_false(counts_updates(rig, 1, 1.02));
    assert_true(counts_updates(rig, 0.5, 0.5));
    assert_true(counts_updates(rig, PACE_MAX, 0.2));
}

TEST(settings_of_hidden_units_are_unused_without_any)
{
    g_autoptr(Rig) rig = rig_open(160, 24, "iris", "hidden=0");
    assert_contains(rig->text, "activation unused");
    assert_contains(rig->text, "dropout unused");
    rig_keys(rig, "Tab Tab Tab Tab +");
    assert_contains(rig->text, "Only hidden units use activation");
}

TEST(the_first_settings_come_back_when_the_editing_is_done)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab");
    assert_null(strstr(rig->text, "momentum 0"));
    rig_keys(rig, "Esc");
    assert_contains(rig->text, "momentum 0");
    assert_contains(rig->text, "  target -");
}

TEST(the_key_bar_offers_to_enlarge_at_80_columns)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "");
    static const char *const with_panes[] = {"1", "3", "7"};
    for (size_t i = 0; i < G_N_ELEMENTS(with_panes); i++) {
        rig_keys(rig, with_panes[i]);
        assert_contains(rig->text, "Z enlarge  ? help  q quit");
    }
    rig_click_on(rig, "Z enlarge");
    assert_contains(rig->text, "Z all panes  ? help  q quit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_does_not_follow_a_wavering_speed),
        cmocka_unit_test(settings_of_hidden_units_are_unused_without_any),
        cmocka_unit_test(the_first_settings_come_back_when_the_editing_is_done),
        cmocka_unit_test(the_key_bar_offers_to_enlarge_at_80_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
