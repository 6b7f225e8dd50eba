/* The state is the part of a saved file that a run needs to go on exactly where it stopped. */
#pragma once

#include "train/json/writer.h"
#include "train/run/run.h"

/* Writes "settings", "changes", "curve" and "resume". `kept` is the network in "layers". */
void saved_write_state(JsonWriter *writer, const Run *run, const Net *kept);

/* The settings and weights that the saved run began with. All its settings count as given. */
gboolean saved_read_start(json_t *file, Settings *settings, Net **weights, GError **error);

/* Brings a run that run_create made from those to where the saved one stopped. */
gboolean saved_read_state(json_t *file, Run *run, GError **error);
