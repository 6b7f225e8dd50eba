/* An exported C file is compiled and run, and must answer as the saved run does. check_onnx.py does
 * the same for ONNX, with libraries that the tests do not require. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/export/export.h"
#include "train/saved/saved.h"

/* Prints the answers for the numbers on its command line. */
static const char driver[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include \"my-net.c\"\n"
    "int main(int count, char **words) {\n"
    "    float input[64] = {0}, output[10] = {0};\n"
    "    for (int i = 1; i < count; i++) input[i - 1] = strtof(words[i], NULL);\n"
    "    my_net_predict(input, output);\n"
    "    for (int k = 0; k < 10; k++) printf(\"%.9g,\", (double)output[k]);\n"
    "}\n";

static void train_and_compile(const char *source, const char *words)
{
    g_autoptr(Run) run = run_from(source, words);
    run_to_epoch(run, 5);
    assert_true(saved_write(scratch_path("run.json"), run, source, NULL));
    assert_true(export_run(run, scratch_path("my-net.c"), NULL));
    g_autofree char *from_run = scratch_read("my-net.c");
    g_autofree char *warning = NULL;
    assert_true(
        export_saved_run(scratch_path("run.json"), scratch_path("my-net.c"), &warning, NULL));
    assert_null(warning);
    g_autofree char *from_file = scratch_read("my-net.c");
    assert_string_equal(from_run, from_file);
    scratch_file("driver.c", driver);
    g_autoptr(Outcome) compiled =
        shell("${CC:-cc} -std=c99 -pedantic -Wall -Wextra -Wshadow -Wconversion "
              "-Wdouble-promotion -Werror driver.c -lm -o driver");
    assert_string_equal(compiled->err, "");
}

/* `table` has one row for predict, and `numbers` is that row as the export takes it. */
static void assert_same_answers(const char *table, const char *numbers)
{
    scratch_file("row.csv", table);
    g_autoptr(Outcome) predicted = shell("mlpscope predict run.json row.csv");
    g_autoptr(Outcome) computed = shell("./driver %s", numbers);
    assert_int_equal(predicted->status, 0);
    g_auto(GStrv) right = g_strsplit(strchr(predicted->out, '\n') + 1, ",", -1);
    g_auto(GStrv) found = g_strsplit(computed->out, ",", -1);
    char **first = right + g_str_has_prefix(predicted->out, "predicted,");
    assert_non_null(*first);
    for (int k = 0; first[k]; k++) {
        const double value = g_ascii_strtod(first[k], NULL);
        assert_near(g_ascii_strtod(found[k], NULL), value, 1e-5 * fmax(fabs(value), 1));
    }
}

#define HEADER "size,colour */ oops /* ?\?/,age"

/* With a wild cell, missing cells, and names that would break a comment. */
static const char *mixed_table(void)
{
    static const char *const colours[] = {"red", "blue", "green */", ""};
    g_autoptr(GString) table = g_string_new(HEADER ",sold,price\n");
    for (int i = 0; i < 200; i++)
        g_string_append_printf(table, "%g,%s,%g,%s,%g\n",
                               i % 70 == 3 ? 2e6 : 1 + i * 37 % 101 / 10.0, colours[i * 7 % 11 % 4],
                               1 + i * 13 % 47 / 2.0, i * 5 % 7 < 3 ? "yes" : "no",
                               1.5 + i * i % 89);
    return scratch_file("mixed.csv", table->str);
}

TEST(c_prepares_a_row_as_predict_does)
{
    const char *const kinds[] = {
        "target=sold ignore=price scale=symmetric hidden=4,3 activation=leaky-relu,step",
        "target=price ignore=sold log-target=yes activation=tanh "
        "derive=size^2,-cos(size)/2,log(age),sqrt(age)*sin(size)-1/4",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        train_and_compile(mixed_table(), kinds[i]);
        assert_same_answers(HEADER "\n2.5,red,7\n", "2.5 2 7");
        assert_same_answers(HEADER "\n5000,,0\n", "5000 nan 0");
        assert_same_answers(HEADER "\n,mauve,3\n", "nan -1 3");
    }
    g_autofree char *source = scratch_read("my-net.c");
    assert_contains(source, "2 = \"red\"");
}

TEST(c_downsamples_an_image_as_predict_does)
{
    train_and_compile("digits", "downsample=3 activation=relu");
    g_autoptr(GString) pixels = g_string_new("5");
    for (int i = 1; i < 64; i++)
        g_string_append_printf(pixels, " %d", i * 7 % 17);
    assert_same_answers(pixels->str, pixels->str);
}

TEST(the_c_file_states_its_sizes)
{
    train_and_compile("iris", "");
    g_autofree char *source = scratch_read("my-net.c");
    assert_contains(source, "Flash: 460 bytes"); /* 67 weights of 4 bytes, and 4 columns of 48 */
    assert_contains(source, "Stack: 60 bytes");  /* 4 + 8 + 3 floats */
}

TEST(other_formats_are_refused)
{
    g_autoptr(Run) run = run_from("xor", "");
    assert_false(export_run(run, scratch_path("net.h5"), NULL));
    assert_false(g_file_test(scratch_path("net.h5"), G_FILE_TEST_EXISTS));
}

/* The declaration of the input, as the onnx package serialises it: floats, "rows" by 2. */
TEST(onnx_declares_its_input)
{
    static const char declared[] =
        "\x0a\x05input\x12\x12\x0a\x10\x08\x01\x12\x0c\x0a\x06\x12\x04rows\x0a\x02\x08\x02";
    g_autoptr(Run) run = run_from("xor", "");
    assert_true(export_run(run, scratch_path("net.onnx"), NULL));
    g_autofree char *bytes = NULL;
    gsize size;
    assert_true(g_file_get_contents(scratch_path("net.onnx"), &bytes, &size, NULL));
    assert_non_null(memmem(bytes, size, declared, sizeof declared - 1));
}

TEST(every_activation_can_be_exported)
{
    for (Activation activation = 0; activation < ACTIVATION_SOFTMAX; activation++) {
        g_autofree char *words = g_strconcat("activation=", activation_names[activation], NULL);
        train_and_compile("moons", words);
        assert_true(!activation_table[activation].c_value ==
                    !activation_table[activation].onnx_operator);
        assert_same_answers("x1,x2\n0.5,0.25\n", "0.5 0.25");
    }
}

TEST(a_column_that_floats_cannot_hold_is_named)
{
    scratch_file("times.csv",
                 "when,kind\n1700000001.5,p\n1700000007,q\n1700000003,p\n1700000009,q\n");
    g_autoptr(Outcome) outcome =
        shell("mlpscope train times.csv --inputs when --save times.json && "
              "mlpscope export times.json times.onnx");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->err, "\"when\" has more digits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_prepares_a_row_as_predict_does),
        cmocka_unit_test(c_downsamples_an_image_as_predict_does),
        cmocka_unit_test(the_c_file_states_its_sizes),
        cmocka_unit_test(other_formats_are_refused),
        cmocka_unit_test(onnx_declares_its_input),
        cmocka_unit_test(every_activation_can_be_exported),
        cmocka_unit_test(a_column_that_floats_cannot_hold_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
