/* These tests read delimited text in the many forms that people save it in. */
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

#define NAMED "a,b,>kind|1.5,2,ash|-3,4.25,elm|5,6,ash"
#define UNNAMED "1,2,>3|1.5,2,ash|-3,4.25,elm|5,6,ash"
#define ROWS "1.5,2,ash\n-3,4.25,elm\n5,6,ash\n"

TEST(separators_are_found)
{
    static const ReadingCase cases[] = {
        {"", "a,b,kind\n" ROWS, NAMED},
        {"", "a;b;kind\n1,5;2;ash\n-3;4,25;elm\n5;6;ash\n", NAMED},
        {"", "1,5;2;ash\n-3;4,25;elm\n5,0;6;ash\n", UNNAMED},
        {"", "1,5\t2\tash\n-3\t4,25\telm\n5,0\t6\tash\n", UNNAMED},
        {"", "1,5 2 ash\n-3 4,25 elm\n5,0 6 ash\n", UNNAMED},
        {"", "a|b|kind\n1.5|2|ash\n-3|4.25|elm\n5|6|ash\n", NAMED},
        {"", "  a   b \tkind\n 1.5  2  ash \n-3\t\t4.25 elm\n5 6 \"ash\"\n", NAMED},
        {"", "a , b , kind\n1.5 , 2 , ash\n-3, 4.25, \"elm\"\n5,\u00a06,ash\n", NAMED},
        {"", "1.5, 2, ash\n-3, 4.25, elm\n5, 6, ash\n", UNNAMED},
        {"", "sep=;\na;b;kind\n1.5;2;ash\n-3;4.25;elm\n5;6;ash\n", NAMED},
        {"separator=:", "a:b:kind\n1.5:2:ash\n-3:4.25:elm\n5:6:ash\n", NAMED},
        {"", "1\tclass 1\n2\tclass 2\n4\tclass 1\n", "1,>2|1,class 1|2,class 2|4,class 1"},
        {"", "a,kind\n1,x;y\n2,z;w\n4,x;y\n", "a,>kind|1,x;y|2,z;w|4,x;y"},
        {"", "a\tb\tkind\n\t2\tash\n3\t\telm\n", "a,b,>kind|?,2,ash|3,?,elm"},
        {"", "1 2 3\t\"a b\"\n4 5 6\t\"c\"\n", "1,2,3,>4|1,2,3,a b|4,5,6,c"},
        {"separator=ab", "a,b\n1,2\n", "!--separator must be"},
    };
    assert_readings(cases);
}

TEST(line_ends_and_quotes)
{
    static const ReadingCase cases[] = {
        {"", "\ufeffa,b,kind\r\n1.5,2,ash\r\n-3,4.25,elm\r\n5,6,ash", NAMED},
        {"", "a,b,kind\r1.5,2,ash\r-3,4.25,elm\r5,6,ash\r", NAMED},
        {"", "a,b,kind\r\r\n1.5,2,ash\r\r\n-3,4.25,elm\r\r\n5,6,ash\r\r\n\x1a", NAMED},
        {"", "\"a\",\"b\",\"kind\"\n\"1.5\",\"2\",\"ash\"\n-3,\"4,25\",elm\n5,6,ash\n", NAMED},
        {"", "a,kind\n1,king's oak\n2,'elm\n", "a,>kind|1,king's oak|2,'elm"},
        {"", "a,kind\n1,\"x, \"\"y\"\"\nz\"\n2,5\" pot\n", "a,>kind|1,x, \"y\"\nz|2,5\" pot"},
        {"", "a,kind\n1,ash\n2,elm\n3,ash\n4,\"elm\n5,ash\n", "!line 5: a quote"},
        {"", "a,kind\n1,ash\n2,elm\n3,\"ash\n4,\"elm\"\n", "!line 4: a quote"},
    };
    assert_readings(cases);
}

