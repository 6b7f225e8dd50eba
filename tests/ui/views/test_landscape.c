/* The Landscape view, on the screen. */
#include "support/check.h"
#include "support/runs.h"
#include "support/screen.h"
#include "ui/app.h"

TEST(looking_ahead_warns_of_a_blow_up)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "hidden=0 batch=all momentum=0 rate=5");
    rig_keys(rig, "6");
    rig_wait(rig, "the weights blow up");
    rig_keys(rig, "r r");
    rig_wait(rig, "the next 100 updates");
    assert_int_equal(rig_run(rig)->update, 0);
}

TEST(the_landscape_follows_the_run)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "hidden=4 batch=all");
    rig_keys(rig, "6");
    rig_wait(rig, "Looking ahead");
    rig_keys(rig, "e e e R e e e");
    rig_wait(rig, "start");
    rig_wait(rig, "of the path)");
    rig_keys(rig, "[ [");
    rig_wait(rig, "later");
    rig_keys(rig, "H e e");
    rig_wait(rig, "network resized");

    rig_keys(rig, "c Ctrl-U");
    rig_type(rig, "w91 v11");
    rig_keys(rig, "Enter");
    assert_contains(rig->text, "no weight w91");
    rig_keys(rig, "Ctrl-U");
    rig_type(rig, "w51 v10");
    rig_keys(rig, "Enter");
    rig_wait(rig, "over w51 and v10");
    rig_keys(rig, "Left");
    assert_contains(rig->text, "Loss here");
}

/* The loss of the line y = w10 + w11·x, worked out row by row. */
static double loss_of_line(const Run *run, double bias, double slope)
{
    const Rows rows = run_rows(run, SET_TRAIN);
    double sum = 0;
    for (size_t i = 0; i < rows.count; i++)
        sum += pow(rows.r[i] - (bias + slope * rows.x[i]), 2) / 2;
    return sum / (double)rows.count;
}

static double number_after(const char *text, const char *words)
{
    assert_contains(text, words);
    return g_ascii_strtod(strstr(text, words) + strlen(words), NULL);
}

static Figure *figure_on_show(const Rig *rig)
{
    return landscape_view.figure(app_view_state(rig->app, VIEW_LANDSCAPE), app_scene(rig->app));
}

static Rig *open_line(void)
{
    Rig *rig = rig_open(80, 24, "sine", "hidden=0 batch=all");
    rig_keys(rig, "e e e e e 6 c Ctrl-U");
    rig_type(rig, "w10 w11");
    rig_keys(rig, "Enter");
    rig_wait(rig, "over w10 and w11");
    return rig;
}

TEST(the_cursor_reads_the_true_loss_of_the_weights_under_it)
{
    g_autoptr(Rig) rig = open_line();
    for (int i = 0; i < 4; i++) {
        rig_keys(rig, "Left Left Left Up");
        const char *line = strstr(rig->text, "Loss here: ");
        const double right =
            loss_of_line(rig_run(rig), number_after(line, "w10 "), number_after(line, "w11 "));
        assert_near(number_after(line, "Loss here: ") / right, 1, 0.02);
    }
}

TEST(the_exported_path_goes_through_the_weights_of_each_update)
{
    g_autoptr(Rig) rig = open_line();
    g_autoptr(Figure) figure = figure_on_show(rig);
    const Chart *chart = figure->charts->pdata[0];
    const GArray *path = ((const Series *)chart->series->pdata[0])->points;
    assert_int_equal(path->len, 6);
    g_autoptr(Run) again = run_restarted(rig_run(rig));
    for (guint i = 0; i < path->len; i++, run_advance(again, 1)) {
        const Layer *layer = &again->learner->net->layers[0];
        assert_near(g_array_index(path, ChartPoint, i).x, *layer_weight(layer, 0, 0), 1e-6);
        assert_near(g_array_index(path, ChartPoint, i).y, *layer_weight(layer, 0, 1), 1e-6);
    }
}

TEST(a_pinned_run_races_the_live_one_epoch_for_epoch)
{
    g_autoptr(Rig) rig = open_line();
    g_autoptr(Run) pinned = run_restarted(rig_run(rig));
    run_to_epoch(pinned, 2);
    rig_keys(rig, "p R n e e");
    const Layer *layer = &pinned->learner->net->layers[0];
    rig_wait(rig, "pin 1");
    rig_keys(rig, "g c Ctrl-U");
    rig_type(rig, "w11 w10");
    rig_keys(rig, "Enter");
    rig_wait(rig, "over w11 and w10");
    assert_null(strstr(rig->text, "pin 1"));
    rig_keys(rig, "g");
    rig_wait(rig, "pin 1");
    g_autoptr(Figure) figure = figure_on_show(rig);
    const Mark *dot = &g_array_index(((const Chart *)figure->charts->pdata[0])->marks, Mark, 0);
    assert_near(dot->x, *layer_weight(layer, 0, 1), 1e-6);
    assert_near(dot->y, *layer_weight(layer, 0, 0), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_ahead_warns_of_a_blow_up),
        cmocka_unit_test(the_landscape_follows_the_run),
        cmocka_unit_test(the_cursor_reads_the_true_loss_of_the_weights_under_it),
        cmocka_unit_test(a_pinned_run_races_the_live_one_epoch_for_epoch),
        cmocka_unit_test(the_exported_path_goes_through_the_weights_of_each_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
