/* This is what a lesson can do with the Runs view. */
#pragma once

#include "train/study/kfold.h"
#include "ui/app.h"

/* Pins an earlier run under a name, or names the live run. Both last until the view is reset or the
 * lesson ends. Meanwhile the user's own pins are kept, but hidden. */
void runs_pin(App *app, const Snapshot *snapshot, const char *name);
void runs_name_live_run(App *app, const char *name);

/* The k-fold of the live run, once it has finished; otherwise NULL. Good until the next frame. */
const KfoldResults *runs_finished_kfold(App *app);
