/* The Step view has a row of phases, the network, a blackboard with the equations and, on a wide
 * screen, the gradient check and a table of weights. */
#pragma once

#include "plot/network/graph.h"
#include "train/worked/gradient_check.h"
#include "ui/view.h"

/* What there is to draw. */
typedef struct {
    const Scene *scene;
    const Trace *trace;
    const Focus *focus;
    double travel; /* as in a Graph */
} StepMoment;

/* As last drawn. Starts as all zero. */
typedef struct {
    Rect phase_names[2 * NET_MAX_LAYERS + 3];
    Graph *graph;
    Rect table;
    gboolean explained; /* the blackboard had room to explain the phase */
} StepPanes;

void panes_draw(StepPanes *panes, Canvas *canvas, Rect area, const StepMoment *moment);

/* Goes to the phase, the unit or the weight at a cell. Returns whether it was a phase. */
gboolean panes_click(const StepPanes *panes, Focus *focus, const Net *net, int x, int y);

/* --- board.c */

typedef struct {
    const Trace *trace;
    const Focus *focus;
    const GradientCheck *check; /* to show in one line; NULL when it has a pane of its own */
    gboolean looks_ahead;       /* a δ is followed by the change that it will make */
    gboolean unframed;          /* it has only a ruled title, to save a row */
} Blackboard;

/* The least that the equations need with all their numbers, frame included. */
int board_rows(const Blackboard *board, const Canvas *canvas, int width);

/* Returns whether there was room to explain the phase. */
gboolean board_draw(const Blackboard *board, Canvas *canvas, Rect rect);

/* --- check.c */

void check_draw_pane(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);
void check_draw_line(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);

/* --- table.c */

void weight_table_draw(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus);

/* The weight on the screen's row y of that table, if there is one. */
gboolean weight_table_at(Rect rect, const Net *net, const Focus *focus, int y, WeightIndex *at);
