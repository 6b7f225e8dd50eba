/* The table lists every weight if they fit, and otherwise those around the cursor in its layer. A
 * gradient or a new value appears once the update has come that far. */
#include "ui/views/step/panes.h"

#include "train/worked/working.h"

static void draw_table_row(Canvas *canvas, Rect row, Style style, const char *const cells[4])
{
    const int width = 11;
    canvas_fill(canvas, row, style, " ");
    canvas_text_in(canvas, row.x, row.y, row.width - 3 * width, ALIGN_LEFT, style, cells[0]);
    for (int i = 1; i < 4; i++)
        canvas_text_in(canvas, row.x + row.width - (4 - i) * width, row.y, width, ALIGN_RIGHT,
                       style, cells[i]);
}

static void draw_weight(Canvas *canvas, Rect row, const Trace *trace, const Focus *focus,
                        WeightIndex at)
{
    const Net *net = trace->after;
    const WeightIndex chosen = focus_weight(focus, net);
    const gboolean same_unit = at.layer == chosen.layer && at.unit == chosen.unit;
    const Operand weight = operand_weight(trace, at);
    const NumberText before = number_worked(weight.value),
                     after = number_worked(weight_in(net, at));
    const NumberText gradient = number_worked(trace_batch_gradient(trace, at));
    draw_table_row(canvas, row,
                   !same_unit                   ? INK_DIM
                   : at.source == chosen.source ? ON(INK_ACTIVE)
                                                : INK_TEXT,
                   (const char *const[]){
                       weight.symbol, before.text,
                       focus_reached(focus, net, PHASE_BACKWARD, at.layer) ? gradient.text : "",
                       focus_reached(focus, net, PHASE_UPDATE, -1) ? after.text : ""});
}

/* Below the frame and the headings. */
static Rect table_rows(Rect rect)
{
    rect = rect_inset(rect, 2, 1);
    rect_cut_top(&rect, 1);
    return rect;
}

gboolean weight_table_at(Rect rect, const Net *net, const Focus *focus, int y, WeightIndex *at)
{
    const Rect rows = table_rows(rect);
    const WeightIndex chosen = focus_weight(focus, net);
    const gboolean all = net_weight_count(net) <= (size_t)rows.height;
    int index = y - rows.y;
    if (index < 0 || index >= rows.height)
        return FALSE;
    for (int l = all ? 0 : chosen.layer; l < (all ? net->depth : chosen.layer + 1); l++) {
        const int sources = net->layers[l].inputs + 1, count = sources * net->layers[l].units;
        const int centred = chosen.unit * sources + chosen.source - rows.height / 2;
        index += all ? 0 : MAX(MIN(centred, count - rows.height), 0);
        *at = (WeightIndex){l, index / sources, index % sources};
        if (index < count)
            return TRUE;
        index -= count;
    }
    return FALSE;
}

void weight_table_draw(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus)
{
    const Rect rows = table_rows(rect);
    canvas_box(canvas, rect, INK_FAINT, "Weights");
    draw_table_row(
        canvas, (Rect){rows.x, rows.y - 1, rows.width, 1}, BOLD,
        (const char *const[]){"", "now", trace->count > 1 ? "batch ∂E" : "∂E/∂w", "new"});
    WeightIndex at;
    for (int y = rows.y; weight_table_at(rect, trace->after, focus, y, &at); y++)
        draw_weight(canvas, (Rect){rows.x, y, rows.width, 1}, trace, focus, at);
}
