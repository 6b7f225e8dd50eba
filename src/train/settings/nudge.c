/* This file finds the next value of a setting, for the keys that raise and lower it. */
#include "train/settings/value.h"

#include "base/text.h"

#include <math.h>

/* Without the noise that arithmetic leaves in the last digits. */
static double tidy(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.14g", value), NULL);
}

/* The nearest of 1, 2, 5, 10, ... beyond a positive value. */
static double next_rung(double value, int direction)
{
    static const double rungs[] = {0.5, 1, 2, 5, 10, 20};
    const int count = G_N_ELEMENTS(rungs);
    const double decade = pow(10, floor(log10(value)));
    double rung = value;
    for (int i = 0; i < count && (rung - value) * direction <= 0; i++)
        rung = tidy(decade * rungs[direction > 0 ? i : count - 1 - i]);
    return rung;
}

static double next_on_ladder(const Setting *setting, double value, int direction)
{
    if (value < setting->least)
        return direction > 0 ? setting->least : setting->min;
    const double rung = value > 0 ? next_rung(value, direction) : setting->min;
    return rung < setting->least ? setting->min : rung;
}

static double next_in_steps(const Setting *setting, double value, int direction)
{
    /* Close to 1, as momentum gets, it is the distance from 1 that matters: 0.9, 0.95, 0.98. */
    const double gap = tidy(1 - value);
    if (setting->max > 0.99 && setting->max < 1 &&
        (direction > 0 ? gap <= setting->step : gap < setting->step))
        return tidy(1 - next_rung(gap, -direction));
    const double steps = tidy(value / setting->step);
    return tidy(((direction > 0 ? floor(steps) : ceil(steps)) + direction) * setting->step);
}

static char *nudge_number(const Setting *setting, double value, int direction)
{
    /* Words such as "all" and "glorot" stand above the highest number worth nudging to. */
    const char *word = setting->choices ? setting->choices[0] : setting->word;
    if (setting->choices && value < 0) {
        const int choice = (int)(-1 - value) + direction;
        return g_strdup(choice < 0 ? "1" : setting->choices[choice]);
    }
    if (setting->word && value == setting->word_value)
        return direction < 0 ? g_strdup(setting->type == TYPE_REAL ? "1" : "100") : NULL;
    const double next =
        (setting->step > 0 ? next_in_steps : next_on_ladder)(setting, value, direction);
    if (word && direction > 0 && next > 1000)
        return g_strdup(word);
    if (next < setting->min || next > setting->max || next == value)
        return NULL;
    return g_strdup(number_exact(next).text);
}

static int next_choice(const Setting *setting, int choice, int direction)
{
    const int count = setting_choice_count(setting);
    return (choice + direction + count) % count;
}

static char *nudge_sizes(const Setting *setting, IntList sizes, int direction, int layer)
{
    if (sizes.count == 0)
        return direction > 0 ? g_strdup("1") : NULL;
    int *units = &sizes.items[CLAMP(layer, 0, sizes.count - 1)];
    *units += direction;
    return *units >= 1 && *units <= setting->max ? setting_format(setting, &sizes) : NULL;
}

static char *nudge_choices(const Setting *setting, IntList choices, int direction, int layer)
{
    int *choice = &choices.items[CLAMP(layer, 0, choices.count - 1)];
    *choice = next_choice(setting, *choice, direction);
    return setting_format(setting, &choices);
}

char *settings_nudged(const Settings *settings, SettingId id, int direction, int layer)
{
    const Setting *setting = &settings_table[id];
    const void *field = (const char *)settings + setting->offset;
    switch (setting->type) {
    case TYPE_FLAG:
        return g_strdup(*(const gboolean *)field ? "no" : "yes");
    case TYPE_INTEGER:
    case TYPE_REAL:
        return nudge_number(setting, setting_number(setting, field), direction);
    case TYPE_CHOICE:
        return g_strdup(setting->choices[next_choice(setting, *(const int *)field, direction)]);
    case TYPE_SIZES:
        return nudge_sizes(setting, *(const IntList *)field, direction, layer);
    case TYPE_CHOICES:
        return nudge_choices(setting, *(const IntList *)field, direction, layer);
    default:
        return NULL;
    }
}
