/* The lists of tables.h, as names and as data. */
#pragma once

#include "term/key.h"
#include "ui/tables.h"

#define VIEW_ID(name, view, key) VIEW_##name,
typedef enum { VIEWS(VIEW_ID) VIEW_COUNT } ViewId;

#define ACTION_ID(name, ...) name,
#define SHOW_ID(name, view, key) ACTION_SHOW_##name,
typedef enum { ACTIONS(ACTION_ID, SHOW_ID) ACTION_COUNT } Action;

/* Where an action applies: IN(VIEW_STEP) | IN(VIEW_FIT), say. */
#define IN(view) (1u << (view))
#define IN_LESSON IN(VIEW_COUNT)
#define EVERYWHERE 0u

typedef struct {
    const char *keys; /* names as key_from_name reads them, with spaces between */
    unsigned views;
    const char *help; /* NULL joins its keys to the row above: "r R  lower or raise the rate" */
    const char *bar_keys, *bar_label; /* NULL keeps it off the key bar */
} ActionInfo;

extern const ActionInfo action_table[ACTION_COUNT];

gboolean action_has_key(Action action, Key key);

/* Whether the action's row is for a place: IN(view), IN_LESSON or EVERYWHERE. */
gboolean action_applies(Action action, unsigned place);

Action action_showing(ViewId view);
ViewId view_shown_by(Action action); /* VIEW_COUNT if it does something else */
