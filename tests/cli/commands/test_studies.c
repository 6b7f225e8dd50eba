/* mlpscope kfold and mlpscope sweep, as a user runs them. */
#include "support/check.h"
#include "support/program.h"

static void assert_same_on_any_threads(const char *arguments)
{
    json_auto_t *one = shell_json("mlpscope %s --json --threads 1", arguments);
    json_auto_t *many = shell_json("mlpscope %s --json --threads 5", arguments);
    json_object_del(one, "seconds");
    json_object_del(many, "seconds");
    assert_true(json_equal(one, many));
}

TEST(threads_change_no_number)
{
    assert_same_on_any_threads("sweep wine --epochs 32");
    assert_same_on_any_threads("kfold digits --hidden 10 --epochs 12 --folds 4");
    assert_same_on_any_threads(
        "sweep wine --vary hidden=2,6x3 --vary scale=unit,standard --repeats 3 --epochs 40");
}

TEST(kfold_trains_the_final_network_for_the_rounded_mean)
{
    json_auto_t *result = shell_json("mlpscope kfold diabetes --folds 3 --epochs 40 --json");
    double epochs = 0, rows = 0;
    for (size_t i = 0; i < 3; i++) {
        json_t *fold = json_array_get(json_at(result, "folds"), i);
        epochs += json_number_at(fold, "best_epoch");
        rows += json_number_at(fold, "rows");
    }
    assert_near(json_number_at(result, "mean_best_epoch"), epochs / 3, 1e-9);
    assert_near(json_number_at(result, "epochs"), round(epochs / 3), 0);
    assert_near(json_number_at(result, "train.rows"), rows, 0);
    assert_near(json_number_at(result, "test.rows"), 442 - rows, 0);
    assert_true(json_is_null(json_at(result, "validation")));
}

TEST(the_final_network_is_saved_logged_and_plotted)
{
    g_autoptr(GString) table = g_string_new("size,colour,label\n");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(table, "%.2f,%s,%s\n", sin(i * 1.7), i % 3 ? "red" : "blue",
                               sin(i * 1.7) > 0 ? "big" : "small");
    scratch_file("table.csv", table->str);
    json_auto_t *result = shell_json("mlpscope kfold table.csv --split 80,20,0 --epochs 30 --json "
                                     "--save final.json --log final.csv --plot folds.svg");
    g_autoptr(Outcome) right = shell("mlpscope predict final.json table.csv | paste -d, - table.csv"
                                     " | awk -F, '$1 == $NF' | wc -l");
    assert_near(g_ascii_strtod(right->out, NULL), 60 * json_number_at(result, "train.accuracy"),
                1e-4);
    g_autoptr(Outcome) lines = shell("test -s folds.svg && wc -l <final.csv");
    assert_near(g_ascii_strtod(lines->out, NULL), json_number_at(result, "epochs") + 2, 0);
}

TEST(the_printed_command_trains_the_winner)
{
    const char *sweep = "mlpscope sweep diabetes --vary hidden=2,6x3 --vary rate=0.001,0.02 "
                        "--epochs 25 --seed 4 --at 100:momentum=0 --at 200:l2=0.001";
    json_auto_t *result = shell_json("%s --json", sweep);
    const char *command = json_string_value(json_at(result, "command"));
    json_auto_t *trained = shell_json("%s --json", command);
    assert_near(json_number_at(result, "runs.0.validation.loss"),
                json_number_at(trained, "validation.loss"), 0);
    assert_near(json_number_at(result, "runs.0.validation.rmse"),
                json_number_at(trained, "validation.rmse"), 0);
    assert_true(json_is_array(json_at(result, "runs.3.settings.hidden")));
    g_autofree char *text = json_dumps(result, 0);
    assert_null(strstr(text, "test"));

    g_autoptr(Outcome) report = shell("%s --plot sweep.png && test -s sweep.png", sweep);
    assert_int_equal(report->status, 0);
    assert_contains(report->out, command);
}

