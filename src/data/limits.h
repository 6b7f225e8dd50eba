/* A file that goes past one of these limits is refused at once. docs/data.md lists them. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#define MAX_COLUMNS 100000
#define MAX_ROWS 100000000
#define MAX_CELLS 500000000 /* in the table, and again after encoding */
#define MAX_CLASSES 1000
#define MAX_CATEGORIES 10000
#define MAX_DERIVED 200
#define MAX_MEMBERS 100000               /* files in an archive */
#define MAX_SHARED_TEXT_BYTES 1000000000 /* in a workbook */
#define MAX_FIELD_BYTES 1000000
#define MAX_LINE_BYTES 16000000
#define MAX_FILE_BYTES 8000000000 /* after decompression */

/* Sets an error such as "a.csv has more than 1,000 rows, which is the limit", and returns FALSE. */
static inline gboolean fail_limit(GError **error, const char *owner, gint64 limit, const char *what)
{
    return fail_with(error, "%s has more than %s %s, which is the limit", owner,
                     number_grouped(limit).text, what);
}
