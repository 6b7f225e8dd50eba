/* These functions turn settings into JSON and back. A number stays a number, a flag becomes a
 * boolean, and the sizes of the layers become a list. */
#pragma once

#include "train/settings/settings.h"

#include <jansson.h>

/* One value; null when it is unset. */
json_t *settings_value_json(const Settings *settings, SettingId id);

/* Every setting of a run that has a value, by name. */
json_t *settings_json(const Settings *settings);

/* Sets each one in such an object. It refuses those that are no part of a run, such as --save. */
gboolean settings_read_json(Settings *settings, json_t *object, GError **error);
