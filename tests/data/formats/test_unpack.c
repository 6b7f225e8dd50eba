/* These tests read tables out of workbooks and archives, which they write with libarchive. */
#include "data/formats/read.h"
#include "data/formats/unpack.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

#include <archive.h>
#include <archive_entry.h>

#define TREES "a,kind\n1.5,ash\n2,elm\n"
#define TREES_READ "a,kind|1.5,ash|2,elm"

/* `members` is a path and a text, again and again, and then NULL. A text of @NAME is that file's.
 */
static const char *write_archive(const char *name, const char *const *members)
{
    struct archive *writer = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext_def(writer, name, ".zip"), ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(writer, 1);
    assert_int_equal(archive_write_open_filename(writer, scratch_path(name)), ARCHIVE_OK);
    for (; *members; members += 2) {
        g_autofree char *bytes = NULL;
        gsize size = strlen(members[1]);
        if (*members[1] == '@')
            assert_true(g_file_get_contents(scratch_path(members[1] + 1), &bytes, &size, NULL));
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)size);
        archive_write_header(writer, entry);
        archive_write_data(writer, bytes ? bytes : members[1], size);
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return scratch_path(name);
}

/* `right` is the names and the rows, or '!' and part of the refusal. */
static void check_table(const char *path, const char *sheet, const char *right)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table =
        table_read(path, &(ReadRequest){.options = &(DataOptions){.sheet = sheet}}, &error);
    if (!table || *right == '!') {
        assert_contains(table ? "no error" : error->message, right + (*right == '!'));
        return;
    }
    g_autoptr(GString) found = g_string_new(NULL);
    for (int c = 0; c < table->width; c++)
        g_string_append_printf(found, "%s%s", c ? "," : "", table->columns[c].name);
    for (size_t row = 0; row < table->rows; row++)
        for (int c = 0; c < table->width; c++)
            table_cell_text(table, row, c, g_string_append_c(found, c ? ',' : '|'));
    assert_string_equal(found->str, right);
}

TEST(the_one_table_of_an_archive_is_found)
{
    static const char *const names[] = {"a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz"};
    static const char *const members[] = {"set/README.txt",
                                          "Trees",
                                          "set/trees.names",
                                          "a, b",
                                          "Index",
                                          "x",
                                          "notes.txt",
                                          "x",
                                          "set/trees.data",
                                          TREES,
                                          "__MACOSX/set/._trees.data",
                                          "x",
                                          NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        check_table(write_archive(names[i], members), NULL, TREES_READ);
    check_table(scratch_path("a.zip"), "oaks.csv", "!has no file 'oaks.csv'");
    check_table(write_archive("none.zip", (const char *[]){"README", "Trees", NULL}), NULL,
                "!has no file that holds a table");
    check_table(write_archive("a.ods", (const char *[]){"mimetype", "x", NULL}), NULL,
                "!save the table in it as .xlsx or CSV");
}

TEST(bzip2_and_xz_are_read_and_their_damage_is_noticed)
{
    static const char *const programs[] = {"bzip2", "xz"};
    patterned_file("x,kind\n", "@x,@k\n", 3000, "");
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        json_auto_t *found = shell_json("(head -n 9 patterned.csv | %s; tail -n +10 patterned.csv "
                                        "| %s) | tee packed | mlpscope describe - --json",
                                        programs[i], programs[i]);
        assert_near(json_number_at(found, "rows"), 3000, 0);
        g_autoptr(Outcome) cut = shell("head -c 2000 packed | mlpscope describe -");
        assert_contains(cut->err, "cannot be unpacked");
        assert_int_equal(cut->status, 1);
        g_autoptr(Outcome) longer = shell("cat packed patterned.csv | mlpscope describe -");
        assert_contains(longer->err, "unpack it yourself");
    }
}

TEST(several_tables_are_listed_and_one_is_chosen)
{
    const char *path = write_archive(
        "k.zip", (const char *[]){"k/test.csv", "a,b\n1,2\n", "k/train.csv", TREES, NULL});
    g_autoptr(GError) error = NULL;
    assert_null(dataset_open(path, &(DataOptions){0}, &error));
    assert_contains(error->message, "--sheet: k/test.csv, k/train.csv");
    assert_string_equal(unpack_choices(error)[1], "k/train.csv");
    check_table(path, "k/train.csv", TREES_READ);
    check_table(path, "train.csv", TREES_READ);
    check_table(path, "2", TREES_READ);
    g_clear_error(&error);
    assert_null(dataset_open(path, &(DataOptions){.sheet = "2", .test = path}, &error));
    assert_contains(error->message, "the training rows again");
    check_table(path, "3", "!has no file '3'");
}

