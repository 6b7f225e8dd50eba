#include "ui/panels/fit_panel.h"

#include "ui/draw/confusion.h"
#include "ui/draw/pane.h"

gboolean fit_panel_is_picture(const Problem *problem)
{
    return response_plane_shows_all(problem) || !problem->class_count;
}

int fit_panel_columns(const Problem *problem, int height)
{
    if (fit_panel_is_picture(problem))
        return 2 * height + 10; /* a square, and its axes */
    return MAX(confusion_width(problem->classes, problem->sets[judged_set(problem)].count) + 4, 44);
}

static void draw(LivePicture *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect,
                 unsigned shown)
{
    const Problem *problem = snapshot->run->problem;
    const FitPart part = response_plane_shows_all(problem) ? FIT_PLANE : FIT_SCORES;
    FitChoice choice = {.plane.up = input_window_choices(problem) > 1, .set = judged_set(problem)};
    choice.wanted[part] = TRUE;
    const Fit *fit = live_picture_ask(panel, snapshot, &choice);
    if (!fit)
        draw_waiting(canvas, draw_pane(canvas, rect, "Fit"));
    else if (part == FIT_PLANE)
        draw_fit_plane(canvas, rect, fit, shown, NULL);
    else
        draw_fit_scores(canvas, rect, fit, NULL);
}

void fit_panel_draw(LivePicture *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect)
{
    draw(panel, snapshot, canvas, rect, SHOW_SCORE);
}

/* A lesson quotes the loss, and a student would take the RMSE for it. */
void fit_panel_draw_alone(LivePicture *panel, const Scene *scene, Canvas *canvas, Rect rect)
{
    const gboolean scored = scene->snapshot->run->problem->class_count || !scene->in_lesson;
    draw(panel, scene->snapshot, canvas, rect,
         SHOW_LOSS | (scored ? SHOW_SCORE : 0) | (scene->in_lesson ? SHOW_SQUARE : 0));
}

void fit_panel_export(LivePicture *panel, Figure *figure)
{
    const Fit *fit = live_picture_latest(panel);
    for (FitPart part = 0; fit && part < FIT_PART_COUNT; part++)
        figure_share(figure, fit->parts[part]);
}
