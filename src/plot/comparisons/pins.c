#include "plot/comparisons/pins.h"

#include "base/text.h"
#include "train/study/study.h"
#include "train/study/vary.h"

Pin *pin_new(const Run *run, const char *source, int number)
{
    Pin *pin = g_new(Pin, 1);
    *pin = (Pin){number, "live", source, run};
    if (number > 0)
        g_snprintf(pin->name, sizeof pin->name, "pin %d", number);
    return pin;
}

void pin_free(Pin *pin)
{
    g_free(pin);
}

static gboolean share_units(const Pin *const *pins, int count)
{
    const Run *first = pins[0]->run;
    for (int i = 1; i < count; i++) {
        const Run *run = pins[i]->run;
        if (pins[i]->source != pins[0]->source ||
            run->settings.data.target != first->settings.data.target ||
            !losses_compare(first->problem, &first->settings, run->problem, &run->settings))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_compared(const Setting *setting)
{
    return setting->change == CHANGE_LIVE || setting->change == CHANGE_RESTART;
}

/* A setting that was changed live reads "0.05 to 0.1". */
static char *value_text(const Pin *pin, const Setting *setting)
{
    g_autofree char *first = vary_label(&pin->run->start, setting_id(setting));
    g_autofree char *last = vary_label(&pin->run->settings, setting_id(setting));
    if (!g_str_equal(first, last))
        return g_strconcat(first, " to ", last, NULL);
    return g_steal_pointer(&last);
}

static gboolean differs(const Pin *const *pins, int count, const Setting *setting)
{
    g_autofree char *first = value_text(pins[0], setting);
    for (int i = 1; i < count; i++) {
        g_autofree char *text = value_text(pins[i], setting);
        if (!g_str_equal(first, text))
            return TRUE;
    }
    return FALSE;
}

/* The pin's own values of whatever is not the same in all the pins. */
static char *differences_among(const Pin *pin, const Pin *const *pins, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        if (pins[i]->source != pin->source)
            g_string_assign(text, pin->run->problem->name);
    for (const Setting *setting = settings_table; setting < settings_table + SETTING_COUNT;
         setting++) {
        if (!is_compared(setting) || !differs(pins, count, setting))
            continue;
        g_autofree char *value = value_text(pin, setting);
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", setting->name, value);
    }
    return g_string_free(text, FALSE);
}

char *pin_differences(const Pin *pin, const Pin *other)
{
    return differences_among(pin, (const Pin *[]){pin, other}, 2);
}

Chart *pins_chart(const Pin *const *pins, int count, const Run *like, CurveOptions options,
                  OverlayFocus focus)
{
    g_autofree Overlaid *runs = g_new(Overlaid, count);
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        g_autofree char *differences = differences_among(pins[i], pins, count);
        names[i] = g_strconcat(pins[i]->name, focus.chosen < 0 && *differences ? ": " : NULL,
                               differences, NULL);
        runs[i] = (Overlaid){names[i], series_pen(pins[i]->number), pins[i]->run->history,
                             pins[i]->run->best ? pins[i]->run->best_epoch : -1, .dimmed = FALSE};
    }
    Chart *chart = overlay_chart(runs, count, like, options, focus);
    if (!share_units(pins, count))
        chart->note = g_strdup("the data or the loss differs");
    return chart;
}

typedef struct {
    gboolean data, changes, validation, accuracy;
    GPtrArray *settings;
} PinColumns;

static PinColumns columns_for(const Pin *const *pins, int count)
{
    PinColumns columns = {.settings = g_ptr_array_new()};
    for (int i = 0; i < count; i++) {
        columns.data |= pins[i]->source != pins[0]->source;
        columns.changes |= pins[i]->run->applied != pins[0]->run->applied;
        columns.validation |= pins[i]->run->best != NULL;
        columns.accuracy |= pins[i]->run->problem->task == TASK_CLASSIFICATION;
    }
    for (const Setting *setting = settings_table; setting < settings_table + SETTING_COUNT;
         setting++)
        if (is_compared(setting) && differs(pins, count, setting))
            g_ptr_array_add(columns.settings, (void *)setting);
    return columns;
}

static void add_titles(TextTable *table, const PinColumns *columns)
{
    text_table_add_column(table, "run", TEXT_LEFT);
    if (columns->data)
        text_table_add_column(table, "data", TEXT_LEFT);
    for (guint i = 0; i < columns->settings->len; i++) {
        const Setting *setting = g_ptr_array_index(columns->settings, i);
        text_table_add_column(table, setting->name, TEXT_OPTIONAL);
    }
    text_table_add_column(table, columns->validation ? "best loss" : "loss", TEXT_LEFT);
    if (columns->validation)
        text_table_add_column(table, "at epoch", TEXT_RIGHT);
    if (columns->accuracy)
        text_table_add_column(table, "accuracy", TEXT_RIGHT);
    text_table_add_column(table, "epochs", TEXT_RIGHT | TEXT_OPTIONAL);
    if (columns->changes)
        text_table_add_column(table, "changes", TEXT_RIGHT | TEXT_OPTIONAL);
}

static void add_pin(TextTable *table, const PinColumns *columns, const Pin *pin)
{
    const Run *run = pin->run;
    text_table_add_row(table, series_pen(pin->number));
    text_table_add_cell(table, pin->name);
    if (columns->data)
        text_table_add_cell(table, pin->run->problem->name);
    for (guint i = 0; i < columns->settings->len; i++) {
        g_autofree char *value = value_text(pin, g_ptr_array_index(columns->settings, i));
        text_table_add_cell(table, value);
    }
    const gboolean validated = run->best != NULL;
    const float *values = validated
                              ? history_at(run->history, run->best_epoch)->values[SET_VALIDATION]
                              : history_last(run->history)->values[SET_TRAIN];
    text_table_add_cell(table, measure_text(MEASURE_LOSS, values[QUANTITY_LOSS]).text);
    if (columns->validation)
        text_table_add_cell(table, validated ? number_grouped(run->best_epoch).text : "training");
    if (columns->accuracy)
        text_table_add_cell(table, measure_text(MEASURE_ACCURACY, values[QUANTITY_ACCURACY]).text);
    text_table_add_cell(table, number_grouped(run->epoch).text);
    if (columns->changes)
        text_table_add_cell(table, number_grouped(run->applied).text);
}

TextTable *pins_table(const Pin *const *pins, int count)
{
    const PinColumns columns = columns_for(pins, count);
    TextTable *table = text_table_new();
    add_titles(table, &columns);
    for (int i = 0; i < count; i++)
        add_pin(table, &columns, pins[i]);
    g_ptr_array_unref(columns.settings);
    return table;
}
