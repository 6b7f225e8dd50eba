/* These tests run `mlpscope train` and the command line around it, as a user would. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/run/command_line.h"

#define TABLE "a,b,kind\n1,5,p\n2,3,q\n4,4,p\n3,1,q\n"

static void assert_fails(const char *arguments, int status, const char *cause)
{
    g_autoptr(Outcome) outcome = shell("mlpscope %s", arguments);
    assert_contains(outcome->err, cause);
    assert_int_equal(outcome->status, status);
    assert_string_equal(outcome->out, "");
}

TEST(wrong_usage_is_status_2)
{
    const char *const cases[][2] = {
        {"train", "which data"},
        {"train iris wine", "too many"},
        {"train iris --speed 3", "--speed"},
        {"train iris --rate", "--rate needs a value"},
        {"train iris --epoch 3", "did you mean --epochs?"},
        {"train iris -x", "no option -x"},
        {"train iris --freeze-bias=maybe", "yes or no"},
        {"train iris --help=no", "--help=no"},
        {"train iris --rate fast", "fast"},
        {"train iris --folds 3", "not an option of train"},
        {"train iris --hidden 1000000000", "limit"},
        {"train iris --hidden 90000,90000", "limit"},
        {"train iris --activation relu,tanh", "2 layers"},
        {"train mazur --weights mazur --activation relu,tanh", "2 layers"},
        {"train iris --at 5:activation=relu,tanh", "2 layers"},
        {"trian iris", "'trian' is not a command"},
        {"train iris --save m.onnx", "JSON"},
        {"train iris --figure curves", "--plot"},
        {"train --load a.json --weights b.json", "only one"},
        {"train diabetes --loss cross-entropy", "linear"},
        {"train iris --output step --loss cross-entropy", "step"},
        {"train iris --at 5:seed=2", "cannot change"},
        {"train iris --at soon", "WHEN:NAME=VALUE"},
        {"train mazur --weights mazur --hidden 3", "2-2-2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fails(cases[i][0], 2, cases[i][1]);
}

TEST(outputs_are_checked_before_training_and_spare_the_data)
{
    scratch_file("data.svg", TABLE);
    assert_fails("train iris --epochs 1e12 --patience 0 --save no/such.json", 1, "no/such.json");
    assert_fails("train iris --log .", 1, "directory");
    assert_fails("train data.svg --save ./data.svg", 2, "data file");
    assert_fails("train data.svg --log data.svg", 2, "data file");
    assert_fails("train - --plot data.svg <data.svg", 2, "data file");
    assert_fails("train iris --test - --log data.svg <data.svg", 2, "data file");
    assert_fails("sweep iris --vary test=other,data.svg --plot data.svg", 2, "data file");
    assert_fails("train iris --save iris", 2, "data file");
    assert_fails("train iris --save -", 2, "standard input");
    assert_fails("train iris --log /dev/stdout >both", 2, "redirected");
    assert_fails("train iris --save out --log out", 2, "two options");
    outcome_free(shell("mlpscope train data.svg --epochs 1 --save run.json"));
    assert_fails("train --load run.json --log data.svg", 2, "data file");
    assert_fails("train --load run.json --log run.json", 2, "two options");
    outcome_free(shell("mlpscope train data.svg --weights run.json --epochs 1 --save next.json"));
    assert_fails("train --load next.json --log run.json", 2, "two options");
    g_autofree char *data = scratch_read("data.svg");
    assert_string_equal(data, TABLE);
}

TEST(the_report_and_the_log_agree_with_the_json)
{
    json_auto_t *json = shell_json("mlpscope train iris --epochs 7 --json --log log.csv");
    g_autoptr(Outcome) report = shell("mlpscope iris --epochs 7");
    g_autofree char *accuracy =
        g_strdup_printf("%.1f%%", 100 * json_number_at(json, "test.accuracy"));
    assert_contains(strstr(report->out, "\ntest "), accuracy);
    assert_contains(report->out, "4-8-3");
    assert_string_equal(json_string_value(json_at(json, "stopped")), "epochs");

    g_autofree char *log = scratch_read("log.csv");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(log), "\n", -1);
    assert_int_equal(g_strv_length(lines), 1 + 8);
    assert_true(g_str_has_prefix(lines[0], "epoch,train_loss,validation_loss"));
    g_auto(GStrv) best = g_strsplit(lines[1 + (int)json_number_at(json, "best_epoch")], ",", -1);
    assert_near(g_ascii_strtod(best[2], NULL), json_number_at(json, "validation.loss"), 1e-6);
}

TEST(divergence_fails_but_still_reports)
{
    g_autoptr(Outcome) outcome = shell("mlpscope train diabetes --rate 50 --json --save d.json");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "diverged");
    json_auto_t *json = json_loads(outcome->out, 0, NULL);
    assert_string_equal(json_string_value(json_at(json, "stopped")), "diverged");
    assert_true(json_number_at(json, "train.loss") < 5);
    assert_true(g_file_test(scratch_path("d.json"), G_FILE_TEST_EXISTS));
}

TEST(a_signal_still_reports_and_saves)
{
    const char *const signals[] = {"INT", "TERM", "HUP"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        /* The log grows once training has begun. */
        g_autoptr(Outcome) outcome =
            shell("rm -f s.json s.csv; (until [ -s s.csv ]; do sleep 0.02; done; kill -%s $$) & "
                  "exec mlpscope train iris --epochs 1e12 --patience 0 --json --save s.json "
                  "--log s.csv",
                  signals[i]);
        json_auto_t *json = json_loads(outcome->out, 0, NULL);
        assert_string_equal(json_string_value(json_at(json, "stopped")), "interrupted");
        json_auto_t *again = shell_json("mlpscope train --load s.json --epochs 0 --json");
        assert_true(json_equal(json_at(json, "test"), json_at(again, "test")));
    }
}

