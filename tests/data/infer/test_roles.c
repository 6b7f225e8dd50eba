/* These tests check which columns become inputs and targets, and which words are one class. */
#include "data/names.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

typedef struct {
    const char *options, *header, *row, *expected;
} RoleCase;

static void check_roles(const RoleCase *cases, size_t count)
{
    for (const RoleCase *one = cases; one < cases + count; one++) {
        g_autofree char *header = g_strconcat(one->header, "\n", NULL);
        g_autofree char *row = g_strconcat(one->row, "\n", NULL);
        g_autofree char *found = reading_of(patterned_file(header, row, 120, ""), one->options, 0);
        if (*one->expected == '!')
            assert_contains(found, one->expected + 1);
        else
            assert_string_equal(found, one->expected);
    }
}

TEST(useless_columns_are_left_out)
{
    static const RoleCase cases[] = {
        {"", "n,a,kind", "@n,@x,@k", "-n,a,>kind"},
        {"", "a,kind,n", "@x,@k,@n", "a,>kind,-n"},
        {"", "userId,patient_id,ID,acid,paid,kind", "@w,@w,t@w,@w,@w,@k",
         "-userId,-patient_id,-ID,acid,paid,>kind"},
        {"", "shop_id,siteId,a,y", "@k,1,@x,@x\n@k,7,@x,@x", "shop_id,siteId,a,>y"},
        {"", "index,no,a,kind", "@w@w,@x,@x,@k", "-index,no,a,>kind"},
        {"", "", "@w@w@w,@x,@k", "-1,2,>3"},
        {"", "d,e,t,a,kind", "1@w-01-05,5 Jan 1@w,1@w/01/02 10:30,@x,@k", "-d,-e,-t,a,>kind"},
        {"", "name,a,kind", "tree @w,@x,@k", "-name,a,>kind"},
        {"", "c,s,e,a,kind", "14.62,same,,@x,@k", "-c,-s,-e,a,>kind"},
        {"", "a,b,kind", "@x,@x,@k\nlost,@x,@k", "-a,b,>kind"},
        {"", "n,square", "@n,@x", "n,>square"},
        {"inputs=n,c", "n,c,a,kind", "@n,14.62,@x,@k", "n,c,-a,>kind"},
        {"inputs=a", "a,b,kind", "@x,@x,@k\nlost,@x,@k", "!line 3, column a: 'lost'"},
        {"image=2x1", "p,q,kind", "0,@w,@k", "p,q,>kind"},
        {"image=2x2", "p,q,kind", "0,@w,@k", "!2x2 is 4 pixels"},
        {"image=big", "p,q,kind", "0,@w,@k", "!such as 28x28"},
        {"", "c,kind", "1,@k", "!no column left to be an input"},
        {"", "day,sales", "1@w-01-05,@x", "!column day only says when"},
    };
    check_roles(cases, G_N_ELEMENTS(cases));
}

TEST(the_target_is_found)
{
    static const RoleCase cases[] = {
        {"", "Y1,class,Y2,a", "@x,@k,@x,@x", ">Y1,class,>Y2,a"},
        {"", "y,Species,LABEL,a", "@x,@k,@k,@x", "y,-Species,>LABEL,a"},
        {"", "", "@k,@x,@x", ">1,2,3"},
        {"", "", "@k,@x,@k\nash,@x,@k", "1,2,>3"},
        {"", "kind,a,b", "@k,@x,@x", "kind,a,>b"},
        {"", "7,8,9", "@x,@x,@x", "7,8,>9"},
        {"", "2,4,5", "@x,@x,@x", "1,2,>3"},
        {"ignore=b", "a,kind,b", "@x,@k,@x", "a,>kind,-b"},
        {"inputs=2-3", "kind,a,b", "@k,@x,@x", ">kind,a,b"},
        {"target=KIND", "kind,a,b", "@k,@x,@x", ">kind,a,b"},
        {"target=1,b", "c,a,b", "@x,@x,@x", ">c,a,>b"},
        {"target=a,b", "\"a,b\",a,b", "@k,@x,@x", ">a,b,a,b"},
        {"target=size", "kind,a,b", "@k,@x,@x",
         "!no column 'size'; give a number from 1 to 3 or one of: kind, a, b"},
        {"ignore=2-4", "kind,a,b", "@k,@x,@x", "!--ignore"},
        {"target=a ignore=a", "kind,a,b", "@k,@x,@x", "!cannot be the --target"},
        {"target=kind", "kind,a", "ash,@x", "!the target kind has one class"},
        {"task=regression", "a,kind", "@x,@k", "!regression needs numbers"},
        {"target=a,b task=classification", "a,b,c", "@x,@x,@x", "!one 1 among 0s"},
    };
    check_roles(cases, G_N_ELEMENTS(cases));
}