TEST(what_is_not_data_is_skipped)
{
    static const ReadingCase cases[] = {
        {"", "\n\na,b,kind\n\n1.5,2,ash\n,,\n-3,4.25,elm\n  \n5,6,ash\n,,\n,\n", NAMED},
        {"", "Trees\nSurvey of 2024, north side\n\na,b,kind\n" ROWS, NAMED},
        {"", "Trees,,\n,,\na,b,kind\n" ROWS, NAMED},
        {"", "Trees, north, 2024\n\na,b,kind\n" ROWS, NAMED},
        {"", "Made:,2024,\na,b,kind\n" ROWS, NAMED},
        {"", "Trees\n" ROWS, UNNAMED},
        {"", "a,b,kind\ncm,(kg),\n" ROWS, NAMED},
        {"", "a,b,kind\n(1),(2),(3)\n" ROWS, NAMED},
        {"", "a,b,kind\n" ROWS "3.5,12.25,Total\n", NAMED},
        {"", "a,b,kind\n" ROWS "Total,12.25,\n", NAMED},
        {"", "# trees\n# one, two, three\na,b,kind\n1.5,2,ash\n# note\n-3,4.25,elm\n5,6,ash\n",
         NAMED},
        {"", "# a,b,kind\n" ROWS, NAMED},
        {"", "# by hand\n# a b kind\n1.5 2 ash\n-3 4.25 elm\n5 6 ash\n", NAMED},
        {"", "colour,n\n#f00,1.5\n#0f0,2\n", "colour,>n|#f00,1.5|#0f0,2"},
        {"", "#f00,1.5\n#0f0,2\n", "1,>2|#f00,1.5|#0f0,2"},
        {"", "a,b,kind,\n" ROWS, NAMED},
        {"", "a,b,kind\n1.5,2,ash,\n-3,4.25,elm,\n5,6,ash,\n", NAMED},
        {"", "a,b,kind,,\n1.5,2,ash,,\n-3,4.25,elm\n5,6,ash,,\n", NAMED},
        {"", "kind\ta\tid\nd\tc\ts\nclass\t\tmeta\n1\t2.5\tp\n2\t3\tq\n",
         ">kind,a,-id|1,2.5,p|2,3,q"},
        {"", "0,0,0\n0,1,0\n1,0,0\n1,1,1\n", "1,2,>3|0,0,0|0,1,0|1,0,0|1,1,1"},
        {"", "1,1,1\n2,2,2\n3,3,3\n", "1,2,>3|1,1,1|2,2,2|3,3,3"},
    };
    assert_readings(cases);
}

TEST(comments_may_be_many)
{
    static const int counts[] = {1001, 1999, 2500, 200000};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *named =
            reading_of(patterned_file("", "#remark @n\n\n", counts[i], "a,b,kind\n" ROWS), "", 9);
        assert_string_equal(named, NAMED);
        g_autofree char *in_comment =
            reading_of(patterned_file("", "# remark @n\n", counts[i], "# a,b,kind\n" ROWS), "", 9);
        assert_string_equal(in_comment, NAMED);
    }
    g_autofree char *words = g_strnfill(2000, 'o');
    g_autofree char *wide = g_strconcat("# ", words, "\n", NULL);
    for (int count = 900; count <= 2700; count *= 3) {
        g_autofree char *named =
            reading_of(patterned_file("", wide, count, "a,b,kind\n" ROWS), "", 9);
        assert_string_equal(named, NAMED);
    }
    assert_contains(refusal_of(patterned_file("", wide, 20000, ROWS), ""), "bytes of comments");
    *wide = '%';
    g_autoptr(Problem) arff = problem_from(
        patterned_file("", wide, 900,
                       "@relation r\n@attribute a real\n@attribute k {u,v}\n@data\n1,u\n2,v\n"),
        "");
    assert_int_equal(arff->sets[SET_TRAIN].count, 2);
    assert_contains(refusal_of(patterned_file("", "# @n\n\n", 2500, ROWS "1,ash\n"), ""),
                    "line 5004: there are 2 fields");
    g_autoptr(Problem) colours =
        problem_from(patterned_file("", "#f@w,@x,@k\n", 2500, "red,1,ash\n"), "split=1,0,0");
    assert_int_equal(colours->sets[SET_TRAIN].count, 2501);
}