TEST(the_saved_winner_is_the_one_that_the_command_trains)
{
    static const char *const sweeps[] = {"wine --epochs 32",
                                         "wine --epochs 9 --vary rate=0.001,0.1 --repeats 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++) {
        json_auto_t *result = shell_json("mlpscope sweep %s --save winner.json --json", sweeps[i]);
        g_autoptr(Outcome) same =
            shell("%s --save trained.json && mlpscope predict winner.json wine >a && "
                  "mlpscope predict trained.json wine >b && test -s a && cmp a b",
                  json_string_value(json_at(result, "command")));
        assert_int_equal(same->status, 0);
    }
}

TEST(a_sweep_says_when_its_default_rates_differ)
{
    const char *sweep = "mlpscope sweep diabetes --activation tanh --vary hidden=10,100 --epochs 2";
    g_autoptr(Outcome) own = shell("%s", sweep);
    assert_contains(own->out, "from 0.01 to 0.05");
    g_autoptr(Outcome) same = shell("%s --rate 0.01", sweep);
    assert_null(strstr(same->out, "default"));
}

TEST(failures_have_their_status_and_their_cause)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"kfold iris --folds 1", 2, "folds"},
        {"kfold iris --folds 500", 2, "folds"},
        {"kfold diabetes --rate 100", 1, "5 of 5 folds diverged"},
        {"kfold iris --save no/such/folder.json", 1, "no/such/folder.json"},
        {"sweep iris --repeats 3", 2, "--vary"},
        {"sweep xor", 2, "no validation rows"},
        {"sweep iris --save winner.onnx", 2, "saved as JSON"},
        {"sweep iris --vary activation=tanh+relu", 2, "names 2 layers"},
        {"sweep iris --vary activation=tanh+relu --at 3:rate=1", 2, "names 2 layers"},
        {"kfold iris --epochs 2 --save k.json && mlpscope --load k.json", 1,
         "final network of kfold"},
        {"sweep diabetes --vary rate=100,200", 1, "every combination diverged"},
        {"sweep diabetes --vary rate=0.01,200 --epochs 3", 0, ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = shell("mlpscope %s", cases[i].arguments);
        assert_contains(outcome->err, cases[i].message);
        assert_int_equal(outcome->status, cases[i].status);
    }
}

TEST(an_interrupted_study_reports_what_is_done)
{
    const char *const studies[][2] = {{"kfold iris --save cut.json", "folds"},
                                      {"sweep iris --vary rate=0.1,0.2", "runs"}};
    for (size_t i = 0; i < G_N_ELEMENTS(studies); i++) {
        /* A second thread shows that the data is read and the study under way. */
        g_autoptr(Outcome) outcome =
            shell("(until [ $(ls /proc/$$/task | wc -l) -gt 1 ]; do sleep 0.02; done; kill -INT "
                  "$$) & exec mlpscope %s --epochs 1e12 --patience 0 --threads 2 --json",
                  studies[i][0]);
        assert_contains(outcome->err, "interrupted with 0 of");
        assert_int_equal(outcome->status, 1);
        json_auto_t *json = json_loads(outcome->out, 0, NULL);
        assert_int_equal(json_array_size(json_at(json, studies[i][1])), 0);
    }
    g_autoptr(Outcome) predicted = shell("mlpscope predict cut.json iris");
    assert_int_equal(predicted->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_no_number),
        cmocka_unit_test(kfold_trains_the_final_network_for_the_rounded_mean),
        cmocka_unit_test(the_final_network_is_saved_logged_and_plotted),
        cmocka_unit_test(the_printed_command_trains_the_winner),
        cmocka_unit_test(the_saved_winner_is_the_one_that_the_command_trains),
        cmocka_unit_test(a_sweep_says_when_its_default_rates_differ),
        cmocka_unit_test(failures_have_their_status_and_their_cause),
        cmocka_unit_test(an_interrupted_study_reports_what_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
