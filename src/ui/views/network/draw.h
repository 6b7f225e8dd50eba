/* Draws the graph of the Network view or the Step view, as a picture or in character cells. */
#pragma once

#include "plot/network/graph.h"
#include "term/canvas.h"

/* The graph was laid out for diagram_room(canvas, rect). */
void draw_graph(Canvas *canvas, Rect rect, const Graph *graph);
