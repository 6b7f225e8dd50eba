/* These tests compare the quick reading and writing of numbers with the C library. */
#include "base/random.h"
#include "data/formats/number.h"
#include "support/check.h"

#include <float.h>

static void check_scan(const char *text)
{
    double value = NAN;
    assert_true(number_parse_plain(span_of(text), &value));
    const double right = g_ascii_strtod(text, NULL);
    if ((float)value != (float)right || fabs(value - right) > 3 * DBL_EPSILON * fabs(right))
        fail_msg("%s was read as %.17g", text, value);
}

TEST(numbers_are_read_as_the_library_reads_them)
{
    Random random = random_stream(1, RANDOM_DATA, 0);
    char text[128];
    for (int i = 0; i < 100000; i++) {
        const double size = pow(10, random_between(&random, -30, 30));
        const int digits = (int)random_below(&random, 24);
        g_snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", digits,
                   random_normal(&random) * size);
        check_scan(text);
    }
}

TEST(numbers_between_two_floats_round_as_in_the_library)
{
    Random random = random_stream(2, RANDOM_DATA, 0);
    char text[128];
    for (int i = 0; i < 30000; i++) {
        const float low = (float)random_between(&random, 0, 1000);
        g_snprintf(text, sizeof text, "%.*g", 16 + i % 4,
                   ((double)low + nextafterf(low, 2000)) / 2);
        check_scan(text);
    }
}

TEST(only_a_whole_cell_is_a_number)
{
    static const char *const words[] = {
        "",    "-",     ".",   "e5",  "1e",   "1e+",           "1.2.3", "--1",   "+-1",
        "1 2", "0x1p3", "inf", "nan", "1e39", "1e99999999999", "1,23",  "0,123", "1,234,56"};
    const NumberFormat plain = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        double value;
        if (number_parse(span_of(words[i]), &plain, &value))
            fail_msg("%s was read as %g", words[i], value);
    }
}

TEST(numbers_are_printed_as_the_library_prints_them)
{
    static const double edges[] = {0,    1,     -1,        10,         0.1,
                                   1e-4, 1e-5,  999999.96, 0.99999999, 9.9999999e-5,
                                   1e7,  1e-30, 120000,    0.9999994};
    Random random = random_stream(3, RANDOM_DATA, 0);
    for (size_t i = 0; i < 100000; i++) {
        const double size = pow(10, random_between(&random, -25, 10));
        const double value = i < G_N_ELEMENTS(edges) ? edges[i] : random_normal(&random) * size;
        char found[32], right[32];
        *number_print(found, value, 7) = '\0';
        g_snprintf(right, sizeof right, "%.7g", value);
        assert_string_equal(found, right);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_the_library_reads_them),
        cmocka_unit_test(numbers_between_two_floats_round_as_in_the_library),
        cmocka_unit_test(only_a_whole_cell_is_a_number),
        cmocka_unit_test(numbers_are_printed_as_the_library_prints_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
