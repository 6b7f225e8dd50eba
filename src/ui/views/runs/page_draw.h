/* A page of the Runs view is drawn as a chart above a table, or as a notice while it is empty. */
#pragma once

#include "ui/draw/chart.h"
#include "ui/draw/text_table.h"
#include "ui/enlarge.h"

typedef struct {
    const Chart *chart;
    const ChartCursor *cursor; /* may be NULL */
    const TextTable *table;
    const char *caption;
    int row; /* the selected one */
    PaneChoice *panes;
} PageContent;

/* The chart's title leaves `tabs_width` columns of its line free. */
ChartFrame page_draw_content(Canvas *canvas, Rect area, int tabs_width, const PageContent *content,
                             TextTableFrame *frame);

/* Paragraphs, in which a tab follows the name of a key. */
void page_draw_notice(Canvas *canvas, Rect area, const char *text);
