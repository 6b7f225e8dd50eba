/* A sheet is turned into the CSV file that a spreadsheet would save, so that the rules for titles,
 * headers and totals are written only once. Line n of that text is row n of the sheet. */
#pragma once

#include "data/formats/xlsx/workbook.h"

typedef enum { SHEET_EMPTY, SHEET_NOTES, SHEET_TABLE } SheetContent;

/* A sheet may be a table if two of its rows have two or more cells. */
gboolean sheet_look_at(const Workbook *workbook, const WorkbookSheet *sheet, SheetContent *content,
                       GError **error);

/* The sheet as comma-separated text, whose numbers have this decimal mark. */
Source *sheet_open(const Workbook *workbook, const WorkbookSheet *sheet, const char *name,
                   char decimal_mark, GError **error);
