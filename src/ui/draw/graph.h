/* This draws the graph of the Network view or the Step view, as a picture or in character cells. */
#pragma once

#include "plot/network/graph.h"
#include "term/canvas/canvas.h"

/* Lays the graph out to fill the rect. Keep the graph to make sense of a click. */
void draw_graph(Canvas *canvas, Rect rect, Graph *graph);
