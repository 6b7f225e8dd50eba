#include "base/counted.h"

#include <glib.h>
#include <stdatomic.h>

/* Stands just before the box. */
typedef union {
    atomic_int references;
    max_align_t alignment;
} Header;

void *counted_new(size_t size)
{
    Header *header = g_malloc0(sizeof *header + size);
    atomic_init(&header->references, 1);
    return header + 1;
}

void *counted_ref(const void *box)
{
    Header *header = (Header *)box - 1;
    header->references++;
    return header + 1;
}

bool counted_is_shared(const void *box)
{
    return ((Header *)box - 1)->references > 1;
}

void counted_unref(const void *box, void (*clear)(void *box))
{
    Header *header = (Header *)box - 1;
    if (--header->references > 0)
        return;
    clear(header + 1);
    g_free(header);
}
