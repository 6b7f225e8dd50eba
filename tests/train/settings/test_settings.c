#include "base/error.h"
#include "support/check.h"
#include "support/runs.h"
#include "train/settings/json.h"

static void assert_value(const Settings *settings, const char *name, const char *right)
{
    g_autofree char *value = settings_get(settings, setting_id(setting_find(name)));
    assert_string_equal(value, right);
}

TEST(values_read_back_in_one_spelling)
{
    const Settings settings =
        settings_from("hidden=16x8 activation=ReLU,tanh batch=all rate=1e-1 split=2/1 epochs=1e6");
    assert_value(&settings, "hidden", "16,8");
    assert_value(&settings, "activation", "relu,tanh");
    assert_value(&settings, "batch", "all");
    assert_value(&settings, "rate", "0.1");
    assert_value(&settings, "split", "2,1,0");
    assert_value(&settings, "epochs", "1000000");
    assert_value(&settings, "init", "glorot");
    assert_value(&settings, "noise", "");
    assert_true(settings_given(&settings, SETTING_RATE));
    assert_false(settings_given(&settings, SETTING_INIT));
}

TEST(bad_values_are_wrong_usage_and_change_nothing)
{
    const char *const cases[][2] = {
        {"rate", "-1"},    {"rate", "nan"},    {"rate", "0,5"},   {"rate", ""},
        {"momentum", "1"}, {"batch", "0"},     {"batch", "2.5"},  {"hidden", "8,0"},
        {"hidden", ""},    {"hidden", "8,"},   {"hidden", "1e9"}, {"activation", "softmax"},
        {"split", "0,1"},  {"split", "1,-1"},  {"loss", "hinge"}, {"split", "1,1,1,1"},
        {"colour", "red"}, {"blank", "maybe"}, {"save", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Options options = options_initial();
        g_autoptr(GError) error = NULL;
        assert_false(options_set_named(&options, cases[i][0], cases[i][1], &error));
        assert_int_equal(error->code, MLP_ERROR_USAGE);
        assert_contains(error->message, cases[i][0]);
        assert_null(memchr(options.given, TRUE, OPTION_COUNT));
        assert_null(memchr(options.settings.given, TRUE, SETTING_COUNT));
    }
}

TEST(every_default_in_the_table_is_valid)
{
    Settings settings = settings_initial();
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].initial)
            assert_true(settings_set(&settings, id, settings_table[id].initial, NULL));
}

TEST(nudges_land_on_round_numbers)
{
    const char *const cases[][4] = {
        /* name, value, down, up */
        {"rate", "0.05", "0.02", "0.1"},
        {"rate", "0.3", "0.2", "0.5"},
        {"rate", "0.001", "0.0005", "0.002"},
        {"momentum", "0.3", "0.2", "0.4"},
        {"momentum", "0", NULL, "0.1"},
        {"momentum", "0.9", "0.8", "0.95"},
        {"momentum", "0.95", "0.9", "0.98"},
        {"l2", "0.0001", "0", "0.0002"},
        {"l2", "0", NULL, "0.0001"},
        {"batch", "1", NULL, "2"},
        {"batch", "all", "100", NULL},
        {"hidden", "1", NULL, "2"},
        {"hidden", "0", NULL, "1"},
        {"init", "glorot", "1", "he"},
        {"init", "normal", "lecun", NULL},
        {"dropout", "0.9", "0.8", NULL},
        {"activation", "sigmoid", "step", "tanh"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Settings settings = settings_initial();
        assert_true(settings_set_named(&settings, cases[i][0], cases[i][1], NULL));
        for (int up = 0; up <= 1; up++) {
            g_autofree char *next =
                settings_nudged(&settings, setting_id(setting_find(cases[i][0])), up ? 1 : -1, 0);
            assert_string_equal(next ? next : "-", cases[i][2 + up] ? cases[i][2 + up] : "-");
        }
    }
}

TEST(json_keeps_settings_and_refuses_outputs)
{
    const Settings settings = settings_from("hidden=0 rate=0.30000000000000004 batch=all "
                                            "freeze-bias=yes missing=");
    json_auto_t *object = settings_json(&settings);
    Settings read = settings_initial();
    assert_true(settings_read_json(&read, object, NULL));
    assert_value(&read, "hidden", "0");
    assert_true(read.rate == 0.1 + 0.2 && read.batch == BATCH_ALL && read.freeze_bias);
    assert_string_equal(read.data.missing, "");

    json_object_set_new(object, "log", json_string("anywhere"));
    assert_false(settings_read_json(&read, object, NULL));
}

TEST(help_lists_every_choice)
{
    g_autofree char *output = setting_help(&settings_table[SETTING_OUTPUT]);
    for (const char *const *name = activation_names; *name; name++)
        assert_contains(output, *name);
    g_autofree char *hidden = setting_help(&settings_table[SETTING_ACTIVATION]);
    assert_null(strstr(hidden, "softmax"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_read_back_in_one_spelling),
        cmocka_unit_test(bad_values_are_wrong_usage_and_change_nothing),
        cmocka_unit_test(every_default_in_the_table_is_valid),
        cmocka_unit_test(nudges_land_on_round_numbers),
        cmocka_unit_test(json_keeps_settings_and_refuses_outputs),
        cmocka_unit_test(help_lists_every_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
