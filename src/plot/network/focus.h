/* The focus says where a view is looking: at a phase of the update, and at a unit or a weight. */
#pragma once

#include "train/worked/phase.h"

/* The network's units stand in columns, the inputs first, with a gap of weights between each two.
 * One unit is chosen in every column, and so one weight in every gap. */
typedef struct {
    int phase;
    int place; /* 2c for column c; 2g + 1 for the gap of layer g */
    int units[NET_MAX_LAYERS + 1];
    gboolean bias; /* in a gap, the unit's bias rather than the weight from the chosen source */
} Focus;

int column_size(const Net *net, int column);

/* Brings it within a network whose shape may have changed. */
void focus_clamp(Focus *focus, const Net *net);

/* A phase that works on one layer draws the cursor there, and it returns when that is over. */
int focus_place(const Focus *focus, const Net *net);
gboolean focus_on_unit(const Focus *focus);
gboolean focus_on_weight(const Focus *focus, const Net *net, WeightIndex at);

/* The hidden layer that h and H change: the cursor's, or the nearest. −1 if there is none. */
int focus_hidden_layer(const Focus *focus, const Net *net);

/* The weight under the cursor, or the chosen one into the unit under it. */
WeightIndex focus_weight(const Focus *focus, const Net *net);

/* Moving to another layer takes such a phase along, so the equations are always the cursor's. */
void focus_go_to(Focus *focus, const Net *net, int place);
void focus_choose_weight(Focus *focus, const Net *net, WeightIndex at);

/* Down the column's units, or the gap's weights, stopping at the ends. */
void focus_move_down(Focus *focus, const Net *net, int steps);

/* The weight in a layer with the largest gradient for the example in view. */
WeightIndex steepest_weight(const Trace *trace, int layer);

/* The phases show the chosen weight of each layer in turn. If one of those has a gradient too small
 * to be worth checking, for the example in view, this chooses units with larger ones. */
void focus_find_gradient(Focus *focus, const Trace *trace);

/* Whether the update has come as far as this. */
gboolean focus_reached(const Focus *focus, const Net *net, PhaseKind kind, int layer);
