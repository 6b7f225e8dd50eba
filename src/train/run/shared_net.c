#include "train/run/shared_net.h"

#include "base/counted.h"

#include <string.h>

typedef struct {
    Net view; /* what holders point to: the fields of *owner */
    Net *owner;
} SharedNet;

static void clear(void *box)
{
    net_free(((SharedNet *)box)->owner);
}

const Net *shared_net_ref(const Net *shared)
{
    return shared ? counted_ref(shared) : NULL;
}

void shared_net_unref(const Net *shared)
{
    if (shared)
        counted_unref(shared, clear);
}

void shared_net_replace(const Net **shared, const Net *other)
{
    const Net *old = *shared;
    *shared = shared_net_ref(other);
    shared_net_unref(old);
}

void shared_net_assign(const Net **shared, const Net *weights)
{
    if (*shared && counted_is_shared(*shared))
        shared_net_replace(shared, NULL);
    SharedNet *box = *shared ? (SharedNet *)*shared : counted_new(sizeof *box);
    net_assign(&box->owner, weights);
    box->view = *box->owner;
    *shared = &box->view;
}

gboolean nets_equal(const Net *a, const Net *b)
{
    const Shape first = net_shape(a), second = net_shape(b);
    return a == b || (memcmp(&first, &second, sizeof first) == 0 &&
                      memcmp(a->block, b->block, a->block_size * sizeof(float)) == 0);
}
