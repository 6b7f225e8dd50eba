/* These tests check ARFF, LIBSVM, FANN and IDX, compression, pipes, and the limits on size. */
#include "base/error.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

#define ARFF "@relation r\n@attribute a numeric\n@attribute c {p,q}\n@data\n"

TEST(arff)
{
    static const ReadingCase cases[] = {
        {"",
         "% note\n\n@RELATION 'a b'\n@Attribute 'the size' REAL % cm\n@ATTRIBUTE\tc{ 'x, y' , "
         "\"z\" }\n"
         "@DATA\n1.5 , 'x, y' % one\n%\n?\tz\n",
         "the size,>c|1.5,x, y|?,z"},
        {"",
         "@relation r\n@attribute s string\n@attribute d date \"yyyy-MM\"\n@attribute n integer\n"
         "@data\n'it\\'s 5%',2020-01,1\n'a\\\\b',\"2020-02\",2\n",
         "s,-d,>n|it's 5%,2020-01,1|a\\b,2020-02,2"},
        {"", ARFF "{0 3}\n{1 q}\n{}\n{0 ?, 1 q}\n", "a,>c|3,p|0,q|0,p|?,q"},
        {"", ARFF "1,p,{5}\n{1 q}, {2}\n", "a,>c|1,p|0,q"},
        {"", "@relation r\n@attribute a real\n@attribute c {NA,EU}\n@data\n1,NA\n2,EU\n3,?\n",
         "a,>c|1,NA|2,EU"},
        {"",
         "@relation r\n@attribute c {p,q}\n@attribute a real [0, 9]\n@inputs a\n@outputs "
         "c\n@data\np,1\nq,2\n",
         ">c,a|p,1|q,2"},
        {"", ARFF "1,p\n2,r\n", "!line 6: 'r' in column c is not one of its declared values"},
        {"", ARFF "x,p\n", "!line 5: 'x' in column a is not a number"},
        {"", ARFF "1,p,{heavy}\n", "!line 5: the row's weight"},
        {"", ARFF "1\n", "!line 5: there is 1 value here"},
        {"", ARFF "1,p,q\n", "!line 5: there are more values"},
        {"", ARFF "{1 q, 0 1}\n", "!must rise"},
        {"", ARFF "{2000000000 1}\n", "!at most 1"},
        {"", ARFF "{0 1\n", "!closing }"},
        {"", ARFF "1,'p\n", "!never closed"},
        {"", "@relation r\n@attribute bag relational\n", "!line 2: the type 'relational'"},
        {"", "@relation r\n@attribute a real\n", "!no @data"},
        {"", ARFF, "!no rows"},
    };
    assert_readings(cases);
}

TEST(declared_categories_stay_categories)
{
    const char *path =
        scratch_file("n.arff", "@relation r\n@attribute a {1,2,3}\n@attribute c {0.5,1.5}\n"
                               "@data\n1,0.5,{2}\n2,1.5\n3,0.5\n");
    g_autoptr(Problem) problem = problem_from(path, "");
    assert_int_equal(problem->inputs, 3);
    assert_int_equal(problem->class_count, 2);
}

TEST(libsvm)
{
    static const ReadingCase cases[] = {
        {"", "+1 1:0.5 3:-2 \n-1 2:1e1\n-1\n", ">label,x1,x2,x3|1,0.5,0,-2|-1,0,10,0|-1,0,0,0"},
        {"", "# made by hand\n2.5 qid:7 0:1 1:2 # first\n3 qid:7 1:4\n",
         ">label,x0,x1|2.5,1,2|3,0,4"},
        {"", "1 2:1 1:3\n2 1:nan\n", ">label,x1,x2|1,3,1|2,?,0"},
        {"", "1 1:1\n2 1:2 1:3\n", "!line 2: the index 1 comes twice"},
        {"", "1 1:1\n2 1:2\n1 1:x\n", "!line 3: '1:x' is not index:number"},
        {"", "1,2 1:1 2:1\n", "!several labels"},
        {"", "1 2000000000:1\n", "!more than 100,000 columns"},
        {"", "1.5,a 12:30\n2.5,b 13:45\n", "1,>2|1.5,a 12:30|2.5,b 13:45"},
    };
    assert_readings(cases);
}

