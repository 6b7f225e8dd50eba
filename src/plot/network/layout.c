/* This file sizes a graph's columns, chooses the units and the layers that fit, and places them. */
#include "base/text.h"
#include "plot/network/layout_parts.h"

#define LEAST_GAP 6
#define LEAST_COLUMN_WIDTH 11 /* of pictures, with the gap after it */
#define LABELLED_GAP 17       /* has room for a weight's name and value */
#define LEAST_CAPTION 10
#define LONGEST_CAPTION 20
#define MARGIN 0.6 /* in pixels, for the cursor's ring */

#define TALLEST_PICTURE 6.0
#define PICTURE_SHARE 0.42 /* of the width, at most; the rest is for the edges */
#define FEW_UNITS 10       /* are shown of a layer that does not fit */
#define LARGEST_ZOOM 1.5

double graph_snap(const Graph *graph, double length)
{
    return graph->room.pixels ? length : floor(length + 1e-9);
}

int graph_least_width(const Net *net)
{
    return (net->depth + 1) * LEAST_COLUMN_WIDTH - LEAST_GAP;
}

/* --- One column */

/* The widest of one text of the nodes, with a blank; 0 if none has it. */
#define WIDEST(graph, column, field) widest(graph, column, offsetof(GraphNode, field))

static double widest(Graph *graph, const GraphColumn *column, size_t field)
{
    double width = 0;
    for (int i = 0; i < column->count; i++) {
        const char *text = G_STRUCT_MEMBER(const char *, &column->nodes[i], field);
        if (text)
            width = fmax(width, graph_text_width(graph, graph_wording(graph, text), FALSE) + 1);
    }
    return fmin(width, LONGEST_CAPTION);
}

/* A layer is shown whole if its pictures stay readable, and otherwise as a few large ones. Bars and
 * curves need not be square, so they can be read in a single row. */
static ColumnPlan plan_pictures(Graph *graph, int index, int columns)
{
    const GraphRoom room = graph->room;
    GraphColumn *column = &graph->columns[index];
    const gboolean hidden = index > 0 && index < graph->depth;
    const gboolean flat = column->pictures == RESPONSE_BARS || column->pictures == RESPONSE_CURVE;
    const int offers = index == 0 && graph->offers ? (int)g_strv_length(graph->offers) : 0;
    const double rows = room.height - 1 - offers - 0.15 * room.pixels;
    const double least_pitch = column->pictures == RESPONSE_IMAGE  ? 3
                               : flat && column->size <= FEW_UNITS ? 1
                               : room.pixels                       ? 1.5
                                                                   : 2;
    ColumnPlan plan = {column, column->size, .strip = {.y = 1, .height = rows}};
    if (column->size > fmin(rows / least_pitch, column->count))
        plan.shown = MIN(CLAMP((int)(rows / (room.pixels ? 2.5 : 3)), 1, FEW_UNITS), column->count);

    const double pitch = graph_snap(graph, rows / plan.shown);
    const double free_rows = pitch - (room.pixels ? fmin(0.36, pitch / 9) : 0);
    const double most_width = PICTURE_SHARE * room.width / (columns - 0.5);
    const double tallest = fmax(graph_snap(graph, fmin(TALLEST_PICTURE, most_width / room.aspect)),
                                room.pixels ? 1 : 2);
    /* A name beside a picture lets it be taller, but a long one takes room from the edges. Above an
     * input or an output, a long name would lie across the edges of a tall column. */
    const double names = WIDEST(graph, column, name);
    const gboolean overhangs =
        !hidden && names > free_rows * room.aspect + 1 && names < room.width / 5;
    plan.named_above =
        !overhangs && free_rows - 1 >= fmin(tallest, hidden && names <= 4 ? 2.75 : 2);
    const gboolean parted = plan.named_above || (flat && !room.pixels && pitch >= 3);
    plan.height = fmin(tallest, free_rows - parted);
    plan.strip.width = graph_snap(graph, plan.height * room.aspect);
    if (flat)
        plan.strip.width =
            fmax(plan.strip.width,
                 floor(fmin(CLAMP(graph->classes, 6, 10), most_width + 2 * !room.pixels)));
    plan.extra = !plan.named_above && hidden ? names : 0;
    plan.caption = !plan.named_above && !hidden ? names : 0;
    return plan;
}

