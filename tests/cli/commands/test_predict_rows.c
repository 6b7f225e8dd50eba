/* These tests check what predict prints beside its answers, and for rows that have none. */
#include "support/check.h"
#include "support/program.h"

/* Saves a network whose last sum is 4a − b, trained on a and b from 1 to 3. */
static void save_model(const char *targets, const char *activation)
{
    g_autofree char *table = g_strdup_printf("a,b,y\n1,1,%c\n3,3,%c\n", targets[0], targets[1]);
    g_autofree char *weights =
        g_strdup_printf("{\"layers\": [{\"activation\": \"relu\", \"weights\": [[4, 0], [0, 4]], "
                        "\"bias\": [0, 0]}, "
                        "{\"activation\": \"%s\", \"weights\": [[1, -0.25]], \"bias\": [0]}]}",
                        activation);
    scratch_file("train.csv", table);
    scratch_file("w.json", weights);
    json_decref(shell_json("mlpscope train train.csv --weights w.json --epochs 0 --scale none "
                           "--task %s --save m.json --json",
                           g_ascii_isdigit(*targets) ? "regression" : "classification"));
}

static Outcome *predict(const char *rows)
{
    scratch_file("new.csv", rows);
    return shell("mlpscope predict m.json new.csv");
}

TEST(a_row_that_overflows_gets_empty_cells)
{
    save_model("pq", "sigmoid");
    g_autoptr(Outcome) classes = predict("a,b,y\n0,0,p\n3e38,3e38,p\n0,0,q\n");
    assert_string_equal(classes->out, "predicted,p_p,p_q\np,0.5,0.5\n,,\np,0.5,0.5\n");
    assert_contains(classes->err, "1 row has no answer");
    assert_contains(classes->err, "first is row 2");
    assert_contains(classes->err, "(1 of 2 rows)");
    assert_int_equal(classes->status, 1);

    save_model("39", "linear");
    g_autoptr(Outcome) numbers = predict("a,b\n3e38,1\n2,1\n3e38,3e38\n");
    assert_string_equal(numbers->out, "predicted_y\n\"\"\n7\n\"\"\n");
    assert_contains(numbers->err, "2 rows have no answer");
    assert_int_equal(numbers->status, 1);
}

TEST(filled_and_far_numbers_are_counted)
{
    save_model("39", "linear");
    g_autoptr(Outcome) outcome = predict("a,b\n,1\n?,4.5\n1,-2\n1,6\n1,100\n");
    assert_string_equal(outcome->out, "predicted_y\n7\n3.5\n4\n-2\n-96\n");
    assert_string_equal(
        outcome->err, "2 rows have a missing number in a, filled in with the training mean, 2.000\n"
                      "3 rows have a number in b far outside the training range, 1 to 3\n");
    assert_int_equal(outcome->status, 0);
}

TEST(the_threshold_is_saved_and_can_be_overruled)
{
    save_model("pq", "sigmoid");
    json_decref(shell_json("mlpscope train train.csv --weights w.json --epochs 0 --scale none "
                           "--threshold 0.9 --save m.json --json"));
    g_autoptr(Outcome) saved =
        predict("a,b\n0.5,1\n1,1\n"); /* The probabilities are 0.73 and 0.95. */
    assert_true(g_regex_match_simple("\np,.*\nq,", saved->out, 0, 0));
    g_autoptr(Outcome) given = shell("mlpscope predict m.json new.csv --threshold 0.7");
    assert_true(g_regex_match_simple("\nq,.*\nq,", given->out, 0, 0));
}

TEST(kept_columns_are_copied_as_they_were_written)
{
    save_model("39", "linear");
    scratch_file("new.csv", "b,id,a,note\n1,007,1.50,\"x, "
                            "\"\"y\"\"\"\n1,12345678901234567890,3e38,-x7Q\n1,NA,2,=f(1)\n");
    g_autoptr(Outcome) outcome = shell("mlpscope predict m.json new.csv --keep id,a,4");
    assert_string_equal(outcome->out,
                        "id,a,note,predicted_y\n007,1.50,\"x, "
                        "\"\"y\"\"\",5\n12345678901234567890,3e38,-x7Q,\nNA,2,'=f(1),7\n");
    assert_contains(outcome->err, "1 kept cell got a '");
    g_autoptr(Outcome) wrong = shell("mlpscope predict m.json new.csv --keep name");
    assert_string_equal(wrong->out, "");
    assert_contains(wrong->err, "name");

    g_autoptr(Outcome) many =
        shell("(echo id,a,b; seq -f '0%%.0f,1,1' 200000) | mlpscope predict m.json - --keep id | "
              "awk '$0 == \"0\" NR - 1 \",3\" { n++ } END { print n }'");
    assert_string_equal(many->out, "200000\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_that_overflows_gets_empty_cells),
        cmocka_unit_test(filled_and_far_numbers_are_counted),
        cmocka_unit_test(the_threshold_is_saved_and_can_be_overruled),
        cmocka_unit_test(kept_columns_are_copied_as_they_were_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
