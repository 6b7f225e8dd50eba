/* This is what a view or a lesson can ask of the screen. Only the screen's thread may call it. */
#pragma once

#include "ui/pins.h"
#include "ui/view.h"

const Scene *app_scene(const App *app);
ViewOptions *app_options(App *app);
PinList *app_pins(App *app); /* the runs that the user has pinned */

/* --- Orders for the training thread, which carries them out in turn. The result comes in a later
 * snapshot, normally before the next key is handled. A refused order becomes a message. */

void app_pause(App *app, gboolean paused);
void app_set_pace(App *app, double pace); /* epochs a second, PACE_MAX, or 0 for a watchable one */

/* These four go at full speed, and then pause. A seek stops at the run's start or end. */
void app_advance(App *app, gint64 updates);
void app_train_epochs(App *app, gint64 epochs);
void app_seek_update(App *app, gint64 update);
void app_seek_epoch(App *app, gint64 epoch);

/* Changes any setting: during the run if it can, and otherwise by starting over. */
void app_change(App *app, SettingId id, const char *value);
void app_nudge(App *app, SettingId id, int direction, int layer); /* as + and - do */
void app_set_weight(App *app, int layer, int unit, int source, double value);

/* A new run, as run_new makes it, on `source` (NULL: the present data). The data is read again only
 * if need be. It stays paused or running as it was. */
void app_start_over(App *app, const char *source, const Settings *settings);

/* The same for a file that has changed, which is always read again. */
void app_reread(App *app, const char *source, const Settings *settings);

/* Goes back to the run of an earlier snapshot. */
void app_resume(App *app, const Snapshot *snapshot);

/* Whether the scene shows the result of every order. */
gboolean app_settled(const App *app);

/* --- The screen */

void app_show_view(App *app, ViewId view);    /* another view opens with no pane enlarged */
void app_enlarge(App *app, const char *pane); /* enlarges the pane of that name; NULL shows all */
void app_redraw_soon(App *app);               /* for an animation: asks for one more frame */
void app_reset_view(App *app, ViewId view);   /* as it was at the start; not from the view itself */
void *app_view_state(const App *app, ViewId view);
ViewId app_view(const App *app);

/* Does what the action's key would, first showing the view that it belongs to. */
void app_act(App *app, Action action);

/* Shown in place of the diagnosis until the next key, or for a few seconds while training. */
void app_message(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
void app_complain(App *app, const GError *error);

/* Asks for a line of text. If `done` fails, the prompt stays open and shows the error. Esc closes
 * it without a call. */
typedef gboolean (*PromptDone)(App *app, const char *text, void *context, GError **error);
void app_prompt(App *app, const char *label, const char *initial, PromptDone done, void *context);

/* Asks for one of a list, which is copied. A tab in an item starts its dim second column. */
typedef void (*MenuDone)(App *app, int index, void *context);
void app_menu(App *app, const char *title, const char *const *items, int selected, MenuDone done,
              void *context);

/* Shows a lesson's panel beside the views, or below them on a narrow terminal. It is offered every
 * action first, and the IN_LESSON rows apply. The app takes `state`, and destroys it when the panel
 * is replaced (NULL closes it), though never during one of the panel's own calls. */
void app_set_panel(App *app, const View *panel, void *state);
