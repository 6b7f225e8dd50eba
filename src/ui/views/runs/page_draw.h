/* A page of the Runs view on the canvas: a chart above a table, or a notice in their place. */
#pragma once

#include "ui/draw/chart.h"
#include "ui/draw/text_table.h"

typedef struct {
    const Chart *chart;
    const ChartCursor *cursor; /* may be NULL */
    const TextTable *sheet;
    const char *caption;
    int row; /* the selected one */
} PageContent;

/* The chart's title leaves `tabs_width` columns of its line free. */
ChartFrame page_draw_content(Canvas *canvas, Rect area, int tabs_width, const PageContent *content,
                             SheetFrame *table);

/* Paragraphs, in which a tab follows the name of a key. */
void page_draw_notice(Canvas *canvas, Rect area, const char *text);
