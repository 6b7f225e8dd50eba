/* Which units the diagram shows and where, and what a click there means. */
#include "ui/views/step/diagram_parts.h"

#include "train/worked/working.h"

#include <string.h>

#define LEAST_GAP 6
#define ROOMY_GAP 18
#define NAMED_GAP 15 /* what names must leave for a weight and its value */
#define LEAST_NAME_WIDTH 10
#define NAME_WIDTH 20

Name diagram_unit_name(const Net *net, int column, int unit)
{
    return column == 0 ? name_source(net, 0, unit + 1) : name_unit(net, column - 1, unit);
}

/* How much each unit of a column deserves a place: by its term in the equation on show, or else by
 * being near the chosen one, or the right class. */
static double *column_claims(const Trace *trace, const Focus *focus, int column)
{
    const Net *net = trace->after;
    const Phase phase = phase_at(net, focus->phase);
    const int size = column_size(net, column);
    if (phase.kind == PHASE_BACKWARD && column == phase.layer + 2)
        return terms_backward(trace, phase.layer, focus->units[column - 1]);
    if (phase.kind == PHASE_FORWARD && column == phase.layer) {
        g_autofree double *terms = terms_forward(trace, column, focus->units[column + 1]);
        return g_memdup2(terms + 1, size * sizeof *terms);
    }
    double *claims = g_new(double, size);
    for (int unit = 0; unit < size; unit++)
        claims[unit] = size - ABS(unit - focus->units[column]);
    if (column == net->depth && trace->problem->class_count > 2)
        claims[net_class_of(trace->r, size)] = size;
    return claims;
}

static int pitch_for(int size, int height)
{
    return MAX(1, MIN(height / size, 7));
}

static void place_units(DiagramColumn *placed, Rect area, const Trace *trace, const Focus *focus,
                        int column)
{
    const int size = column_size(trace->after, column);
    const gboolean cut = size > MIN(area.height, DIAGRAM_ROWS);
    /* A column that is cut keeps a row to say so. */
    const int most = cut ? CLAMP(area.height - 1, 1, DIAGRAM_ROWS) : size;
    g_autofree double *claims = column_claims(trace, focus, column);
    placed->count = pick_largest(claims, size, most, focus->units[column], placed->units);

    const int tall = MIN(placed->pitch, BOX_PITCH); /* the rows that one unit takes */
    const int step = size == 1 || cut ? 1 : MIN((area.height - tall) / (size - 1), 9);
    const int span = (placed->count - 1) * step + tall + cut;
    const int top = area.y + MAX(area.height - span, 0) / 2 + (tall == BOX_PITCH);
    for (int i = 0; i < placed->count; i++)
        placed->rows[i] = top + i * step;
}

static void size_column(DiagramColumn *placed, const Net *net, int column, int height)
{
    const int size = column_size(net, column);
    placed->pitch = pitch_for(size, height);
    placed->width = text_width(diagram_unit_name(net, column, size - 1).text) + 1 + VALUE_WIDTH;
    /* A box has sides, and a single line has to become "δ z1". */
    placed->width += placed->pitch >= BOX_PITCH || (placed->pitch == 1 && column > 0) ? 2 : 0;
}

/* Sizes the columns from `first`, and returns the width that is left for the gaps. */
static int size_columns(Diagram *diagram, const Net *net)
{
    int spare = diagram->area.width - TARGET_WIDTH;
    for (int i = 0; i < diagram->count; i++) {
        size_column(&diagram->columns[i], net, diagram->first + i, diagram->area.height);
        spare -= diagram->columns[i].width;
    }
    return spare;
}

/* Inputs that the data calls x1, x2 and so on need no second name. */
static int names_width(char *const *names, int count)
{
    int width = 0;
    for (int i = 0; i < count && width < NAME_WIDTH; i++)
        width = MAX(width, (int)strlen(names[i]) + 1);
    return width <= 3 ? 0 : MIN(width, NAME_WIDTH);
}

