/* The combinations of settings that --vary asks for, numbered with the last setting changing
 * fastest. A Variation never changes once made, and is a counted reference. */
#pragma once

#include "train/settings/settings.h"

#define VARY_MAX_SETTINGS 8
#define VARY_MAX_COMBINATIONS 10000

typedef struct {
    const Setting *setting;
    int count;
    GStrv values; /* as settings_set reads them */
    GStrv labels; /* as --vary writes them: "16x8" */
} Varied;

typedef struct {
    int count, combinations;
    Varied varied[VARY_MAX_SETTINGS];
    Settings *listed; /* NULL, unless the combinations are a list: each then has its own label */
} Variation;

/* Reads a NAME=VALUE,VALUE,... from each line. `lines` may be NULL, which is refused. */
Variation *variation_new(const char *lines, GError **error);

/* A list of whole settings, which it copies. Those of `ids` that differ count as varied. */
Variation *variation_of_list(const SettingId *ids, int id_count, const Settings *list, int count);

Variation *variation_ref(const Variation *variation);
void variation_unref(Variation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variation, variation_unref)

/* Which of its values the varied setting `which` has in a combination. */
int variation_choice(const Variation *variation, int combination, int which);
const char *variation_label(const Variation *variation, int combination, int which);

Settings variation_apply(const Variation *variation, int combination, const Settings *base);

/* "hidden 16x8, rate 0.1" */
char *variation_text(const Variation *variation, int combination);

/* A setting's value as --vary writes it: "16x8" for the hidden layers 16,8. An empty value
 * is "none". */
char *vary_label(const Settings *settings, SettingId id);
