/* The graphs of the Network and Step views, against numbers worked out by hand or published. */
#include "plot/figures/histograms.h"
#include "plot/figures/subset.h"
#include "plot/network/layout.h"
#include "plot/network/network_graph.h"
#include "plot/network/step_graph.h"
#include "support/check.h"
#include "support/runs.h"

#define MAZUR "weights=mazur scale=none rate=0.5 momentum=0 freeze-bias=yes"

static Graph *laid_out(Graph *graph, int columns, int rows, gboolean pixels)
{
    graph_lay_out(graph, (GraphRoom){columns, rows, 2, .pixels = pixels});
    return graph;
}

static Graph *phase_of(const Trace *trace, int phase, int rows, gboolean pixels)
{
    return laid_out(step_graph(trace, &(Focus){.phase = phase, .place = 1}), 100, rows, pixels);
}

static const GraphEdge *find_edge(const Graph *graph, WeightIndex at)
{
    for (guint i = 0; i < graph->edges->len; i++)
        if (memcmp(&GRAPH_EDGE(graph, i)->weight, &at, sizeof at) == 0)
            return GRAPH_EDGE(graph, i);
    return NULL;
}

static double strength_of(const Graph *graph, int layer, int unit, int source)
{
    const GraphEdge *edge = find_edge(graph, (WeightIndex){layer, unit, source});
    return edge ? edge->strength : NAN;
}

static Responses *responses_of(const Run *run)
{
    return responses_new(run->problem, run->learner->net, (Focus){0}.units, BUDGET_FULL);
}

TEST(a_map_runs_as_the_plane_does_and_an_edge_is_as_strong_as_its_weight)
{
    /* z1 = tanh(4·x2) is on at the top, and z2 = tanh(−2·x1) on the left. */
    g_autoptr(Run) run =
        run_from("circles", "hidden=2 activation=tanh init=0 at=0:w.1.1.2=4 at=0:w.1.2.1=-2");
    g_autoptr(Responses) responses = responses_of(run);
    const Grid *z1 = responses_picture(responses, 1, 0)->grid,
               *z2 = responses_picture(responses, 1, 1)->grid;
    const int last = z1->columns * z1->rows - 1; /* the top right */
    assert_true(z1->values[0] < -0.99 && z1->values[z1->columns - 1] < -0.99);
    assert_true(z1->values[last] > 0.99);
    assert_true(z2->values[0] > 0.99 && z2->values[z2->columns - 1] < -0.99);

    g_autoptr(Graph) graph = laid_out(
        network_graph(&(NetworkState){run->problem, run->learner->net, .responses = responses}), 80,
        20, TRUE);
    assert_near(strength_of(graph, 0, 0, 2), 1, 0);
    assert_near(strength_of(graph, 0, 1, 1), -0.5, 0);
    assert_null(graph->note);
}

TEST(bars_are_the_mean_output_for_each_class)
{
    /* Only setosa has petals far shorter than the mean. */
    g_autoptr(Run) run = run_from("iris", "hidden=1 init=0 at=0:w.1.1.3=-100 at=0:w.1.1.0=-70");
    g_autoptr(Responses) responses = responses_of(run);
    const GPtrArray *bars = responses_picture(responses, 1, 0)->series;
    assert_int_equal(bars->len, 3);
    for (int i = 0; i < 3; i++) /* a bar at 0 is left out */
        assert_int_equal(((Series *)bars->pdata[i])->points->len, i == 0);
    assert_near(g_array_index(((Series *)bars->pdata[0])->points, ChartPoint, 0).y, 1, 0.01);
}

/* Sepal width runs from 2.0 to 4.4, and its means by class are 3.43, 2.77 and 2.97. */
TEST(an_inputs_bars_are_scaled_by_the_range_of_its_rows)
{
    g_autoptr(Run) run = run_from("iris", "split=1,0,0");
    g_autoptr(Responses) responses = responses_of(run);
    const GPtrArray *bars = responses_picture(responses, 0, 1)->series;
    const double means[] = {3.428, 2.770, 2.974};
    for (int i = 0; i < 3; i++)
        assert_near(g_array_index(((Series *)bars->pdata[i])->points, ChartPoint, 0).y,
                    (means[i] - 2) / 2.4, 0.01);
}

TEST(a_large_network_shows_its_strongest_units_and_says_so)
{
    g_autoptr(Run) run = run_from("digits", "hidden=200 at=0:w.2.4.137=9 at=0:w.1.137.20=-50");
    g_autoptr(Responses) responses = responses_of(run);
    g_autoptr(Graph) graph = laid_out(
        network_graph(&(NetworkState){run->problem, run->learner->net, .responses = responses}), 80,
        16, FALSE);
    assert_near(strength_of(graph, 0, 136, 20), -1, 0);
    assert_near(strength_of(graph, 1, 3, 137), 9.0 / 50, 1e-9);
    assert_contains(graph->note, "only the strongest units");
    assert_near(responses_picture(responses, 1, 136)->grid->values[19], -50, 0);
}

