/* The settings bar shows every setting of the run, and lets the user change it. */
#pragma once

#include "ui/app.h"

typedef struct {
    SettingId order[SETTING_COUNT];
    Rect places[SETTING_COUNT]; /* where each was last drawn */
    int count, chosen, first;   /* the last two are indexes into `order` */
    int layer;                  /* the chosen hidden layer */
    gboolean focused;           /* by Tab or a click: Enter is then the bar's, whatever the view */
} Editor;

Editor editor_initial(void);

/* Each returns whether the event was the editor's. The last two see every event before the views
 * do, and give up the focus when it is not theirs. */
gboolean editor_act(App *app, Action action);
gboolean editor_takes_key(App *app, Key key);
gboolean editor_takes_mouse(App *app, Mouse mouse);

/* Marks a setting on the bar, as the one that + and - change. */
void editor_choose(App *app, SettingId id);

void editor_draw(App *app, Canvas *canvas, Rect line);

/* What the chosen setting does. */
char *editor_explanation(const Editor *editor);
