/* This reads what stands above the rows of delimited text: titles, comments, column names and
 * units. */
#pragma once

#include "data/formats/csv/preview.h"
#include "data/formats/reading.h"

/* Whether the # lines that it starts with are all comments, and not rows such as #f00,1.5. */
gboolean header_opens_with_comments(const Reading *reading, const Preview *preview);

typedef struct {
    int records;         /* of the preview that come before the first row */
    const Record *names; /* NULL if there are none, or if a row of data could look like them */
} TableHeader;

/* Gives the table its columns, and takes from the input all that comes before the first row. */
gboolean header_read(Reading *reading, const Preview *preview, TableHeader *header, GError **error);