/* The outputs have no bias above them, but stay level with the other units if they can. */
static ColumnPlan plan_numbers(Graph *graph, int index)
{
    const GraphRoom room = graph->room;
    GraphColumn *column = &graph->columns[index];
    const double least_pitch = room.pixels ? 1.1 : 1;
    const gboolean roomy = room.pixels && room.height >= 3.0 * graph_tallest(graph) + 4;
    ColumnPlan plan = {column, .bias_height = roomy ? 2 : 1};
    if (room.height > 2 && (index < graph->depth || 3 * column->size < room.height))
        plan.strip.y = plan.bias_height + 0.25 * room.pixels;
    plan.strip.height = room.height - plan.strip.y;
    if (column->size > fmin(plan.strip.height / least_pitch, column->count))
        plan.strip.height--; /* for "12 more" */
    plan.shown = CLAMP((int)(plan.strip.height / least_pitch), 1, column->count);

    const double pitch = plan.strip.height / plan.shown;
    if (room.pixels)
        plan.height = pitch >= 2.3 ? fmin(pitch - 0.3, 2.4) : fmin(pitch - 0.15, 1.3);
    else
        plan.height = pitch >= 3 ? 3 : 1;
    plan.delta = plan.height >= 2 ? DELTA_BELOW : DELTA_INSTEAD;
    const gboolean squeezed = plan.delta == DELTA_INSTEAD && index > 0;
    plan.strip.width = WIDEST(graph, column, name) + NODE_DIGITS + 2 + squeezed - 0.5 * room.pixels;
    plan.extra = squeezed * (DELTA_WIDTH - 1);
    plan.caption = WIDEST(graph, column, caption);
    plan.target = WIDEST(graph, column, target);
    return plan;
}

static void place_nodes(Graph *graph, const ColumnPlan *plan)
{
    GraphColumn *column = plan->column;
    const Box strip = plan->strip;
    if (column->bias.name && strip.y > 0) {
        const double width = graph_text_width(graph, column->bias.name, FALSE) + 2;
        column->bias.box = (Box){strip.x + strip.width - width, (strip.y - plan->bias_height) / 2,
                                 width, plan->bias_height};
        column->bias.pitch = strip.y;
        g_ptr_array_add(graph->nodes, &column->bias);
    }
    double claims[MOST_UNITS_SHOWN];
    int chosen = -1, picked[MOST_UNITS_SHOWN];
    for (int i = 0; i < column->count; i++) {
        claims[i] = column->nodes[i].claim;
        chosen = column->nodes[i].unit == column->chosen ? i : chosen;
    }
    const int count = pick_largest(claims, column->count, plan->shown, chosen, picked);
    const double pitch = graph_snap(graph, strip.height / count);
    const double used = pitch * (count - 1) + plan->height + plan->named_above;
    const double top = strip.y + graph_snap(graph, (strip.height - used) / 2) + plan->named_above;
    for (int i = 0; i < count; i++) {
        GraphNode *node = &column->nodes[picked[i]];
        node->box = (Box){strip.x, top + i * pitch, strip.width, plan->height};
        node->pitch = pitch;
        if (graph->kind == GRAPH_OF_PICTURES)
            node->picture =
                (Box){strip.x + plan->extra, node->box.y, strip.width - plan->extra, plan->height};
        g_ptr_array_add(graph->nodes, node);
    }
}

/* --- All the columns */

/* Plans as many columns as fit around the centre, and returns their number. */
static int plan_columns(Graph *graph, ColumnPlan *plans, double *spare)
{
    const int most = (int)(graph->room.width + LEAST_GAP) / LEAST_COLUMN_WIDTH;
    for (int count = CLAMP(most, 2, graph->depth + 1);; count--) {
        const int first = CLAMP(graph->centre - count / 2, 0, graph->depth + 1 - count);
        *spare = graph->room.width - 2 * MARGIN * graph->room.pixels;
        for (int i = 0; i < count; i++) {
            plans[i] = graph->kind == GRAPH_OF_PICTURES ? plan_pictures(graph, first + i, count)
                                                        : plan_numbers(graph, first + i);
            *spare -= plans[i].strip.width + plans[i].target;
        }
        /* If some layers must be left out anyway, the others get room for their weights. */
        const gboolean labelled = graph->kind == GRAPH_OF_NUMBERS && count <= graph->depth;
        if (count == 2 || *spare >= (labelled ? 2 * LEAST_GAP + 1 : LEAST_GAP) * (count - 1))
            return count;
    }
}

/* Shares `room` between the captions and the extras, and returns how much they took. A picture's
 * only name may be cut short, but a unit with numbers has its symbol and can do without. */
