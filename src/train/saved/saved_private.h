/* The parts of a saved file, for saved.c and resume.c. */
#pragma once

#include "train/saved/saved.h"

/* The "layers" array: a row of numbers for each unit. */
json_t *saved_layers_json(const Net *net);

/* The compact form in "resume", which holds any float bit for bit. NULL is null. */
json_t *saved_pack_net(const Net *net);
gboolean saved_unpack_net(json_t *packed, Net **net, GError **error);

/* Adds "settings", "changes", "curve" and "resume". */
void saved_add_state(json_t *file, const Run *run);

/* The settings and weights that the saved run began with. All its settings count as given. */
gboolean saved_read_start(json_t *file, Settings *settings, Net **weights, GError **error);

/* Brings a run that was made from those to where the saved one stopped. */
gboolean saved_read_state(json_t *file, Run *run, GError **error);
