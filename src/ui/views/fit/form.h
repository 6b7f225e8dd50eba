/* An example whose inputs the user types, in the file's units, beside the network's prediction. */
#pragma once

#include "plot/figures/response_plane.h"
#include "ui/app.h"

/* Starts as all zero. */
typedef struct {
    Problem *problem;
    GArray *entries; /* of Entry */
    float *x;
    SetKind set; /* the example that it began as */
    size_t row;
    gboolean edited;
    int selected, first; /* entries: the cursor's, and the top one shown */
    Rect lines;          /* as last drawn */
} Form;

void form_load(Form *form, const Problem *problem, SetKind set, size_t row);
void form_clear(Form *form);

/* With its frames. One that is not `active` only shows the inputs. */
void form_draw(Form *form, const Run *run, Canvas *canvas, Rect rect, gboolean active);

/* Where the example stands on the chart of a plane. */
ChartCursor form_place(const Form *form, const ResponsePlane *plane);

gboolean form_act(Form *form, App *app, Action action);
gboolean form_mouse(Form *form, Mouse mouse);
