#include "ui/views/step/diagram_parts.h"

#include "train/worked/working.h"

#include <string.h>

NumberText diagram_number(double value)
{
    const double size = fabs(value);
    NumberText number = number_short(value, 1);
    if (size == 0 || !isfinite(value))
        return number;
    if (size >= 1e-3 && size < 99999) {
        const int whole_digits = size < 1 ? 1 : (int)log10(size * 1.0001) + 1;
        g_snprintf(number.text, sizeof number.text, "%.*f", 5 - whole_digits, value);
        return number;
    }
    g_snprintf(number.text, sizeof number.text, size > 1e-9 && size < 1e9 ? "%.1e" : "%.0e", value);
    char *exponent = strchr(number.text, 'e') + 2;
    if (*exponent == '0')
        memmove(exponent, exponent + 1, strlen(exponent));
    return number;
}

static const char *diagram_delta(const Canvas *canvas)
{
    return canvas->look.glyphs == TIER_ASCII ? "d" : "δ";
}

static gboolean reached(const Painter *painter, PhaseKind kind, int layer)
{
    return focus_reached(painter->focus, painter->net, kind, layer);
}

static gboolean is_lit(const Painter *painter, int column, int unit)
{
    const Phase phase = painter->phase;
    const int active = phase.kind == PHASE_ERROR ? painter->net->depth : phase.layer + 1;
    return phase.kind != PHASE_UPDATE && column == active && unit == painter->focus->units[column];
}

static Style unit_style(const Painter *painter, int column, int unit, Style usual)
{
    if (focus_place(painter->focus, painter->net) == 2 * column &&
        unit == painter->focus->units[column])
        return ON(INK_SELECTED) | BOLD;
    if (is_lit(painter, column, unit))
        return INK_CHANGE | BOLD | (painter->canvas->look.colours == COLOURS_NONE ? UNDERLINE : 0);
    return usual;
}

/* A name and a number: in the middle of a box, or else lined up on the right. */
static void draw_entry(Canvas *canvas, const DiagramColumn *placed, int y, Style style,
                       const char *name, const char *number)
{
    const gboolean boxed = placed->pitch >= BOX_PITCH;
    g_autofree char *text = g_strdup_printf("%s %*s", name, boxed ? 0 : VALUE_WIDTH, number);
    const int margin = placed->width - text_width(text);
    canvas_text(canvas, placed->x + (boxed ? margin / 2 : margin), y, style, text);
}

/* Its δ, once known, stands below a unit, or takes its value's place if there is only one row. */
static void draw_unit(const Painter *painter, const DiagramColumn *placed, int column, int index)
{
    Canvas *canvas = painter->canvas;
    const Trace *trace = painter->trace;
    const int unit = placed->units[index], y = placed->rows[index], layer = column - 1;
    const gboolean lit = is_lit(painter, column, unit);
    const Name name = diagram_unit_name(painter->net, column, unit);
    if (placed->pitch >= BOX_PITCH)
        canvas_box(canvas, (Rect){placed->x, y - 1, placed->width, 3}, lit ? INK_CHANGE : INK_FAINT,
                   NULL);
    if (column > 0 && reached(painter, PHASE_BACKWARD, layer)) {
        const NumberText delta = diagram_number(trace->pass->layers[layer].deltas[unit]);
        if (placed->pitch == 1) {
            g_autofree char *its = g_strdup_printf("%s %s", diagram_delta(canvas), name.text);
            draw_entry(canvas, placed, y, unit_style(painter, column, unit, INK_VALIDATION), its,
                       delta.text);
            return;
        }
        draw_entry(canvas, placed, y + 1, lit ? INK_CHANGE : INK_VALIDATION, diagram_delta(canvas),
                   delta.text);
    }
    const gboolean known = column == 0 || reached(painter, PHASE_FORWARD, layer);
    const NumberText value = diagram_number(column == 0 ? trace->pass->x[unit]
                                                        : trace->pass->layers[layer].outputs[unit]);
    draw_entry(canvas, placed, y, unit_style(painter, column, unit, known ? INK_TEXT : INK_DIM),
               name.text, known ? value.text : "?");
}

static void draw_column(const Painter *painter, int index)
{
    const DiagramColumn *placed = &painter->diagram->columns[index];
    const int column = painter->diagram->first + index;
    for (int i = 0; i < placed->count; i++)
        draw_unit(painter, placed, column, i);
    const int hidden = column_size(painter->net, column) - placed->count;
    if (hidden > 0) {
        g_autofree char *more = g_strdup_printf("%d more", hidden);
        canvas_text_in(painter->canvas, placed->x, placed->rows[placed->count - 1] + 1,
                       placed->width, ALIGN_RIGHT, INK_DIM, more);
    }
}

static void draw_input_names(const Painter *painter)
{
    const Diagram *diagram = painter->diagram;
    const DiagramColumn *inputs = &diagram->columns[0];
    for (int i = 0; i < inputs->count && diagram->input_names_width > 0; i++)
        canvas_text_in(painter->canvas, diagram->area.x, inputs->rows[i],
                       diagram->input_names_width - 1, ALIGN_RIGHT, INK_DIM,
                       painter->trace->problem->input_names[inputs->units[i]]);
}

/* Beside the outputs, their targets; or a sign that the network goes on. */
static void draw_targets(const Painter *painter)
{
    const Diagram *diagram = painter->diagram;
    const DiagramColumn *last = &diagram->columns[diagram->count - 1];
    const int x = last->x + last->width + 1;
    const int beyond = painter->net->depth + 1 - diagram->first - diagram->count;
    if (beyond > 0) {
        const int y = diagram->area.y + diagram->area.height / 2;
        canvas_printf(painter->canvas, x, y, INK_DIM, "→ %d more", beyond);
        canvas_text(painter->canvas, x + 2, y + 1, INK_DIM, beyond > 1 ? "layers" : "layer");
        return;
    }
    for (int i = 0; i < last->count; i++) {
        const Operand target = operand_target(painter->trace, last->units[i]);
        const NumberText full = number_worked(target.value);
        const gboolean lit = is_lit(painter, painter->net->depth, last->units[i]) &&
                             painter->phase.kind != PHASE_FORWARD;
        canvas_printf(painter->canvas, x, last->rows[i], lit ? INK_BEST | BOLD : INK_BEST, "%s %s",
                      target.symbol,
                      strlen(full.text) < 6 ? full.text : diagram_number(target.value).text);
        canvas_text_in(painter->canvas, x + TARGET_WIDTH, last->rows[i],
                       diagram->output_names_width - 1, ALIGN_LEFT, INK_DIM,
                       painter->trace->problem->output_names[last->units[i]]);
    }
}

void diagram_draw(Diagram *diagram, Canvas *canvas, Rect area, const Trace *trace,
                  const Focus *focus)
{
    *diagram = (Diagram){0};
    if (area.height < 2)
        return;
    diagram_lay_out(diagram, area, trace, focus);
    const Net *net = trace->after;
    const Painter painter = {
        diagram, canvas, trace, net, focus, phase_at(net, focus->phase), focus_weight(focus, net)};
    const Rect clip = canvas_clip(canvas, area);
    for (int gap = 0; gap + 1 < diagram->count; gap++)
        diagram_draw_gap(&painter, gap);
    for (int i = 0; i < diagram->count; i++)
        draw_column(&painter, i);
    draw_input_names(&painter);
    draw_targets(&painter);
    canvas->clip = clip;
}
