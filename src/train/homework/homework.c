#include "train/homework/homework.h"

#include "base/error.h"
#include "base/output.h"
#include "base/text.h"
#include "train/homework/grade.h"
#include "train/homework/solver.h"
#include "train/saved/saved.h"
#include "train/settings/json.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Marking repeats the task about seventy times, so it has limits of its own. */
#define MOST_WEIGHTS 1000000
#define MOST_UPDATES 1000000
#define MOST_WORK 5e8 /* weights times the rows that all the updates take */

/* A weight that moves further has exploded, and makes marking too lenient. */
#define MOST_MOVEMENT 50

/* The settings that define the task, which start.json holds. */
static const SettingId task_settings[] = {
    SETTING_LOSS,  SETTING_RATE, SETTING_MOMENTUM, SETTING_BATCH,       SETTING_SUM_BATCH,
    SETTING_DECAY, SETTING_L1,   SETTING_L2,       SETTING_FREEZE_BIAS, SETTING_UPDATES};

static gboolean check_rule(const Run *run, GError **error)
{
    const char *extra = run->settings.optimizer != OPTIMIZER_SGD ? "another --optimizer than sgd"
                        : run->changes->len > 0                  ? "changes by --at"
                        : run_rule(run).dropout > 0              ? "--dropout"
                        : run->problem->sets[SET_TRAIN].weights  ? "weights of classes or rows"
                                                                 : NULL;
    if (extra)
        return fail_usage(error, "homework is plain gradient descent, and cannot have %s", extra);
    return net_weight_count(run->learner->net) <= MOST_WEIGHTS ||
           fail_usage(error, "a homework's network may have at most %s weights",
                      number_grouped(MOST_WEIGHTS).text);
}

/* Without --updates or --epochs, a task has three epochs, and between 10 and 200 updates. */
static gint64 updates_wanted(const Homework *homework)
{
    const Settings *settings = &homework->settings;
    const gint64 epoch = homework_updates_per_epoch(homework);
    if (settings_given(settings, SETTING_UPDATES))
        return settings->updates;
    if (settings_given(settings, SETTING_EPOCHS))
        return MIN(settings->epochs, MOST_UPDATES + 1) * epoch;
    return CLAMP(3 * epoch, 10, 200);
}

static gint64 most_updates(const Homework *homework)
{
    const double work =
        (double)double_net_count(homework->start) * (double)homework_batch(homework);
    return (gint64)MIN(MOST_WORK / work, MOST_UPDATES);
}

static gboolean choose_updates(Homework *homework, GiveUp give_up, GError **error)
{
    Settings *settings = &homework->settings;
    const gint64 wanted = updates_wanted(homework), most = most_updates(homework);
    if (wanted == 0)
        return fail_usage(error, "a homework needs at least one update");
    settings->updates = MIN(wanted, most);
    const gint64 safe = homework_safe_updates(homework, give_up);
    if (give_up_now(give_up))
        return fail_interrupted(error, "interrupted");
    if (safe == wanted)
        return TRUE;
    if (safe == 0)
        return fail_with(error, "not even one update of this task can be marked reliably: use a "
                                "smaller --rate, --batch or network");
    settings->updates =
        (gint64)number_round_down(safe == most ? (double)safe : ceil(0.5 * (double)safe));
    if (!settings_given(settings, SETTING_UPDATES) && !settings_given(settings, SETTING_EPOCHS))
        return TRUE;
    return fail_with(error, "this task is too long: %s. --updates %" G_GINT64_FORMAT " is safe",
                     safe == most ? "marking it would take many minutes"
                                  : "single and double precision would give different weights, so "
                                    "a right program could be marked wrong",
                     settings->updates);
}

static gboolean check_mistakes_show(const Homework *homework, GiveUp give_up, GError **error)
{
    g_autofree DoubleNet *right = homework_solve(homework, MISTAKE_NONE, 1, give_up).weights;
    g_autoptr(Grader) grader = grader_new(homework, give_up);
    const Mistake hidden = grader_blind_spot(grader);
    if (!right || give_up_now(give_up))
        return fail_interrupted(error, "interrupted");
    if (double_net_distance(right, homework->start) > MOST_MOVEMENT)
        return fail_with(error, "the weights explode in this task, so its answer would say little "
                                "about a program: use a smaller --rate or --momentum");
    return hidden == MISTAKE_NONE ||
           fail_with(
               error,
               "a program with the mistake '%s' would be marked right in this task, because some "
               "weights hardly move or the units die. "
               "Use a larger --init, another --rate or --seed, or another number of --updates",
               mistake_name(hidden));
}

Homework *homework_new(const Run *run, GiveUp give_up, GError **error)
{
    if (!check_rule(run, error))
        return NULL;
    const Rows rows = run_rows(run, SET_TRAIN);
    const size_t inputs = run->problem->inputs, outputs = run->problem->outputs;
    g_autoptr(Homework) homework = g_new(Homework, 1);
    *homework = (Homework){run->settings, double_net_from(run->learner->net), rows.count,
                           g_new(double, rows.count *(inputs + outputs))};
    double *value = homework->examples;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t j = 0; j < inputs; j++)
            *value++ = rows.x[run->order[i] * inputs + j];
        for (size_t k = 0; k < outputs; k++)
            *value++ = rows.r[run->order[i] * outputs + k];
    }
    if (!choose_updates(homework, give_up, error) || !check_mistakes_show(homework, give_up, error))
        return NULL;
    return g_steal_pointer(&homework);
}