TEST(each_edge_carries_its_share_of_mazurs_phases)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);

    g_autoptr(Graph) forward = phase_of(trace, 1, 20, TRUE);
    assert_near(strength_of(forward, 0, 0, 0), 1, 1e-6); /* the bias of 0.35 is the largest term */
    assert_near(strength_of(forward, 0, 1, 2), 0.3 * 0.1 / 0.35, 1e-6);
    assert_int_equal(find_edge(forward, (WeightIndex){0, 1, 2})->flow, 1);
    assert_int_equal(find_edge(forward, (WeightIndex){1, 1, 2})->flow, 0);

    g_autoptr(Graph) back = phase_of(trace, 5, 20, TRUE);
    assert_near(strength_of(back, 1, 0, 2), -1, 1e-6);
    assert_near(strength_of(back, 1, 1, 1), 0.038098 * 0.5 / (0.138499 * 0.45), 1e-4);
    assert_int_equal(find_edge(back, (WeightIndex){1, 1, 1})->flow, -1);
    assert_int_equal(find_edge(back, (WeightIndex){1, 1, 0})->flow, 0);

    g_autoptr(Graph) update = phase_of(trace, 6, 20, TRUE);
    assert_near(strength_of(update, 1, 1, 2), (0.561370 - 0.55) / (0.45 - 0.408666), 1e-4);
}

TEST(values_travel_forward_and_deltas_back)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);
    for (int phase = 2; phase <= 5; phase += 3) {
        double places[2];
        for (int late = 0; late < 2; late++) {
            g_autoptr(Graph) graph = phase_of(trace, phase, 12, FALSE);
            graph->travel = 0.2 + 0.6 * late;
            places[late] = edge_arrow(graph, find_edge(graph, (WeightIndex){1, 0, 1}));
        }
        assert_true(phase == 2 ? places[1] > places[0] : places[1] < places[0]);
    }
}

TEST(the_cursor_leaves_a_gradient_that_is_not_worth_checking)
{
    /* A unit that is stuck at 1 has no gradient into it. One at 0 has none out of it either. */
    static const char *const cases[] = {"hidden=3 at=0:w.1.1.0=40", "hidden=3,3 at=0:w.2.1.0=-40"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from("moons", cases[i]);
        g_autoptr(Trace) trace = trace_next(run);
        Focus focus = {.place = 1};
        assert_true(fabs(trace_example_gradient(trace, (WeightIndex){(int)i, 0, 1})) < 1e-12);
        focus_find_gradient(&focus, trace);
        for (; focus.phase < phase_count(trace->after); focus.phase++)
            assert_true(fabs(trace_example_gradient(trace, focus_weight(&focus, trace->after))) >
                        1e-5);
    }
}

TEST(in_cells_a_dense_network_keeps_an_edge_at_every_unit_and_says_what_it_left_out)
{
    g_autoptr(Run) run = run_from("encoder", "hidden=3");
    g_autoptr(Graph) graph = laid_out(
        network_graph(&(NetworkState){run->problem, .net = run->learner->net}), 76, 10, FALSE);
    assert_int_equal(graph->nodes->len, 8 + 3 + 8);
    assert_between(graph->edges->len, 16, 24);
    assert_string_equal(graph->note, "only the strongest weights");
    for (guint i = 0; i < graph->nodes->len; i++) {
        gboolean joined = FALSE;
        for (const GraphEdge *edge = GRAPH_EDGE(graph, 0);
             edge < GRAPH_EDGE(graph, graph->edges->len); edge++)
            joined |= edge->from == GRAPH_NODE(graph, i) || edge->to == GRAPH_NODE(graph, i);
        assert_true(joined);
    }
}

TEST(a_dropped_unit_is_grey_in_both_views_and_carries_nothing)
{
    g_autoptr(Run) run = run_from("moons", "hidden=8 dropout=0.5 momentum=0");
    g_autoptr(Trace) trace = trace_next(run);
    const Net *net = run->learner->net;
    const NetworkState shown = {run->problem, net, .rule = &trace->rule, .row = run->order[0]};
    g_autoptr(Graph) network = laid_out(network_graph(&shown), 100, 30, TRUE);
    g_autoptr(Graph) step = phase_of(trace, 2, 30, TRUE);
    int grey = 0;
    for (const Graph *graph = network; graph; graph = graph == network ? step : NULL)
        for (guint i = 0; i < graph->nodes->len; i++) {
            const GraphNode *node = GRAPH_NODE(graph, i);
            if (node->column != 1 || node->unit == BIAS_UNIT)
                continue;
            /* Training leaves the weight out of a dropped unit as it was. */
            const WeightIndex out = {1, 0, node->unit + 1};
            assert_int_equal(node->dropped, weight_in(trace->after, out) == weight_in(net, out));
            assert_int_equal(find_edge(step, out)->flow, !node->dropped);
            grey += node->dropped;
        }
    assert_between(grey, 2, 14);
}