static void check_classes(const char *cells, const char *options, const char *right)
{
    g_auto(GStrv) values = g_strsplit(cells, "|", -1);
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int i = 0; values[i]; i++)
        g_string_append_printf(text, "%d.5,%s\n", i, values[i]);
    g_autoptr(Problem) problem = problem_from(scratch_file("classes.csv", text->str), options);
    g_autofree char *found =
        problem->classes ? g_strjoinv("|", problem->classes) : g_strdup("regression");
    assert_string_equal(found, right);
}

TEST(classes_are_merged_and_sorted)
{
    check_classes("10|9|-1|9.0|+10", "", "-1|9|10");
    check_classes("oak|Elm| ELM |elm|elm|Ash", "", "Ash|elm|oak");
    check_classes("a|A|b", "", "A|a|b");
    check_classes("Ce\u0301dre|c\u00e9dre|elm", "", "C\u00e9dre|elm");
    check_classes("1|2|3|4|5|6|7|8|9|10", "", "1|2|3|4|5|6|7|8|9|10");
    check_classes("1|2|3|4|5|6|7|8|9|10|11", "", "regression");
    check_classes("0.5|1.5", "", "regression");
    check_classes("0.1|1.5", "task=classification", "0.1|1.5");
    check_classes("0|1", "task=regression", "regression");
    check_classes("yes|Yes|yes.|'yes'|no|yes", "", "no|yes");
    check_classes("True|0|yes|True|false|1|false", "", "false|True");
    check_classes("no|0|1|2", "", "0|1|2|no");
    check_classes("AA|Aa|aa", "", "AA|Aa|aa");
    check_classes("a\001b|a\002b|a?b", "", "a\\x01b|a\\x02b|a?b");
    check_classes("yes|Yes|yes.|no", "", "no|yes");
    g_autoptr(Problem) exact =
        problem_open(scratch_path("classes.csv"), &(DataOptions){.exact_text = TRUE}, NULL);
    assert_int_equal(exact->class_count, 4);
}

TEST(one_hot_targets_are_one_classification)
{
    g_autoptr(Problem) problem = problem_from("encoder", "scale=none");
    assert_int_equal(problem->class_count, 8);
    assert_memory_equal(problem->sets[SET_TRAIN].x, problem->sets[SET_TRAIN].r, 64 * sizeof(float));
}

TEST(pixels_follow_a_label_and_keep_their_constants)
{
    g_autoptr(GString) row = g_string_new("@k,@w");
    for (int i = 1; i < 784; i++)
        g_string_append(row, i % 2 ? ",0" : ",@w");
    g_autoptr(Problem) problem =
        problem_from(patterned_file("", g_string_append_c(row, '\n')->str, 12, ""), "downsample=4");
    assert_int_equal(problem->dataset->inputs->len, 784);
    assert_int_equal(problem->inputs, 49);
    assert_int_equal(problem->class_count, 3);
    assert_contains(refusal_of("iris", "downsample=2"), "--image");
}