TEST(results_ignore_threads)
{
    json_auto_t *one = shell_json("mlpscope train digits --epochs 3 --threads 1 --json");
    json_auto_t *many = shell_json("mlpscope train digits --epochs 3 --threads 5 --json");
    json_object_del(one, "seconds");
    json_object_del(many, "seconds");
    assert_true(json_equal(one, many));
}

/* Turkish has a decimal comma, an I whose lower case is not i, and here an 8-bit character set. */
TEST(results_ignore_the_locale)
{
    static const char turkish[] = "LOCPATH=$PWD LC_ALL=tr";
    g_autoptr(Outcome) made =
        shell("localedef -i tr_TR -f ISO-8859-9 ./tr && %s locale decimal_point", turkish);
    if (made->status != 0) {
        outcome_free(g_steal_pointer(&made));
        skip();
        return;
    }
    assert_string_equal(made->out, ",\n");
    scratch_file("mixed.csv", "SIZE;âge;KIND\n1,5;5;IRIS\n2,25;NULL;pine\n4;4;iris\n3;1;PINE\n");
    static const char script[] =
        "mlpscope train mixed.csv --target kind --rate 0.25 --epochs 9 --save l.json --log l.csv "
        "--plot l.svg >/dev/null && cat l.json l.csv l.svg && mlpscope predict l.json mixed.csv && "
        "mlpscope describe mixed.csv && mlpscope step xor --rate 0.5 --format latex";
    g_autoptr(Outcome) plain = shell("export LC_ALL=C; %s", script);
    g_autoptr(Outcome) local = shell("export %s; %s", turkish, script);
    assert_int_equal(plain->status, 0);
    assert_string_equal(local->out, plain->out);
    assert_string_equal(local->err, plain->err);
}

TEST(the_same_rows_give_the_same_loss_in_either_set)
{
    scratch_file("same.csv", TABLE);
    json_auto_t *json =
        shell_json("mlpscope train same.csv --validation same.csv --epochs 9 --json");
    assert_near(json_number_at(json, "train.loss"), json_number_at(json, "validation.loss"), 1e-7);
}

TEST(the_repeat_command_repeats_the_run)
{
    const char *path = scratch_file("it's $(here).csv", TABLE);
    g_autoptr(Run) run = run_from(path, "rate=0.5 no-shuffle=yes");
    run_to_epoch(run, 2000);
    assert_true(run_change(run, SETTING_HIDDEN, "3", NULL));
    run_advance(run, 2);
    g_autofree char *command = repeat_command(run, path);
    json_auto_t *json = shell_json("%s --json", command);
    g_autoptr(Run) concluded = run_concluded(run);
    assert_near(json_number_at(json, "train.loss"), concluded->scores[SET_TRAIN].loss, 1e-7);
    assert_near(json_number_at(json, "updates"), 8002, 0);
}

TEST(names_in_data_stay_text)
{
    scratch_file("odd.csv", "a,\x1b[31mb,kind\n1,5,\x1b]0;x\x07\n2,3,日本\n4,4,日本\n");
    g_autoptr(Outcome) outcome = shell("LC_ALL=C mlpscope train odd.csv --epochs 1");
    assert_contains(outcome->out, "日本");
    assert_null(strpbrk(outcome->out, "\x1b\x07"));
}

