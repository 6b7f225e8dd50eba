/* The real program against Parker's equations, worked here in double precision with no code from
 * src/, and against published values. */
#include "support/check.h"
#include "support/program.h"

enum { ROWS = 11, D = 2, H = 3, MOST_K = 3, EPOCHS = 5 };
static const double eta = 0.2, alpha = 0.6;

typedef enum { REGRESSION, TWO_CLASSES, MANY_CLASSES } Kind;

typedef struct {
    Kind kind;
    int K;
    double w[H][D + 1], v[MOST_K][H + 1];   /* column 0 is the bias */
    double dw[H][D + 1], dv[MOST_K][H + 1]; /* the previous changes */
} Model;

static double input(int t, int j)
{
    return j == 0 ? 1 : ((t * 7 + j * 3 + t * t * j) % 13 - 6) / 4.0;
}

static double target(const Model *m, int t, int i)
{
    if (m->kind == REGRESSION)
        return ((t * 5 + i * 2) % 9) / 8.0;
    return m->kind == TWO_CLASSES ? t % 2 : t % m->K == i;
}

static void forward(const Model *m, int t, double *z, double *y)
{
    z[0] = 1;
    for (int h = 1; h <= H; h++) {
        double sum = 0;
        for (int j = 0; j <= D; j++)
            sum += m->w[h - 1][j] * input(t, j);
        z[h] = 1 / (1 + exp(-sum));
    }
    double total = 0;
    for (int i = 0; i < m->K; i++) {
        y[i] = 0;
        for (int h = 0; h <= H; h++)
            y[i] += m->v[i][h] * z[h];
        total += exp(y[i]);
    }
    for (int i = 0; i < m->K && m->kind != REGRESSION; i++)
        y[i] = exp(y[i]) / (m->kind == TWO_CLASSES ? 1 + total : total);
}

/* Equations 10 to 17 for one example, added to the changes with the weight `step`. */
static void add_example(Model *m, int t, double step)
{
    double z[H + 1], y[MOST_K];
    forward(m, t, z, y);
    for (int i = 0; i < m->K; i++) {
        const double delta = target(m, t, i) - y[i];
        for (int h = 0; h <= H; h++)
            m->dv[i][h] += step * delta * z[h];
        for (int h = 1; h <= H; h++)
            for (int j = 0; j <= D; j++)
                m->dw[h - 1][j] += step * delta * m->v[i][h] * z[h] * (1 - z[h]) * input(t, j);
    }
}

static void update(Model *m, int first, int count, gboolean summed)
{
    for (int n = 0; n < H * (D + 1); n++)
        m->dw[n / (D + 1)][n % (D + 1)] *= alpha;
    for (int n = 0; n < MOST_K * (H + 1); n++)
        m->dv[n / (H + 1)][n % (H + 1)] *= alpha;
    for (int t = first; t < first + count; t++)
        add_example(m, t, summed ? eta : eta / count);
    for (int n = 0; n < H * (D + 1); n++)
        m->w[n / (D + 1)][n % (D + 1)] += m->dw[n / (D + 1)][n % (D + 1)];
    for (int n = 0; n < MOST_K * (H + 1); n++)
        m->v[n / (H + 1)][n % (H + 1)] += m->dv[n / (H + 1)][n % (H + 1)];
}

static json_t *layer_json(const char *activation)
{
    return json_pack("{ss s[] s[]}", "activation", activation, "weights", "bias");
}

/* Fills a unit's weights with unequal numbers, and adds them to the layer. */
static void start_unit(json_t *layer, double *weights, int count, int unit)
{
    json_t *row = json_array();
    for (int n = 0; n < count; n++) {
        weights[n] = ((unit * 5 + n * 3 + count) % 11 - 5) / 8.0;
        json_array_append_new(n ? row : json_object_get(layer, "bias"), json_real(weights[n]));
    }
    json_array_append_new(json_object_get(layer, "weights"), row);
}

static void write_weights(Model *m)
{
    json_t *hidden = layer_json("sigmoid");
    json_t *output = layer_json((const char *[]){"linear", "sigmoid", "softmax"}[m->kind]);
    for (int h = 0; h < H; h++)
        start_unit(hidden, m->w[h], D + 1, h);
    for (int i = 0; i < m->K; i++)
        start_unit(output, m->v[i], H + 1, i);
    json_auto_t *file = json_pack("{s[oo]}", "layers", hidden, output);
    json_dump_file(file, scratch_path("start.json"), 0);
}

