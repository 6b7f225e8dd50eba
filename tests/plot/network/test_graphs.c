/* The graphs of the Network and Step views, against numbers worked out by hand or published. */
#include "plot/figures/subset.h"
#include "plot/network/histograms.h"
#include "plot/network/layout.h"
#include "plot/network/network_graph.h"
#include "plot/network/step_graph.h"
#include "support/check.h"
#include "support/runs.h"

#define MAZUR "weights=mazur scale=none rate=0.5 momentum=0 freeze-bias=yes"

static DiagramRoom room_of(int columns, int rows, gboolean cells)
{
    return (DiagramRoom){columns * 6.5, rows * LINE_HEIGHT, 6.5, cells};
}

static const GraphEdge *find_edge(const Graph *graph, WeightIndex at)
{
    for (guint i = 0; i < graph->edges->len; i++)
        if (same_weight(GRAPH_EDGE(graph, i)->weight, at))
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
    const Response *z1 = responses_picture(responses, 1, 0),
                   *z2 = responses_picture(responses, 1, 1);
    const int last = z1->columns * z1->rows - 1;
    assert_true(z1->values[0] > 0.99 && z1->values[z1->columns - 1] > 0.99);
    assert_true(z1->values[last] < -0.99);
    assert_true(z2->values[0] > 0.99 && z2->values[z2->columns - 1] < -0.99);

    g_autoptr(Graph) graph =
        network_graph(room_of(80, 20, FALSE),
                      &(NetworkState){run->problem, run->learner->net, .responses = responses});
    assert_near(strength_of(graph, 0, 0, 2), 1, 0);
    assert_near(strength_of(graph, 0, 1, 1), -0.5, 0);
    assert_string_equal(graph->note, "");
}

TEST(bars_are_the_mean_output_for_each_class)
{
    /* Only setosa has petals far shorter than the mean. */
    g_autoptr(Run) run = run_from("iris", "hidden=1 init=0 at=0:w.1.1.3=-100 at=0:w.1.1.0=-70");
    g_autoptr(Responses) responses = responses_of(run);
    const Response *bars = responses_picture(responses, 1, 0);
    assert_int_equal(bars->columns, 3);
    for (int class = 0; class < 3; class ++)
        assert_near((bars->values[class] - bars->base) / 2, class == 0, 0.01);
}

TEST(a_large_network_shows_its_strongest_units_and_says_so)
{
    g_autoptr(Run) run = run_from("digits", "hidden=200 at=0:w.2.4.137=9 at=0:w.1.137.20=-50");
    g_autoptr(Responses) responses = responses_of(run);
    g_autoptr(Graph) graph =
        network_graph(room_of(80, 16, TRUE),
                      &(NetworkState){run->problem, run->learner->net, .responses = responses});
    assert_near(strength_of(graph, 0, 136, 20), -1, 0);
    assert_near(strength_of(graph, 1, 3, 137), 9.0 / 50, 1e-9);
    assert_contains(graph->note, "only the strongest units");
    assert_near(responses_picture(responses, 1, 136)->values[19], -1, 0);
}

TEST(each_edge_carries_its_share_of_mazurs_phases)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);
    const DiagramRoom room = room_of(100, 20, FALSE);

    g_autoptr(Graph) forward = step_graph(room, trace, &(Focus){.phase = 1, .place = 1}, 1);
    assert_near(strength_of(forward, 0, 0, 0), 1, 1e-6); /* the bias of 0.35 is the largest term */
    assert_near(strength_of(forward, 0, 1, 2), 0.3 * 0.1 / 0.35, 1e-6);
    assert_int_equal(find_edge(forward, (WeightIndex){0, 1, 2})->flow, 1);
    assert_int_equal(find_edge(forward, (WeightIndex){1, 1, 2})->flow, 0);

    g_autoptr(Graph) back = step_graph(room, trace, &(Focus){.phase = 5, .place = 1}, 1);
    assert_near(strength_of(back, 1, 0, 2), -1, 1e-6);
    assert_near(strength_of(back, 1, 1, 1), 0.038098 * 0.5 / (0.138499 * 0.45), 1e-4);
    assert_int_equal(find_edge(back, (WeightIndex){1, 1, 1})->flow, -1);
    assert_int_equal(find_edge(back, (WeightIndex){1, 1, 0})->flow, 0);

    g_autoptr(Graph) update = step_graph(room, trace, &(Focus){.phase = 6, .place = 1}, 1);
    assert_near(strength_of(update, 1, 1, 2), (0.561370 - 0.55) / (0.45 - 0.408666), 1e-4);
}

TEST(values_travel_forward_and_deltas_back)
{
    g_autoptr(Run) run = run_from("mazur", MAZUR);
    g_autoptr(Trace) trace = trace_next(run);
    for (int phase = 2; phase <= 5; phase += 3) {
        double places[2];
        for (int late = 0; late < 2; late++) {
            g_autoptr(Graph) graph =
                step_graph(room_of(80, 12, TRUE), trace, &(Focus){.phase = phase, .place = 1},
                           0.2 + 0.6 * late);
            const GraphEdge *edge = find_edge(graph, (WeightIndex){1, 0, 1});
            assert_true(edge_has_arrow(graph, edge));
            places[late] = edge_arrow_place(edge, graph->travel);
        }
        assert_true(phase == 2 ? places[1] > places[0] : places[1] < places[0]);
    }
}

