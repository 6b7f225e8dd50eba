/* This reads a file of any format into a table. The content decides the format, and the name does
 * not. */
#pragma once

#include "data/input/source.h"
#include "data/options.h"
#include "data/table.h"

typedef struct {
    const DataOptions *options;
    const char *labels;        /* the file of labels that goes with IDX images */
    const char *labels_option; /* the option that gives it; NULL if none are needed */
    const Table *like;         /* the columns of the training file, when this is another */
    const int *code_column;    /* if set, this column is read as if --categorical named it */

    /* If this is set, it is given the rows a batch at a time, and the table keeps none. */
    gboolean (*take)(Table *batch, void *context, GError **error);
    void *context;
    const char *keep; /* a list of columns, as in options, whose text table_cell_text will give */
} ReadRequest;

/* `path` may also be "-" or a built-in name. */
Table *table_read(const char *path, const ReadRequest *request, GError **error);

/* Takes the source. */
Table *table_read_source(Source *source, const ReadRequest *request, GError **error);

/* Adds a note for each reading option that was given but does not apply to this data. */
void table_note_idle_options(Table *table, const DataOptions *options);
