#include "ui/dialogs/columns.h"

#include "base/text.h"
#include "data/dataset.h"
#include "ui/dialogs/dialog.h"
#include "ui/player/restart.h"

#define MOST_NAMES 8 /* a longer list of columns is written as ranges */

struct ColumnChooser {
    App *app;
    const char *source; /* interned */
    Dataset *dataset;
    Settings settings;
    GArray *targets, *others; /* columns, as ints */
    gboolean then_run;
};

ColumnChooser *column_chooser_new(App *app)
{
    ColumnChooser *chooser = g_new0(ColumnChooser, 1);
    chooser->app = app;
    chooser->targets = g_array_new(FALSE, FALSE, sizeof(int));
    chooser->others = g_array_new(FALSE, FALSE, sizeof(int));
    return chooser;
}

void column_chooser_free(ColumnChooser *chooser)
{
    g_clear_pointer(&chooser->dataset, dataset_unref);
    g_array_unref(chooser->targets);
    g_array_unref(chooser->others);
    g_free(chooser);
}

static char *menu_item(const Variable *variable)
{
    if (variable->kind == KIND_CATEGORY && variable->levels)
        return g_strdup_printf("%s\t%d categories", variable->name, variable->levels->count);
    if (variable->kind == KIND_NUMBER && variable->summary.numbers > 0)
        return g_strdup_printf("%s\tnumbers from %.4g to %.4g", variable->name,
                               variable->summary.min, variable->summary.max);
    return g_strdup_printf("%s\t%s", variable->name, kind_names[variable->kind]);
}

static GStrv menu_items(const Dataset *dataset, const GArray *list)
{
    GStrv items = g_new0(char *, list->len + 1);
    for (guint i = 0; i < list->len; i++)
        items[i] = menu_item(&dataset->columns[column_at(list, i)]);
    return items;
}

/* The columns, written as --target and --inputs take them. */
static char *list_text(const Dataset *dataset, const GArray *list)
{
    GString *text = g_string_new("");
    for (guint i = 0; i < list->len; i++) {
        const int first = column_at(list, i);
        g_string_append(text, text->len ? "," : "");
        if (list->len <= MOST_NAMES) {
            g_string_append(text, dataset->columns[first].name);
            continue;
        }
        while (i + 1 < list->len && column_at(list, i + 1) == column_at(list, i) + 1)
            i++;
        g_string_append_printf(text, "%d-%d", first + 1, column_at(list, i) + 1);
    }
    return g_string_free(text, FALSE);
}

/* Returns whether the list differs from the dataset's own. */
static gboolean set_list(Settings *settings, SettingId id, const Dataset *dataset,
                         const GArray *list, const GArray *own)
{
    g_autofree char *text = list_text(dataset, list);
    g_autofree char *own_text = list_text(dataset, own);
    settings_set(settings, id, text, NULL);
    return !g_str_equal(text, own_text);
}

/* Another target may be another task, which the present network and loss would not suit. */
static void forget_task(Settings *settings)
{
    settings_unset(settings, SETTING_TASK);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const SettingGroup group = settings_table[id].group;
        if (group != GROUP_DATA && group != GROUP_READING && id != SETTING_SEED)
            settings_unset(settings, id);
    }
}

static void take_inputs(App *app, const gboolean *ticks, void *context)
{
    ColumnChooser *chooser = context;
    const Dataset *dataset = chooser->dataset;
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < chooser->others->len; i++)
        if (ticks[i])
            g_array_append_val(inputs, g_array_index(chooser->others, int, i));
    if (inputs->len == 0) {
        app_message(app, "A network needs at least one input, so nothing was opened.");
        return;
    }
    Settings chosen = chooser->settings;
    const gboolean new_target =
        set_list(&chosen, SETTING_TARGET, dataset, chooser->targets, dataset->targets);
    const gboolean new_inputs = set_list(&chosen, SETTING_INPUTS, dataset, inputs, dataset->inputs);
    settings_unset(&chosen, SETTING_IGNORE);
    if (new_target)
        forget_task(&chosen);
    app_start_over(app, chooser->source, new_target || new_inputs ? &chosen : &chooser->settings);
    g_clear_pointer(&chooser->dataset, dataset_unref);
}

