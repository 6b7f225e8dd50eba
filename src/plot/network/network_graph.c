/* Lays out the Network view's graph: a heading and a column of pictures for each layer. */
#include "plot/network/network_graph.h"

#include "base/text.h"
#include "net/dropout.h"
#include "plot/figures/input_window.h"
#include "plot/figures/layers.h"
#include "plot/network/features.h"
#include "plot/network/layout.h"
#include "plot/network/shapes.h"

#include <string.h>

#define LEAST_COLUMN_WIDTH 11 /* with the gap after it */
#define LEAST_GAP 6           /* that names beside the pictures must leave */
#define TALLEST_PICTURE 6.0
#define PICTURE_SHARE 0.42 /* of the width, at most; the rest is for the edges */
#define STRONGEST_UNITS 10 /* shown of a layer that does not fit */
#define MOST_EDGES 56      /* in one gap of a picture */
#define RING_ROOM 0.15     /* below the lowest picture, for the cursor's ring */
#define MOST_NAME_WIDTH 16
#define FULL_WEIGHT 1.5 /* smaller weights are never drawn at full width, so growth shows */

typedef struct {
    Graph *graph;
    const Problem *problem;
    const Net *net;
    const NetworkState *state;
    const Focus *focus;  /* NULL in a figure */
    const Focus *cursor; /* the same, or NULL while the cursor is hidden */
    ColumnRange range;
    GStrv offers; /* derived inputs that a click switches on, listed below the inputs; or NULL */
} NetworkPlan;

/* How one column is drawn. */
typedef struct {
    int column, count, units[MOST_UNITS_SHOWN];
    double width, height; /* of a picture */
    gboolean named_above;
    double name_width; /* beside the picture; 0 if the names are above, or have no room */
} PictureColumn;

int focus_hidden_layer(const Focus *focus, const Net *net)
{
    return MIN(MAX((focus->place + 1) / 2 - 1, 0), net->depth - 2);
}

int network_least_width(const Net *net)
{
    return (net->depth + 1) * LEAST_COLUMN_WIDTH - LEAST_GAP;
}

/* Inputs and outputs go by what the data calls them. */
static char *node_name(const NetworkPlan *plan, int column, int unit)
{
    const Problem *problem = plan->problem;
    const Name symbol = column_unit_name(plan->net, column, unit);
    if (column > 0 && column < plan->net->depth)
        return g_strdup(symbol.text);
    g_autofree char *meaning =
        column == 0 ? input_meaning(problem, unit) : output_meaning(problem, unit);
    return text_printable(*meaning ? meaning : symbol.text);
}

/* The suggestions that are not in use, if they are short and the inputs leave them room. */
static GStrv offered_features(const Problem *problem, int rows)
{
    if (input_window_choices(problem) > 2)
        return NULL;
    g_auto(GStrv) suggested = features_suggested(problem);
    g_autoptr(GStrvBuilder) offers = g_strv_builder_new();
    int needed = 1 + 2 * problem->inputs;
    for (char **formula = suggested; *formula; formula++)
        if (!g_strv_contains(features_in_use(problem), *formula) &&
            text_width(*formula) < LEAST_COLUMN_WIDTH - 2 && ++needed <= rows)
            g_strv_builder_add(offers, *formula);
    return g_strv_builder_end(offers);
}

/* The rows that a column has for its pictures, below its heading. */
static int picture_rows(const NetworkPlan *plan, int column)
{
    const int offers = column == 0 && plan->offers ? (int)g_strv_length(plan->offers) : 0;
    return plan->graph->room.height - 1 - offers;
}

static void add_offers(const NetworkPlan *plan, double x)
{
    for (int i = 0; plan->offers[i]; i++) {
        g_autofree char *label = g_strconcat("+ ", plan->offers[i], NULL);
        const Box box = {x, 1 + picture_rows(plan, 0) + i, text_width(label), 1};
        GraphText *text = graph_add_text(plan->graph, box, 0, PEN_FAINT, label);
        text->click = CLICK_ADD_INPUT;
        g_strlcpy(text->formula, plan->offers[i], sizeof text->formula);
    }
}