TEST(histograms_count_the_weights_and_the_ratio_is_that_of_a_real_update)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR " rate=0.0005");
    g_autoptr(Figure) figure = figure_new(NULL);
    histograms_add_charts(figure, run, run->learner->net, BUDGET_FULL);
    const Chart *weights = figure->charts->pdata[HISTOGRAM_WEIGHTS];
    assert_near(weights->x.high, 0.35, 1e-6);
    const GArray *positive = ((const Series *)weights->series->pdata[2])->points;
    assert_near(g_array_index(positive, ChartPoint, positive->len - 1).y, 100.0 / 3, 1e-9);

    /* Mazur's changes to v at a rate of 0.5, and v itself with its two biases. */
    const double change = hypot(hypot(0.041084, 0.041334), hypot(0.011301, 0.011370)) / 1000;
    const double size = sqrt(0.4 * 0.4 + 0.45 * 0.45 + 0.5 * 0.5 + 0.55 * 0.55 + 2 * 0.6 * 0.6);
    assert_near(
        g_array_index(
            ratio_marker(figure->charts->pdata[HISTOGRAMS_PER_LAYER + HISTOGRAM_RATIO])->points,
            ChartPoint, 0)
            .x,
        change / size, 0.01 * change / size);
}

static gboolean apart(Box a, Box b)
{
    return a.x + a.width <= b.x + 1e-6 || b.x + b.width <= a.x + 1e-6 ||
           fabs(box_middle(a) - box_middle(b)) >= (a.height + b.height) / 2 - 1e-6;
}

/* A click on the middle of a node must choose it, too. */
static void assert_apart_and_inside(const Graph *graph, const Net *net)
{
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Box box = GRAPH_NODE(graph, i)->box;
        assert_true(box.x >= 0 && box.x + box.width <= graph->room.width + 1e-6);
        assert_true(box.y >= 0 && box.y + box.height <= graph->room.height + 1e-6);
        for (guint k = 0; k < i; k++)
            assert_true(apart(GRAPH_NODE(graph, k)->box, box));
        const GraphNode *node = GRAPH_NODE(graph, i);
        Focus focus = {0};
        graph_point_at(graph, (int)(graph->zoom * (box.x + box.width / 2)),
                       (int)(graph->zoom * box_middle(box)), &focus, net);
        assert_int_equal(focus.place, 2 * node->column + (node->unit == BIAS_UNIT));
        assert_int_equal(focus.units[node->column], MAX(node->unit, 0));
    }
    for (guint i = 0; i < graph->texts->len; i++) {
        const GraphText *label = GRAPH_TEXT(graph, i);
        for (guint k = 0; k < i && label->edge; k++)
            assert_true(!GRAPH_TEXT(graph, k)->edge ||
                        apart(GRAPH_TEXT(graph, k)->box, label->box));
    }
}

TEST(nodes_and_labels_never_overlap_or_leave_their_room)
{
    static const char *const cases[][2] = {{"xor", "hidden=0"},
                                           {"xor", "hidden=2"},
                                           {"circles", "hidden=3"},
                                           {"sine", "hidden=7"},
                                           {"penguins", "hidden=2,60,1,5"},
                                           {"linnerud", "hidden=3,3,3,3,3,3,3,3,3,3,3"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from(cases[i][0], cases[i][1]);
        g_autoptr(Trace) trace = trace_next(run);
        for (int size = 0; size < 40; size++) {
            const int columns = 48 + 3 * size, rows = 4 + size;
            Focus focus = {.phase = size % 9, .place = size % 7};
            focus_clamp(&focus, trace->after);
            g_autoptr(Graph) step = laid_out(step_graph(trace, &focus), columns, rows, size % 2);
            assert_apart_and_inside(step, trace->after);
            focus.phase = 0;
            const NetworkState shown = {run->problem, trace->after, NULL, &focus,
                                        .show_cursor = TRUE};
            g_autoptr(Graph) network = laid_out(network_graph(&shown), columns, rows, size % 2);
            assert_apart_and_inside(network, trace->after);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_runs_as_the_plane_does_and_an_edge_is_as_strong_as_its_weight),
        cmocka_unit_test(bars_are_the_mean_output_for_each_class),
        cmocka_unit_test(an_inputs_bars_are_scaled_by_the_range_of_its_rows),
        cmocka_unit_test(a_large_network_shows_its_strongest_units_and_says_so),
        cmocka_unit_test(each_edge_carries_its_share_of_mazurs_phases),
        cmocka_unit_test(values_travel_forward_and_deltas_back),
        cmocka_unit_test(the_cursor_leaves_a_gradient_that_is_not_worth_checking),
        cmocka_unit_test(
            in_cells_a_dense_network_keeps_an_edge_at_every_unit_and_says_what_it_left_out),
        cmocka_unit_test(a_dropped_unit_is_grey_in_both_views_and_carries_nothing),
        cmocka_unit_test(histograms_count_the_weights_and_the_ratio_is_that_of_a_real_update),
        cmocka_unit_test(nodes_and_labels_never_overlap_or_leave_their_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