static void take_targets(App *app, const gboolean *ticks, void *context)
{
    ColumnChooser *chooser = context;
    const Dataset *dataset = chooser->dataset;
    g_autofree gboolean *useful = g_new0(gboolean, dataset->width);
    g_array_set_size(chooser->targets, 0);
    g_array_set_size(chooser->others, 0);
    for (int column = 0; column < dataset->width; column++) {
        const Variable *variable = &dataset->columns[column];
        useful[chooser->others->len] = variable->role != ROLE_IGNORED && !variable->reason;
        g_array_append_val(ticks[column] ? chooser->targets : chooser->others, column);
    }
    if (chooser->targets->len == 0 || chooser->others->len == 0) {
        app_message(app, "A network needs both a target and an input, so nothing was opened.");
        return;
    }
    g_auto(GStrv) items = menu_items(dataset, chooser->others);
    checklist_open(app, "Which columns are the inputs?", (const char *const *)items, useful,
                   take_inputs, chooser);
}

static void take_target(App *app, int index, void *context)
{
    const ColumnChooser *chooser = context;
    g_autofree gboolean *ticks = g_new0(gboolean, chooser->dataset->width);
    ticks[index] = TRUE;
    take_targets(app, ticks, context);
}

void column_chooser_ask(ColumnChooser *chooser, const char *source, const Dataset *dataset,
                        const Settings *settings)
{
    g_clear_pointer(&chooser->dataset, dataset_unref);
    chooser->dataset = dataset_ref(dataset);
    chooser->source = text_intern(source);
    chooser->settings = *settings;

    g_autofree gboolean *ticks = g_new0(gboolean, dataset->width);
    g_array_set_size(chooser->others, 0);
    for (int column = 0; column < dataset->width; column++) {
        ticks[column] = dataset->columns[column].role == ROLE_TARGET;
        g_array_append_val(chooser->others, column);
    }
    g_auto(GStrv) items = menu_items(dataset, chooser->others);
    const guint count = dataset->targets->len;
    if (count > 1)
        checklist_open(chooser->app, "Which columns are to be predicted?",
                       (const char *const *)items, ticks, take_targets, chooser);
    else
        app_menu(chooser->app, "Which column is to be predicted?", (const char *const *)items,
                 count ? column_at(dataset->targets, 0) : dataset->width - 1, take_target, chooser);
}

void column_chooser_ask_again(ColumnChooser *chooser)
{
    const Snapshot *snapshot = app_scene(chooser->app)->snapshot;
    const Settings settings = restart_settings(snapshot->run);
    column_chooser_ask(chooser, snapshot->source, snapshot->run->problem->dataset, &settings);
}

static void take_confirmation(App *app, int index, void *context)
{
    ColumnChooser *chooser = context;
    const Run *run = app_scene(app)->snapshot->run;
    const Dataset *dataset = run->problem->dataset;
    if (index == (int)chooser->others->len) {
        column_chooser_ask_again(chooser);
    } else if (index > 0) {
        Settings settings = restart_settings(run);
        settings_set(&settings, SETTING_TARGET,
                     dataset->columns[column_at(chooser->others, index)].name, NULL);
        app_start_over(app, NULL, &settings);
    }
    if (chooser->then_run)
        app_pause(app, FALSE);
}

void column_chooser_confirm(ColumnChooser *chooser, gboolean then_run)
{
    const Dataset *dataset = app_scene(chooser->app)->snapshot->run->problem->dataset;
    chooser->then_run = then_run;
    g_array_set_size(chooser->others, 0);
    g_array_append_vals(chooser->others, dataset->targets->data, 1);
    g_array_append_vals(chooser->others, dataset->other_targets->data, dataset->other_targets->len);
    g_auto(GStrv) likely = menu_items(dataset, chooser->others);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)likely);
    g_strv_builder_add(builder, "Another...\tchoose from all the columns");
    g_auto(GStrv) items = g_strv_builder_end(builder);
    app_menu(chooser->app, "Which column is to be predicted?", (const char *const *)items, 0,
             take_confirmation, chooser);
}