TEST(a_libsvm_test_file_may_use_other_indices)
{
    g_autofree char *options = g_strconcat(
        "scale=none no-shuffle=yes test=", scratch_file("b", "1 1:5\n2 2:6 9:1\n"), NULL);
    g_autoptr(Problem) problem = problem_from(scratch_file("a", "1 1:1 3:1\n2 2:1\n"), options);
    const float right[] = {5, 0, 0, 0, 6, 0};
    assert_memory_equal(problem->sets[SET_TEST].x, right, sizeof right);
}

TEST(fann)
{
    static const ReadingCase cases[] = {
        {"", "2 2 1\n0 1\n1\n1 1\n-1\n", "x1,x2,>y1|0,1,1|1,1,-1"},
        {"", "2 1 2\r\n0.5\r\n1 0\r\n\r\n2\r\n0 1", "x1,>y1,>y2|0.5,1,0|2,0,1"},
        {"", "2 2 1\n0 1 1\n1 1 -1\n", "x1,x2,>y1|0,1,1|1,1,-1"},
        {"", "1 3 3\n1 2 3\n4 5 6\n", "x1,x2,x3,>y1,>y2,>y3|1,2,3,4,5,6"},
        {"", "5 2 1\n0 1 1\n1 1 0\n", "1,2,>3|5,2,1|0,1,1|1,1,0"},
        {"", "3 2 1\n0 1\n1\n1 1\n", "!promises 3 rows of 3 numbers, but it holds 1 and part"},
        {"", "1 2 1\n0 1\n1\n1 1\n0\n", "!promises 1 rows"},
        {"", "2 2 1\n0 1\n1\n1 x\n0\n", "!line 4: 'x' is not a number"},
        {"", "2000000000 2 1\n0 1\n1\n", "!the limit is 100,000,000 rows"},
        {"", "2 2000000000 1\n0 1\n1\n", "!more than 100,000 columns"},
    };
    assert_readings(cases);
}

static const char images[] = {0, 0, 8, 3, 0, 0, 0, 2,      0, 0, 0, 2, 0, 0,
                              0, 3, 0, 2, 4, 6, 8, '\xfa', 1, 1, 1, 1, 1, 1};
static const char labels[] = {0, 0, 8, 1, 0, 0, 0, 2, 7, 3};

static const char *with_labels(const char *more)
{
    g_autofree char *options =
        g_strconcat("labels=", binary_file("labels", labels, sizeof labels), more, NULL);
    return g_intern_string(options);
}

TEST(idx_images_with_their_labels)
{
    const char *path = binary_file("images", images, sizeof images);
    g_autofree char *read = reading_of(path, with_labels(""), 2);
    assert_string_equal(read, ">label,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3|7,0,2,4,6,8,250|3,1,1,1,1,1,1");

    g_autofree char *more = g_strdup_printf(" scale=none downsample=2 test=%s test-labels=%s", path,
                                            scratch_path("labels"));
    g_autoptr(Problem) problem = problem_from(path, with_labels(more));
    assert_int_equal(problem->image_width, 2);
    assert_int_equal(problem->image_height, 1);
    assert_int_equal(problem->sets[SET_TEST].count, 2);
    const float averages[] = {4, 127, 1, 1};
    assert_memory_equal(problem->sets[SET_TRAIN].x, averages, sizeof averages);
}

