#include "support/check.h"
#include "train/run/history.h"

static float loss_at(gint64 epoch)
{
    switch (epoch) {
    case 12345:
        return 99;
    case 23456:
        return NAN;
    case 34567:
        return INFINITY;
    case 45678:
        return -1;
    default:
        return (float)(2 + sin((double)epoch));
    }
}

TEST(thinning_keeps_spikes_lows_and_nan)
{
    g_autoptr(History) history = history_new();
    for (gint64 epoch = 0; epoch <= 1000000; epoch++) {
        const float other = (float)cos((double)epoch * 0.7);
        history_add(history, &(HistoryPoint){epoch, {{loss_at(epoch), other, -other}, {other}}});
        assert_true(history->count <= HISTORY_CAPACITY);
    }
    const gint64 kept[] = {0, 12345, 23456, 34567, 45678, 999999, 1000000};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_int_equal(history_at(history, kept[i])->epoch, kept[i]);
    for (size_t i = 1; i < history->count; i++) {
        const HistoryPoint *point = &history->points[i];
        assert_between(point->epoch - point[-1].epoch, 1, 2 * 1000000.0 / 128);
        assert_true(isnan(point->values[0][0]) || point->values[0][0] == loss_at(point->epoch));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinning_keeps_spikes_lows_and_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
