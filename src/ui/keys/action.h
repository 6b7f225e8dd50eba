/* This file turns the lists of tables.h into names (ViewId and Action) and into data. */
#pragma once

#include "term/key.h"
#include "train/settings/settings.h"
#include "ui/keys/tables.h"

#define VIEW_ID(name, view, key) VIEW_##name,
typedef enum { VIEWS(VIEW_ID) VIEW_COUNT } ViewId;

#define ACTION_ID(name, ...) name,
#define SHOW_ID(name, view, key) ACTION_SHOW_##name,
typedef enum { ACTIONS(ACTION_ID, SHOW_ID) ACTION_COUNT } Action;

/* Where an action applies, for example IN(VIEW_STEP) | IN(VIEW_FIT). */
#define IN(view) (1u << (view))
#define IN_LESSON IN(VIEW_COUNT)
#define EVERYWHERE 0u

/* What an action does. A row that only looks says nothing; others end in a word defined below. */
typedef enum {
    EFFECT_LOOKS,   /* it changes only what is shown */
    EFFECT_STEERS,  /* it trains, rewinds or changes the run; a lesson may ask for it */
    EFFECT_EDITS,   /* it belongs to the settings bar */
    EFFECT_MANAGES, /* anything else, such as opening a dialog; a lesson may not press it */
} Effect;

#define STEERS .effect = EFFECT_STEERS
#define EDITS .effect = EFFECT_EDITS
#define MANAGES .effect = EFFECT_MANAGES
#define NUDGES(id, sign) STEERS, .setting = (id), .direction = (sign)

typedef struct {
    const char *keys; /* names as key_from_name reads them, with spaces between */
    unsigned views;
    const char *help; /* NULL shows its keys with the row above: "r R  lower, raise the rate" */
    const char *bar_keys, *bar_label; /* NULL keeps it off the key bar */
    Effect effect;
    SettingId setting; /* the setting that it lowers or raises, unless `direction` is 0 */
    int direction;
} ActionInfo;

extern const ActionInfo action_table[ACTION_COUNT];

gboolean action_has_key(Action action, Key key);

/* Whether the action's row is for a place: IN(view), IN_LESSON or EVERYWHERE. */
gboolean action_applies(Action action, unsigned place);

Action action_showing(ViewId view);
ViewId view_shown_by(Action action); /* VIEW_COUNT if it does something else */