TEST(idx_of_every_type)
{
    static const struct {
        char type;
        size_t size;
        const char *values, *right;
    } cases[] = {
        {0x09, 1, "\xff\x02", "-1|3,2"},
        {0x0b, 2, "\xff\xfe\x01\x00", "-2|3,256"},
        {0x0c, 4, "\xff\xff\xff\xfd\x00\x01\x00\x00", "-3|3,65536"},
        {0x0d, 4, "\x3f\xc0\x00\x00\x7f\xc0\x00\x05", "1.5|3,?"},
        {0x0e, 8, "\xc0\x04\0\0\0\0\0\0\x3f\xd0\0\0\0\0\0\0", "-2.5|3,0.25"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char bytes[28] = {0, 0, cases[i].type, 2, 0, 0, 0, 2, 0, 0, 0, 1};
        memcpy(bytes + 12, cases[i].values, 2 * cases[i].size);
        g_autofree char *read =
            reading_of(binary_file("typed", bytes, 12 + 2 * cases[i].size), with_labels(""), 2);
        g_autofree char *right = g_strconcat(">label,x1|7,", cases[i].right, NULL);
        assert_string_equal(read, right);
    }
}

TEST(idx_that_does_not_add_up_is_refused)
{
    assert_contains(refusal_of(binary_file("i", images, sizeof images), ""), "--labels");
    assert_contains(refusal_of(binary_file("i", labels, sizeof labels), ""), "holds IDX labels");
    assert_contains(refusal_of(binary_file("i", images, 10), with_labels("")), "cut short");
    assert_contains(refusal_of(binary_file("i", images, 25), with_labels("")), "cut short after 1");
    assert_contains(refusal_of("iris", with_labels("")), "is not IDX");
    char changed[sizeof images + 1] = "";
    memcpy(changed, images, sizeof images);
    assert_contains(refusal_of(binary_file("i", changed, sizeof changed), with_labels("")),
                    "goes on after");
    changed[7] = 3;
    assert_contains(refusal_of(binary_file("i", changed, sizeof changed), with_labels("")),
                    "has 2 labels");
    changed[4] = 0x77;
    assert_contains(refusal_of(binary_file("i", changed, sizeof changed), with_labels("")),
                    "the limit is");
}

TEST(gzip_pipes_and_encodings_change_nothing)
{
    static const char *const commands[] = {
        "gzip <patterned.csv >z && mlpscope describe z --json",
        "(head -n 9 patterned.csv | gzip; tail -n +10 patterned.csv | gzip) | mlpscope describe - "
        "--json",
        "(head -n 9 patterned.csv | gzip; head -c 300000 /dev/zero; tail -n +10 patterned.csv | "
        "gzip; "
        "head -c 512 /dev/zero) | mlpscope describe - --json",
        "cat patterned.csv | mlpscope describe /dev/stdin --json",
        "iconv -f utf-8 -t utf-16 patterned.csv | gzip | mlpscope describe - --encoding utf-16 "
        "--json",
    };
    patterned_file("x,\u00e9,kind\n", "@x,\u00e9@k,@k\n", 40000, "");
    json_auto_t *plain = shell_json("mlpscope describe patterned.csv --json");
    assert_near(json_number_at(plain, "rows"), 40000, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        json_auto_t *same = shell_json("%s", commands[i]);
        assert_true(json_equal(plain, same));
    }
}

TEST(standard_input_can_be_read_twice)
{
    patterned_file("x,kind\n", "@x,@k\n", 30, "");
    json_auto_t *report = shell_json(
        "cat patterned.csv | mlpscope train - --validation - --split 1,0,0 --epochs 2 --json");
    assert_near(json_number_at(report, "validation.rows"), 30, 0);
    assert_near(json_number_at(report, "validation.loss"), json_number_at(report, "train.loss"),
                1e-6);
}

TEST(an_option_that_does_nothing_says_so)
{
    static const char *const cases[][2] = {
        {"describe iris --noise 1", "--noise"},
        {"describe t.csv --noise 1", "--noise"},
        {"describe moons --noise 1 --rows 999 --seed 2", ""},
        {"describe iris --rows 151", "--rows"},
        {"describe iris --rows 150 --missing 0", ""},
        {"describe iris --separator : --encoding latin1", "--separator--encoding"},
        {"describe moons --missing 0 --labels t.csv", "--missing--labels"},
        {"describe t.arff --header --decimal , --encoding latin1", "--header--decimal"},
        {"describe t.arff --header --test t.csv --split 2,1,0", ""},
        {"describe t.csv --validation t.csv --test t.csv --split 2,1,0", "--split"},
        {"describe t.csv --rate 1 --header", "--rate"},
        {"predict m.json t.arff --image 1x1 --rows 1 --header", "--image--rows--header"},
        {"predict m.json t.csv --noise 1 --header", "--noise"},
    };
    scratch_file("t.arff", ARFF "1,p\n2,q\n");
    scratch_file("t.csv", "a,c\n1,p\n2,q\n");
    json_decref(shell_json("mlpscope train t.csv --epochs 0 --save m.json --json"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) named =
            shell("mlpscope %s >told 2>&1 && awk '/has no effect/ { printf \"%%s\", $1 }' told",
                  cases[i][0]);
        assert_string_equal(named->out, cases[i][1]);
        assert_int_equal(named->status, 0);
    }
}

TEST(other_files_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"printf 'PK\\003\\004'", "cannot be unpacked"},
        {"printf '%%PDF-'", "seems to be a PDF"},
        {"printf 'ab\\000c'", "binary file"},
        {"echo '[{\"a\": 1}]'", "seems to be JSON"},
        {"echo '<!DOCTYPE html>'", "a web page"},
        {"echo a,b | iconv -t utf-16", "--encoding utf-16"},
        {"seq 9999 | gzip | head -c 999", "cut short"},
        {"seq 9 | gzip; echo more", "damaged"},
        {"yes 1, | tr -d '\\n'", "line 1: the line is longer than 16,000,000 bytes"},
        {"echo a,b; echo 1,2; echo 3,4; yes | tr -d '\\n'", "line 4: the line is longer"},
        {"seq -s, 100001", "more than 100,000 columns"},
        {"echo a,b; echo 1,x; printf 2,; yes | head -n 1000001 | tr -d '\\n'",
         "line 3: a field is longer"},
        {"echo a,class; seq 1001 | sed 's/.*/&.5,c&/'", "more than 1,000 classes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = shell("(%s) 2>/dev/null | mlpscope train -", cases[i][0]);
        assert_contains(outcome->err, cases[i][1]);
        assert_int_equal(outcome->status, 1);
    }
    assert_contains(refusal_of("irs", ""), "lists the built-in");
    assert_contains(refusal_of(scratch_path(""), ""), "directory");
}

