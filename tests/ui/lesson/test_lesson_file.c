/* Lesson files: what they may say, and how their mistakes are reported. */
#include "lesson/fact.h"
#include "support/check.h"
#include "support/program.h"
#include "ui/lesson/lesson.h"

#define HEAD "[lesson]\ndata = xor\n[one]\ntext = Hello.\n" /* four lines */

/* The lesson played off the screen, as one line. */
static char *played(const char *text)
{
    scratch_file("a.lesson", text);
    g_autoptr(Outcome) outcome = shell("mlpscope lesson a.lesson");
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 0);
    return g_strdelimit(g_strdup(outcome->out), "\n", ' ');
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson =
        lesson_open(scratch_file("a.lesson", text), NULL, NULL, NULL, &error);
    if (lesson)
        fail_msg("this was accepted:\n%s", text);
    else
        assert_contains(error->message, message);
}

TEST(each_mistake_is_reported_with_its_line_and_page)
{
    static const char *const cases[][2] = {
        {"", "a.lesson:1: a lesson begins with [lesson]"},
        {"title = x\n[lesson]", "a.lesson:1: 'title' belongs under a heading"},
        {"[lesson]\n\n[one]\ntext = x", ":3: in [one]: there is no data"},
        {"[lesson]\ndata = gone.csv\n[one]\ntext = x", ":2: in [one]: "},
        {"[lesson]\ndata = xor\nview = fit\n[one]\ntext = x", ":3: in [lesson]: view: there is no"},
        {HEAD "a stray line", ":5: in [one]: this is neither"},
        {HEAD "text = Again.", ":5: in [one]: line 4 has set 'text' already"},
        {HEAD "[one]\ntext = x", ":5: in [one]: line 3 has this name too"},
        {HEAD "[two words]\ntext = x", ":5: in [two words]: name a page with one word"},
        {HEAD "[two]\ntitle = x", ":5: in [two]: the page has no 'text'"},
        {HEAD "title = caf\xe9", ":5: this is not UTF-8"},
        {HEAD "title =", ":5: in [one]: title: it has no value"},
        {HEAD "raet = 1", ":5: in [one]: raet: there is no such key or setting"},
        {HEAD "rate = fast", ":5: in [one]: rate: "},
        {HEAD "target = nothing", "in [one]: "},
        {HEAD "weights = gone.json", ":5: in [one]: "},
        {HEAD "output = linear\nloss = cross-entropy", "in [one]: cross-entropy needs"},
        {HEAD "view = graph", ":5: in [one]: view: 'graph' is not"},
        {HEAD "layout = above", ":5: in [one]: layout: 'above' is neither"},
        {HEAD "run = same", ":5: in [one]: run: the first page"},
        {HEAD "pin = one", ":5: in [one]: pin: no earlier page is named [one]"},
        {HEAD "predict = {acuracy}", ":5: in [one]: predict: {acuracy}: there is no value named"},
        {HEAD "predict = {weight(1)}", "no value named 'weight(...)'"},
        {HEAD "predict = {two.epoch}", "no earlier page is named [two]"},
        {HEAD "predict = {epoch", "it has no closing '}'"},
        {HEAD "predict = {epoch:9}", "0 to 6 decimals"},
        {HEAD "predict = Press `b", "none closes it"},
        {HEAD "claim = epoch is 3", ":5: in [one]: claim: expected <"},
        {HEAD "claim = epoch < 3 or epoch > 4", "expected 'and'"},
        {HEAD "press = Space", ":5: in [one]: press: it needs 'result'"},
        {HEAD "press = Spcae\nresult = x", ":5: in [one]: press: 'Spcae' is no key"},
        {HEAD "press = g\nresult = x", "the key g does nothing in the Overview view"},
        {HEAD "press = Space b\nresult = x", "Space must come last"},
        {HEAD
         "stop-error = 0.7\npress = Space\nresult = x\n[two]\nrun = same\nepochs = 2000\ntext = x\n"
         "press = Space\nresult = x",
         "so move 'stop-error' further"},
        {HEAD "do = H", "H changes the run"},
        {HEAD "[two]\ntext = x\nrate = 1", ":7: in [two]: rate: add 'run = new'"},
        {HEAD "[two]\ntext = x\nrun = same\ninit = 1", ":8: in [two]: init: it cannot change"},
        {HEAD "press = Space\nresult = x\n[two]\ntext = x\npress = Space\nresult = x",
         ":9: in [two]: press: there is nothing left to train"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);

    g_autofree char *long_text = g_strnfill((gsize)LESSON_COLUMNS * LESSON_ROWS + 1, 'a');
    g_autofree char *text = g_strconcat(HEAD "[two]\ntext = ", long_text, NULL);
    assert_refused(text, ":6: in [two]: text: it is too long");
}

TEST(all_mistakes_are_listed_before_anything_is_shown)
{
    scratch_file("b.lesson", HEAD "view = \033[2Jx\n[two]\ntext = {nothing}\n");
    g_autoptr(Outcome) outcome = shell("mlpscope lesson b.lesson");
    assert_int_equal(outcome->status, 1);
    assert_string_equal(outcome->out, "");
    assert_contains(outcome->err, "mlpscope: b.lesson:5: in [one]: view: '?[2Jx'");
    assert_contains(outcome->err, "\nmlpscope: b.lesson:7: in [two]: text: {nothing}");
}

TEST(a_lesson_cannot_write_files_or_run_commands)
{
    static const char *const settings[] = {"save", "log", "plot", "load"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *on_page = g_strdup_printf(HEAD "%s = out.svg", settings[i]);
        g_autofree char *shared =
            g_strdup_printf("[lesson]\ndata = xor\n%s = out.svg\n[one]\ntext = x", settings[i]);
        assert_refused(on_page, "a lesson cannot write files");
        assert_refused(shared, "a lesson cannot write files");
    }
    static const char *const keys[] = {"w", "x", "o", "q", "L", "Tab", "Enter", "5 v"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *done = g_strdup_printf(HEAD "do = %s", keys[i]);
        g_autofree char *asked = g_strdup_printf(HEAD "result = x\npress = %s", keys[i]);
        assert_refused(done, "a lesson cannot press");
        assert_refused(asked, "a lesson cannot press");
    }
    assert_refused(HEAD "export = out.svg", "no such key");
    g_autofree char *out = played(HEAD "predict = $(touch made) %s %n");
    assert_contains(out, "$(touch made) %s %n");
    assert_false(g_file_test(scratch_path("made"), G_FILE_TEST_EXISTS));
}

TEST(files_work_as_editors_save_them)
{
    static const char *const forms[] = {
        "\xef\xbb\xbf[lesson]\r\ndata = xor\r\n\r\n[one]\r\ntext = One\r\n  two é.\r\n",
        "[lesson]\rdata=xor\r[one]\rtext=One\r\ttwo é.",
        "# Notes\n[lesson]  \n  data\t=  xor \n[one]\n  text = One\n# more\n     two é.  \n\n",
    };
    g_autofree char *clean = played("[lesson]\ndata = xor\n[one]\ntext = One two é.\n");
    assert_contains(clean, "One two é.");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *out = played(forms[i]);
        assert_string_equal(out, clean);
    }
}