TEST(skipped_lines_are_listed)
{
    scratch_file("t.csv", "Trees\na,b,kind\ncm,kg,\n1,2,ash\n# note\n3,4,elm\n4,6,total\n");
    g_autoptr(Outcome) told = shell("mlpscope describe t.csv");
    assert_contains(told->out, "line 1, a title: Trees\n");
    assert_contains(told->out, "line 3, units: cm,kg,\n");
    assert_contains(told->out, "line 5, a comment: # note\n");
    assert_contains(told->out, "line 7, totals: 4,6,total\n");
}

TEST(skipped_lines_crowd_no_other_note_out_of_a_report)
{
    patterned_file("", "# remark @n\n", 9, "a;kind\n1,5;ash\n2,5;elm\n3,5;ash\n");
    g_autoptr(Outcome) told =
        shell("mlpscope train patterned.csv --test patterned.csv --noise 1 --epochs 1");
    assert_contains(told->out, "patterned.csv: Decimal commas in a");
    assert_contains(told->out, "--noise has no effect");
    assert_contains(told->out, "lists 17 more such notes");
}

TEST(headers_are_told_from_rows)
{
    static const ReadingCase cases[] = {
        {"", ROWS, UNNAMED},
        {"", "?,NA,ash\n1,2,elm\n3,4,ash\n", "1,2,>3|?,?,ash|1,2,elm|3,4,ash"},
        {"", "?,NA,oak\n1,2,elm\n3,4,ash\n", "1,2,>3|?,?,oak|1,2,elm|3,4,ash"},
        {"", "sky,play\nsun,no\nrain,yes\nsun,yes\n", "sky,>play|sun,no|rain,yes|sun,yes"},
        {"", "sun,no\nrain,yes\nsun,yes\nrain,no\n", "1,>2|sun,no|rain,yes|sun,yes|rain,no"},
        {"", "0,1,2\n" ROWS "7,8,elm\n", "0,1,>2|1.5,2,ash|-3,4.25,elm|5,6,ash|7,8,elm"},
        {"", "2019,2020,kind\n" ROWS, "2019,2020,>kind|1.5,2,ash|-3,4.25,elm|5,6,ash"},
        {"", "\"a\" \"y\"\n\"1\" 5 2.5\n\"2\" 7 3\n", "-column 1,a,>y|1,5,2.5|2,7,3"},
        {"", "a,y\nFiat,5,2.5\nSaab,7,3\n", "-column 1,a,>y|Fiat,5,2.5|Saab,7,3"},
        {"", ",a,y\n0,5,2.5\n1,7,3\n", "-column 1,a,>y|0,5,2.5|1,7,3"},
        {"", "a,a,y\n1,5,2.5\n4,7,3\n", "a,a.2,>y|1,5,2.5|4,7,3"},
        {"", "x,y\n1,0.5\n", "x,>y|1,0.5"},
        {"header=yes", "1,2\n3,4.5\n5,6\n", "1,>2|3,4.5|5,6"},
        {"no-header=yes", "sky,play\nsun,no\n", "1,>2|sky,play|sun,no"},
        {"", "a,b,kind\n", "!no rows"},
        {"", "", "!no rows"},
    };
    assert_readings(cases);
}

