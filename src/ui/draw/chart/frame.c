/* This file converts a chart's values and pens to the canvas's cells and inks, and back. */
#include "ui/draw/chart/parts.h"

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
        [PEN_TEXT] = INK_TEXT,         [PEN_FAINT] = INK_DIM,
        [PEN_TRAINING] = INK_TRAIN,    [PEN_VALIDATION] = INK_VALIDATION,
        [PEN_TEST] = INK_TEST,         [PEN_BEST] = INK_BEST,
        [PEN_CHANGE] = INK_CHANGE,     [PEN_ALARM] = INK_ERROR,
        [PEN_NEGATIVE] = INK_NEGATIVE, [PEN_POSITIVE] = INK_POSITIVE,
        [PEN_CURSOR] = INK_CHANGE,     [PEN_PAPER] = INK_TEXT,
    };
    return pen >= PEN_CLASS ? ink_series((int)(pen - PEN_CLASS)) : inks[pen];
}

Rect frame_columns(const ChartFrame *frame, double x, double x_end)
{
    const int left = frame_column(frame, x);
    return (Rect){left, frame->area.y, frame_column(frame, x_end) + 1 - left, frame->area.height};
}

Rect square_if_wanted(const Canvas *canvas, const Chart *chart, Rect area)
{
    const PixelSize cell = canvas_has_pictures(canvas) ? canvas->cell_size : (PixelSize){1, 2};
    if (!chart->square)
        return area;
    return rect_centred(area, (area.height * cell.height + cell.width / 2) / cell.width,
                        (area.width * cell.width + cell.height / 2) / cell.height);
}
