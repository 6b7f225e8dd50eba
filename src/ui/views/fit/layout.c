#include "ui/views/fit/layout.h"

#include "ui/draw/confusion.h"

#define WIDE 76
#define TALL 32

/* A unit's output over two pixels of an image says nothing. The Weights view has its picture. */
static gboolean suits(const Problem *problem, FitPart page)
{
    return page == FIT_ROC ? problem->class_count == 2 : page != FIT_UNITS || !problem->image_width;
}

int fit_pages(const Problem *problem, FitPart pages[FIT_PART_COUNT])
{
    static const FitPart orders[][7] = {
        {FIT_SCORES, FIT_WORST, FIT_ROC, FIT_PLANE, FIT_UNITS, FIT_SPACE, FIT_EXAMPLE},
        {FIT_PLANE, FIT_UNITS, FIT_SPACE, FIT_SCORES, FIT_WORST, FIT_ROC, FIT_EXAMPLE},
    };
    const FitPart *order = orders[response_plane_shows_all(problem)];
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(orders[0]); i++)
        if (suits(problem, order[i]))
            pages[count++] = order[i];
    return count;
}

const char *fit_page_name(const Problem *problem, FitPart page)
{
    static const char *const names[FIT_PART_COUNT] = {
        [FIT_UNITS] = "hidden units", [FIT_SPACE] = "hidden space",
        [FIT_WORST] = "errors",       [FIT_ROC] = "ROC",
        [FIT_EXAMPLE] = "try one",
    };
    if (page == FIT_SCORES)
        return problem->class_count ? "confusion" : "predicted";
    if (page != FIT_PLANE)
        return names[page];
    if (input_window_choices(problem) == 1)
        return "curve";
    return problem->class_count ? "boundary" : "surface";
}

static void lay_out_plane(Rect *panes, const Run *run, Rect area)
{
    const gboolean has_units = run->learner->net->depth > 1 && suits(run->problem, FIT_UNITS);
    const gboolean tall = area.height >= TALL;
    if (area.width >= WIDE && (has_units || tall)) {
        Rect side = rect_cut_right(&area, area.width * (tall ? 7 : 6) / 16);
        if (tall)
            panes[FIT_SCORES] = has_units ? rect_cut_bottom(&side, side.height * 2 / 5) : side;
        if (has_units)
            panes[FIT_UNITS] = side;
    }
    panes[FIT_PLANE] = area;
}

/* The error of a single output says nothing new, so it gets no pane. */
static void lay_out_errors(Rect *panes, const Problem *problem, Rect area, gboolean with_example)
{
    const gboolean with_outputs = problem->outputs > 1;
    Rect side = {0};
    if (with_outputs || with_example)
        side = area.width >= WIDE ? rect_cut_right(&area, area.width * 3 / 8)
                                  : rect_cut_bottom(&area, area.height / 3);
    if (with_example)
        panes[FIT_EXAMPLE] = rect_cut_bottom(&side, with_outputs ? side.height / 2 : side.height);
    panes[FIT_WORST] = area;
    panes[FIT_OUTPUTS] = side;
}

FitLayout fit_layout(const Run *run, FitPart page, Rect area)
{
    FitLayout layout = {0};
    Rect *panes = layout.panes;
    const gboolean large = area.width >= WIDE && area.height >= TALL;
    const int third = area.height / 3;
    if (page == FIT_PLANE) {
        lay_out_plane(panes, run, area);
    } else if (page == FIT_WORST) {
        lay_out_errors(panes, run->problem, area, large || run->problem->outputs == 1);
    } else {
        if ((page == FIT_SPACE || page == FIT_EXAMPLE) && area.width >= WIDE &&
            response_plane_shows_all(run->problem))
            panes[FIT_PLANE] = rect_cut_left(&area, area.width / 2);
        if (page == FIT_SCORES && large &&
            area.height - third >= confusion_height(run->problem->class_count) + 2)
            lay_out_errors(panes, run->problem, rect_cut_bottom(&area, third), FALSE);
        panes[page] = area;
    }
    return layout;
}
