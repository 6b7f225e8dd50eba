/* These functions turn the field of one setting into text and back. Only this folder uses them. */
#pragma once

#include "train/settings/settings.h"

/* Leaves the field alone if the text is refused. */
gboolean setting_parse(const Setting *setting, const char *text, void *field, GError **error);
char *setting_format(const Setting *setting, const void *field);

/* The field of an integer or real setting. */
double setting_number(const Setting *setting, const void *field);

/* How many of `choices` it may take. */
int setting_choice_count(const Setting *setting);