static void write_table(const Model *m)
{
    const gboolean two_targets = m->kind == REGRESSION && m->K == 2;
    g_autoptr(GString) table = g_string_new(two_targets ? "a,b,Y1,Y2\n" : "a,b,y\n");
    for (int t = 0; t < ROWS; t++) {
        g_string_append_printf(table, "%g,%g", input(t, 1), input(t, 2));
        for (int i = 0; m->kind == REGRESSION && i < m->K; i++)
            g_string_append_printf(table, ",%g", target(m, t, i));
        if (m->kind != REGRESSION)
            g_string_append_printf(table, ",%c", 'p' + t % MAX(m->K, 2));
        g_string_append_c(table, '\n');
    }
    scratch_file("table.csv", table->str);
}

static void assert_unit(json_t *saved, int layer, int unit, const double *weights, int count)
{
    for (int n = 0; n < count; n++) {
        g_autofree char *path = n ? g_strdup_printf("layers.%d.weights.%d.%d", layer, unit, n - 1)
                                  : g_strdup_printf("layers.%d.bias.%d", layer, unit);
        assert_near(json_number_at(saved, path), weights[n], 1e-4);
    }
}

static void check_case(Kind kind, int K, int batch, gboolean summed)
{
    Model m = {.kind = kind, .K = K};
    write_weights(&m);
    write_table(&m);
    for (int epoch = 0; epoch < EPOCHS; epoch++)
        for (int first = 0; first < ROWS; first += batch)
            update(&m, first, MIN(batch, ROWS - first), summed);
    json_auto_t *saved = shell_json(
        "mlpscope train table.csv --weights start.json --no-shuffle --scale none --split 100,0,0 "
        "--epochs %d --rate %g --momentum %g --batch %d %s --save end.json >&2 && cat end.json",
        EPOCHS, eta, alpha, batch, summed ? "--sum-batch" : "");
    for (int h = 0; h < H; h++)
        assert_unit(saved, 0, h, m.w[h], D + 1);
    for (int i = 0; i < K; i++)
        assert_unit(saved, 1, i, m.v[i], H + 1);
}

TEST(the_four_cases_online_in_batches_and_offline)
{
    const int batches[] = {1, 4, ROWS};
    for (size_t i = 0; i < G_N_ELEMENTS(batches); i++) {
        check_case(REGRESSION, 1, batches[i], FALSE);
        check_case(REGRESSION, 2, batches[i], FALSE);
        check_case(TWO_CLASSES, 1, batches[i], FALSE);
        check_case(MANY_CLASSES, 3, batches[i], FALSE);
    }
    check_case(MANY_CLASSES, 3, ROWS, TRUE);
}

#define PLAIN " --momentum 0 --scale none --json"

TEST(mazurs_errors)
{
    const double cases[][3] = {{0, 0.298371109, 1e-6}, {1, 0.291028, 1e-6}, {10000, 3.51e-5, 1e-7}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *report = shell_json(
            "mlpscope train mazur --weights mazur --rate 0.5 --freeze-bias --epochs %g" PLAIN,
            cases[i][0]);
        assert_near(json_number_at(report, "train.squared_error"), cases[i][1], cases[i][2]);
    }
}

TEST(nielsens_neuron)
{
    scratch_file("one.csv", "x,r\n1,0\n");
    scratch_file("neuron.json", "{\"layers\": [{\"activation\": \"sigmoid\", \"weights\": [[0.6]],"
                                " \"bias\": [0.9]}]}");
    const double cases[][2] = {{0, 0.8176}, {300, 0.0940}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *report = shell_json("mlpscope train one.csv --task regression --rate 0.15 "
                                         "--weights neuron.json --epochs %g" PLAIN,
                                         cases[i][0]);
        assert_near(json_number_at(report, "train.rmse"), cases[i][1], 5e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_cases_online_in_batches_and_offline),
        cmocka_unit_test(mazurs_errors),
        cmocka_unit_test(nielsens_neuron),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