TEST(every_built_in_set_has_its_known_shape)
{
    static const int shapes[][4] = {
        {150, 4, 3, 3}, {178, 13, 3, 3}, {569, 30, 1, 2}, {1797, 64, 10, 10}, {442, 10, 1, 0},
        {20, 3, 3, 0},  {344, 11, 3, 3}, {4, 2, 1, 2},    {400, 2, 1, 2},     {400, 2, 1, 2},
        {600, 2, 1, 2}, {300, 2, 3, 3},  {200, 1, 1, 0},  {8, 8, 8, 8},       {1, 2, 2, 0},
        {400, 2, 1, 2}, {600, 2, 1, 0},  {8, 2, 1, 2},    {300, 4, 1, 2},
    };
    json_auto_t *list = shell_json("mlpscope describe --json");
    assert_int_equal(json_array_size(list), G_N_ELEMENTS(shapes));
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Problem) problem = problem_from(builtins[i].name, "split=1,0,0");
        const int found[] = {(int)problem->sets[SET_TRAIN].count, problem->inputs, problem->outputs,
                             problem->class_count};
        assert_memory_equal(found, shapes[i], sizeof found);
    }
}

TEST(generators_follow_their_options)
{
    g_autoptr(Problem) sine = problem_from("sine", "rows=50 noise=0 scale=none split=1,0,0");
    const Examples *examples = &sine->sets[SET_TRAIN];
    assert_int_equal(examples->count, 50);
    for (size_t i = 0; i < examples->count; i++)
        assert_near(examples->r[i], sin(6.0 * examples->x[i]), 1e-6);
    g_autofree char *one = reading_of("moons", "seed=1", 9),
                    *again = reading_of("moons", "seed=1", 9);
    g_autofree char *other = reading_of("moons", "seed=2", 9);
    assert_string_equal(one, again);
    assert_string_not_equal(one, other);
}

TEST(describe_reports_the_rows_that_are_kept)
{
    scratch_file("iris",
                 "id,size,soil\033[2J,kind\n1,1.1,clay,ash\n2,,sand,elm\n3,2.3,,ash\n4,99,clay,\n");
    json_auto_t *found = shell_json("mlpscope describe iris --json");
    json_auto_t *right =
        json_loads("{\"rows\": 3, \"dropped\": 1, \"data_format\": \"delimited\", \"header\": true,"
                   "\"task\": \"classification\", \"targets\": [\"kind\"], \"classes\": [\"ash\", "
                   "\"elm\"], \"inputs\": 4}",
                   0, NULL);
    const char *key;
    json_t *value;
    json_object_foreach(right, key, value) assert_true(json_equal(json_at(found, key), value));
    assert_string_equal(json_string_value(json_at(found, "columns.0.kind")), "identifier");
    assert_string_equal(json_string_value(json_at(found, "columns.0.role")), "ignored");
    assert_near(json_number_at(found, "columns.1.missing"), 1, 0);
    assert_near(json_number_at(found, "columns.1.mean"), 1.7, 2e-7);
    assert_near(json_number_at(found, "columns.1.max"), 2.3, 0);

    g_autoptr(Outcome) table = shell("mlpscope describe iris");
    assert_contains(table->out, "Target: kind, the last usable column (--target)\n");
    assert_contains(table->out, "Dropped: 1 row without a target");
    assert_contains(table->out, "trains on every row");
    assert_null(strchr(table->out, '\033'));
}

