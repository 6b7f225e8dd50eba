/* These functions say what network and what batches the settings give for a problem. They expect
 * settings whose defaults are filled in. */
#pragma once

#include "data/problem.h"
#include "train/settings/settings.h"

Shape settings_shape(const Settings *settings, const Problem *problem);

/* Refuses a network that is too large, or whose outputs do not suit the loss or the targets. */
gboolean settings_check_network(const Settings *settings, const Problem *problem, GError **error);

/* The rows in a full batch. */
size_t settings_batch_size(const Settings *settings, const Problem *problem);

/* Whether two shapes have the same layer sizes. Their activations may differ. */
gboolean same_sizes(const Shape *a, const Shape *b);
