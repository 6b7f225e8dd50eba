/* What the reader of one format provides, and the list of the formats. */
#pragma once

#include "data/reading.h"

typedef struct {
    const char *name;
    gboolean binary;
    gboolean (*recognize)(Span start); /* text comes as whole lines */
    gboolean (*read)(Reading *reading, GError **error);
} Format;

extern const Format idx_format, arff_format, fann_format, libsvm_format, delimited_format;