TEST(help_version_and_completion)
{
    g_autoptr(Outcome) help = shell("mlpscope --help");
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        assert_contains(help->out, settings_table[id].name);
    assert_true(strstr(help->out, "--target") < strstr(help->out, "--freeze-bias"));
    g_autoptr(Outcome) own = shell("mlpscope predict --help");
    assert_contains(own->out, "--separator");
    assert_null(strstr(own->out, "--momentum"));
    g_autoptr(Outcome) version = shell("mlpscope --version");
    assert_true(g_regex_match_simple("^mlpscope \\d+\\.\\d+", version->out, 0, 0));
    g_autoptr(Outcome) completed =
        shell("mlpscope --completion bash >c; bash -c '. ./c; COMP_WORDS=(mlpscope --scale s); "
              "COMP_CWORD=2; _mlpscope; echo ${COMPREPLY[@]}'");
    assert_string_equal(completed->out, "standard symmetric\n");
}

TEST(what_had_no_effect_is_named)
{
    g_autoptr(Outcome) trained =
        shell("mlpscope train iris --epochs 2 --at 500:rate=1 --save m.json");
    assert_contains(trained->out, "after 180 updates, before the change of rate at update 500");
    g_autoptr(Outcome) predicted = shell("mlpscope predict m.json iris --scale none");
    assert_contains(predicted->err, "--scale is for training");
    assert_int_equal(predicted->status, 0);
}

TEST(a_switch_obeys_the_value_after_its_equals_sign)
{
    json_auto_t *off =
        shell_json("mlpscope train iris --epochs 0 --json --sum-batch --sum-batch=no "
                   "--freeze-bias=no --no-shuffle=yes");
    assert_true(json_is_false(json_at(off, "settings.freeze-bias")));
    assert_true(json_is_false(json_at(off, "settings.sum-batch")));
    assert_true(json_is_true(json_at(off, "settings.no-shuffle")));
    scratch_file("-t.csv", "a,b\nc,d\nc,b\na,d\na,b\n");
    json_auto_t *headless = shell_json("mlpscope describe --json --header=no -- -t.csv");
    assert_near(json_number_at(headless, "rows"), 5, 0);
}

