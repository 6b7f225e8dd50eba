/* The portable functions agree with the C library's to a few units in the last place. */
#include "base/portable_math.h"
#include "base/random.h"
#include "support/check.h"

TEST(they_agree_with_the_c_library)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&random, -1, 1) * pow(10, i % 12 - 3), size = fabs(x);
        assert_near(portable_sin(x), sin(x), 5e-16 * MIN(size, 1));
        assert_near(portable_cos(x), cos(x), 5e-16);
        assert_near(portable_log(size), log(size), 6e-16 * fabs(log(size)));
        if (size < 700)
            assert_near(portable_exp(x), exp(x), 5e-16 * exp(x));
        assert_near(portable_pow(x, -3) / pow(x, -3), 1, 1e-15);
        assert_near(portable_pow(size, 1.7) / pow(size, 1.7), 1, 2e-14);
    }
}

TEST(they_treat_special_values_as_it_does)
{
    assert_true(portable_exp(0) == 1 && portable_log(1) == 0 && portable_pow(0, 0.5) == 0);
    assert_true(portable_exp(-INFINITY) == 0 && portable_exp(710) == INFINITY);
    assert_true(portable_log(0) == -INFINITY && portable_log(INFINITY) == INFINITY);
    assert_true(isnan(portable_log(-1)) && isnan(portable_log(NAN)) && isnan(portable_exp(NAN)));
    assert_true(isnan(portable_sin(INFINITY)) && isnan(portable_pow(-2, 0.5)));
    assert_true(fabs(portable_sin(1e300)) <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_the_c_library),
        cmocka_unit_test(they_treat_special_values_as_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
