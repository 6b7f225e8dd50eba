#include "base/output.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "support/check.h"
#include "support/program.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Saved runs replay only while these stay the same. */
TEST(generator_matches_splitmix64)
{
    Random random = {1234567};
    assert_near(random_between(&random, 0, 0x1p64), 6457827717110365317.0, 4096);
    assert_near(random_between(&random, 0, 0x1p64), 3203168211198807973.0, 4096);
}

TEST(shuffle_is_uniform)
{
    int counts[3][3] = {{0}};
    for (int epoch = 0; epoch < 9000; epoch++) {
        uint32_t items[] = {0, 1, 2};
        Random random = random_stream(1, RANDOM_SHUFFLE, epoch);
        random_shuffle(&random, items, 3);
        for (int place = 0; place < 3; place++)
            counts[place][items[place]]++;
    }
    for (int place = 0; place < 3; place++)
        for (int item = 0; item < 3; item++)
            assert_between(counts[place][item], 2800, 3200);
}

static void assert_text(char *found, const char *right)
{
    assert_string_equal(found, right);
    g_free(found);
}

TEST(control_characters_become_marks)
{
    assert_text(text_printable("a\x1b[2Jb\n\xc2\x9b"), "a?[2Jb??");
    assert_text(text_printable("\xff"), "\xef\xbf\xbd");
}

TEST(text_is_cut_by_display_width)
{
    assert_int_equal(text_width("日本e\xcc\x81"), 5);
    assert_text(text_fit("日本語です", 7), "日本..");
    assert_text(text_fit("short", 5), "short");
    assert_text(text_fit("abc", 0), "");
}

TEST(csv_cells_are_never_formulas)
{
    const char *const cells[][2] = {{"=1+1", "'=1+1"}, {"-2.5", "-2.5"}, {"-inf", "'-inf"},
                                    {" @x", "' @x"},   {"+1", "+1"},     {"a,\"b", "\"a,\"\"b\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        text_append_csv(out, cells[i][0]);
        assert_string_equal(out->str, cells[i][1]);
    }
}

TEST(shell_words_come_back_whole)
{
    const char *const words[] = {"plain.csv", "", "it's $HOME; `x` *", "a\x1b'\\\nb", "~é"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autoptr(GString) script = g_string_new("printf %s ");
        text_append_shell_word(script, words[i]);
        assert_null(strchr(script->str, '\x1b'));
        g_autoptr(Outcome) outcome = shell("bash %s", scratch_file("word.sh", script->str));
        assert_string_equal(outcome->out, words[i]);
    }
}

TEST(numbers_read_well)
{
    assert_string_equal(number_exact(0.1).text, "0.1");
    assert_string_equal(number_exact(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(number_short(0.012345, 3).text, "0.0123");
    assert_string_equal(number_short(0.09999, 3).text, "0.100");
    assert_string_equal(number_short(0.09994, 3).text, "0.0999");
    assert_string_equal(number_short(12345.6, 3).text, "12346");
    assert_string_equal(number_short(3.51e-5, 2).text, "3.5e-05");
    assert_string_equal(number_grouped(-123456).text, "-123,456");
}

static void count_call(size_t index, void *counts)
{
    ((atomic_int *)counts)[index]++;
}

TEST(every_task_runs_once)
{
    atomic_int counts[100] = {0};
    parallel_set_threads(4);
    parallel_for(G_N_ELEMENTS(counts), count_call, counts);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        assert_int_equal(counts[i], 1);
}

TEST(a_failed_write_keeps_the_earlier_file)
{
    const char *path = scratch_file("kept", "earlier");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
    g_autoptr(GError) error = NULL;
    const gboolean written = output_write(path, "far too long", 12, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(written);
    assert_text(scratch_read("kept"), "earlier");
    g_autoptr(Outcome) listing = shell("ls kept*");
    assert_string_equal(listing->out, "kept\n");
}

TEST(writing_keeps_links_and_privacy)
{
    const char *path = scratch_file("private", "earlier");
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(symlink(path, scratch_path("link")), 0);
    assert_true(output_same_file(path, scratch_path("link")));
    assert_true(output_write(scratch_path("link"), "later", 5, NULL));
    assert_text(scratch_read("private"), "later");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generator_matches_splitmix64),
        cmocka_unit_test(shuffle_is_uniform),
        cmocka_unit_test(control_characters_become_marks),
        cmocka_unit_test(text_is_cut_by_display_width),
        cmocka_unit_test(csv_cells_are_never_formulas),
        cmocka_unit_test(shell_words_come_back_whole),
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(every_task_runs_once),
        cmocka_unit_test(a_failed_write_keeps_the_earlier_file),
        cmocka_unit_test(writing_keeps_links_and_privacy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