#define RELATION(n) "<Relationship Id='r" #n "' Type='x/worksheet' Target='worksheets/" #n ".xml'/>"
#define NUMBER(at, value) "<c r='" at "'><v>" value "</v></c>"
#define STYLED(at, style, value) "<c r='" at "' s='" #style "'><v>" value "</v></c>"
#define SHARED(at, index) "<c r='" at "' t='s'><v>" #index "</v></c>"
#define TEXT(at, text) "<c r='" at "' t='inlineStr'><is><t>" text "</t></is></c>"
#define ROW(number, cells) "<row r='" #number "'>" cells "</row>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define HEADER ROW(1, TEXT("A1", "a") TEXT("B1", "kind"))
#define TREE_SHEET                                           \
    SHEET(HEADER ROW(2, NUMBER("A2", "1.5") SHARED("B2", 0)) \
              ROW(3, NUMBER("A3", "2") SHARED("B3", 1)))

static const char *write_workbook(const char *properties, const char *first, const char *second)
{
    g_autofree char *workbook =
        g_strdup_printf("<workbook><workbookPr %s/><sheets><sheet name='North' r:id='r1'/><sheet "
                        "name='South' r:id='r2'/>"
                        "<sheet name='Lists' state='hidden' r:id='r3'/></sheets></workbook>",
                        properties);
    const char *const members[] = {
        "xl/worksheets/1.xml",
        first,
        "xl/worksheets/2.xml",
        second,
        "xl/worksheets/3.xml",
        TREE_SHEET,
        "xl/workbook.xml",
        workbook,
        "xl/_rels/workbook.xml.rels",
        ("<Relationships>" RELATION(1) RELATION(2) RELATION(3) "</Relationships>"),
        "xl/sharedStrings.xml",
        ("<x:sst><x:si><x:t>ash</x:t></x:si><x:si><x:r><x:t>e</x:t></x:r><x:r><x:t>lm</x:t></x:r>"
         "<x:rPh><x:t>erumu</x:t></x:rPh></x:si><x:si><x:t>\"red\", _x006F_ak &amp; "
         "fir</x:t></x:si></x:sst>"),
        "xl/styles.xml",
        ("<styleSheet><numFmts><numFmt numFmtId='164' formatCode='d\\ mmm\\ yy h:mm'/>"
         "<numFmt numFmtId='165' formatCode='[Red]0.0 \"days\"'/></numFmts>"
         "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
         "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/><xf "
         "numFmtId='165'/></cellXfs></styleSheet>"),
        NULL};
    return write_archive("book.xlsx", members);
}

static void check_sheet(const char *properties, const char *sheet, const char *right)
{
    check_table(write_workbook(properties, sheet, SHEET(ROW(1, TEXT("A1", "Made in May")))), NULL,
                right);
}

TEST(a_sheet_follows_the_rules_of_delimited_text)
{
    check_sheet("", TREE_SHEET, TREES_READ);
    check_sheet(
        "",
        SHEET(ROW(2, TEXT("C2", "Trees")) ROW(4, TEXT("C4", "a") TEXT("D4", "b") TEXT("E4", "kind"))
                  ROW(5, NUMBER("C5", "5.0999999999999996") NUMBER("D5", "1") SHARED("E5", 2)) ROW(
                      6, "<c r='Z6' s='1'/>") ROW(7, "<c r='C7'><f>1+1</f><v>2</v></c>"
                                                     "<c r='E7' t='str'><f>X()</f><v>elm</v></c>")
                      ROW(8, NUMBER("C8", "1") NUMBER("D8", "3") "<c t='b'><v>1</v></c>")
                          ROW(9, NUMBER("C9", "8.1") NUMBER("D9", "4") TEXT("E9", "Total"))),
        "a,b,kind|5.1,1,\"red\", oak & fir|2,,elm|1,3,TRUE");
}