static gboolean is_dropped(const NetworkPlan *plan, int column, int unit)
{
    const NetworkState *state = plan->state;
    return state->rule && column > 0 && column < plan->net->depth &&
           !dropout_keeps(state->rule, state->row, column - 1, unit);
}

static PictureColumn size_column(const NetworkPlan *plan, int column)
{
    const Graph *graph = plan->graph;
    const GraphRoom *room = &graph->room;
    const int size = column_size(plan->net, column), rows = picture_rows(plan, column);
    g_autofree double *strengths = g_new(double, size);
    for (int unit = 0; unit < size; unit++)
        strengths[unit] = responses_strength(plan->state->responses, column, unit);
    /* A layer is shown whole if its pictures stay readable, and otherwise as a few large ones. */
    const gboolean images = plan->problem->image_width > 0 && column <= 1;
    const double least_pitch = images ? 3 : room->pixels ? 1.5 : 2;
    const int most = size <= MIN(rows / least_pitch, MOST_UNITS_SHOWN)
                         ? size
                         : CLAMP((int)(rows / (room->pixels ? 2.5 : 3)), 1, STRONGEST_UNITS);
    PictureColumn sized = {.column = column};
    sized.count = pick_largest(strengths, size, most,
                               plan->cursor ? plan->cursor->units[column] : -1, sized.units);

    const double pitch = graph_snap(graph, (rows - RING_ROOM * room->pixels) / sized.count);
    const double widest = PICTURE_SHARE * room->width / (plan->range.count - 0.5);
    const double tallest =
        fmax(graph_snap(graph, fmin(TALLEST_PICTURE, widest / room->aspect)), room->pixels ? 1 : 2);
    const double spacing = room->pixels ? fmin(0.36, pitch / 9) : 0;
    const gboolean hidden = column > 0 && column < plan->net->depth; /* so its names are short */
    sized.named_above = pitch - 1 - spacing >= fmin(tallest, room->pixels && hidden ? 2.75 : 2);
    sized.height = fmin(tallest, pitch - spacing - sized.named_above);
    sized.width = graph_snap(graph, sized.height * room->aspect);
    for (int i = 0; i < sized.count && !sized.named_above; i++) {
        g_autofree char *name = node_name(plan, column, sized.units[i]);
        const int width = MIN(text_width(name), MIN(MOST_NAME_WIDTH, room->width / 6));
        sized.name_width = fmax(sized.name_width, width * (room->pixels ? SMALL_TEXT : 1) + 1);
    }
    return sized;
}

/* Text that starts at the first column's left, ends at the last one's right, or is centred. */
static GraphText *add_over_column(const NetworkPlan *plan, int column, Box box, double width,
                                  const char *text)
{
    const int index = column - plan->range.first;
    const double anchor = index == 0 ? 0 : index == plan->range.count - 1 ? 1 : 0.5;
    const double x = graph_snap(plan->graph, box.x + anchor * (box.width - width));
    return graph_add_text(plan->graph, (Box){x, box.y, width, 1}, anchor, PEN_FAINT, text);
}

static void add_button(Graph *graph, double x, const char *sign, ClickKind click, int layer)
{
    GraphText *button = graph_add_text(graph, (Box){x, 0, 1, 1}, 0.5, PEN_CHANGE, sign);
    button->bold = TRUE;
    button->click = click;
    button->weight.layer = layer;
}

/* "2 inputs", "8 of 64 tanh". The layer that h and H would change has a button on either side. */
static void add_heading(const NetworkPlan *plan, const PictureColumn *sized, Box strip, double gap)
{
    const int column = sized->column, size = column_size(plan->net, column);
    const gboolean chosen =
        plan->focus && column > 0 && focus_hidden_layer(plan->focus, plan->net) == column - 1;
    const gboolean hidden = column > 0 && column < plan->net->depth;
    const double room = strip.width + (hidden ? gap : gap / 2) - 1;
    g_autoptr(GString) text = g_string_new(NULL);
    if (sized->count < size)
        g_string_printf(text, "%d of ", sized->count);
    g_string_append_printf(text, "%d", size);
    const gsize numbers = text->len;
    if (hidden)
        g_string_append_printf(text, " %s",
                               activation_names[plan->net->layers[column - 1].activation]);
    else
        g_string_append_printf(text, " %s%s", column ? "output" : "input", text_plural(size));
    if ((double)text->len + 4 * chosen > fmax(room, 9))
        g_string_truncate(text, numbers);

    const int margin = 2 * chosen;
    GraphText *heading = add_over_column(plan, column, (Box){strip.x, 0, strip.width, 1},
                                         (double)text->len + 2 * margin, text->str);
    if (!chosen)
        return;
    const Box box = heading->box;
    heading->anchor = 0.5;
    heading->pen = PEN_TEXT;
    add_button(plan->graph, box.x, "−", CLICK_REMOVE_UNIT, column - 1);
    add_button(plan->graph, box.x + box.width - 1, "+", CLICK_ADD_UNIT, column - 1);
}

