/* An entry is one input column of one example, as a person reads and types it: in the units of the
 * file, or as the name of a category. `x` is always a whole row of the network's inputs. */
#pragma once

#include "data/prepare/encoder.h"

/* A column, or one pixel of a downsampled image. It borrows from the problem. */
typedef struct {
    const Problem *problem;
    const char *name;
    const Feature *feature;
    int first;   /* of the inputs that it becomes */
    double step; /* of a nudge, for a number */
} Entry;

/* Of Entry, in the order of the inputs. Derived inputs have none, and follow the others. */
GArray *entries_new(const Problem *problem);

char *entry_text(const Entry *entry, const float *x);

/* The same for an x that began as an example. While the entry is unchanged, a number that was
 * missing or clipped is shown as the file has it, and then as the network sees it. */
char *entry_text_of_example(const Entry *entry, const float *x, SetKind set, size_t example);

/* Text that is no value of the column leaves x as it was. "?" is a missing value. */
gboolean entry_set(const Entry *entry, const char *text, float *x, GError **error);

/* To the next category, or a little way, up (+1) or down (−1). */
void entry_nudge(const Entry *entry, int direction, float *x);