TEST(paths_start_from_the_lesson_file)
{
    g_autoptr(Outcome) outcome =
        shell("mkdir week && printf 'a,kind\\n1,u\\n2,v\\n3,v\\n' >week/iris && "
              "printf 'a,kind\\n1,u\\n5,v\\n' >week/held.csv && "
              "printf '[lesson]\\ndata=iris\\nvalidation=held.csv\\n[one]\\n"
              "text={train-rows} and {validation-rows} rows\\n' >week/a.lesson && "
              "mlpscope lesson week/a.lesson");
    assert_string_equal(outcome->err, "");
    assert_contains(outcome->out, "3 and 2 rows");
}

TEST(placeholders_agree_with_train)
{
    json_auto_t *report = shell_json("mlpscope train wine --rate 0.2 --epochs 30 --seed 4 --json "
                                     "--log log.csv");
    g_autoptr(Outcome) logged =
        shell("awk -F, 'NR > 1 && $2 <= 0.05 && !at { at = $1 } { last = $2 } "
              "END { printf \"%%d %%.4f\", at, last }' log.csv");
    g_autofree char *right = g_strdup_printf(
        "%s %.0f %.4f %.1f%% %.0f", logged->out, json_number_at(report, "best_epoch"),
        json_number_at(report, "validation.loss"),
        100 * json_number_at(report, "validation.accuracy"), json_number_at(report, "train.rows"));
    scratch_file("c.lesson",
                 "[lesson]\ndata = wine\n[one]\nrate = 0.2\nepochs = 30\ntext = x\n"
                 "press = Space\nresult = {epochs-to(0.05)} {train-loss:4} {best-epoch}\n"
                 "  {best-loss:4} {best-accuracy} {train-rows}\n");
    g_autoptr(Outcome) outcome = shell("mlpscope lesson c.lesson --seed 4");
    assert_contains(outcome->out, right);
}