TEST(a_row_of_the_wrong_length_is_refused)
{
    static const ReadingCase cases[] = {
        {"", "a,b,kind\n" ROWS "1,ash\n" ROWS, "!line 5: there are 2 fields here but 3"},
        {"", "a,b,kind\n" ROWS "1,2,3,ash\n", "!line 5: there are 4 fields"},
        {"", "a,b,kind\n1,ash\n" ROWS, "!line 2: there are 2 fields"},
        {"", "1,ash\n" ROWS, "!line 1: there are 2 fields"},
        {"", "1,2\n" ROWS, "!line 1: there are 2 fields"},
        {"", "a,kind\n" ROWS ROWS, "!line 1: there are 2 fields"},
        {"", "a,b,c,kind\n" ROWS, "!line 1: there are 4 fields"},
        {"", "1,5;2,5;a\n3,5;4,5;b\n1,5;2,5\n3,5;4,5;b\n",
         "!line 3: there are 2 fields here but 3"},
    };
    assert_readings(cases);
}

TEST(numbers_in_their_notations)
{
    static const ReadingCase cases[] = {
        {"", "a,y\n+1e3,.5\n\u22122.,1E-2\n", "a,>y|1000,0.5|-2,0.01"},
        {"", "a,y\n\"1,234.5\",0.5\n\"1,000,000\",1\n", "a,>y|1234.5,0.5|1000000,1"},
        {"", "a;y\n1.234,5;0,5\n1.000;1\n", "a,>y|1234.5,0.5|1000,1"},
        {"", "a;y\n1\u202f234,5;0,5\n12 000;1\n", "a,>y|1234.5,0.5|12000,1"},
        {"", "a;y\n1'234.5;0.5\n12,34,567;1\n", "a,>y|1234.5,0.5|1234567,1"},
        {"", "a;y\n1,234;0,5\n2,500;1\n", "a,>y|1.234,0.5|2.5,1"},
        {"", "a,y\n\"1,234\",0.5\n\"2,500\",1\n", "a,>y|1234,0.5|2500,1"},
        {"", "a,y\n\"1,234\",a\n987,b\n", "a,>y|1234,a|987,b"},
        {"", "a;y\n1,234;a\n2,500;b\n", "!line 2, column a: in '1,234' the comma may mark"},
        {"decimal=,", "a;y\n1,234;a\n2,500;b\n", "a,>y|1.234,a|2.5,b"},
        {"decimal=.", "a;y\n1,234;a\n2,500;b\n", "a,>y|1234,a|2500,b"},
        {"", "a;y\n1,5;a\n2.5;b\n3,5;a\n4.5;b\n5,5;a\n",
         "!line 3, column a: '2.5' is not written like"},
        {"", "a,b,y\n$5,2 kg,10%\n-$1.5,3kg,12.5%\n", "a,b,>y|5,2,10|-1.5,3,12.5"},
        {"", "a,y\n(1.50),a\n2.25-,b\n3,a\n", "a,>y|-1.5,a|-2.25,b|3,a"},
        {"", "a,y\n1st,A1\n2nd,A2\n3rd,A1\n", "a,>y|1st,A1|2nd,A2|3rd,A1"},
        {"", "a,y\n192.168.100.200,1.234\n192.168.100.201,2.345\n",
         "a,>y|192.168.100.200,1.234|192.168.100.201,2.345"},
        {"", "a,y\n\"0,5\",1.234\n\"1,5\",2.345\n", "a,>y|0.5,1.234|1.5,2.345"},
        {"", "a,b,y\n1.5,1,a\n-,5,b\n2.5,2,a\n-,1,b\n3.5,4,a\n",
         "-a,b,>y|1.5,1,a|-,5,b|2.5,2,a|-,1,b|3.5,4,a"},
        {"", "a,y\n4th,a\n5th,b\n", "a,>y|4th,a|5th,b"},
        {"", "a,y\n5kg,a\n200g,b\n", "a,>y|5kg,a|200g,b"},
        {"", "a,y\n0x10,a\n1_000,b\n", "a,>y|0x10,a|1_000,b"},
        {"", "a,y\n1700000001.25,a\n1700000002.5,b\n", "a,>y|1700000001.25,a|1700000002.5,b"},
    };
    assert_readings(cases);
}

