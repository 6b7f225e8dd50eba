#include "train/settings/json.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

json_t *settings_value_json(const Settings *settings, SettingId id)
{
    const Setting *setting = &settings_table[id];
    g_autofree char *text = settings_get(settings, id);
    if (!*text && !settings_given(settings, id))
        return json_null();
    if (setting->type == TYPE_FLAG)
        return json_boolean(strcmp(text, "yes") == 0);
    if (setting->type == TYPE_SIZES) {
        json_t *list = json_array();
        for (int i = 0; i < settings->hidden.count; i++)
            json_array_append_new(list, json_integer(settings->hidden.items[i]));
        return list;
    }
    const double number = g_ascii_strtod(text, NULL);
    if ((setting->type == TYPE_INTEGER || setting->type == TYPE_REAL) && !g_ascii_isalpha(*text))
        return setting->type == TYPE_REAL ? json_real(number) : json_integer((json_int_t)number);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *settings_json(const Settings *settings)
{
    json_t *object = json_object();
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &settings_table[id];
        json_t *value = settings_value_json(settings, id);
        if (setting->change != CHANGE_NEVER && !json_is_null(value))
            json_object_set(object, setting->name, value);
        json_decref(value);
    }
    return object;
}

static char *value_text(const json_t *value)
{
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "yes" : "no");
    if (json_is_number(value))
        return g_strdup(number_exact(json_number_value(value)).text);
    if (!json_is_array(value))
        return g_strdup(json_is_string(value) ? json_string_value(value) : "");
    GString *sizes = g_string_new(json_array_size(value) == 0 ? "0" : "");
    for (size_t i = 0; i < json_array_size(value); i++)
        g_string_append_printf(sizes, "%s%s", i > 0 ? "," : "",
                               number_exact(json_number_value(json_array_get(value, i))).text);
    return g_string_free(sizes, FALSE);
}

gboolean settings_read_json(Settings *settings, json_t *object, GError **error)
{
    if (!json_is_object(object))
        return fail_with(error, "it holds no settings");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        const Setting *setting = setting_find(name);
        if (!setting || setting->change == CHANGE_NEVER)
            return fail_with(error, "'%s' is not a setting of a run", name);
        g_autofree char *text = value_text(json_object_iter_value(at));
        if (!settings_set(settings, setting_id(setting), text, error))
            return FALSE;
    }
    return TRUE;
}
