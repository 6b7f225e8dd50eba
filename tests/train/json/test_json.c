/* These tests check the quick writer and parser, which take the place of Jansson's for large files.
 */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/json/parser.h"
#include "train/run/shared_net.h"
#include "train/saved/saved.h"

#include <float.h>

TEST(every_kind_of_float_reads_back_bit_for_bit)
{
    g_autoptr(Run) run = run_from("xor", "hidden=5000");
    const Layer *layer = &run->learner->net->layers[0];
    const float edges[] = {0,          -0.0F,   0.15F,   1e-6F,       1e6F,
                           999999.94F, FLT_MAX, FLT_MIN, FLT_TRUE_MIN};
    memcpy(layer->bias, edges, sizeof edges);
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int unit = 0; unit < layer->units; unit++)
        *layer_weight(layer, unit, 1) =
            (float)ldexp(random_between(&random, -1, 1), (int)random_below(&random, 60) - 30);
    assert_true(saved_write(scratch_path("floats.json"), run, "xor", NULL));
    json_auto_t *file = saved_open(scratch_path("floats.json"), NULL);
    g_autoptr(Net) read = saved_read_layers(json_object_get(file, "layers"), NULL);
    assert_true(nets_equal(read, run->learner->net));
}

TEST(the_quick_parser_agrees_with_jansson_on_damaged_text)
{
    static const char sound[] =
        "{\"a\": [0.125, -0.0, 3, 12.5, 1.5e-3, 0.1234567890123456789, true, null],\n"
        " \"b\\\"\\u00e9\": {\"c\": \"caf\xc3\xa9\\\\\", \"d\": []}, \"e\": {}}";
    static const char pieces[] = "\"\\[]{},:.-+e01 \nx\xff";
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int trial = 0; trial < 5000; trial++) {
        g_autofree char *text = g_strdup(sound);
        for (int edit = 0; edit < trial % 3; edit++)
            text[1 + random_below(&random, sizeof sound - 2)] =
                pieces[random_below(&random, sizeof pieces)];
        json_auto_t *quick = parse_json_quickly(text, sizeof sound - 1);
        json_auto_t *right = json_loadb(text, sizeof sound - 1, 0, NULL);
        /* Jansson lets a stray NUL pass after a number. */
        if (quick || strlen(text) == sizeof sound - 1)
            assert_true(quick == right || json_equal(quick, right));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_float_reads_back_bit_for_bit),
        cmocka_unit_test(the_quick_parser_agrees_with_jansson_on_damaged_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
