#include "train/settings/value.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

int setting_choice_count(const Setting *setting)
{
    /* Softmax, the last activation, is for outputs only. */
    return (int)g_strv_length((char **)setting->choices) - (setting->type == TYPE_CHOICES);
}

double setting_number(const Setting *setting, const void *field)
{
    return setting->type == TYPE_REAL ? *(const double *)field : (double)*(const gint64 *)field;
}

static gboolean read_number(const char *text, double min, double max, gboolean whole, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end) + 0.0; /* adding zero turns -0 into 0 */
    return end != text && !end[strspn(end, " ")] && *value >= min && *value <= max &&
           (!whole || *value == floor(*value));
}

/* "a, b or c" */
static char *list_choices(const Setting *setting)
{
    GString *names = g_string_new(setting->choices[0]);
    const int count = setting_choice_count(setting);
    for (int i = 1; i < count; i++)
        g_string_append_printf(names, "%s%s", i == count - 1 ? " or " : ", ", setting->choices[i]);
    return g_string_free(names, FALSE);
}

char *setting_help(const Setting *setting)
{
    g_autofree char *names = setting->choices ? list_choices(setting) : NULL;
    return g_strjoin(": ", setting->help, names, NULL);
}

static gboolean parse_choice(const Setting *setting, const char *text, int *choice, GError **error)
{
    for (int i = 0; i < setting_choice_count(setting); i++)
        if (g_ascii_strcasecmp(text, setting->choices[i]) == 0) {
            *choice = i;
            return TRUE;
        }
    g_autofree char *names = list_choices(setting);
    return fail_usage(error, "--%s takes %s, not '%s'", setting->name, names, text);
}

static gboolean parse_number(const Setting *setting, const char *text, void *field, GError **error)
{
    const gboolean whole = setting->type == TYPE_INTEGER;
    double value = setting->word_value;
    int choice = 0;
    if (setting->choices && parse_choice(setting, text, &choice, NULL)) {
        value = -1 - choice;
    } else if (g_strcmp0(text, setting->word) != 0 &&
               !read_number(text, setting->min, setting->max, whole, &value)) {
        g_autofree char *words = setting->choices ? list_choices(setting) : g_strdup(setting->word);
        return fail_usage(error, "--%s takes a %s from %g to %g%s%s, not '%s'", setting->name,
                          whole ? "whole number" : "number", setting->min, setting->max,
                          words ? ", or " : "", words ? words : "", text);
    }
    if (whole)
        *(gint64 *)field = (gint64)value;
    else
        *(double *)field = value;
    return TRUE;
}

static gboolean parse_size(const Setting *setting, const char *text, int *size, GError **error)
{
    double units;
    if (!read_number(text, 1, INFINITY, TRUE, &units))
        return fail_usage(error, "--%s takes layer sizes such as 8 or 16,8, or 0 alone, not '%s'",
                          setting->name, text);
    if (units > setting->max)
        return fail_usage(error, "--%s %s is past the limit of %s units in a layer", setting->name,
                          text, number_grouped((gint64)setting->max).text);
    *size = (int)units;
    return TRUE;
}

static gboolean parse_list(const Setting *setting, const char *text, IntList *field, GError **error)
{
    IntList list = {0};
    if (setting->type == TYPE_SIZES && strcmp(text, "0") == 0) {
        *field = list;
        return TRUE;
    }
    g_auto(GStrv) parts =
        g_strsplit_set(*text ? text : " ", setting->type == TYPE_SIZES ? ",x" : ",", -1);
    for (char **part = parts; *part; part++) {
        if (list.count == MAX_HIDDEN_LAYERS)
            return fail_usage(error, "--%s is past the limit of %d hidden layers", setting->name,
                              MAX_HIDDEN_LAYERS);
        int *item = &list.items[list.count++];
        if (!(setting->type == TYPE_SIZES ? parse_size : parse_choice)(setting, g_strstrip(*part),
                                                                       item, error))
            return FALSE;
    }
    *field = list;
    return TRUE;
}

