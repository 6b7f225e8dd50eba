#include "plot/chart/diagram.h"

static void shape_clear(void *data)
{
    DiagramShape *shape = data;
    g_free((char *)shape->text);
    chart_free(shape->chart);
}

Chart *diagram_new(const char *title, double width, double height)
{
    Chart *diagram = chart_new(title, NULL, NULL);
    diagram->width = width;
    diagram->height = height;
    diagram->shapes = g_array_new(FALSE, FALSE, sizeof(DiagramShape));
    g_array_set_clear_func(diagram->shapes, shape_clear);
    return diagram;
}

void diagram_add(Chart *diagram, DiagramShape shape)
{
    shape.text = g_strdup(shape.text);
    g_array_append_val(diagram->shapes, shape);
}
