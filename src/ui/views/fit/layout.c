/* Names the pages of the Fit view, orders them, and lays out their panes. */
#include "ui/views/fit/layout.h"

#include "ui/draw/confusion.h"

#define WIDE 76
#define TALL 32

FitPage fit_page_at(const Problem *problem, int tab)
{
    static const FitPage scores_first[] = {PAGE_SCORES, PAGE_ERRORS, PAGE_PLANE, PAGE_UNITS,
                                           PAGE_PREDICT};
    return response_plane_shows_all(problem) ? (FitPage)tab : scores_first[tab];
}

const char *fit_page_name(const Problem *problem, FitPage page)
{
    static const char *const names[][PAGE_COUNT] = {
        {"surface", "hidden units", "predicted", "errors", "try an example"},
        {"boundary", "hidden units", "confusion", "errors", "try an example"},
    };
    return page == PAGE_PLANE && input_window_choices(problem) == 1
               ? "curve"
               : names[problem->class_count > 0][page];
}

static void lay_out_plane(FitLayout *layout, const Run *run, Rect area)
{
    const gboolean has_units = run->learner->net->depth > 1, tall = area.height >= TALL;
    if (area.width >= WIDE && (has_units || tall)) {
        Rect side = rect_cut_right(&area, area.width * (tall ? 7 : 6) / 16);
        if (tall)
            layout->parts[FIT_SCORES] =
                has_units ? rect_cut_bottom(&side, side.height * 2 / 5) : side;
        if (has_units)
            layout->parts[FIT_UNITS] = side;
    }
    layout->parts[FIT_PLANE] = area;
}

static void lay_out_errors(FitLayout *layout, Rect area, gboolean with_example)
{
    Rect side = area.width >= WIDE ? rect_cut_right(&area, area.width * 2 / 5 + 1)
                                   : rect_cut_bottom(&area, area.height / 3);
    if (with_example)
        layout->example = rect_cut_bottom(&side, side.height * 3 / 5);
    layout->parts[FIT_WORST] = area;
    layout->parts[FIT_OUTPUTS] = side;
}

FitLayout fit_layout(const Run *run, FitPage page, Rect area)
{
    FitLayout layout = {0};
    const gboolean large = area.width >= WIDE && area.height >= TALL;
    const int errors_height = area.height / 3;
    if (page == PAGE_PLANE) {
        lay_out_plane(&layout, run, area);
    } else if (page == PAGE_UNITS) {
        layout.parts[FIT_UNITS] = area;
    } else if (page == PAGE_SCORES) {
        if (large && area.height - errors_height >= confusion_height(run->problem->class_count) + 2)
            lay_out_errors(&layout, rect_cut_bottom(&area, errors_height), FALSE);
        layout.parts[FIT_SCORES] = area;
    } else if (page == PAGE_ERRORS) {
        lay_out_errors(&layout, area, large);
    } else {
        layout.example = area;
    }
    return layout;
}
