/* `mlpscope describe` shows how a file was read, column by column. */
#include "cli/command.h"

#include "cli/progress.h"
#include "cli/report.h"
#include "data/describe.h"
#include "data/findings.h"
#include "data/names.h"
#include "data/prepare/model.h"

#include <stdio.h>

#define WIDEST_NAME 28

static void list_builtins(gboolean as_json)
{
    json_auto_t *list = json_array();
    for (const Builtin *builtin = builtins; builtin->name; builtin++) {
        json_array_append_new(list, json_pack("{ss ss ss?}", "name", builtin->name, "summary",
                                              builtin->summary, "credit", builtin->credit));
        if (as_json)
            continue;
        printf("%-9s %s%s\n", builtin->name, builtin->summary,
               builtin->generate ? " (generated: --rows, --noise)" : "");
        if (builtin->credit)
            printf("%-9s %s\n", "", builtin->credit);
    }
    if (as_json)
        cli_print_json(list);
}

static gboolean has_statistics(const Variable *variable)
{
    return variable->summary.numbers > 0 &&
           (variable->kind == KIND_NUMBER ||
            (variable->kind == KIND_IDENTIFIER && !variable->levels) ||
            (variable->role == ROLE_TARGET && variable->summary.words == 0));
}

static json_t *number_to_json(const Column *column, double value)
{
    return json_real(g_ascii_strtod(column_number_text(column, value).text, NULL));
}

static json_t *column_to_json(const Dataset *dataset, int index)
{
    const Variable *variable = &dataset->columns[index];
    const Column *column = &dataset->table->columns[index];
    const Summary *summary = &variable->summary;
    json_t *object =
        json_pack("{ss ss ss sI ss*}", "name", variable->name, "role", role_names[variable->role],
                  "kind", kind_names[variable->kind], "missing", (json_int_t)summary->missing,
                  "reason", variable->role == ROLE_IGNORED ? variable->reason : NULL);
    if (has_statistics(variable))
        json_object_update_new(object, json_pack("{so so so}", "mean",
                                                 number_to_json(column, summary->mean), "min",
                                                 number_to_json(column, summary->min), "max",
                                                 number_to_json(column, summary->max)));
    if (variable->kind == KIND_CATEGORY && variable->levels)
        json_object_set_new(object, "categories", strings_to_json(variable->levels->names));
    return object;
}

static void print_json(const Problem *problem)
{
    const Dataset *dataset = problem->dataset;
    const GPtrArray *notes = dataset->table->notes;
    json_t *columns = json_array(), *note_list = json_array();
    for (int c = 0; c < dataset->width; c++)
        json_array_append_new(columns, column_to_json(dataset, c));
    for (guint i = 0; i < notes->len; i++)
        json_array_append_new(note_list, json_string(notes->pdata[i]));
    json_auto_t *object = json_pack("{sI sI}", "rows", (json_int_t)dataset->rows[SET_TRAIN].count,
                                    "dropped", (json_int_t)dataset->dropped);
    json_object_update_new(object, outline_to_json(dataset));
    json_object_update_new(object, json_pack("{si so so}", "inputs", problem->inputs, "columns",
                                             columns, "notes", note_list));
    json_t *others = json_array();
    for (guint i = 0; dataset->other_targets && i < dataset->other_targets->len; i++)
        json_array_append_new(
            others, json_string(dataset->columns[column_at(dataset->other_targets, i)].name));
    json_object_set_new(object, "other_targets", others);
    g_autoptr(GPtrArray) findings = problem_findings(problem);
    json_object_set_new(object, "findings", findings_json(findings));
    cli_print_json(object);
}

/* Four digits, or as many as tell the column's largest number from its smallest. */
static void append_number(GString *out, const Column *column, const Summary *summary, double value)
{
    const double range = summary->max - summary->min;
    const int digits = range > 0 ? 3 + (int)log10(CLAMP(fabs(value) / range, 10, 1e12)) : 4;
    NumberText text = column_number_text(column, value);
    if (strlen(text.text) > (size_t)digits + 3)
        text = number_short(value, digits);
    g_string_append_printf(out, " %9s", text.text);
}

static void append_contents(GString *out, const Variable *variable, const Column *column)
{
    if (has_statistics(variable) && variable->kind != KIND_CATEGORY) {
        append_number(out, column, &variable->summary, variable->summary.mean);
        append_number(out, column, &variable->summary, variable->summary.min);
        append_number(out, column, &variable->summary, variable->summary.max);
        if (*column->number_format.prefix || *column->number_format.suffix) {
            g_autofree char *unit =
                g_strconcat(column->number_format.prefix, column->number_format.suffix, NULL);
            g_autofree char *shown = text_printable(unit);
            g_string_append_printf(out, " %s", shown);
        }
    } else if (variable->levels) {
        const Levels *levels = variable->levels;
        g_autofree char *names =
            names_join((const char *const *)levels->names, MIN(levels->count, 12), 12);
        g_autofree char *line =
            g_strdup_printf("%s: %s", number_grouped(levels->count).text, names);
        g_autofree char *fitted = text_fit(line, 28);
        g_string_append_printf(out, "  %s", fitted);
    }
}

static void print_table(const Dataset *dataset, const Problem *problem)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(GStrv) lines = describe_lines(dataset, problem, TRUE);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%s\n", *line);
    int name_width = (int)strlen("column");
    for (int c = 0; c < dataset->width; c++)
        name_width = CLAMP(text_width(dataset->columns[c].name), name_width, WIDEST_NAME);
    const int digits = snprintf(NULL, 0, "%d", dataset->width);
    g_string_append_printf(out, "\n%*s %-*s %-7s %-10s %7s %9s %9s %9s\n", digits, "#", name_width,
                           "column", "role", "kind", "missing", "mean", "min", "max");
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        g_string_append_printf(out, "%*d ", digits, c + 1);
        text_append_column(out, variable->name, name_width);
        g_string_append_printf(out, " %-7s %-10s %7s", role_names[variable->role],
                               kind_names[variable->kind],
                               number_grouped((gint64)variable->summary.missing).text);
        append_contents(out, variable, &dataset->table->columns[c]);
        g_string_append_c(out, '\n');
    }
    g_autoptr(GPtrArray) findings = problem ? problem_findings(problem) : findings_new();
    report_findings(out, findings);
    fputs(out->str, stdout);
}

/* The seed draws the split as well as the weights. */
static gboolean uses(SettingId id)
{
    return settings_table[id].group >= GROUP_DATA || id == SETTING_SEED;
}

static gboolean describe(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const Settings *settings = &options->settings;
    if (!invocation->operands[0]) {
        list_builtins(options->json);
        return TRUE;
    }
    const DataOptions data = run_data_options(settings, cli_load_progress, NULL);
    g_autoptr(Dataset) dataset = dataset_open(invocation->operands[0], &data, error);
    if (!dataset)
        return FALSE;
    g_autoptr(Problem) problem = problem_plan(dataset, &data, error);
    cli_progress_clear();
    /* The table is shown even if no network can be trained on the data, since it shows why. */
    if (!options->json)
        print_table(dataset, problem);
    else if (problem)
        print_json(problem);
    return problem != NULL;
}

const Command describe_command = {
    .name = "describe",
    .operands = "[DATA]",
    .most_operands = 1,
    .summary = "show how a file is read; without DATA, list the built-in sets",
    .takes = {[OPTION_JSON] = TRUE},
    .uses = uses,
    .run = describe,
};
