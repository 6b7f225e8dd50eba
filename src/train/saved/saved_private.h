/* The part of a saved file that holds the state of the run, for saved.c and resume.c. */
#pragma once

#include "train/saved/saved.h"

/* Two processors give the same bits if both have fused multiply-add, or if neither has. */
static inline const char *saved_rounding_here(void)
{
    return learner_is_fused() ? "fused" : "unfused";
}

/* Writes "settings", "changes", "curve" and "resume". `kept` is the network in "layers". */
void saved_write_state(JsonWriter *writer, const Run *run, const Net *kept);

/* The settings and weights that the saved run began with. All its settings count as given. */
gboolean saved_read_start(json_t *file, Settings *settings, Net **weights, GError **error);

/* Brings a run that run_create made from those to where the saved one stopped. */
gboolean saved_read_state(json_t *file, Run *run, GError **error);
