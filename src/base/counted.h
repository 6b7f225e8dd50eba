/* A counted box is memory that threads share, and that the last of them frees. GLib has such a box
 * too, but the thread sanitizer cannot see its count, and reports each last free as a race. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

void *counted_new(size_t size); /* all zero, with one reference */
void *counted_ref(const void *box);

/* Whether anyone but the caller holds a reference. If not, the caller may write to the box. */
bool counted_is_shared(const void *box);

/* The last reference calls `clear` on the box, and frees it. */
void counted_unref(const void *box, void (*clear)(void *box));