TEST(missing_values_and_stray_words)
{
    static const ReadingCase cases[] = {
        {"", "a,y\n,a\n?,b\nna,a\nN/A,b\nNAN,a\nNull,b\n1,a\n2,\n",
         "a,>y|?,a|?,b|?,a|?,b|?,a|?,b|1,a"},
        {"missing=-999,-", "a,y\n-999.0,NA\n-,EU\n,EU\n1,NA\n", "a,>y|?,NA|?,EU|?,EU|1,NA"},
        {"", "a,b,kind\n" ROWS "1O.5,2,elm\n" ROWS, "!line 5, column a: '1O.5' is not a number"},
        {"", "a,b,kind\n#DIV/0!,2,elm\n" ROWS ROWS, "!--missing '#DIV/0!'"},
        {"", "a,b,kind\n" ROWS ROWS "1,inf,elm\n", "!--categorical b"},
        {"", "a,b,kind\n" ROWS ROWS "1,1e99,elm\n", "!line 8, column b"},
        {"", "1O.5,2,elm\n" ROWS ROWS, "!line 1, column 1"},
        {"", "1O.5,2,oak\n" ROWS ROWS, "!line 1, column 1"},
        {"", "a,kind\n1,ash\n2,\xe9rable\n", "!line 3: this is not UTF-8 text; name its encoding"},
        {"encoding=latin1", "a,kind\n1,ash\n2,\xe9rable\n", "a,>kind|1,ash|2,\u00e9rable"},
        {"encoding=ascii", "a,kind\n1,ash\n2,\xe9rable\n", "!line 3: this is not ascii"},
        {"encoding=klingon", "a,kind\n1,ash\n", "!'klingon' is not known"},
    };
    assert_readings(cases);
}

/* Long enough for several blocks, each read in pieces by several threads. */
TEST(a_long_file_keeps_its_order_words_and_lines)
{
    const int count = 150000;
    const char *path =
        patterned_file("n,text,x,kind\n", "@n,\"two\r\nlines\",@x,@k\r\n", count, "");
    const DataOptions options = {0};
    g_autoptr(Dataset) dataset = dataset_open(path, &options, NULL);
    assert_int_equal(dataset->rows[SET_TRAIN].count, count);
    for (int row = 0; row < count; row++) {
        assert_true(table_number(dataset->table, (size_t)row, 0) == row + 1);
        assert_int_equal(dataset->class_of[row], row % 3);
    }
    path = patterned_file("x,y,kind\n", "@x,@x,@k\n\n", count, "1,oops,ash\n");
    assert_contains(refusal_of(path, ""), "line 300002, column y: 'oops'");
    path = patterned_file("x,y,kind\n", "@x,@x,@k\n", 2 * count, "1,ash\n");
    assert_contains(refusal_of(path, ""), "line 300002: there are 2 fields");
}

typedef struct {
    const char *separator, *line_end;
    gboolean comma, mark, shout, title, gaps, quotes;
} Style;

static void append_styled(GString *out, const Style *style, char **cells, Random *random)
{
    for (char **cell = cells; *cell; cell++) {
        g_autofree char *text =
            style->shout && random_below(random, 2) ? g_ascii_strup(*cell, -1) : g_strdup(*cell);
        if (style->comma)
            g_strdelimit(text, ".", ',');
        const gboolean quoted =
            style->quotes || strstr(text, style->separator) || (!*text && *style->separator == ' ');
        g_string_append_printf(out, quoted ? "%s\"%s\"" : "%s%s",
                               cell == cells ? "" : style->separator, text);
    }
    g_string_append(out, style->line_end);
    if (style->gaps && random_below(random, 5) == 0)
        g_string_append_printf(out, "%s%s", random_below(random, 2) ? style->separator : "",
                               style->line_end);
}