static double share_out(const Graph *graph, ColumnPlan *plans, int count, double room)
{
    ColumnPlan *first = plans, *last = plans + count - 1;
    const gboolean numbers = graph->kind == GRAPH_OF_NUMBERS;
    double extras = 0;
    for (int i = 0; i < count; i++)
        extras += plans[i].extra;
    room = fmax(graph_snap(graph, room), 0);
    const double for_captions = !numbers && room >= 2 * extras ? room - extras : room;
    const double right = fmin(
        last->caption, fmax(graph_snap(graph, for_captions / 2), for_captions - first->caption));
    const double left = fmin(first->caption, for_captions - right);
    const gboolean readable = !numbers || (left >= fmin(first->caption, LEAST_CAPTION) &&
                                           right >= fmin(last->caption, LEAST_CAPTION));
    first->caption = readable * left;
    last->caption = readable * right;

    const gboolean widened = first->caption + last->caption + extras <= room + 1e-9;
    for (ColumnPlan *plan = first; plan <= last; plan++) {
        plan->extra *= widened;
        plan->strip.width += plan->extra;
        plan->delta = numbers && plan->extra > 0 ? DELTA_BESIDE : plan->delta;
    }
    return first->caption + last->caption + widened * extras;
}

/* In pixels, a small network in a large room is magnified, text and all. The steps are coarse,
 * since cairo keeps the letters of every size that it has drawn. */
static double zoom_for(Graph *graph)
{
    const gboolean numbers = graph->kind == GRAPH_OF_NUMBERS;
    const double width = 22 + (numbers ? 32 : 22) * graph->depth +
                         WIDEST(graph, &graph->columns[0], caption) +
                         WIDEST(graph, &graph->columns[graph->depth], caption);
    const double height = 4 + (numbers ? 3 : 7) * graph_tallest(graph);
    const double fits = fmin(graph->room.width / width, graph->room.height / height);
    return graph->room.pixels ? CLAMP(floor(8 * fits) / 8, 1, LARGEST_ZOOM) : 1;
}

static void add_note(Graph *graph, const char *note)
{
    graph->note = graph->note ? graph_printf(graph, "%s; %s", graph->note, note) : note;
}

void graph_lay_out(Graph *graph, GraphRoom room)
{
    const gboolean numbers = graph->kind == GRAPH_OF_NUMBERS;
    graph->room = room;
    graph->zoom = zoom_for(graph);
    graph->room.width /= graph->zoom;
    graph->room.height /= graph->zoom;
    if (room.height < (numbers ? 2 : 3) || room.width < LEAST_COLUMN_WIDTH) {
        g_array_set_size(graph->edges, 0);
        return;
    }
    if (graph->offers) { /* They take only the rows that the inputs can spare. */
        const int most = MAX((int)graph->room.height - 1 - 2 * graph->columns[0].size, 0);
        for (int i = (int)g_strv_length(graph->offers); i-- > most;)
            g_clear_pointer(&graph->offers[i], g_free);
    }

    g_autofree ColumnPlan *plans = g_new0(ColumnPlan, graph->depth + 1);
    double spare;
    const int count = plan_columns(graph, plans, &spare), gaps = count - 1;
    spare -=
        share_out(graph, plans, count, spare - (numbers ? LABELLED_GAP : LEAST_GAP - 1) * gaps);
    const double gap = fmax(graph_snap(graph, spare / gaps), 1);
    double x = MARGIN * room.pixels + plans[0].caption;
    gboolean all_units = TRUE;
    for (int i = 0; i < count; i++) {
        plans[i].strip.x = x;
        x += plans[i].strip.width + gap;
        all_units &= plans[i].shown == plans[i].column->size;
        place_nodes(graph, &plans[i]);
        letter_column(graph, &plans[i], i == 0 ? 0 : i == gaps ? 1 : 0.5, gap);
    }
    const gboolean all_edges = wire_graph(graph);

    const int first = (int)(plans[0].column - graph->columns), unseen = graph->depth - gaps;
    if (unseen > 0)
        add_note(graph, graph_printf(graph, "%s%d more layer%s%s", first > 0 ? "← " : "", unseen,
                                     text_plural(unseen), first < unseen ? " →" : ""));
    else if (numbers && !all_edges)
        add_note(graph, "some lines are left out");
    else if (!numbers && !(all_units && all_edges))
        add_note(graph,
                 all_units ? "only the strongest weights" : "only the strongest units and weights");
}