static void add_name(const NetworkPlan *plan, const PictureColumn *sized, const GraphNode *node,
                     double gap)
{
    Graph *graph = plan->graph;
    g_autofree char *name = node_name(plan, node->column, node->unit);
    const Box box = node->box;
    GraphText *text;
    if (sized->named_above) {
        const double width = fmin(fmax(text_width(name), box.width), box.width + gap * 0.8);
        text = add_over_column(plan, node->column, (Box){box.x, box.y - 1, box.width, 1},
                               graph_snap(graph, width), name);
    } else if (sized->name_width > 0) {
        const gboolean after = node->picture.x == box.x;
        const double y = box.y + graph_snap(graph, (box.height - 1) / 2);
        const double inset = graph->room.pixels ? 0.5 : after;
        text = graph_add_text(
            graph, (Box){box.x + after * sized->width + inset, y, sized->name_width - 1, 1},
            after ? 0 : 1, PEN_FAINT, name);
    } else {
        return;
    }
    text->pen = node->off ? PEN_FAINT : PEN_TEXT;
    text->small = !sized->named_above;
    text->cursor = node->emphasis == EMPHASIS_CURSOR && !graph->room.pixels;
}

static void add_column(const NetworkPlan *plan, const PictureColumn *sized, double x, double gap)
{
    Graph *graph = plan->graph;
    const Focus *focus = plan->cursor;
    const Box strip = {x, 1, sized->width + sized->name_width,
                       picture_rows(plan, sized->column) - RING_ROOM * graph->room.pixels};
    GraphNode *nodes = graph_add_nodes(graph, sized->column, sized->units, sized->count, strip,
                                       sized->height + sized->named_above);
    for (GraphNode *node = nodes; node < nodes + sized->count; node++) {
        node->box.y += sized->named_above;
        node->box.height = sized->height;
        node->crowded &= !sized->named_above;
        const double indent = node->column == plan->net->depth ? 0 : sized->name_width;
        node->picture = (Box){x + indent, node->box.y, sized->width, sized->height};
        node->response = responses_picture(plan->state->responses, node->column, node->unit);
        if (focus && focus->place == 2 * node->column && focus->units[node->column] == node->unit)
            node->emphasis = EMPHASIS_CURSOR;
        node->off = is_dropped(plan, node->column, node->unit);
        add_name(plan, sized, node, gap);
    }
    if (sized->column == 0 && plan->offers)
        add_offers(plan, x);
    add_heading(plan, sized, strip, gap);
}

/* Returns whether every unit is shown. */
static gboolean add_columns(const NetworkPlan *plan)
{
    const GraphRoom *room = &plan->graph->room;
    const int count = plan->range.count;
    const double margin = room->pixels ? 0.6 : 0; /* for the cursor's ring */
    g_autofree PictureColumn *columns = g_new(PictureColumn, count);
    double spare = room->width - 2 * margin, names = 0;
    gboolean whole = TRUE;
    for (int i = 0; i < count; i++) {
        columns[i] = size_column(plan, plan->range.first + i);
        spare -= columns[i].width;
        names += columns[i].name_width;
        whole &= columns[i].count == column_size(plan->net, columns[i].column);
    }
    const gboolean named = spare - names >= LEAST_GAP * (count - 1);
    const double gap = fmax(graph_snap(plan->graph, (spare - named * names) / (count - 1)), 1);
    double x = margin;
    for (int i = 0; i < count; i++) {
        columns[i].name_width *= named;
        add_column(plan, &columns[i], x, gap);
        x += columns[i].width + columns[i].name_width + gap;
    }
    return whole;
}