static const char *resave(const char *clean, Random *random)
{
    static const char *const separators[] = {",", ";", "\t", "|", " "}, *const ends[] = {
                                                                            "\n", "\r\n", "\r"};
    Style style = {.separator = separators[random_below(random, 5)]};
    style.line_end = ends[random_below(random, 3)];
    gboolean *flags[] = {&style.comma, &style.mark, &style.shout,
                         &style.title, &style.gaps, &style.quotes};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        *flags[i] = random_below(random, 2) == 0;
    g_autoptr(GString) out = g_string_new(style.mark ? "\ufeff" : "");
    if (style.title)
        g_string_append_printf(out, "Trees, as counted%s", style.line_end);
    g_auto(GStrv) lines = g_strsplit(clean, "\n", -1);
    for (char **line = lines; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        append_styled(out, &style, cells, random);
    }
    return scratch_file("resaved", out->str);
}

static char *clean_table(Random *random)
{
    static const char *const soils[] = {"clay", "dry sand", "loam", ""}, *const trees[] = {
                                                                             "ash", "red oak",
                                                                             "elm"};
    GString *out = g_string_new(random_below(random, 2) ? "height,soil,count,tilt,kind\n" : "");
    for (uint32_t row = 0, count = 20 + random_below(random, 30); row < count; row++) {
        g_string_append_printf(out, "%.3f,", random_between(random, 0.5, 2000));
        g_string_append_printf(out, "%s,", soils[random_below(random, 4)]);
        g_string_append_printf(out, "%u,", random_below(random, 50));
        g_string_append_printf(out, "%.2f,%s\n", random_normal(random), trees[row % 3]);
    }
    return g_string_free(out, FALSE);
}

TEST(a_table_saved_another_way_gives_the_same_numbers)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = random_stream(seed, RANDOM_DATA, 0);
        g_autofree char *clean = clean_table(&random);
        g_autoptr(Problem) first = problem_from(scratch_file("clean", clean), "");
        g_autoptr(Problem) second = problem_from(resave(clean, &random), "");
        g_autofree char *one = problem_fingerprint(first);
        g_autofree char *other = problem_fingerprint(second);
        if (strcmp(one, other) != 0)
            fail_msg("seed %d changed:\n%s", (int)seed, scratch_read("resaved"));
        assert_int_equal(first->inputs, second->inputs);
        for (int set = 0; set < SET_COUNT; set++) {
            const Examples *a = &first->sets[set], *b = &second->sets[set];
            assert_memory_equal(a->x, b->x, a->count * (size_t)first->inputs * sizeof(float));
            assert_memory_equal(a->r, b->r, a->count * 3 * sizeof(float));
        }
    }
}

