/* These helpers write small files, read them, and show the result as one line of text. */
#include "data/support.h"

#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"

DataOptions data_options_from(const char *options)
{
    const Settings settings = settings_from(options);
    return run_data_options(&settings, NULL, NULL);
}

Problem *problem_from(const char *source, const char *options)
{
    const DataOptions parsed = data_options_from(options);
    g_autoptr(GError) error = NULL;
    Problem *problem = problem_open(source, &parsed, &error);
    if (!problem)
        fail_msg("%s", error->message);
    return problem;
}

Problem *problem_of_text(const char *text, DataOptions options)
{
    g_autoptr(GError) error = NULL;
    Problem *problem = problem_open(scratch_file("text.csv", text), &options, &error);
    if (!problem)
        fail_msg("%s", error->message);
    return problem;
}

const char *refusal_of(const char *source, const char *options)
{
    const DataOptions parsed = data_options_from(options);
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_open(source, &parsed, &error);
    assert_null(problem);
    return g_intern_string(error->message);
}

static void append_cell(GString *out, const Table *table, size_t row, int c)
{
    const Cell cell = table_row(table, row)[c];
    const Column *column = &table->columns[c];
    if (cell_is_number(cell))
        g_string_append(out, column_number_text(column, table_number(table, row, c)).text);
    else
        g_string_append(out,
                        cell_is_missing(cell) ? "?" : column_word(column, cell_word(cell))->text);
}

char *reading_of(const char *path, const char *options, size_t rows)
{
    static const char *const marks[] = {"", ">", "-"};
    const DataOptions parsed = data_options_from(options);
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset = dataset_open(path, &parsed, &error);
    if (!dataset || dataset->fault)
        return g_strconcat("!", (dataset ? dataset->fault : error)->message, NULL);
    GString *out = g_string_new(NULL);
    for (int c = 0; c < dataset->width; c++)
        g_string_append_printf(out, "%s%s%s", c ? "," : "", marks[dataset->columns[c].role],
                               dataset->columns[c].name);
    for (size_t i = 0; i < MIN(rows, dataset->rows[SET_TRAIN].count); i++)
        for (int c = 0; c < dataset->width; c++)
            append_cell(g_string_append_c(out, c ? ',' : '|'), dataset->table,
                        dataset->rows[SET_TRAIN].list[i], c);
    return g_string_free(out, FALSE);
}

void check_readings(const ReadingCase *cases, size_t count)
{
    int wrong = 0;
    for (const ReadingCase *one = cases; one < cases + count; one++) {
        g_autofree char *found =
            reading_of(scratch_file("case", one->text), one->options, SIZE_MAX);
        if (*one->expected == '!' ? *found == '!' && strstr(found, one->expected + 1)
                                  : strcmp(found, one->expected) == 0)
            continue;
        print_error("%s\nwas read as: %s\nand not as:  %s\n\n", one->text, found, one->expected);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

const char *patterned_file(const char *header, const char *row, int count, const char *footer)
{
    static const char *const trees[] = {"ash", "elm", "oak"};
    g_autoptr(GString) text = g_string_new(header);
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int n = 0; n < count; n++)
        for (const char *at = row; *at; at++) {
            if (*at != '@')
                g_string_append_c(text, *at);
            else if (*++at == 'n')
                g_string_append_printf(text, "%d", n + 1);
            else if (*at == 'x')
                g_string_append_printf(text, "%.2f", random_between(&random, 1, 9));
            else if (*at == 'w')
                g_string_append_printf(text, "%u", 100 + random_below(&random, 900));
            else
                g_string_append(text, trees[n % 3]);
        }
    return scratch_file("patterned.csv", g_string_append(text, footer)->str);
}

const char *binary_file(const char *name, const void *bytes, size_t size)
{
    assert_true(g_file_set_contents_full(scratch_path(name), bytes, (gssize)size,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return scratch_path(name);
}
