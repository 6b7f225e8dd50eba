/* What the Weights view shows, against finite differences and the weights themselves. */
#include "net/backprop.h"
#include "plot/chart/tiles.h"
#include "plot/figures/inspection.h"
#include "support/check.h"
#include "support/runs.h"

static Inspection *inspect(const Run *run, InspectPage page)
{
    return inspection_new(run, page, BUDGET_FULL);
}

static const Chart *map_of(const Inspection *inspection, int index)
{
    return g_ptr_array_index(inspection->maps->charts, index);
}

/* The cell whose row and column have these names, in either order. */
static double cell_named(const Chart *chart, const char *a, const char *b)
{
    for (int row = 0; row < chart->grid->rows; row++)
        for (int column = 0; column < chart->grid->columns; column++) {
            const char *x = chart->x.names[column], *y = chart->y.names[row];
            if ((g_str_equal(x, a) && g_str_equal(y, b)) ||
                (g_str_equal(x, b) && g_str_equal(y, a)))
                return chart->grid->values[row * chart->grid->columns + column];
        }
    return NAN;
}

/* In double precision, and without the fast path. */
static double plain_loss(const Run *run, const Net *net)
{
    const Examples *rows = &run->problem->sets[SET_TRAIN];
    g_autoptr(Pass) pass = pass_new(net);
    double sum = 0;
    for (size_t i = 0; i < rows->count; i++) {
        backprop_forward(net, rows->x + i * run->problem->inputs, pass);
        sum += backprop_loss(net, run->settings.loss, rows->r + i * run->problem->outputs, pass);
    }
    return sum / (double)rows->count;
}

TEST(every_map_has_a_row_for_each_unit_and_each_weight_under_its_own_names)
{
    for (int hidden = 2; hidden <= 8; hidden += 6) {
        g_autofree char *words = g_strdup_printf("hidden=%d init=1", hidden);
        g_autoptr(Run) run = run_from("iris", words);
        const Net *net = run->learner->net;
        g_autoptr(Inspection) inspection = inspect(run, INSPECT_WEIGHTS);
        assert_int_equal(map_of(inspection, 0)->grid->rows, hidden);
        assert_string_equal(map_of(inspection, 0)->x.symbols[3], "x3");
        assert_near(cell_named(map_of(inspection, 0), "z2", "x3: petal_length"),
                    *layer_weight(&net->layers[0], 1, 3), 0);
        assert_near(cell_named(map_of(inspection, 0), "z1", "bias"), net->layers[0].bias[0], 0);
        assert_near(cell_named(map_of(inspection, 1), "y3: virginica", "z2"),
                    *layer_weight(&net->layers[1], 2, 2), 0);
        assert_string_equal(map_of(inspection, 1)->grid->label, "v");
    }
}