/* 1 January 2024 is day 45292, and day 43830 in the 1904 system. */
TEST(dates_stay_dates)
{
    check_sheet("",
                SHEET(HEADER ROW(2, STYLED("A2", 3, "45292") STYLED("B2", 1, "45292"))
                          ROW(3, NUMBER("A3", "1") STYLED("B3", 2, "45351.75"))
                              ROW(4, NUMBER("A4", "2") STYLED("B4", 1, "59"))
                                  ROW(5, NUMBER("A5", "3") STYLED("B5", 2, "0.5"))),
                "a,kind|45292,2024-01-01|1,2024-02-29 18:00:00|2,1900-02-28|3,12:00:00");
    check_sheet("date1904='1'", SHEET(HEADER ROW(2, NUMBER("A2", "1") STYLED("B2", 1, "43830"))),
                "a,kind|1,2024-01-01");
}

TEST(a_damaged_sheet_is_refused)
{
    check_sheet("", "<worksheet><row>", "!is damaged");
    check_sheet("", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "!DOCTYPE");
    check_sheet("", SHEET(HEADER ROW(2, SHARED("A2", 99))), "!the text of a cell is missing");
    check_sheet("", SHEET(HEADER ROW(2000000000, NUMBER("A2", "1"))), "!out of order");
    check_sheet("", SHEET(HEADER ROW(1000000, NUMBER("A1", "1") NUMBER("XFD1", "1"))),
                "!more than 500,000,000 cells");
    check_sheet(
        "",
        SHEET(HEADER ROW(2, NUMBER("A2", "1") NUMBER("B2", "1")) ROW(3, "<c><f>A2</f><v/></c>")),
        "!row 3: a formula has no stored value");
}

TEST(a_sheet_is_chosen_even_inside_an_archive)
{
    const char *path =
        write_workbook("", SHEET(HEADER ROW(2, NUMBER("A2", "7") SHARED("B2", 0))), TREE_SHEET);
    check_table(path, NULL, "!choose one with --sheet: North, South");
    check_table(path, "south", TREES_READ);
    check_table(path, "Lists", TREES_READ);
    check_table(path, "West", "!no sheet 'West'; it has North, South, Lists");
    check_table(write_archive("one.zip", (const char *[]){"book.xlsx", "@book.xlsx", NULL}),
                "South", TREES_READ);
    path =
        write_archive("two.zip", (const char *[]){"book.xlsx", "@book.xlsx", "b.csv", TREES, NULL});
    check_table(path, "book.xlsx", "!book.xlsx/North, book.xlsx/South");
    check_table(path, "book.xlsx/South", TREES_READ);
}

static gboolean gather_texts(Table *batch, void *out, GError **error G_GNUC_UNUSED)
{
    for (size_t row = 0; row < batch->rows; row++)
        table_cell_text(batch, row, 0, g_string_append_c(out, '|'));
    return TRUE;
}

TEST(a_kept_column_gives_its_text_as_written)
{
    g_autoptr(GString) found = g_string_new(NULL);
    const ReadRequest request = {&(DataOptions){0}, .take = gather_texts, .context = found,
                                 .keep = "ID"};
    table_free(table_read(
        scratch_file("k.csv", "id,x\n007,1\n1.50,2\nNA,3\n,\n\"a,b\",4\n12345678901234567890,5\n"),
        &request, NULL));
    assert_string_equal(found->str, "|007|1.50|NA||a,b|12345678901234567890");

    g_autoptr(GString) right = g_string_new(NULL);
    for (int n = 1; n <= 300000; n++)
        g_string_append_printf(right, "|00%d", n);
    g_string_truncate(found, 0);
    table_free(table_read(patterned_file("id,x\n", "00@n,@x\n", 300000, ""), &request, NULL));
    assert_true(g_string_equal(found, right));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_one_table_of_an_archive_is_found),
        cmocka_unit_test(bzip2_and_xz_are_read_and_their_damage_is_noticed),
        cmocka_unit_test(several_tables_are_listed_and_one_is_chosen),
        cmocka_unit_test(a_sheet_follows_the_rules_of_delimited_text),
        cmocka_unit_test(dates_stay_dates),
        cmocka_unit_test(a_damaged_sheet_is_refused),
        cmocka_unit_test(a_sheet_is_chosen_even_inside_an_archive),
        cmocka_unit_test(a_kept_column_gives_its_text_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