TEST(long_numbers_stay_different_classes)
{
    static const char *const lists[] = {
        "5|16777216|16777217",
        "7|9007199254740992|9007199254740993",
        "123456789012345678901|123456789012345678902|123456789012345678903",
    };
    static const char *const options[] = {"", "task=classification", "categorical=y"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(options); k++)
            check_classes(lists[i], options[k], lists[i]);
    check_classes("0.123456781|0.123456782|2", "task=classification", "0.123456781|0.123456782|2");

    scratch_file("long.csv", "x,y\n1,5\n2,9007199254740992\n3,9007199254740993\n");
    scratch_file("long.svm", "5 1:1\n16777216 1:2\n16777217 1:3\n");
    g_autoptr(Outcome) scored =
        shell("mlpscope train - --epochs 2000 --save m.json <long.csv >&2 && "
              "mlpscope predict m.json long.csv | cut -d, -f1");
    assert_string_equal(scored->out, "predicted\n5\n9007199254740992\n9007199254740993\n");
    assert_contains(scored->err, "(3 of 3 rows)");
    g_autoptr(Problem) sparse = problem_from(scratch_path("long.svm"), "");
    assert_string_equal(sparse->classes[2], "16777217");
}

static int count_classes(const char *header, const char *row, int first, int step)
{
    g_autoptr(GString) text = g_string_new(header);
    for (int i = 0; i < 60; i++) {
        g_string_append_printf(text, "%d", first + i % 12 * step);
        g_string_append_printf(text, "%s%d.5\n", row, i);
    }
    g_autoptr(Problem) problem = problem_from(scratch_file("many", text->str), "target=1");
    return problem->class_count;
}

TEST(many_numbered_classes_are_known_by_their_name)
{
    assert_int_equal(count_classes("class,x\n", ",", 0, 1), 12);
    assert_int_equal(count_classes("trueLabel,x\n", ",", 1, 1), 12);
    assert_int_equal(count_classes("class,x\n", ",", 0, 2), 0);
    assert_int_equal(count_classes("rings,x\n", ",", 0, 1), 0);
    assert_int_equal(count_classes("", " 1:", 0, 1), 0);
    assert_int_equal(
        count_classes("@relation r\n@attribute class real\n@attribute x real\n@data\n", ",", 0, 1),
        0);
}

TEST(merged_spellings_and_unseen_categories_are_reported)
{
    scratch_file("a.csv", "soil,y\nclay,yes\nsand,yes\nclay,Yes\nsand,no\n");
    scratch_file("b.csv", "soil,y\npeat,yes.\npeat,no\n");
    g_autoptr(Outcome) told =
        shell("mlpscope train a.csv --test b.csv --epochs 1 | tr -s ' \\n' ' '");
    assert_contains(told->out, "in y: \"Yes\" as \"yes\", \"yes.\" as \"yes\" (--exact-text)");
    assert_contains(told->out, "2 test cells in soil, such as 'peat'");
}

TEST(a_mixed_column_counts_its_numbers_as_values)
{
    const DataOptions options = {0};
    g_autoptr(Dataset) dataset = dataset_open(
        patterned_file("a,b,kind\n", "@n.5,@x,@k\nlost,@x,@k\n", 30, ""), &options, NULL);
    assert_int_equal(dataset->columns[0].role, ROLE_IGNORED);
    assert_int_equal(dataset->columns[0].levels->count, 31);
}

TEST(names_that_differ_in_a_control_character_stay_apart)
{
    g_autofree char *read =
        reading_of(scratch_file("c.csv", "a\001,a\002,y\n1,2,p\n3,4,q\n"), "", 0);
    assert_string_equal(read, "a\\x01,a\\x02,>y");
}

TEST(the_class_under_another_name_is_left_out)
{
    static const RoleCase cases[] = {
        {"", "a,status,class", "@x,kept,0\n@x,refunded,1", "a,-status,>class"},
        {"", "a,code,class", "@x,30,ash\n@x,10,elm\n@x,20,oak\n@x,,oak", "a,-code,>class"},
        {"", "a,note,class", "@x,,0\n@x,refunded,1", "a,-note,>class"},
        {"", "a,genus,class", "@x,fir,0\n@x,oak,1\n@x,elm,1", "a,genus,>class"},
        {"inputs=1-2", "a,status,class", "@x,kept,0\n@x,refunded,1", "a,status,>class"},
        {"", "status,class", "kept,0\nrefunded,1", "status,>class"},
        {"", "p,q,class", "0,0,0\n0,1,0\n1,0,1\n1,1,1", "p,q,>class"},
    };
    check_roles(cases, G_N_ELEMENTS(cases));
}