TEST(a_footer_is_skipped)
{
    static const ReadingCase cases[] = {
        {"", "a,b,kind\n" ROWS "3.5,12.25,Total\nPage 1 of 1,,\n", NAMED},
        {"", "a,b,kind\n" ROWS "\n3.5,12.25,Total\n\nChecked by the forester\n", NAMED},
        {"", "a,b,kind\n" ROWS "Total,12.25,\nPrinted,2024-05-01,\n,,unchecked\n", NAMED},
        {"", "a,b,kind\n" ROWS "1.17,4.08,Average\n3.5,12.25,Total\n5,6,Max\n", NAMED},
        {"", "a,b,kind\n" ROWS "Source: the survey of 2024\n", NAMED},
        {"", "a,b,kind\n" ROWS "(3 rows),,\n", NAMED},
        {"", "a,b,kind\n1.5,2,ash\nPage 1\n-3,4.25,elm\n,,page 2/3\n5,6,ash\n", NAMED},
        {"", "a b kind\n1.5 2 ash\n-3 4.25 elm\n5 6 ash\nPage 1 of 1\n", NAMED},
        {"",
         "a,b,kind\n1.5,2,ash\n-3,4.25,elm\n-1.5,6.25,Subtotal\n5,6,ash\n5,6,Subtotal\n3.5,12.25,"
         "Grand total\n",
         NAMED},
        {"", "a,b,kind\n1,2,Summer\n3,4,Sumac\n4,6,Sum\n5,6,Summer\n5,6,Sum\n9,12,Total\n",
         "a,b,>kind|1,2,Summer|3,4,Sumac|5,6,Summer"},
        {"", "a,b,kind\n1,2,total loss\n-1,4,dent\n2,6,total loss\n-2,1,dent\n0,13,Total\n",
         "a,b,>kind|1,2,total loss|-1,4,dent|2,6,total loss|-2,1,dent"},
        {"", "a,b,kind\n" ROWS "3.5,12.25,Suma\n", NAMED},
        {"", "a,b,kind\n" ROWS "1,1,total\n", NAMED "|1,1,total"},
        {"", "a,b,kind\n" ROWS "3.5,12.25,Total\n7,8,elm\n", NAMED "|3.5,12.25,Total|7,8,elm"},
        {"", "a,b,kind\n" ROWS "7,8\n", "!line 5: there are 2 fields"},
        {"", "kind,a,b\nash,1,2\nelm,3,4\nash,5,6\nel", "!line 5: there is 1 field"},
        {"", "a,b,kind\n" ROWS "7,8\n3.5,12.25,Total\n", "!line 5: there are 2 fields"},
    };
    assert_readings(cases);
}

#define WEATHER "sky,wind,play\nsun,calm,no\nrain,gale,yes\nrain,calm,no\n"
#define WEATHER_READ "sky,wind,>play|sun,calm,no|rain,gale,yes|rain,calm,no"

TEST(joined_files_lose_their_repeated_headers)
{
    static const ReadingCase cases[] = {
        {"", "a,b,kind\n1.5,2,ash\na,b,kind\n-3,4.25,elm\n5,6,ash\n", NAMED},
        {"", "\ufeffa,b,kind\n1.5,2,ash\n\ufeff\"A\",\"B\",\"Kind\"\r\n-3,4.25,elm\n5,6,ash\n",
         NAMED},
        {"",
         "Trees\na,b,kind\ncm,kg,\n1.5,2,ash\n-3,4.25,elm\n\nTrees\na,b,kind\ncm,kg,\n5,6,ash\n",
         NAMED},
        {"", "x,y\n1,2.5\n\nx,y\n3,4.5\n5,6.5\n", "x,>y|1,2.5|3,4.5|5,6.5"},
        {"", "sky,play\nsun,no\nrain,yes\nsky,play\nsun,yes\n",
         "sky,>play|sun,no|rain,yes|sun,yes"},
        {"", "a,b,kind\n1.5,2,ash\nA,b,tree\n-3,4.25,elm\n5,6,ash\n", NAMED},
        {"", "K,Na,Mg,kind\n1,2,3,ash\nNA,NA,NA,elm\n4,5,6,elm\n",
         "K,Na,Mg,>kind|1,2,3,ash|?,?,?,elm|4,5,6,elm"},
        {"", WEATHER "skies,wind,play\nsun,gale,yes\n", WEATHER_READ "|sun,gale,yes"},
        {"", WEATHER "sky,wind,label\nsun,gale,yes\n", WEATHER_READ "|sun,gale,yes"},
        {"", WEATHER "wind,sky,play\ngale,sun,yes\n", "!line 5: the header comes again here"},
        {"", "n,n,y,n\nn,n,n,y\ny,n,n,n\nn,y,n,y\n", "1,2,3,>4|n,n,y,n|n,n,n,y|y,n,n,n|n,y,n,y"},
        {"header=yes", "a,b,c\na,c,x\nb,b,y\na,b,x\n", "a,b,>c|a,c,x|b,b,y|a,b,x"},
        {"", "red,fig\ntan,nut\nred,fig\ntan,nut\n", "1,>2|red,fig|tan,nut|red,fig|tan,nut"},
    };
    assert_readings(cases);
    scratch_file("t.csv", "a,b,kind\n" ROWS "a,b,kind\n" ROWS "7,24.5,Total\nPage 1 of 1,,\n");
    g_autoptr(Outcome) told = shell("mlpscope describe t.csv");
    assert_contains(told->out, "6 rows");
    assert_contains(told->out, "line 5, the header again: a,b,kind\n");
    assert_contains(told->out, "line 9, totals: 7,24.5,Total\n");
    assert_contains(told->out, "line 10, a page number: Page 1 of 1,,\n");
}

