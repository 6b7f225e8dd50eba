/* The parts of the screen that are pure functions: its layout and the table of keys. */
#include "support/check.h"
#include "ui/keys/action.h"
#include "ui/layout.h"

static void assert_tiled(int width, int height, int panel_rows)
{
    const Layout layout = layout_screen(width, height, panel_rows);
    const Rect parts[] = {layout.title,  layout.tabs,     layout.view, layout.panel,
                          layout.status, layout.settings, layout.keys};
    int cells = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const Rect inside = rect_intersect(parts[i], (Rect){0, 0, width, height});
        assert_int_equal(inside.width * inside.height, parts[i].width * parts[i].height);
        cells += inside.width * inside.height;
        for (size_t j = 0; j < i; j++) {
            const Rect shared = rect_intersect(parts[i], parts[j]);
            assert_int_equal(shared.width * shared.height, 0);
        }
    }
    assert_int_equal(cells, layout.usable ? width * height : 0);
}

TEST(the_parts_tile_every_screen)
{
    for (int width = 1; width <= 400; width += 3)
        for (int height = 1; height <= 120; height += 3)
            for (int panel_rows = 0; panel_rows <= 200; panel_rows = 5 * panel_rows + 7)
                assert_tiled(width, height, panel_rows);
}

TEST(a_standard_terminal_leaves_the_view_nineteen_rows)
{
    const Rect view = layout_screen(80, 24, 0).view;
    assert_memory_equal(&view, &((Rect){0, 2, 80, 19}), sizeof view);
}

TEST(a_lesson_never_squeezes_the_view_below_eighty_columns)
{
    assert_int_equal(layout_screen(80, 24, 7).panel.height, 7);
    assert_int_equal(layout_screen(160, 48, 7).panel.height, 43);
    for (int width = 80; width <= 400; width++)
        assert_true(layout_screen(width, 40, 7).view.width >= 80);
}

TEST(every_key_exists_and_has_one_general_meaning)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionInfo *info = &action_table[action];
        assert_non_null(info->keys);
        assert_true(info->help || info[-1].views == info->views);
        g_auto(GStrv) names = g_strsplit(info->keys, " ", -1);
        for (char **name = names; *name; name++) {
            assert_int_not_equal(key_from_name(*name), 0);
            for (Action other = 0; other < action; other++)
                if (info->views == EVERYWHERE && action_table[other].views == EVERYWHERE &&
                    action_has_key(other, key_from_name(*name)))
                    fail_msg("%s has two meanings", *name);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_tile_every_screen),
        cmocka_unit_test(a_standard_terminal_leaves_the_view_nineteen_rows),
        cmocka_unit_test(a_lesson_never_squeezes_the_view_below_eighty_columns),
        cmocka_unit_test(every_key_exists_and_has_one_general_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
