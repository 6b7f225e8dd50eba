/* These tests check that `mlpscope report` shows a saved run as it was, and that it finds
 * forgeries. */
#include "support/check.h"
#include "support/program.h"

#define RUN                                                                              \
    "mlpscope train moons --rows 100 --epochs 12 --eval-every 5 --at 100:hidden=5 --at " \
    "200:w.1.1.1=2 "

/* Copies a saved run with one value replaced, and without the checksum that would give that away.
 */
static void forge(const char *parent, const char *key, json_t *value)
{
    json_auto_t *file = json_load_file(scratch_path("run.json"), 0, NULL);
    json_object_del(file, "checksum");
    json_t *holder = *parent ? json_at(file, parent) : file;
    assert_int_equal(json_is_array(holder) ? json_array_set_new(holder, 0, value)
                                           : json_object_set_new(holder, key, value),
                     0);
    json_dump_file(file, scratch_path("forged.json"), 0);
}

TEST(the_report_is_that_of_the_training)
{
    const char *const endings[] = {"", "--updates 333", "--rate 1e30 --output linear"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autoptr(Outcome) trained = shell(RUN "%s --save run.json --json", endings[i]);
        json_auto_t *first = json_loads(trained->out, 0, NULL);
        g_autofree char *before = scratch_read("run.json");
        json_auto_t *again = shell_json("mlpscope report run.json --verify --json");
        const char *const keys[] = {"epochs", "updates", "best_epoch", "stopped",
                                    "train",  "test",    "changes"};
        for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
            if (!json_equal(json_at(first, keys[k]), json_at(again, keys[k])))
                fail_msg("%s differs with %s", keys[k], endings[i]);
        assert_true(json_is_true(json_at(again, "verified")));
        assert_contains(json_string_value(json_at(again, "replay")), "1 weight by hand");
        g_autofree char *after = scratch_read("run.json");
        assert_string_equal(after, before);
    }
}

TEST(a_forged_run_fails_verification)
{
    json_decref(shell_json(RUN "--save run.json --json"));
    const char *const places[][2] = {{"layers.0.bias", ""}, {"settings", "rate"}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        forge(places[i][0], places[i][1], json_real(0.25));
        g_autoptr(Outcome) outcome = shell("mlpscope report forged.json --verify");
        assert_contains(outcome->out, "does not follow");
        assert_int_equal(outcome->status, 1);
    }
    g_autoptr(Outcome) table =
        shell("mlpscope report run.json none.json forged.json --verify | cut -d, -f1,4,5,12");
    assert_string_equal(table->out, "file,network,epochs,verified\nrun.json,2x5x1,12,yes\nnone."
                                    "json,,,\nforged.json,2x5x1,12,no\n");
}

TEST(a_run_that_cannot_be_replayed_is_not_called_false)
{
    g_autofree char *path = g_shell_quote(source_path("tests/train/version1/commas.json"));
    json_auto_t *report = shell_json("mlpscope report %s --verify --json", path);
    assert_true(json_is_null(json_at(report, "verified")));
    assert_true(
        json_is_null(json_at(report, "train.rows"))); /* Its data is read differently now. */
    assert_true(json_number_at(report, "validation.loss") > 0);
    assert_contains(json_string_value(json_at(report, "replay")), "cannot be replayed");
}

TEST(a_run_that_was_saved_as_it_blew_up_is_not_called_false)
{
    outcome_free(shell("mlpscope train hills --rows 100 --hidden 6,6,6 --activation leaky-relu "
                       "--rate 100 --updates 50 --save blown.json"));
    json_auto_t *report = shell_json("mlpscope report blown.json --verify --json");
    assert_true(json_is_true(json_at(report, "verified")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_is_that_of_the_training),
        cmocka_unit_test(a_forged_run_fails_verification),
        cmocka_unit_test(a_run_that_cannot_be_replayed_is_not_called_false),
        cmocka_unit_test(a_run_that_was_saved_as_it_blew_up_is_not_called_false),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
