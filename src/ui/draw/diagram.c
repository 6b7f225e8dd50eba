#include "ui/draw/diagram.h"

#include "ui/pictures/picture.h"

DiagramRoom diagram_room(const Canvas *canvas, Rect rect)
{
    const PixelSize cell = canvas->cell_size;
    const double column_width =
        cell.height ? LINE_HEIGHT * cell.width / cell.height : CHARACTER_WIDTH;
    return (DiagramRoom){rect.width * column_width, rect.height * LINE_HEIGHT, column_width};
}

void draw_diagram(Canvas *canvas, Rect rect, const Chart *diagram)
{
    picture_add(canvas, rect, rect, diagram, NULL);
}