TEST(wording_follows_the_outcome)
{
    g_autofree char *out =
        played(HEAD "epochs = 6\npress = Space\nclaim = epoch = 6 and epoch / 2 >= 3\n"
                    "result = Held. Never {epochs-to(0)} or {best-epoch}. Twice is {epoch * 2}.\n"
                    "[two]\nrun = same\nepochs = 9\nrate = 0.25\ntext = x\npress = Space\n"
                    "claim = epoch < one.epoch\nresult = Wrong.\n"
                    "otherwise = From {one.epoch} to {epoch} at {rate}.\n");
    assert_contains(out, "Held. Twice is 12.");
    assert_contains(out, "From 6 to 9 at 0.25.  (The claim of [two] did not hold.)");
    assert_null(strstr(out, "Wrong"));
}

TEST(a_blank_handout_keeps_the_questions_and_gives_no_answer_away)
{
    scratch_file("d.lesson",
                 HEAD "epochs = 77\npredict = How far?\npress = Space\nresult = Answer.\n"
                      "[why]\nclaim = epoch = 77\ntext = Explanation.\n"
                      "[two]\nrun = new\ntext = It took {one.epoch} of {one.epochs}.\n");
    g_autoptr(Outcome) outcome = shell("mlpscope lesson d.lesson --blank");
    assert_contains(outcome->out, "How far?\n\nMy prediction: ___");
    assert_contains(outcome->out, "It took ______ of 77.");
    assert_null(strstr(outcome->out, "Answer"));
    assert_null(strstr(outcome->out, "Explanation"));
}

TEST(the_manual_lists_every_value)
{
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents(source_path("man/mlpscope-lesson.5"), &manual, NULL, NULL));
    g_auto(GStrv) names = fact_names();
    for (char **name = names; *name; name++) {
        g_autofree char *item = g_strconcat(" ", *name, NULL);
        assert_contains(strstr(manual, ".Ss Values"), item);
    }
}

TEST(the_command_lists_lessons_and_refuses_what_would_spoil_one)
{
    g_autoptr(Outcome) list = shell("mlpscope lesson");
    g_auto(GStrv) names = lesson_names();
    assert_string_equal(names[0], "backprop");
    assert_true(g_strv_length(names) >= 20);
    for (char **name = names; *name; name++)
        assert_contains(list->out, *name);
    g_autoptr(Outcome) unknown = shell("mlpscope lesson nothing");
    assert_int_equal(unknown->status, 1);
    assert_contains(unknown->err, "'mlpscope lesson' lists");
    g_autoptr(Outcome) spoiled = shell("mlpscope lesson xor --rate 3");
    assert_int_equal(spoiled->status, 2);
    assert_contains(spoiled->err, "only --seed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_reported_with_its_line_and_page),
        cmocka_unit_test(all_mistakes_are_listed_before_anything_is_shown),
        cmocka_unit_test(a_lesson_cannot_write_files_or_run_commands),
        cmocka_unit_test(files_work_as_editors_save_them),
        cmocka_unit_test(paths_start_from_the_lesson_file),
        cmocka_unit_test(placeholders_agree_with_train),
        cmocka_unit_test(wording_follows_the_outcome),
        cmocka_unit_test(a_blank_handout_keeps_the_questions_and_gives_no_answer_away),
        cmocka_unit_test(the_manual_lists_every_value),
        cmocka_unit_test(the_command_lists_lessons_and_refuses_what_would_spoil_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
