/* The replayed path, its plane and the surface over it. */
#include "plot/figures/figures.h"
#include "plot/figures/surface.h"
#include "support/check.h"
#include "support/runs.h"

static const GiveUp never;

static void advance_to(Run *run, gint64 update)
{
    while (run->update < update)
        run_advance(run, update - run->update);
}

static void extend(Trail *trail, const Run *run)
{
    assert_true(trail_leads_to(trail, run));
    while (!trail_extend(trail, run, run->update, never))
        continue;
}

static Trail *trail_of(const Run *run)
{
    Trail *trail = trail_new(run_restarted(run));
    extend(trail, run);
    return trail;
}

static void assert_follows(const Trail *trail, const Run *run)
{
    g_autoptr(Run) again = run_restarted(run);
    for (size_t i = 0; i < trail->count; i++) {
        advance_to(again, trail->updates[i]);
        const Net *net = again->learner->net;
        assert_memory_equal(trail_point(trail, i), net->block, net->block_size * sizeof(float));
    }
}

TEST(a_long_trail_is_exact_bounded_and_keeps_its_start)
{
    g_autoptr(Run) run = run_from("xor", "hidden=2");
    advance_to(run, 20000);
    g_autoptr(Trail) trail = trail_of(run);
    assert_between(trail->count, 500, 2048);
    assert_int_equal(trail->updates[100], 100);
    assert_between(trail->updates[trail->count - 1], 19800, 20000);
    for (size_t i = 1; i < trail->count; i++)
        assert_int_equal((trail->updates[i] - trail->updates[i - 1]) % 2, 1);
    assert_follows(trail, run);
}

TEST(a_large_network_gets_fewer_points)
{
    g_autoptr(Run) run = run_from("xor", "hidden=800,800 batch=1");
    advance_to(run, 30);
    g_autoptr(Trail) trail = trail_of(run);
    assert_between(trail->count, 3, 5);
    assert_follows(trail, run);

    g_autoptr(Run) larger = run_from("xor", "hidden=1100,1100 batch=1");
    advance_to(larger, 3);
    g_autoptr(Trail) start = trail_from_start(larger);
    assert_true(trail_extend(start, larger, 3, never));
    assert_null(start->replay);
    assert_int_equal(start->capacity, 1);
    assert_follows(start, larger);
}

TEST(a_trail_follows_changes_and_notices_a_fork)
{
    g_autoptr(Run) run = run_from("sine", "hidden=4 batch=all");
    advance_to(run, 10);
    g_autoptr(Run) fork = run_copy(run);
    g_autoptr(Trail) trail = trail_of(run);
    assert_true(run_change(run, SETTING_RATE, "0.3", NULL));
    advance_to(run, 30);
    extend(trail, run);
    assert_int_equal(trail->count, 31);
    assert_follows(trail, run);

    assert_true(run_change(fork, SETTING_RATE, "0.2", NULL));
    assert_false(trail_leads_to(trail, fork));
}

TEST(a_change_of_shape_starts_the_trail_afresh)
{
    g_autoptr(Run) run = run_from("sine", "hidden=4 batch=all at=20:hidden=40");
    advance_to(run, 10);
    g_autoptr(Run) earlier = run_copy(run);
    advance_to(run, 30);
    g_autoptr(Trail) trail = trail_of(run);
    assert_int_equal(trail->updates[0], 20);
    assert_follows(trail, run);
    assert_false(trail_leads_to(trail, earlier));
}

TEST(the_principal_plane_holds_a_flat_path_whole)
{
    /* Two updates make three points, which always lie in one plane. */
    g_autoptr(Run) run = run_from("iris", "rate=0.5");
    advance_to(run, 2);
    g_autoptr(Trail) trail = trail_of(run);
    g_autoptr(Plane) plane = plane_new(&(Racer){.trail = trail, .end = run}, 1,
                                       (PlaneChoice){.kind = PLANE_PRINCIPAL}, never);
    assert_near(plane->share, 1, 1e-4);

    g_autoptr(Net) net = net_copy(plane->origin);
    const PathPoint start = g_array_index(plane->paths[0], PathPoint, 0);
    plane_weights_at(plane, start.at[0], start.at[1], net);
    for (size_t k = 0; k < net->block_size; k++)
        assert_near(net->block[k], trail_point(trail, 0)[k], 1e-4);

    g_autoptr(Plane) pair = plane_new(&(Racer){.trail = trail, .end = run}, 1,
                                      (PlaneChoice){.kind = PLANE_BUSY_WEIGHTS}, never);
    assert_true(pair->share > 2.0 / 67 && pair->share < 1);
}

