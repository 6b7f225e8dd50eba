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

GridSize grid_size_for(const Canvas *canvas, Rect rect)
{
    enum { PIXELS_A_SAMPLE = 4, MOST_SAMPLES = 160 };
    const int columns = MAX(rect.width, rect.width * canvas->cell_size.width / PIXELS_A_SAMPLE);
    const int rows = MAX(2 * rect.height, rect.height * canvas->cell_size.height / PIXELS_A_SAMPLE);
    return (GridSize){CLAMP(columns, 2, MOST_SAMPLES), CLAMP(rows, 2, MOST_SAMPLES)};
}

Ink pen_ink(Pen pen)
{
    static const Ink inks[PEN_CLASS] = {
        [PEN_TEXT] = INK_TEXT,         [PEN_FAINT] = INK_DIM,
        [PEN_TRAINING] = INK_TRAIN,    [PEN_VALIDATION] = INK_VALIDATION,
        [PEN_TEST] = INK_TEST,         [PEN_BEST] = INK_BEST,
        [PEN_CHANGE] = INK_CHANGE,     [PEN_ALARM] = INK_ERROR,
        [PEN_NEGATIVE] = INK_NEGATIVE, [PEN_POSITIVE] = INK_POSITIVE,
        [PEN_CURSOR] = INK_CHANGE,     [PEN_PAPER] = INK_TEXT,
    };
    return pen >= PEN_CLASS ? ink_series((int)(pen - PEN_CLASS)) : inks[pen];
}
