/* This draws one frame: the view, the bars, and any dialog on top of them. */
#include "ui/bars/bars.h"
#include "ui/core.h"

static void draw_view(const App *app, OpenView open, Canvas *canvas, Rect area)
{
    if (!open.view)
        return;
    const Rect outer = canvas_clip(canvas, area);
    open.view->draw(open.state, &app->scene, canvas, area);
    canvas->clip = outer;
}

static int panel_rows(const App *app, Canvas *canvas)
{
    const View *panel = app->panel.view;
    if (!panel)
        return 0;
    return panel->rows ? panel->rows(app->panel.state, &app->scene, canvas, canvas->width)
                       : canvas->height;
}

static void draw_too_small(const App *app, Canvas *canvas)
{
    g_autofree char *progress = bars_progress(app);
    g_autofree char *text = g_strdup_printf("Too small: mlpscope needs %dx%d. q quits.\n%s",
                                            LAYOUT_LEAST_WIDTH, LAYOUT_LEAST_HEIGHT, progress);
    canvas_paragraph(canvas, canvas_bounds(canvas), INK_TEXT, text);
}

void screen_draw(App *app, Canvas *canvas)
{
    g_array_set_size(app->buttons, 0);
    app->layout = layout_screen(canvas->width, canvas->height, panel_rows(app, canvas));
    if (!app->layout.usable) {
        draw_too_small(app, canvas);
        return;
    }
    rect_cut_bottom(&app->layout.view, app->advice_rows);
    app->pane_choice.count = 0;
    if (!app_view_is_covered(app)) {
        draw_view(app, app->views[app->view], canvas, app->layout.view);
        draw_view(app, app->panel, canvas, app->layout.panel);
    }
    bars_draw_title(app, canvas);
    bars_draw_tabs(app, canvas);
    bars_draw_status(app, canvas);
    editor_draw(app, canvas, app->layout.settings);
    bars_draw_keys(app, canvas);
    if (app->dialog)
        app->dialog->draw(app->dialog, canvas, &app->layout);
}
