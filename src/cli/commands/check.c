/* `mlpscope check` marks answers to a homework, and names the mistake in each wrong one. */
#include "cli/command.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "train/homework/grade.h"
#include "train/homework/homework.h"

#include <stdio.h>

enum { LINE_WIDTH = 79 };

/* One homework, open for marking. */
typedef struct {
    Homework *homework;
    Grader *grader;
} Marking;

static gboolean marking_open(Marking *marking, const char *folder, const Settings *given,
                             GError **error)
{
    marking->homework = homework_read(folder, error);
    if (!marking->homework)
        return FALSE;
    gint64 *updates = &marking->homework->settings.updates;
    if (settings_given(given, SETTING_UPDATES)) {
        if (given->updates < 1 || given->updates > *updates)
            return fail_usage(error, "--updates must be from 1 to the task's own %s",
                              number_grouped(*updates).text);
        *updates = given->updates;
    }
    marking->grader = grader_new(marking->homework, cli_give_up);
    return TRUE;
}

static void marking_clear(Marking *marking)
{
    g_clear_pointer(&marking->grader, grader_free);
    g_clear_pointer(&marking->homework, homework_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marking, marking_clear)

static gboolean is_homework(const char *folder)
{
    g_autofree char *start = g_build_filename(folder, "start.json", NULL);
    return g_file_test(start, G_FILE_TEST_EXISTS);
}

/* A class's folder holds a homework for each student. Both ann.json and ann/answer.json belong to
 * the homework CLASS/ann. Returns NULL if there is no such homework. */
static char *own_homework(const char *class_folder, const char *answer)
{
    g_autofree char *parent = g_path_get_dirname(answer);
    g_autofree char *parent_name = g_path_get_basename(parent);
    g_autofree char *stem = g_path_get_basename(answer);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    const char *names[] = {parent_name, stem};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = g_build_filename(class_folder, names[i], NULL);
        if (*names[i] != '.' && is_homework(folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static gboolean is_class_folder(const char *folder)
{
    g_autoptr(GDir) dir = is_homework(folder) ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inner = g_build_filename(folder, name, NULL);
        if (is_homework(inner))
            return TRUE;
    }
    return FALSE;
}

static Grade grade_in_class(const char *class_folder, const char *answer, const Settings *given)
{
    g_autofree char *folder = own_homework(class_folder, answer);
    g_auto(Marking) marking = {0};
    g_autoptr(GError) error = NULL;
    if (!folder)
        return (Grade){.explanation =
                           g_strdup("No homework has the name of this file or of its folder.")};
    if (!marking_open(&marking, folder, given, &error))
        return (Grade){.explanation = text_printable(error->message)};
    return grader_grade(marking.grader, answer);
}

static void print_text(const char *file, const Grade *grade)
{
    const char *mistake = mistake_name(grade->mistake);
    printf("%s: %s%s%s\n", file, grade->is_right ? "right" : "wrong", mistake ? ", " : "",
           mistake ? mistake : "");
    g_auto(GStrv) lines = g_strsplit(grade->explanation, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) out = g_string_new("  ");
        text_append_words(out, *line, 2, LINE_WIDTH);
        puts(out->str);
    }
}

static void print_row(const char *file, const Grade *grade)
{
    const char *mistake = mistake_name(grade->mistake);
    g_autoptr(GString) row = g_string_new(NULL);
    text_append_csv(row, file);
    g_string_append_printf(row, ",%s,%s,", grade->is_right ? "yes" : "no", mistake ? mistake : "");
    text_append_csv(row, g_strdelimit(grade->explanation, "\n", ' '));
    puts(row->str);
}

static gboolean uses(SettingId id)
{
    return id == SETTING_UPDATES;
}

static gboolean check(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const char *folder = invocation->operands[0];
    const char *const *answers = invocation->operands + 1;
    const gboolean is_class = is_class_folder(folder), is_table = is_class || answers[1];
    g_auto(Marking) marking = {0};
    if (!is_class && !marking_open(&marking, folder, &options->settings, error))
        return FALSE;

    json_auto_t *list = json_array();
    if (is_table && !options->json)
        puts("file,right,mistake,explanation");
    int count = 0, wrong = 0;
    for (; answers[count]; count++) {
        const Grade grade = is_class ? grade_in_class(folder, answers[count], &options->settings)
                                     : grader_grade(marking.grader, answers[count]);
        g_autofree char *explanation = grade.explanation;
        g_autofree char *file = text_printable(answers[count]);
        if (cli_interrupted())
            break;
        wrong += !grade.is_right;
        json_array_append_new(list, json_pack("{ss sb ss? ss}", "file", file, "right",
                                              grade.is_right, "mistake",
                                              mistake_name(grade.mistake), "message", explanation));
        if (!options->json)
            (is_table ? print_row : print_text)(file, &grade);
    }
    json_auto_t *result = json_pack("{sO}", "answers", list);
    if (options->json)
        cli_print_json(result);
    if (answers[count])
        return fail_interrupted(error, "interrupted after %d answer%s", count, text_plural(count));
    if (wrong > 0 && count == 1)
        return fail_with(error, "the answer is wrong");
    return wrong == 0 ||
           fail_with(error, "%d of %d answers %s wrong", wrong, count, wrong == 1 ? "is" : "are");
}

const Command check_command = {
    .name = "check",
    .operands = "FOLDER ANSWER...",
    .least_operands = 2,
    .most_operands = G_MAXINT,
    .summary = "mark answers to a homework, and name each one's mistake",
    .takes = {[OPTION_JSON] = TRUE},
    .uses = uses,
    .run = check,
};
