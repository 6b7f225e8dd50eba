/* A tile is the plot area of a small chart, under its title. Many of them make one diagram. */
#pragma once

#include "plot/chart/diagram.h"

/* The first line of the box is for the title. A map keeps its shape inside the rest. */
void diagram_add_tile(Chart *diagram, Box box, const Chart *chart, gboolean chosen);

/* A sheet of the figure's charts, for a file. There is at least one. */
Chart *tiles_diagram(const char *title, const Figure *tiles);
