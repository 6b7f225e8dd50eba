/* A run keeps its starting, best and last good weights, and is copied for every frame and every
 * checkpoint. Those weights seldom change, so the copies share them and count their references. */
#pragma once

#include "net/net.h"

/* Makes *shared, which may be NULL, hold these weights. Its other holders keep the old ones. */
void shared_net_assign(const Net **shared, const Net *weights);

/* Both accept NULL. */
const Net *shared_net_ref(const Net *shared);
void shared_net_unref(const Net *shared);

/* Makes *shared another reference to `other`, which may be NULL. */
void shared_net_replace(const Net **shared, const Net *other);

/* Whether any two networks have the same shape and the same bits. */
gboolean nets_equal(const Net *a, const Net *b);