TEST(a_lines_surface_is_its_mean_squared_error)
{
    g_autoptr(Run) run = run_from("sine", "hidden=0 batch=all");
    advance_to(run, 20);
    g_autoptr(Figure) figure = figure_of_run(run, FIGURE_SURFACE, never);
    const Chart *chart = figure->charts->pdata[0];
    const Grid *grid = chart->grid;
    const Rows rows = run_rows(run, SET_TRAIN);
    const gboolean bias_across = strcmp(chart->x.label, "w10") == 0;
    assert_string_equal(bias_across ? chart->y.label : chart->x.label, "w11");
    for (int i = 0; i < grid->columns * grid->rows; i += 37) {
        const int column = i % grid->columns, row = i / grid->columns;
        const double x =
            chart->x.low + (column + 0.5) * (chart->x.high - chart->x.low) / grid->columns;
        const double y = chart->y.low + (row + 0.5) * (chart->y.high - chart->y.low) / grid->rows;
        double sum = 0;
        for (size_t t = 0; t < rows.count; t++)
            sum += pow(rows.r[t] - (bias_across ? x + y * rows.x[t] : y + x * rows.x[t]), 2) / 2;
        assert_near(grid->values[i], sum / (double)rows.count, 1e-5);
    }
}

/* How often the path turns back on itself. */
static int reversals(const char *settings)
{
    g_autoptr(Run) run = run_from("sine", settings);
    advance_to(run, 20);
    g_autoptr(Trail) trail = trail_of(run);
    g_autoptr(Plane) plane = plane_new(&(Racer){.trail = trail, .end = run}, 1,
                                       (PlaneChoice){.kind = PLANE_PRINCIPAL}, never);
    const PathPoint *path = (const PathPoint *)(void *)plane->paths[0]->data;
    int count = 0;
    for (guint i = 2; i < plane->paths[0]->len; i++)
        count += (path[i].at[0] - path[i - 1].at[0]) * (path[i - 1].at[0] - path[i - 2].at[0]) < 0;
    return count;
}

TEST(a_high_rate_zigzags)
{
    assert_int_equal(reversals("hidden=0 batch=all momentum=0 rate=0.1"), 0);
    assert_int_equal(reversals("hidden=0 batch=all momentum=0 rate=1.9"), 19);
}

TEST(a_run_that_never_moved_or_blew_up_still_has_a_chart)
{
    static const char *const settings[] = {"hidden=3 init=0 freeze-bias=yes",
                                           "hidden=0 rate=900 batch=all"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Run) run = run_from("sine", settings[i]);
        advance_to(run, 50 * i);
        g_autoptr(Figure) figure = figure_of_run(run, FIGURE_SURFACE, never);
        const Chart *chart = figure->charts->pdata[0];
        assert_true(chart->x.low < chart->x.high && isfinite(chart->x.high - chart->x.low));
        assert_true(chart->y.low < chart->y.high && isfinite(chart->y.high - chart->y.low));
    }
}

static gboolean always(void *context G_GNUC_UNUSED)
{
    return TRUE;
}

/* Replaying this many updates would take days. */
TEST(an_interrupted_figure_does_not_finish_its_replay)
{
    g_autoptr(Run) run = run_from("sine", "hidden=4");
    advance_to(run, 50);
    run->update = G_GINT64_CONSTANT(1000000000000);
    g_autoptr(Figure) figure = figure_of_run(run, FIGURE_SURFACE, (GiveUp){always, NULL});
    const Chart *chart = figure->charts->pdata[0];
    assert_non_null(chart->note);
    assert_true(isfinite(chart->x.high - chart->x.low));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_trail_is_exact_bounded_and_keeps_its_start),
        cmocka_unit_test(a_large_network_gets_fewer_points),
        cmocka_unit_test(a_trail_follows_changes_and_notices_a_fork),
        cmocka_unit_test(a_change_of_shape_starts_the_trail_afresh),
        cmocka_unit_test(the_principal_plane_holds_a_flat_path_whole),
        cmocka_unit_test(a_lines_surface_is_its_mean_squared_error),
        cmocka_unit_test(an_interrupted_figure_does_not_finish_its_replay),
        cmocka_unit_test(a_high_rate_zigzags),
        cmocka_unit_test(a_run_that_never_moved_or_blew_up_still_has_a_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
