/* These tests run mlpscope predict as a user does. */
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

/* 2 × size + 10 for clay + 20 for sand + 1, with the mean size, 2, for a missing one. */
static void save_linear_model(void)
{
    scratch_file("train.csv", "id,size,soil,y\n1,1,clay,13.5\n2,3,sand,27\n3,-9,clay,15\n");
    scratch_file(
        "w.json",
        "{\"layers\": [{\"activation\": \"linear\", \"weights\": [[2, 10, 20]], \"bias\": [1]}]}");
    json_decref(shell_json("mlpscope train train.csv --weights w.json --epochs 0 --scale none "
                           "--missing -9 --save m.json --json"));
}

static void check_prediction(const char *data, const char *out, const char *err, int status)
{
    scratch_file("new.csv", data);
    g_autoptr(Outcome) outcome = shell("mlpscope predict m.json new.csv");
    assert_string_equal(outcome->out, out);
    if (*err)
        assert_contains(outcome->err, err);
    else
        assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, status);
}

TEST(columns_are_matched_by_name_or_position)
{
    save_linear_model();
    check_prediction("soil,note,size\nsand,a,0.25\nCLAY,b,-9\n", "predicted_y\n21.5\n15\n",
                     "1 row has a missing number in size", 0);
    check_prediction("7,5,clay\n", "predicted_y\n21\n", "", 0);
    check_prediction("5,clay\n", "predicted_y\n21\n", "", 0);
    check_prediction("size,soil,y\n5,clay,\n", "predicted_y\n21\n", "", 0);
    check_prediction("size,y\n5,1\n", "", "lacks the input column soil", 1);
    check_prediction("size,soil\nbig,clay\n", "", "line 2, column size: 'big'", 1);
    check_prediction("size,soil\nbig,clay\n1,sand\n", "", "line 2, column size: 'big'", 1);
    check_prediction("size,soil\n", "", "no rows", 1);
}

TEST(the_reading_options_of_training_serve_where_a_file_needs_them)
{
    scratch_file("train.csv", "size:soil:y\n1.000:gr\xe8s:0,5\n2.000:sand:1,5\n");
    scratch_file(
        "w.json",
        "{\"layers\": [{\"activation\": \"linear\", \"weights\": [[2, 10, 20]], \"bias\": [1]}]}");
    json_decref(shell_json("mlpscope train train.csv --weights w.json --epochs 0 --scale none "
                           "--separator : --decimal , --encoding latin1 --save m.json --json"));
    check_prediction("size:soil\n1.500:gr\xe8s\n", "predicted_y\n3011\n", "Thousands sep", 0);
    check_prediction("size;soil\n1,500;gr\xe8s\n", "predicted_y\n14\n", "Decimal commas", 0);
    check_prediction("size,soil\n1.500,gr\u00e8s\n", "predicted_y\n14\n", "", 0);
    check_prediction("size;soil\n1.500;sand\n0.5;sand\n", "predicted_y\n24\n22\n", "", 0);
    check_prediction("at,size,soil\n12:30,1,sand\n12:45,2,sand\n", "predicted_y\n23\n25\n", "", 0);
    check_prediction("\xff\xfes", "", "add --encoding utf-16", 1);
    check_prediction("\x89PNG\r\n", "", "a PNG picture", 1);

    patterned_file("size:soil\n", "@n:gr\xe8s\n", 200000, "");
    g_autoptr(Outcome) outcome = shell("gzip <patterned.csv | mlpscope predict m.json - | awk 'NR "
                                       "> 1 && $1 == 2 * NR + 9 { n++ } END { print n, NR }'");
    assert_string_equal(outcome->out, "200000 200001\n");
}

TEST(a_doubtful_number_means_what_it_did_in_training)
{
    scratch_file("train.csv", "size;y\n1.000,5;0,5\n2.000;1,5\n");
    scratch_file("w.json",
                 "{\"layers\": [{\"activation\": \"linear\", \"weights\": [[2]], \"bias\": [1]}]}");
    static const char *const options[] = {"", "--decimal ,"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        json_decref(shell_json("mlpscope train train.csv --weights w.json --epochs 0 --scale none "
                               "--save m.json --json %s",
                               options[i]));
        check_prediction("size;note\n1.500;a\n", "predicted_y\n3001\n", "Thousands sep", 0);
        check_prediction("size\n1.500\n", "predicted_y\n3001\n", "Thousands sep", 0);
        check_prediction("size,note\n1.500,a\n", "predicted_y\n4\n", "", 0);
        check_prediction("size;other\n1.500;0.25\n", "predicted_y\n4\n", "", 0);
    }
}

TEST(unseen_categories_are_counted_and_targets_scored)
{
    save_linear_model();
    check_prediction("size,soil\n1,peat\n2,peat\n", "predicted_y\n3\n5\n",
                     "2 rows have an unseen category in soil, such as 'peat'", 0);
    check_prediction("size,soil,y\n1,clay,10\n1,clay,\n1,sand,27\n", "predicted_y\n13\n13\n23\n",
                     "y: RMSE 3.536, R2 0.827 (2 rows)", 0);
    check_prediction("size,soil,y\n1,clay,10\n", "predicted_y\n13\n", "y: RMSE 3.000 (1 row)", 0);
}