static gboolean parse_split(const char *text, double *field, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, ",/", -1);
    const guint count = g_strv_length(parts);
    double shares[3] = {0};
    gboolean valid = count <= 3;
    for (guint i = 0; valid && i < count; i++)
        valid = read_number(parts[i], 0, 1e15, FALSE, &shares[i]);
    if (!valid || count < 2 || shares[0] == 0)
        return fail_usage(error,
                          "--split takes the shares of training, validation and test, such as "
                          "60,20,20, with some for training, not '%s'",
                          text);
    memcpy(field, shares, sizeof shares);
    return TRUE;
}

static gboolean parse_flag(const Setting *setting, const char *text, gboolean *flag, GError **error)
{
    static const char *const yes[] = {"yes", "true", "on", "1", NULL};
    static const char *const no[] = {"no", "false", "off", "0", NULL};
    if (!g_strv_contains(yes, text) && !g_strv_contains(no, text))
        return fail_usage(error, "%s is yes or no, not '%s'", setting->name, text);
    *flag = g_strv_contains(yes, text);
    return TRUE;
}

gboolean setting_parse(const Setting *setting, const char *text, void *field, GError **error)
{
    const char **words = field;
    switch (setting->type) {
    case TYPE_FLAG:
        return parse_flag(setting, text, field, error);
    case TYPE_INTEGER:
    case TYPE_REAL:
        return parse_number(setting, text, field, error);
    case TYPE_CHOICE:
        return parse_choice(setting, text, field, error);
    case TYPE_SIZES:
    case TYPE_CHOICES:
        return parse_list(setting, text, field, error);
    case TYPE_SPLIT:
        return parse_split(text, field, error);
    case TYPE_LINES: {
        g_autofree char *all = *words ? g_strconcat(*words, "\n", text, NULL) : g_strdup(text);
        *words = text_intern(all);
        return TRUE;
    }
    case TYPE_FILE:
        if (!*text)
            return fail_usage(error, "--%s needs a file name", setting->name);
        G_GNUC_FALLTHROUGH;
    default:
        *words = text_intern(text);
        return TRUE;
    }
}

static char *format_list(const Setting *setting, const IntList *list)
{
    GString *text = g_string_new(list->count == 0 ? "0" : "");
    for (int i = 0; i < list->count; i++) {
        g_string_append(text, i > 0 ? "," : "");
        if (setting->choices)
            g_string_append(text, setting->choices[list->items[i]]);
        else
            g_string_append_printf(text, "%d", list->items[i]);
    }
    return g_string_free(text, FALSE);
}

static char *format_number(const Setting *setting, double value)
{
    if (setting->word && value == setting->word_value)
        return g_strdup(setting->word);
    if (setting->choices && value < 0)
        return g_strdup(setting->choices[(int)(-1 - value)]);
    return g_strdup(value < setting->min ? "" : number_exact(value).text);
}

static char *format_split(const double *shares)
{
    if (shares[0] == 0)
        return g_strdup("");
    return g_strdup_printf("%s,%s,%s", number_exact(shares[0]).text, number_exact(shares[1]).text,
                           number_exact(shares[2]).text);
}

char *setting_format(const Setting *setting, const void *field)
{
    switch (setting->type) {
    case TYPE_FLAG:
        return g_strdup(*(const gboolean *)field ? "yes" : "no");
    case TYPE_INTEGER:
    case TYPE_REAL:
        return format_number(setting, setting_number(setting, field));
    case TYPE_CHOICE:
        return g_strdup(setting->choices[*(const int *)field]);
    case TYPE_SIZES:
    case TYPE_CHOICES:
        return format_list(setting, field);
    case TYPE_SPLIT:
        return format_split(field);
    default: {
        const char *text = *(const char *const *)field;
        return g_strdup(text ? text : "");
    }
    }
}