void homework_free(Homework *homework)
{
    g_free(homework->start);
    g_free(homework->examples);
    g_free(homework);
}

/* --- Writing */

static char *examples_text(const Run *run, SetKind set)
{
    const Problem *problem = run->problem;
    const size_t inputs = problem->inputs, outputs = problem->outputs;
    GString *out = g_string_new(NULL);
    for (size_t j = 0; j < inputs + outputs; j++) {
        text_append_csv(out,
                        j < inputs ? problem->input_names[j] : problem->output_names[j - inputs]);
        g_string_append_c(out, j + 1 < inputs + outputs ? ',' : '\n');
    }
    const Rows rows = run_rows(run, set);
    for (size_t i = 0; i < rows.count; i++) {
        const size_t row = set == SET_TRAIN ? run->order[i] : i;
        for (size_t j = 0; j < inputs + outputs; j++) {
            append_single(out, j < inputs ? rows.x[row * inputs + j]
                                          : rows.r[row * outputs + j - inputs]);
            g_string_append_c(out, j + 1 < inputs + outputs ? ',' : '\n');
        }
    }
    return g_string_free(out, FALSE);
}

static char *start_text(const Homework *homework)
{
    GString *out = g_string_new("{\"layers\": ");
    double_net_append_json(out, homework->start);
    g_string_append(out, ",\n \"task\": {");
    for (size_t i = 0; i < G_N_ELEMENTS(task_settings); i++) {
        json_auto_t *value = settings_value_json(&homework->settings, task_settings[i]);
        /* Jansson would write 0.1 as 0.10000000000000001. */
        g_autofree char *text = json_is_real(value)
                                    ? g_strdup(number_exact(json_real_value(value)).text)
                                    : json_dumps(value, JSON_ENCODE_ANY);
        g_string_append_printf(out, "%s\n  \"%s\": %s", i > 0 ? "," : "",
                               settings_table[task_settings[i]].name, text);
    }
    g_string_append(out, "}}\n");
    return g_string_free(out, FALSE);
}

/* The folder may hold the user's own train.csv, or a homework that was handed out already. */
static gboolean check_replaceable(const char *path, const char *text, GError **error)
{
    g_autofree char *present = NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (g_file_get_contents(path, &present, NULL, NULL) && g_str_equal(present, text)) ||
           fail_with(error, "%s exists already: remove it, or choose a new folder", path);
}

gboolean homework_write(const Homework *homework, const Run *run, const char *folder,
                        GError **error)
{
    static const char *const names[] = {"train.csv", "validation.csv", "test.csv", "README.md",
                                        "start.json"};
    char *texts[] = {examples_text(run, SET_TRAIN), examples_text(run, SET_VALIDATION),
                     examples_text(run, SET_TEST), homework_readme(homework, run->problem),
                     start_text(homework)};
    gboolean fine = g_mkdir_with_parents(folder, 0777) == 0 || output_failed(folder, errno, error);
    for (size_t i = 0; fine && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        fine = check_replaceable(path, texts[i], error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        g_autofree char *text = texts[i];
        fine = fine && output_write(path, text, strlen(text), error);
    }
    return fine;
}

/* --- Reading */

static gboolean read_start(Homework *homework, const char *text, GError **error)
{
    json_auto_t *file = json_loads(text, 0, NULL);
    json_t *layers = json_object_get(file, "layers"), *task = json_object_get(file, "task");
    if (!task)
        return fail_with(error, "start.json has no \"task\"");
    g_autoptr(Net) net = saved_read_layers(layers, error);
    if (!net || !settings_read_json(&homework->settings, task, error))
        return FALSE;
    const Shape shape = net_shape(net);
    homework->settings.output = shape.activations[shape.depth - 1];
    homework->start = double_net_read(layers, &shape, FALSE, error);
    return homework->start != NULL;
}

/* The numbers are read as doubles, as a student's program reads them. */
static gboolean read_examples(Homework *homework, const char *text, GError **error)
{
    const size_t width = homework_width(homework);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (const char *at = strchr(text, '\n'); at && at[strspn(at, "\r\n")];) {
        char *end;
        const double number = g_ascii_strtod(at + 1, &end);
        g_array_append_val(numbers, number);
        if (end == at + 1 || !strchr(numbers->len % width ? "," : "\r\n", *end))
            return fail_with(error, "row %zu of train.csv does not hold %zu numbers",
                             (numbers->len - 1) / width + 1, width);
        at = end;
    }
    homework->rows = numbers->len / width;
    homework->examples = g_array_steal(numbers, NULL);
    return homework->rows > 0 || fail_with(error, "train.csv has no rows");
}

static char *read_file(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_with(error, "%s cannot be read", name);
    return text;
}

Homework *homework_read(const char *folder, GError **error)
{
    g_autoptr(Homework) homework = g_new0(Homework, 1);
    homework->settings = settings_initial();
    g_autofree char *start = read_file(folder, "start.json", error);
    g_autofree char *examples = start ? read_file(folder, "train.csv", error) : NULL;
    if (examples && read_start(homework, start, error) && read_examples(homework, examples, error))
        return g_steal_pointer(&homework);
    g_prefix_error(error, "%s is not a folder as 'mlpscope homework' writes it: ", folder);
    return NULL;
}
