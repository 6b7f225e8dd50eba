/* This file shows the gradient from backpropagation beside the one found by nudging the weight. */
#include "ui/views/step/panes.h"

#include "train/worked/working.h"

static Style verdict_style(CheckVerdict verdict)
{
    if (verdict == CHECK_AGREES)
        return INK_BEST | BOLD;
    return verdict == CHECK_DIFFERS ? INK_ERROR | BOLD : INK_CHANGE;
}

static char *verdict_words(const Canvas *canvas, CheckVerdict verdict)
{
    const gboolean ticked = verdict == CHECK_AGREES && canvas->look.glyphs != TIER_ASCII;
    return g_strconcat(ticked ? "✓ " : "", check_verdict_text(verdict), NULL);
}

void check_draw_pane(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check)
{
    const WeightIndex at = focus_weight(focus, trace->after);
    const Operand weight = operand_weight(trace, at);
    const gboolean known = focus_reached(focus, trace->after, PHASE_BACKWARD, at.layer);
    const Rect room =
        rect_inset(canvas_box(canvas, rect, INK_FAINT, "Is the gradient right?"), 1, 0);
    const Rect clip = canvas_clip(canvas, room);
    const int spacing = room.height >= 8;
    int y = room.y;
    canvas_printf(canvas, room.x, y++, INK_DIM, "∂E/∂%s by backpropagation", weight.symbol);
    canvas_text(canvas, room.x + 2, y++, known ? BOLD : INK_DIM,
                known ? number_worked(check->backpropagated).text : "not yet known");
    y += spacing;
    canvas_printf(canvas, room.x, y++, INK_DIM, "by nudging it, with ε = %s",
                  number_worked(check->nudge).text);
    canvas_text(canvas, room.x + 2, y++, INK_DIM, "(E(w+ε) − E(w−ε)) / 2ε");
    canvas_text(canvas, room.x + 2, y++, BOLD, number_worked(check->measured).text);
    y += spacing;
    g_autofree char *verdict = verdict_words(canvas, check->verdict);
    if (known)
        canvas_text(canvas, room.x, y, verdict_style(check->verdict), verdict);
    if (trace->count > 1 || trace->rule.l1 > 0 || trace->rule.l2 > 0)
        canvas_text(canvas, room.x, y + 1 + spacing, INK_DIM, "For this one example's E alone.");
    canvas->clip = clip;
}

void check_draw_line(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check)
{
    const Operand weight = operand_weight(trace, focus_weight(focus, trace->after));
    g_autofree char *verdict = verdict_words(canvas, check->verdict);
    const Rect clip = canvas_clip(canvas, rect);
    int x = trace->count > 1
                ? canvas_printf(canvas, rect.x, rect.y, INK_DIM, " #%zu:", trace->member + 1)
                : rect.x;
    x = canvas_printf(canvas, x, rect.y, INK_DIM, " ∂E/∂%s = ", weight.symbol);
    x = canvas_text(canvas, x, rect.y, INK_TEXT, number_worked(check->backpropagated).text);
    if (check->verdict < CHECK_STEP) {
        x = canvas_text(canvas, x, rect.y, INK_DIM, ", by nudging ");
        x = canvas_text(canvas, x, rect.y, INK_TEXT, number_worked(check->measured).text);
    }
    canvas_printf(canvas, x, rect.y, verdict_style(check->verdict), "  %s ", verdict);
    canvas->clip = clip;
}