static Emphasis edge_emphasis(const NetworkPlan *plan, WeightIndex at)
{
    const Focus *focus = plan->cursor;
    if (!focus)
        return EMPHASIS_PLAIN;
    if (!focus_on_unit(focus))
        return same_weight(at, focus_weight(focus, plan->net)) ? EMPHASIS_CURSOR : EMPHASIS_PLAIN;
    const int column = focus->place / 2, unit = focus->units[column];
    const gboolean joined = (at.layer == column - 1 && at.unit == unit) ||
                            (at.layer == column && at.source == unit + 1);
    return joined ? EMPHASIS_LIT : EMPHASIS_PLAIN;
}

/* Returns whether every edge between the nodes is shown. */
static gboolean add_edges(const NetworkPlan *plan)
{
    Graph *graph = plan->graph;
    graph_connect(graph);
    for (guint i = 0; i < graph->edges->len; i++) {
        GraphEdge *edge = GRAPH_EDGE(graph, i);
        edge->strength = weight_in(plan->net, edge->weight);
        edge->emphasis = edge_emphasis(plan, edge->weight);
        const WeightIndex at = edge->weight;
        if (edge->emphasis != EMPHASIS_CURSOR &&
            (is_dropped(plan, at.layer, at.source - 1) || is_dropped(plan, at.layer + 1, at.unit)))
            edge->emphasis = EMPHASIS_IDLE;
    }
    const int most = graph->room.pixels ? MOST_EDGES : 3 * graph->room.height / 4;
    const gboolean thinned = graph_rank_edges(graph, FULL_WEIGHT, most);
    const GraphEdge *last = GRAPH_EDGE(graph, graph->edges->len - 1);
    if (last->emphasis == EMPHASIS_CURSOR)
        graph_label_edge(graph, last, number_short(weight_in(plan->net, last->weight), 3).text);
    return !thinned;
}

Graph *network_graph(DiagramRoom room, const NetworkState *state)
{
    const Net *net = state->net;
    const Focus *focus = state->focus;
    Graph *graph = graph_new(room);
    if (graph->room.height < 3 || graph->room.width < LEAST_COLUMN_WIDTH)
        return graph;
    graph->curved = graph->room.pixels;
    const ColumnRange range = columns_around(net, focus ? (focus->place + 1) / 2 : 0,
                                             (graph->room.width + LEAST_GAP) / LEAST_COLUMN_WIDTH);
    g_auto(GStrv) offers =
        state->offers_features ? offered_features(state->problem, graph->room.height) : NULL;
    const NetworkPlan plan = {
        graph, state->problem, net, state, focus, state->show_cursor ? focus : NULL, range, offers};
    const gboolean all_units = add_columns(&plan), all_edges = add_edges(&plan);
    g_autoptr(GString) note = g_string_new(NULL);
    if (plan.range.count <= net->depth)
        g_string_printf(note, "layers %d to %d of %d", plan.range.first + 1,
                        plan.range.first + plan.range.count, net->depth + 1);
    if (note->len && !(all_units && all_edges))
        g_string_append(note, "; strongest parts");
    else if (!(all_units && all_edges))
        g_string_append_printf(note, "only the strongest %s",
                               all_units ? "weights" : "units and weights");
    if (!note->len && state->rule && state->rule->dropout > 0)
        g_string_append(note, "grey: dropped for the next example");
    for (guint i = 0; i < graph->edges->len; i++)
        if (!isfinite(weight_in(net, GRAPH_EDGE(graph, i)->weight)))
            g_string_assign(note, NOT_FINITE_NOTE);
    g_strlcpy(graph->note, note->str, sizeof graph->note);
    return graph;
}

Chart *network_chart(const Problem *problem, const Net *net, double budget)
{
    g_autoptr(Responses) responses = responses_new(problem, net, (Focus){0}.units, budget);
    g_autoptr(Graph) graph =
        network_graph(figure_room(net), &(NetworkState){problem, net, .responses = responses});
    g_autofree char *title = g_strconcat("Network: ", responses_meaning(problem),
                                         *graph->note ? "; " : "", graph->note, NULL);
    return graph_to_diagram(graph, title);
}