TEST(the_cursor_leaves_a_gradient_that_is_not_worth_checking)
{
    /* z1 is saturated, so nothing flows back through it. */
    g_autoptr(Run) run = run_from("moons", "hidden=3 at=0:w.1.1.0=40");
    g_autoptr(Trace) trace = trace_next(run);
    Focus focus = {.place = 1};
    assert_true(fabs(trace_example_gradient(trace, focus_weight(&focus, trace->after))) < 1e-12);
    focus_find_gradient(&focus, trace);
    assert_true(fabs(trace_example_gradient(trace, focus_weight(&focus, trace->after))) > 1e-4);
}

TEST(a_dropped_unit_is_grey_in_both_views_and_carries_nothing)
{
    g_autoptr(Run) run = run_from("moons", "hidden=8 dropout=0.5 momentum=0");
    g_autoptr(Trace) trace = trace_next(run);
    const Net *net = run->learner->net;
    const NetworkState shown = {run->problem, net, .rule = &trace->rule, .row = run->order[0]};
    g_autoptr(Graph) network = network_graph(room_of(100, 30, FALSE), &shown);
    g_autoptr(Graph) step = step_graph(room_of(100, 30, FALSE), trace, &(Focus){.phase = 2}, 1);
    int grey = 0;
    for (const Graph *graph = network; graph; graph = graph == network ? step : NULL)
        for (guint i = 0; i < graph->nodes->len; i++) {
            const GraphNode *node = GRAPH_NODE(graph, i);
            if (node->column != 1 || node->unit == BIAS_UNIT)
                continue;
            /* Training leaves the weight out of a dropped unit as it was. */
            const WeightIndex out = {1, 0, node->unit + 1};
            assert_int_equal(node->off, weight_in(trace->after, out) == weight_in(net, out));
            assert_int_equal(find_edge(step, out)->flow, !node->off);
            grey += node->off;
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
    assert_near(ratio_in_chart(figure->charts->pdata[HISTOGRAMS_PER_LAYER + HISTOGRAM_RATIO]),
                change / size, 0.01 * change / size);
}

static void assert_apart_and_inside(const Graph *graph)
{
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Box box = GRAPH_NODE(graph, i)->box;
        assert_true(box.x >= 0 && box.x + box.width <= graph->room.width + 1e-6);
        assert_true(box.y >= 0 && box.y + box.height <= graph->room.height + 1e-6);
        for (guint k = 0; k < i; k++) {
            const Box other = GRAPH_NODE(graph, k)->box;
            assert_true(other.x + other.width <= box.x || other.y + other.height <= box.y + 1e-6);
        }
        const GraphNode *found =
            graph_node_at(graph, box.x + box.width / 2, box.y + box.height / 2);
        assert_ptr_equal(found, GRAPH_NODE(graph, i));
    }
}

TEST(nodes_never_overlap_or_leave_their_room)
{
    static const char *const cases[][2] = {{"xor", "hidden=0"},
                                           {"sine", "hidden=7"},
                                           {"penguins", "hidden=2,60,1,5"},
                                           {"linnerud", "hidden=3,3,3,3,3,3,3,3,3,3,3"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from(cases[i][0], cases[i][1]);
        g_autoptr(Trace) trace = trace_next(run);
        for (int size = 0; size < 40; size++) {
            const DiagramRoom room = room_of(48 + 3 * size, 4 + size, size % 2);
            Focus focus = {.phase = size % 9, .place = size % 7};
            focus_clamp(&focus, trace->after);
            g_autoptr(Graph) step = step_graph(room, trace, &focus, 1);
            assert_apart_and_inside(step);
            focus.phase = 0;
            g_autoptr(Graph) network =
                network_graph(room, &(NetworkState){run->problem, trace->after, NULL, &focus,
                                                    .show_cursor = TRUE});
            assert_apart_and_inside(network);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_runs_as_the_plane_does_and_an_edge_is_as_strong_as_its_weight),
        cmocka_unit_test(bars_are_the_mean_output_for_each_class),
        cmocka_unit_test(a_large_network_shows_its_strongest_units_and_says_so),
        cmocka_unit_test(each_edge_carries_its_share_of_mazurs_phases),
        cmocka_unit_test(values_travel_forward_and_deltas_back),
        cmocka_unit_test(the_cursor_leaves_a_gradient_that_is_not_worth_checking),
        cmocka_unit_test(a_dropped_unit_is_grey_in_both_views_and_carries_nothing),
        cmocka_unit_test(histograms_count_the_weights_and_the_ratio_is_that_of_a_real_update),
        cmocka_unit_test(nodes_never_overlap_or_leave_their_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