static gboolean stop_after_some_rows(guint64 bytes, guint64 total, size_t rows,
                                     void *context G_GNUC_UNUSED)
{
    assert_true(bytes <= total);
    return rows == 0;
}

TEST(a_load_reports_progress_and_can_be_stopped)
{
    const DataOptions options = {.progress = stop_after_some_rows};
    g_autoptr(GError) error = NULL;
    assert_null(dataset_open(patterned_file("", "@x,@x,@k\n", 300000, ""), &options, &error));
    assert_true(g_error_matches(error, MLP_ERROR, MLP_ERROR_INTERRUPTED));
}

TEST(declared_values_are_never_merged)
{
    g_autoptr(Problem) problem = problem_from(
        scratch_file("d.arff",
                     "@relation r\n@attribute a {no,No,so}\n@attribute c {bet,bEt,1,1.0}\n"
                     "@data\nno,bet\nNo,bEt\nso,1\nno,1.0\n"),
        "");
    assert_int_equal(problem->inputs, 3);
    assert_int_equal(problem->class_count, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arff),
        cmocka_unit_test(declared_categories_stay_categories),
        cmocka_unit_test(libsvm),
        cmocka_unit_test(a_libsvm_test_file_may_use_other_indices),
        cmocka_unit_test(fann),
        cmocka_unit_test(idx_images_with_their_labels),
        cmocka_unit_test(idx_of_every_type),
        cmocka_unit_test(idx_that_does_not_add_up_is_refused),
        cmocka_unit_test(gzip_pipes_and_encodings_change_nothing),
        cmocka_unit_test(standard_input_can_be_read_twice),
        cmocka_unit_test(an_option_that_does_nothing_says_so),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_load_reports_progress_and_can_be_stopped),
        cmocka_unit_test(declared_values_are_never_merged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