/* Shares `room` between the names on either side, unless too little would be left of them. */
static void size_names(Diagram *diagram, const Problem *problem, int room)
{
    const int inputs =
        problem->image_width > 0 ? 0 : names_width(problem->input_names, problem->inputs);
    const int outputs = names_width(problem->output_names, problem->outputs);
    const int right = MIN(outputs, MAX(room / 2, room - inputs)), left = MIN(inputs, room - right);
    if (left >= MIN(inputs, LEAST_NAME_WIDTH) && right >= MIN(outputs, LEAST_NAME_WIDTH)) {
        diagram->input_names_width = left;
        diagram->output_names_width = right;
    }
}

void diagram_lay_out(Diagram *diagram, Rect area, const Trace *trace, const Focus *focus)
{
    const Net *net = trace->after;
    const Phase phase = phase_at(net, focus->phase);
    const int centre = phase.kind == PHASE_ERROR ? net->depth : focus_weight(focus, net).layer + 1;
    *diagram = (Diagram){.area = area, .count = MIN(net->depth + 1, DIAGRAM_COLUMNS) + 1};
    int spare;
    do {
        diagram->count--;
        diagram->first = CLAMP(centre - diagram->count / 2, 0, net->depth + 1 - diagram->count);
        spare = size_columns(diagram, net);
    } while (diagram->count > 2 && spare < LEAST_GAP * (diagram->count - 1));

    const int gaps = MAX(diagram->count - 1, 1);
    if (diagram->count == net->depth + 1)
        size_names(diagram, trace->problem, spare - NAMED_GAP * gaps);
    spare -= diagram->input_names_width + diagram->output_names_width;
    const int padding = spare - 2 * diagram->count >= ROOMY_GAP * gaps ? 2 : 0;
    for (int i = 0; i < diagram->count; i++) {
        const int added = diagram->columns[i].pitch >= BOX_PITCH ? padding : 0;
        diagram->columns[i].width += added;
        spare -= added;
    }

    int x = area.x + diagram->input_names_width;
    for (int i = 0; i < diagram->count; i++) {
        DiagramColumn *placed = &diagram->columns[i];
        placed->x = x;
        x += placed->width + MAX(spare, gaps) / gaps;
        place_units(placed, area, trace, focus, diagram->first + i);
    }
}

static int nearest_in(const DiagramColumn *column, int y)
{
    int nearest = 0;
    for (int i = 1; i < column->count; i++)
        if (ABS(column->rows[i] - y) < ABS(column->rows[nearest] - y))
            nearest = i;
    return column->units[nearest];
}

static WeightIndex nearest_connection(const Diagram *diagram, int gap, int x, int y)
{
    const DiagramColumn *left = &diagram->columns[gap], *right = left + 1;
    const int start = left->x + left->width;
    const double along = (x + 0.5 - start) / MAX(right->x - start, 1);
    WeightIndex nearest = {diagram->first + gap, 0, 1};
    double least = INFINITY;
    for (int i = 0; i < left->count; i++) {
        for (int k = 0; k < right->count; k++) {
            const double miss = fabs(left->rows[i] + along * (right->rows[k] - left->rows[i]) - y);
            if (miss < least) {
                least = miss;
                nearest.unit = right->units[k];
                nearest.source = left->units[i] + 1;
            }
        }
    }
    return nearest;
}

void diagram_click(const Diagram *diagram, Focus *focus, const Net *net, int x, int y)
{
    if (!rect_contains(diagram->area, x, y))
        return;
    for (int i = 0; i < diagram->label_count; i++) {
        if (rect_contains(diagram->labels[i].rect, x, y)) {
            focus_choose_weight(focus, net, diagram->labels[i].weight);
            return;
        }
    }
    int i = 0;
    while (i + 1 < diagram->count && x >= diagram->columns[i + 1].x)
        i++;
    const DiagramColumn *column = &diagram->columns[i];
    if (i + 1 < diagram->count && x >= column->x + column->width) {
        focus_choose_weight(focus, net, nearest_connection(diagram, i, x, y));
    } else {
        focus->units[diagram->first + i] = nearest_in(column, y);
        focus_go_to(focus, net, 2 * (diagram->first + i));
    }
}
