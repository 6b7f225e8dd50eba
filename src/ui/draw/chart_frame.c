/* This file converts a chart's values and pens to the canvas's cells and inks, and back. */
#include "ui/draw/chart.h"

int frame_column(const ChartFrame *frame, double x)
{
    return frame->area.x + range_part(&frame->x, x, frame->area.width);
}

int frame_row(const ChartFrame *frame, double y)
{
    return frame->area.y + frame->area.height - 1 - range_part(&frame->y, y, frame->area.height);
}

double frame_x(const ChartFrame *frame, int column)
{
    return range_value(&frame->x, (column - frame->area.x + 0.5) / MAX(frame->area.width, 1));
}

double frame_y(const ChartFrame *frame, int row)
{
    return range_value(&frame->y, 1 - (row - frame->area.y + 0.5) / MAX(frame->area.height, 1));
}

Ink pen_ink(Pen pen)
{
    static const Ink inks[PEN_CLASS] = {
        [PEN_TEXT] = INK_TEXT,      [PEN_FAINT] = INK_DIM,
        [PEN_TRAINING] = INK_TRAIN, [PEN_VALIDATION] = INK_VALIDATION,
        [PEN_TEST] = INK_TEST,      [PEN_BEST] = INK_BEST,
        [PEN_CHANGE] = INK_CHANGE,  [PEN_ALARM] = INK_ERROR,
    };
    return pen >= PEN_CLASS ? ink_series((int)(pen - PEN_CLASS)) : inks[pen];
}
