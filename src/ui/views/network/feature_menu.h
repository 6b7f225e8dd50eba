/* A menu switches derived inputs on and off while the network trains. */
#pragma once

#include "ui/app.h"

/* Starts as all zero. It remembers the formulas that were switched off, to offer them again. */
typedef struct {
    GPtrArray *formulas;
    guint64 generation;
} FeatureMenu;

/* Short suggestions that are not in use, to list below one or two inputs; otherwise NULL. */
GStrv features_on_offer(const Problem *problem);

void feature_menu_open(FeatureMenu *menu, App *app);
void feature_menu_toggle(FeatureMenu *menu, App *app, const char *formula);
void feature_menu_clear(FeatureMenu *menu);
