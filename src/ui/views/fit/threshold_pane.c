/* Draws the ROC page, and moves its threshold. Moving it evaluates nothing, because the ROC curve
 * has the counts for every threshold. */
#include "ui/views/fit/threshold_pane.h"

#include "base/text.h"
#include "plot/figures/threshold.h"
#include "ui/draw/confusion.h"
#include "ui/draw/pane.h"

#include <math.h>

#define TALL 26 /* rows, from which the confusion matrix lies under the curves */
#define CONFUSION_WIDTH 24
#define WIDE_LEGEND 44 /* columns, from which the dashed line is named too */

static double threshold_of(const ThresholdCursor *cursor, const Run *run)
{
    return cursor->moved ? cursor->value : run->settings.threshold;
}

void threshold_add_charts(Figure *figure, const ThresholdCursor *cursor, const Fit *fit)
{
    const double threshold = threshold_of(cursor, fit->run);
    metrics_set_threshold(fit->metrics, threshold);
    figure_add(figure, roc_chart(fit->scored, fit->metrics, threshold));
    figure_add(figure, precision_recall_chart(fit->scored, fit->metrics, threshold));
    scores_add_charts(figure, fit->scored, fit->run->learner->net, fit->metrics, 0);
}

void threshold_draw(const ThresholdCursor *cursor, const Fit *fit, Canvas *canvas, Rect rect)
{
    g_autoptr(Figure) figure = figure_new(NULL);
    threshold_add_charts(figure, cursor, fit);
    Chart *const *charts = (Chart *const *)figure->charts->pdata;
    const Rect table = rect.height >= TALL
                           ? rect_cut_bottom(&rect, MAX(confusion_height(2) + 2, rect.height / 3))
                           : rect_cut_right(&rect, MAX(CONFUSION_WIDTH, rect.width * 3 / 10));
    const Rect curves[] = {rect_cut_left(&rect, rect.width / 2), rect};
    for (int i = 0; i < 2; i++) {
        Series *guessing = charts[i]->series->pdata[0];
        if (curves[i].width < WIDE_LEGEND)
            g_clear_pointer(&guessing->name, g_free);
        draw_chart_pane(canvas, curves[i], charts[i], NULL);
    }
    draw_confusion(canvas, table, charts[2], charts[3], NULL);
}

void threshold_explain(const ThresholdCursor *cursor, const Fit *fit, Status *line)
{
    const double threshold = threshold_of(cursor, fit->run);
    const Roc *roc = fit->metrics->roc;
    const RocPoint *point = roc_at(roc, threshold);
    g_autofree char *title = g_strconcat("Threshold ", number_exact(threshold).text, NULL);
    g_autofree char *name = text_fit(fit->run->problem->classes[1], 14);
    status_set(line, INK_CHANGE, title, "finds %s of %s \"%s\" rows, with %s false alarm%s.",
               number_grouped(point->true_positives).text,
               number_grouped((gint64)roc->positives).text, name,
               number_grouped(point->false_positives).text, text_plural(point->false_positives));
}

/* A step is a hundredth. Near 0 and 1, where a rare class needs them, it is a thousandth. */
static double stepped(double threshold, int direction)
{
    const long next = lround(1000 * threshold) + direction;
    if (next <= 10 || next >= 990)
        return (double)CLAMP(next, 1, 999) / 1000;
    return (direction > 0 ? ceil((double)next / 10) : floor((double)next / 10)) / 100;
}

gboolean threshold_act(ThresholdCursor *cursor, App *app, Action action)
{
    double threshold = threshold_of(cursor, app_scene(app)->snapshot->run);
    if (action == ACTION_KEEP_THRESHOLD) {
        app_change(app, SETTING_THRESHOLD, number_exact(threshold).text);
        app_message(app, "The run now uses the threshold %s, and saves it for predict.",
                    number_exact(threshold).text);
        cursor->moved = FALSE;
        return TRUE;
    }
    const gboolean far = action == ACTION_UP || action == ACTION_DOWN;
    if (!far && action != ACTION_LEFT && action != ACTION_RIGHT)
        return FALSE;
    for (int i = 0; i < (far ? 10 : 1); i++)
        threshold = stepped(threshold, action == ACTION_RIGHT || action == ACTION_UP ? 1 : -1);
    *cursor = (ThresholdCursor){TRUE, threshold};
    return TRUE;
}