TEST(momentum_under_adam_is_said_to_do_nothing)
{
    const struct {
        const char *options;
        gboolean is_said;
    } cases[] = {
        {"--optimizer adam --momentum 0.9", TRUE},
        {"--optimizer adam --at 5:momentum=0.9", TRUE},
        {"--optimizer adam", FALSE},
        {"--momentum 0.9 --at 5:optimizer=adam", FALSE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = shell("mlpscope train iris --epochs 1 %s", cases[i].options);
        assert_int_equal(strstr(outcome->out, "no effect") != NULL, cases[i].is_said);
    }
    g_autoptr(Outcome) adam = shell("mlpscope train iris --epochs 1 --optimizer adam");
    assert_null(strstr(adam->out, "momentum"));
    g_autoptr(Outcome) others = shell("for command in sweep kfold step; do mlpscope $command iris "
                                      "--epochs 1 --optimizer adam --momentum 0.9 2>&1; done | "
                                      "grep -c 'no effect'");
    assert_string_equal(others->out, "3\n");
}

TEST(the_json_lists_the_changes)
{
    json_auto_t *json = shell_json("mlpscope train iris --epochs 2 --json $(seq -f '--at %%g:l2=0' "
                                   "2 150) --at 1:rate=0.25");
    assert_int_equal(json_array_size(json_at(json, "changes")), 150);
    assert_near(json_number_at(json, "changes.0.update"), 1, 0);
    assert_string_equal(json_string_value(json_at(json, "changes.0.name")), "rate");
}

TEST(a_dead_output_is_explained)
{
    g_autoptr(Outcome) outcome = shell("mlpscope train diabetes --output relu");
    assert_contains(outcome->out, "ReLU");
    assert_contains(outcome->out, "slope");
}

/* One evaluation of this network would take minutes. The log appears once the run is open. */
TEST(a_signal_stops_a_long_evaluation)
{
    g_autoptr(Outcome) outcome =
        shell("(until [ -e big.csv ]; do sleep 0.02; done; kill $$) & exec mlpscope train moons "
              "--rows 200000 --hidden 2000,2000 --log big.csv --json");
    json_auto_t *json = json_loads(outcome->out, 0, NULL);
    assert_string_equal(json_string_value(json_at(json, "stopped")), "interrupted");
    assert_true(json_is_null(json_at(json, "test.loss")));
    g_autofree char *log = scratch_read("big.csv");
    assert_null(strstr(log, "nan"));
    assert_int_equal(outcome->status, 1);
}

TEST(export_goes_by_the_extension_and_spares_the_run)
{
    g_autoptr(Outcome) made = shell("mlpscope train iris --epochs 1 --save e.json >/dev/null && "
                                    "mlpscope export e.json flower.c && cat flower.c");
    assert_contains(made->out, "void flower_predict(const float *input, float *output)");
    assert_fails("export e.json e.json", 2, "saved run");
    assert_fails("export e.json m.txt", 2, ".onnx");
    assert_fails("export none.json m.onnx", 1, "none.json");
}

TEST(a_full_disk_spares_the_earlier_file)
{
    scratch_file("kept.json", "earlier");
    g_autoptr(Outcome) outcome =
        shell("ulimit -f 1; mlpscope train iris --epochs 1 --save kept.json");
    assert_contains(outcome->err, "cannot write kept.json: File too large; the earlier file");
    assert_contains(outcome->out, "accuracy");
    assert_int_equal(outcome->status, 1);
    g_autofree char *kept = scratch_read("kept.json");
    assert_string_equal(kept, "earlier");
}

TEST(a_log_replaces_an_earlier_one_only_when_it_is_whole)
{
    scratch_file("kept.csv", "earlier");
    g_autoptr(Outcome) full = shell("chmod 640 kept.csv; ln -s kept.csv link.csv; ulimit -f 1; "
                                    "mlpscope train iris --epochs 99 --log link.csv >/dev/null");
    assert_contains(full->err, "cannot write link.csv: File too large; the earlier file is unch");
    assert_int_equal(full->status, 1);
    g_autofree char *kept = scratch_read("kept.csv");
    assert_string_equal(kept, "earlier");

    g_autoptr(Outcome) whole = shell("mlpscope train iris --epochs 2 --log link.csv >/dev/null; "
                                     "stat -c '%%n %%a' kept.csv*; wc -l <kept.csv");
    assert_string_equal(whole->out, "kept.csv 640\n4\n");

    g_autoptr(Outcome) shared = shell("mlpscope train diabetes --rate 50 --log /dev/stderr "
                                      "2>>kept.csv >/dev/null; cat kept.csv");
    assert_contains(shared->out, "diverged");
}

TEST(a_slow_run_shows_in_its_log_at_once)
{
    g_autoptr(Outcome) outcome =
        shell("(until [ -s slow.csv ]; do sleep 0.02; done; kill $$) & exec mlpscope train iris "
              "--epochs 1e12 --eval-every 1e12 --log slow.csv --json");
    assert_contains(outcome->out, "interrupted");
}

TEST(a_saved_run_is_not_taken_for_data)
{
    outcome_free(shell("mlpscope train iris --epochs 1 --save run.json"));
    assert_fails("train run.json", 2, "--load");
    assert_fails("run.json", 2, "--load");
    assert_fails("sweep run.json", 2, "mlpscope report");
    assert_fails("predict iris run.json", 2, "name the run first");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_status_2),
        cmocka_unit_test(outputs_are_checked_before_training_and_spare_the_data),
        cmocka_unit_test(the_report_and_the_log_agree_with_the_json),
        cmocka_unit_test(divergence_fails_but_still_reports),
        cmocka_unit_test(a_signal_still_reports_and_saves),
        cmocka_unit_test(results_ignore_threads),
        cmocka_unit_test(results_ignore_the_locale),
        cmocka_unit_test(the_same_rows_give_the_same_loss_in_either_set),
        cmocka_unit_test(the_repeat_command_repeats_the_run),
        cmocka_unit_test(names_in_data_stay_text),
        cmocka_unit_test(help_version_and_completion),
        cmocka_unit_test(what_had_no_effect_is_named),
        cmocka_unit_test(a_switch_obeys_the_value_after_its_equals_sign),
        cmocka_unit_test(momentum_under_adam_is_said_to_do_nothing),
        cmocka_unit_test(the_json_lists_the_changes),
        cmocka_unit_test(a_dead_output_is_explained),
        cmocka_unit_test(a_signal_stops_a_long_evaluation),
        cmocka_unit_test(export_goes_by_the_extension_and_spares_the_run),
        cmocka_unit_test(a_full_disk_spares_the_earlier_file),
        cmocka_unit_test(a_log_replaces_an_earlier_one_only_when_it_is_whole),
        cmocka_unit_test(a_slow_run_shows_in_its_log_at_once),
        cmocka_unit_test(a_saved_run_is_not_taken_for_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