#define ORANGE "a,>sick,-note|1.5,no,p|2.5,yes,q|4,no,p"

TEST(orange_headers_are_obeyed)
{
    static const ReadingCase cases[] = {
        {"", "a,sick,note\ncontinuous,no yes,string\n,class k=v,\n1.5,no,p\n2.5,yes,q\n4,no,p\n",
         ORANGE},
        {"", "a\tsick\tnote\nc\tno yes\ts\n\tclass k=v\t\n1.5\tno\tp\n2.5\tyes\tq\n4\tno\tp\n",
         ORANGE},
        {"", "a,sick,note\nc,d,d\n,c,m\n1.5,no,p\n2.5,yes,q\n4,no,p\n", ORANGE},
        {"", "C#a,cD#sick,mS#note\n1.5,no,p\n2.5,yes,q\n4,no,p\n", ORANGE},
        {"", "a\tc#sick\ti#note\n1.5\tno\tp\n2.5\tyes\tq\n4\tno\tp\n", ORANGE},
        {"", "C# skill,y\n1.5,no\n2.5,yes\n", "C# skill,>y|1.5,no|2.5,yes"},
        {"", "cap,stem\nc,s\nw,c\nc,c\n", "cap,>stem|c,s|w,c|c,c"},
    };
    assert_readings(cases);
}

TEST(a_last_letter_survives_conversion)
{
    static const ReadingCase cases[] = {
        {"encoding=windows-1255", "a,kind\n1,ash\n2,\xe0\xe1", "a,>kind|1,ash|2,\u05d0\u05d1"},
        {"encoding=windows-1258", "a,kind\n1,ash\n2,elm", "a,>kind|1,ash|2,elm"},
    };
    assert_readings(cases);
}

TEST(numbers_beyond_a_float_are_called_too_large)
{
    static const ReadingCase cases[] = {
        {"", "a,y\n1.5e39,a\n2e39,b\n", "!line 2, column a: '1.5e39' is too large"},
        {"", "a;y\n1;-1,5E+40\n2;2,5E+40\n", "!line 2, column y: '-1,5E+40' is too large"},
        {"", "a,y\n1e38,a\n9e38,b\n5e38,a\n", "!line 3, column a: '9e38' is too large"},
    };
    assert_readings(cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_are_found),
        cmocka_unit_test(line_ends_and_quotes),
        cmocka_unit_test(what_is_not_data_is_skipped),
        cmocka_unit_test(comments_may_be_many),
        cmocka_unit_test(skipped_lines_are_listed),
        cmocka_unit_test(skipped_lines_crowd_no_other_note_out_of_a_report),
        cmocka_unit_test(headers_are_told_from_rows),
        cmocka_unit_test(a_row_of_the_wrong_length_is_refused),
        cmocka_unit_test(numbers_in_their_notations),
        cmocka_unit_test(missing_values_and_stray_words),
        cmocka_unit_test(a_long_file_keeps_its_order_words_and_lines),
        cmocka_unit_test(a_table_saved_another_way_gives_the_same_numbers),
        cmocka_unit_test(a_footer_is_skipped),
        cmocka_unit_test(joined_files_lose_their_repeated_headers),
        cmocka_unit_test(orange_headers_are_obeyed),
        cmocka_unit_test(a_last_letter_survives_conversion),
        cmocka_unit_test(numbers_beyond_a_float_are_called_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