TEST(predictions_score_as_training_did)
{
    static const char *const cases[][2] = {{"penguins", ""},
                                           {"cancer", "--scale unit"},
                                           {"digits", "--downsample 3"},
                                           {"encoder", ""},
                                           {"moons", "--output softmax"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *report =
            shell_json("mlpscope train %s %s --split 1,0,0 --epochs 1 --save m.json --json",
                       cases[i][0], cases[i][1]);
        g_autoptr(Outcome) outcome = shell("mlpscope predict m.json %s", cases[i][0]);
        const double right =
            json_number_at(report, "train.accuracy") * json_number_at(report, "train.rows");
        g_autofree char *count = g_strdup_printf("(%s of", number_grouped(llround(right)).text);
        assert_contains(outcome->err, count);
    }
    json_auto_t *report =
        shell_json("mlpscope train diabetes --split 1,0,0 --epochs 1 --save m.json --json");
    g_autoptr(Outcome) outcome = shell("mlpscope predict m.json diabetes");
    assert_contains(outcome->err, number_short(json_number_at(report, "train.rmse"), 4).text);
}

TEST(classes_get_probabilities_and_never_become_formulas)
{
    scratch_file("train.csv", "x,y\n0,=cmd\n1,\"a,b\"\n");
    scratch_file(
        "w.json",
        "{\"layers\": [{\"activation\": \"sigmoid\", \"weights\": [[1]], \"bias\": [0]}]}");
    json_decref(shell_json(
        "mlpscope train train.csv --weights w.json --epochs 0 --scale none --save m.json --json"));
    g_autoptr(Outcome) outcome =
        shell("printf 'x,y\\n-50,=cmd\\n0,fir\\n50,=cmd\\n' | mlpscope predict m.json -");
    assert_contains(outcome->out, "predicted,p_=cmd,\"p_a,b\"\n'=cmd,1,");
    assert_contains(outcome->out, "\n'=cmd,0.5,0.5\n\"a,b\",");
    assert_contains(outcome->err, "1 row has a class that the network never learned");
    assert_contains(outcome->err, "accuracy 33.3% (1 of 3 rows)");
}

TEST(a_long_file_streams_in_order)
{
    save_linear_model();
    patterned_file("size,soil\n", "@n,sand\n", 400000, "");
    g_autoptr(Outcome) outcome = shell("mlpscope predict m.json patterned.csv | awk 'NR > 1 && $1 "
                                       "== 2 * NR + 19 { n++ } END { print n, NR }'");
    assert_string_equal(outcome->out, "400000 400001\n");
}

TEST(a_target_with_a_large_offset_keeps_its_digits)
{
    patterned_file("t,y\n", "1700000@n.5,1800000@n.5\n", 9, "");
    scratch_file("w.json",
                 "{\"layers\": [{\"activation\": \"linear\", \"weights\": [[1]], \"bias\": [0]}]}");
    json_decref(shell_json(
        "mlpscope train patterned.csv --weights w.json --epochs 0 --save m.json --json"));
    check_prediction("t\n17000003.25\n", "predicted_y\n18000003.25\n", "", 0);
}

TEST(a_damaged_model_is_refused_with_the_cause)
{
    static const char *const cases[][3] = {
        {"", "task", "1"},
        {"", "classes", "[\"a\"]"},
        {"", "classes", "[\"a\", \"b\"]"},
        {"", "targets", "[\"sex\"]"},
        {"", "columns", "[]"},
        {"", "header", "null"},
        {"", "image", "{\"width\": 6, \"height\": 1, \"downsample\": 2}"},
        {"columns.1", "categories", "[\"Dream\"]"},
        {"columns.1", "categories", "[1, 2, 3]"},
        {"columns.2", "offset", "\"x\""},
        {"columns.2", "kind", "\"date\""},
        {"columns.2", "role", "\"ignored\""},
    };
    json_decref(shell_json("mlpscope train penguins --epochs 0 --save good.json --json"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *file = json_load_file(scratch_path("good.json"), 0, NULL);
        json_object_del(file, "checksum");
        json_object_set_new(*cases[i][0] ? json_at(file, cases[i][0]) : file, cases[i][1],
                            json_loads(cases[i][2], JSON_DECODE_ANY, NULL));
        json_dump_file(file, scratch_path("m.json"), 0);
        g_autoptr(Outcome) outcome = shell("mlpscope predict m.json penguins");
        assert_contains(outcome->err, "save the run again");
        assert_int_equal(outcome->status, 1);
    }
    g_autoptr(Outcome) cut =
        shell("head -c 900 good.json >m.json; mlpscope predict m.json penguins");
    assert_contains(cut->err, "m.json");
    assert_int_equal(cut->status, 1);
}

static void check_lines(const char *out)
{
    g_autoptr(Outcome) outcome = shell(
        "mlpscope predict m.json patterned.csv | tail -n +2 | uniq -c | awk '{ print $1, $2 }'");
    assert_string_equal(outcome->out, out);
}

TEST(an_empty_row_between_rows_gets_its_line)
{
    save_linear_model();
    patterned_file("size,soil\n,\n1,clay\n", ",\n\n", 2, "1,sand\n,\n,\n");
    check_lines("1 13\n2 5\n1 23\n");
    patterned_file("size,soil\n1,clay\n1,clay\n1,clay\n", "    ,    \n", 500000, "1,sand\n,\n");
    check_lines("3 13\n500000 5\n1 23\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_matched_by_name_or_position),
        cmocka_unit_test(the_reading_options_of_training_serve_where_a_file_needs_them),
        cmocka_unit_test(a_doubtful_number_means_what_it_did_in_training),
        cmocka_unit_test(unseen_categories_are_counted_and_targets_scored),
        cmocka_unit_test(predictions_score_as_training_did),
        cmocka_unit_test(classes_get_probabilities_and_never_become_formulas),
        cmocka_unit_test(a_long_file_streams_in_order),
        cmocka_unit_test(a_target_with_a_large_offset_keeps_its_digits),
        cmocka_unit_test(a_damaged_model_is_refused_with_the_cause),
        cmocka_unit_test(an_empty_row_between_rows_gets_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