TEST(a_doubtful_guess_names_other_targets)
{
    static const char *const cases[][3] = {
        {"length,width,kind\n", "@x,@x,@k\n", "kind:"},
        {"a,b,price\n", "@x,@x,@x\n", "price:"},
        {"a,class,b\n", "@x,@k,@x\n", "class:"},
        {"x,y\n", "@x,@x\n", "y:"},
        {"group,x,y\n", "@k,@x,@x\n", "y:group"},
        {"x,y,z\n", "@x,@x,@x\n", "y:z"},
        {"age,hasSurvived,fare,port\n", "@x,@k,@x,@k\n@x,ash,@x,@k\n", "port:hasSurvived"},
        {"", "@k,@x,@x,@w\n", "1:4"},
        {"a,b,kind,label\n", "@x,@x,@k,\n@x,@x,@k,\n@x,@x,@k,@k\n", "kind:label, a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) dataset =
            dataset_open(patterned_file(cases[i][0], cases[i][1], 60, ""), &(DataOptions){0}, NULL);
        g_autofree char *others = names_of_columns(dataset->table, dataset->other_targets, 9);
        g_autofree char *found =
            g_strconcat(dataset->columns[column_at(dataset->targets, 0)].name, ":", others, NULL);
        assert_string_equal(found, cases[i][2]);
    }
}

TEST(the_quadrants_are_xor_and_the_patients_leak)
{
    g_autoptr(Problem) quadrants = problem_from("quadrants", "noise=0 scale=none");
    const Examples *rows = &quadrants->sets[SET_TRAIN];
    for (size_t i = 0; i < rows->count; i++)
        assert_true(rows->r[i] == ((rows->x[2 * i] > 0) != (rows->x[2 * i + 1] > 0)));
    g_autofree char *columns = reading_of("patients", "", 0);
    assert_string_equal(columns, "-patient,pulse,pressure,sugar,iron,-treated,>sick");
    g_autoptr(Problem) grouped =
        problem_open("patients", &(DataOptions){.split_by = "patient"}, NULL);
    assert_int_equal(grouped->sets[SET_TEST].count, 60);
}

TEST(symbols_keep_their_letter_case)
{
    static const char *const cases[][2] = {
        {"Co CO Fe", "CO Co Fe"},
        {"mW MW kW", "kW MW mW"},
        {"AA Aa aa BB bb", "AA Aa aa BB bb"},
        {"AaBb aabb Aabb x", "AaBb Aabb aabb x"},
        {"no No NO nO Yes YES yES", "no Yes"},
        {"NY ny Ok OK", "NY Ok"},
        {"Si si SI No", "No Si"},
        {"LOW Low low", "LOW Low low"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new("x,class\n");
        g_auto(GStrv) words = g_strsplit(cases[i][0], " ", -1);
        for (int n = 0; words[n]; n++)
            g_string_append_printf(text, "%d.5,%s\n", n, words[n]);
        g_autoptr(Problem) problem = problem_of_text(text->str, (DataOptions){0});
        g_autofree char *classes = g_strjoinv(" ", problem->classes);
        assert_string_equal(classes, cases[i][1]);
    }
}

static Problem *problem_with_words(const char *first, const char *second, const char *third,
                                   gboolean first_rules)
{
    g_autoptr(GString) text = g_string_new("x,word,class\n");
    for (int n = 0; n < 30; n++)
        g_string_append_printf(text, "%d.5,%s,%c\n", n * 7 % 30,
                               (const char *[]){first, second, third}[n % 3], "ab"[n % 2]);
    return problem_of_text(text->str, (DataOptions){.first_rules = first_rules});
}

TEST(words_that_begin_like_a_month_are_no_dates)
{
    g_autoptr(Problem) words = problem_with_words("Marketing-10", "Decor-20", "Junior 2019", FALSE);
    assert_int_equal(words->dataset->columns[1].role, ROLE_INPUT);
    g_autoptr(Problem) dates = problem_with_words("Mar-10", "Dec-20", "June 2019", FALSE);
    assert_int_equal(dates->dataset->columns[1].kind, KIND_DATE);
}

TEST(the_first_rules_keep_their_dates_and_spellings)
{
    g_autoptr(Problem) months = problem_with_words("Jan-24", "Feb-24", "Mar-24", TRUE);
    assert_int_equal(months->dataset->columns[1].role, ROLE_INPUT);
    g_autoptr(Problem) days = problem_with_words("2024-01-31", "1.2.24", "3 Mar 2024 10:00", TRUE);
    assert_int_equal(days->dataset->columns[1].kind, KIND_DATE);
    g_autoptr(Problem) states = problem_with_words("Ca", "CA", "NY", TRUE);
    assert_int_equal(states->dataset->columns[1].levels->count, 2);
}

TEST(numbers_among_class_names_keep_their_spelling)
{
    const char *text = "x,class\n1.5,1.1\n2.5,1.10\n3.5,007\n4.5,V4\n5.5,1.1\n6.5,V4\n";
    g_autoptr(Problem) exact = problem_of_text(text, (DataOptions){.exact_text = TRUE});
    g_autofree char *classes = g_strjoinv(" ", exact->classes);
    assert_string_equal(classes, "007 1.1 1.10 V4");
    g_autoptr(Problem) merged = problem_of_text(text, (DataOptions){0});
    assert_contains(merged->dataset->table->notes->pdata[0], "\"1.10\" as \"1.1\"");
}

TEST(only_the_training_file_can_make_a_column_categorical)
{
    const DataOptions options = {.test = scratch_file("test.csv", "a,y\ninf,1.5\n")};
    g_autoptr(GError) error = NULL;
    assert_null(dataset_open(patterned_file("a,y\n", "@x,@x\n", 20, ""), &options, &error));
    assert_contains(error->message, "--missing inf");
    assert_null(strstr(error->message, "--categorical"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(useless_columns_are_left_out),
        cmocka_unit_test(the_target_is_found),
        cmocka_unit_test(classes_are_merged_and_sorted),
        cmocka_unit_test(one_hot_targets_are_one_classification),
        cmocka_unit_test(pixels_follow_a_label_and_keep_their_constants),
        cmocka_unit_test(every_built_in_set_has_its_known_shape),
        cmocka_unit_test(generators_follow_their_options),
        cmocka_unit_test(describe_reports_the_rows_that_are_kept),
        cmocka_unit_test(long_numbers_stay_different_classes),
        cmocka_unit_test(many_numbered_classes_are_known_by_their_name),
        cmocka_unit_test(merged_spellings_and_unseen_categories_are_reported),
        cmocka_unit_test(a_mixed_column_counts_its_numbers_as_values),
        cmocka_unit_test(names_that_differ_in_a_control_character_stay_apart),
        cmocka_unit_test(the_class_under_another_name_is_left_out),
        cmocka_unit_test(a_doubtful_guess_names_other_targets),
        cmocka_unit_test(the_quadrants_are_xor_and_the_patients_leak),
        cmocka_unit_test(symbols_keep_their_letter_case),
        cmocka_unit_test(words_that_begin_like_a_month_are_no_dates),
        cmocka_unit_test(the_first_rules_keep_their_dates_and_spellings),
        cmocka_unit_test(numbers_among_class_names_keep_their_spelling),
        cmocka_unit_test(only_the_training_file_can_make_a_column_categorical),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
