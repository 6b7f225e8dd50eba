/* A workbook (.xlsx) has sheets, and some things that they share: the texts of their cells, and the
 * styles that say which numbers are dates. */
#pragma once

#include "data/input/archive.h"

typedef struct {
    char *name; /* printable */
    char *path; /* in the archive */
    gboolean is_hidden;
} WorkbookSheet;

typedef struct {
    Archive *archive; /* borrowed */
    GArray *sheets;   /* of WorkbookSheet, without sheets that are only a chart */
    GPtrArray *texts;
    GByteArray *style_is_date;
    gboolean starts_in_1904; /* day 0 is 1 January 1904, as in old Macintosh files */
    GStringChunk *store;
} Workbook;

gboolean workbook_recognize(const Archive *archive);

Workbook *workbook_open(Archive *archive, GError **error);
void workbook_free(Workbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_free)