TEST(gradients_and_their_sizes_match_finite_differences)
{
    static const char *const cases[][2] = {{"iris", "hidden=3,5 activation=tanh l2=0.1"},
                                           {"linnerud", "hidden=4 freeze-bias=yes"},
                                           {"xor", "hidden=0 init=1 optimizer=adam"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from(cases[i][0], cases[i][1]);
        g_autoptr(Inspection) inspection = inspect(run, INSPECT_GRADIENTS);
        g_autoptr(Net) net = net_copy(run->learner->net);
        assert_near(inspection->loss, plain_loss(run, net), 1e-5);
        for (int l = 0; l < net->depth; l++) {
            const Layer *layer = &net->layers[l];
            const int count = layer->units * (layer->inputs + 1);
            double squares = 0;
            for (int k = 0; k < count; k++) {
                float *weight = layer_weight(layer, k % layer->units, k / layer->units);
                const float old = *weight, above = old + 0.001F, below = old - 0.001F;
                *weight = above;
                const double higher = plain_loss(run, net);
                *weight = below;
                const double slope = (higher - plain_loss(run, net)) / (above - below);
                *weight = old;
                squares += slope * slope;
                const WeightIndex at = {l, k % layer->units, k / layer->units};
                assert_near(inspection_gradient(inspection, at), slope, 1e-5);
            }
            assert_near(bar_list_value(inspection->sizes, l), sqrt(squares / count), 1e-5);
        }
    }
}

TEST(the_last_change_is_what_the_latest_update_added)
{
    static const char *const cases[] = {"momentum=0",
                                        "momentum=0 batch=30",
                                        "momentum=0.9 l2=0.01",
                                        "batch=all freeze-bias=yes",
                                        "optimizer=adam rate=0.01",
                                        "optimizer=adam rate=0.01 decay=1 batch=30"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from("iris", cases[i]);
        for (int update = 0; update < 4; update++) {
            g_autoptr(Net) before = net_copy(run->learner->net);
            run_advance(run, 1);
            if (update == 3) /* a change after the update is no part of it */
                assert_true(run_change(run, SETTING_RATE, "0.3", NULL));
            g_autoptr(Inspection) changes = inspect(run, INSPECT_CHANGES);
            g_autoptr(Inspection) weights = inspect(run, INSPECT_WEIGHTS);
            for (int k = 0; k < 2 * 3 * 5; k++) {
                const WeightIndex at = {k % 2, k % 3, k % 5};
                const double added = weight_in(run->learner->net, at) - weight_in(before, at);
                assert_near(inspection_change(changes, at), added, 2e-7);
                assert_near(inspection_change(weights, at), added, 2e-7);
            }
        }
    }
}

TEST(activations_are_the_sigmoid_of_each_example)
{
    g_autoptr(Run) run = run_from("xor", "hidden=2 init=1 scale=none");
    g_autoptr(Inspection) inspection = inspect(run, INSPECT_ACTIVATIONS);
    const Layer *hidden = &run->learner->net->layers[0];
    const double sum = hidden->bias[1] + *layer_weight(hidden, 1, 1) + *layer_weight(hidden, 1, 2);
    assert_near(cell_named(map_of(inspection, 0), "z2", "row 4: 0"), 1 / (1 + exp(-sum)), 1e-6);
    assert_string_equal(map_of(inspection, 0)->y.names[2], "row 2: 1");
}

TEST(pictures_run_as_the_image_does_alone_and_on_a_sheet)
{
    g_autoptr(Run) run = run_from("digits", "hidden=100 init=0");
    assert_true(run_set_weight(run, 0, 14, 1 + 8 * 2 + 5, -3, NULL));
    g_autoptr(Inspection) inspection = inspect(run, INSPECT_PICTURES);
    assert_int_equal(inspection->maps->charts->len, 100);
    assert_true(map_of(inspection, 14)->y.reversed);
    assert_near(map_of(inspection, 14)->grid->values[8 * 2 + 5], -3, 0);
    g_autoptr(Chart) sheet = tiles_diagram("", inspection->maps);
    const DiagramShape *shapes = &g_array_index(sheet->shapes, DiagramShape, 0);
    assert_string_equal(shapes[28].text, "z15"); /* Each tile is a title and a chart. */
    assert_ptr_equal(shapes[29].chart, map_of(inspection, 14));
    assert_near(shapes[29].box.width, shapes[29].box.height, 1e-9);
}

TEST(weights_that_are_no_numbers_are_explained)
{
    g_autoptr(Run) run = run_from("xor", "");
    *layer_weight(&run->learner->net->layers[1], 0, 1) = NAN;
    g_autoptr(Inspection) inspection = inspect(run, INSPECT_WEIGHTS);
    assert_contains(map_of(inspection, 0)->note, "diverged");
}

TEST(a_sample_says_so)
{
    g_autoptr(Run) run = run_from("moons", "rows=20000");
    g_autoptr(Inspection) rough = inspection_new(run, INSPECT_GRADIENTS, 1e7);
    g_autoptr(Inspection) full = inspect(run, INSPECT_GRADIENTS);
    assert_true(rough->sampled && !full->sampled);
    assert_contains(map_of(rough, 0)->note, "a sample of 1,2");
    assert_string_equal(map_of(full, 0)->note, "12,000 training rows");
    assert_near(rough->loss, full->loss, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_has_a_row_for_each_unit_and_each_weight_under_its_own_names),
        cmocka_unit_test(gradients_and_their_sizes_match_finite_differences),
        cmocka_unit_test(the_last_change_is_what_the_latest_update_added),
        cmocka_unit_test(activations_are_the_sigmoid_of_each_example),
        cmocka_unit_test(pictures_run_as_the_image_does_alone_and_on_a_sheet),
        cmocka_unit_test(weights_that_are_no_numbers_are_explained),
        cmocka_unit_test(a_sample_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
