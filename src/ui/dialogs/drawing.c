#include "ui/dialogs/drawing.h"

#include "base/error.h"
#include "base/output.h"
#include "base/text.h"
#include "ui/dialogs/dialog.h"
#include "ui/dialogs/sketch.h"
#include "ui/draw/chart.h"
#include "ui/files/paths.h"
#include "ui/player/restart.h"

#include <math.h>

#define REFIT_PACE 500 /* epochs a second */

typedef struct {
    Dialog dialog;
    App *app;
    const char *path; /* interned */
    guint64 earlier;  /* the generation of the run before the drawing, which may be of this file */
    GArray *points;   /* of SketchPoint */
    SketchPoint cursor; /* with the class that is being drawn */
    ChartFrame frame;   /* as last drawn */
} Drawing;

/* The run of the drawing, or NULL while there are too few classes to have one. */
static const Run *fitted_run(const Drawing *drawing)
{
    const Snapshot *snapshot = app_scene(drawing->app)->snapshot;
    const gboolean is_own =
        snapshot->source == drawing->path && snapshot->generation != drawing->earlier;
    return is_own && sketch_count_classes(drawing->points) >= 2 ? snapshot->run : NULL;
}

static Settings first_settings(void)
{
    static const struct {
        SettingId id;
        const char *value;
    } chosen[] = {
        {SETTING_HIDDEN, "8"},     {SETTING_ACTIVATION, "tanh"}, {SETTING_EPOCHS, "1000"},
        {SETTING_INPUTS, "x1,x2"}, {SETTING_TARGET, "class"},    {SETTING_SPLIT, "100,0,0"},
    };
    Settings settings = settings_initial();
    for (size_t i = 0; i < G_N_ELEMENTS(chosen); i++)
        settings_set(&settings, chosen[i].id, chosen[i].value, NULL);
    return settings;
}

/* Each change starts a new run, so that the file and a command line are enough to repeat it. */
static void refit(const Drawing *drawing)
{
    App *app = drawing->app;
    if (sketch_count_classes(drawing->points) < 2)
        return;
    const Run *run = fitted_run(drawing);
    const Settings settings = run ? restart_settings(run) : first_settings();
    app_reread(app, drawing->path, &settings);
    app_set_pace(app, REFIT_PACE);
    app_pause(app, FALSE);
}

static void save_and_refit(const Drawing *drawing)
{
    g_autoptr(GError) error = NULL;
    if (sketch_write(drawing->points, drawing->path, &error))
        refit(drawing);
    else
        app_complain(drawing->app, error);
}

/* The nearest point that is at most so many cells from the cursor, or −1. */
static int point_near_cursor(const Drawing *drawing, double cells)
{
    const Rect area = drawing->frame.area;
    return sketch_find(drawing->points, drawing->cursor.x, drawing->cursor.y,
                       cells * 2 * SKETCH_REACH / MAX(area.width, 1),
                       cells * 2 * SKETCH_REACH / MAX(area.height, 1));
}

static gboolean remove_point(Drawing *drawing, double cells)
{
    const int index = point_near_cursor(drawing, cells);
    if (index >= 0)
        g_array_remove_index(drawing->points, index);
    return index >= 0;
}

static void add_or_remove_point(Drawing *drawing)
{
    if (!remove_point(drawing, 0.5))
        g_array_append_val(drawing->points, drawing->cursor);
    save_and_refit(drawing);
}

static void put_cursor(Drawing *drawing, double x, double y)
{
    /* Adding 0 turns −0 into 0. */
    drawing->cursor.x = round(100 * CLAMP(x, -SKETCH_REACH, SKETCH_REACH)) / 100 + 0.0;
    drawing->cursor.y = round(100 * CLAMP(y, -SKETCH_REACH, SKETCH_REACH)) / 100 + 0.0;
}

/* From A to the last letter that has a point. */
static int letters_used(const Drawing *drawing)
{
    int count = 1;
    for (guint i = 0; i < drawing->points->len; i++)
        count = MAX(count, g_array_index(drawing->points, SketchPoint, i).class_index + 1);
    return count;
}

/* Goes round the classes that have been drawn and one more. */
static void next_class(Drawing *drawing, int direction)
{
    const int count = MIN(letters_used(drawing) + 1, SKETCH_CLASSES);
    drawing->cursor.class_index = (drawing->cursor.class_index + direction + count) % count;
}

static void finish(const Drawing *drawing, App *app)
{
    app_open_dialog(app, NULL);
    app_set_pace(app, 0);
    if (fitted_run(drawing))
        app_message(app, "Your points are in %s. Press 4 to see the fit.", drawing->path);
    else
        app_message(app, "A network needs points of two classes, so the drawing has no run.");
}

/* The keys for the rate, the momentum and the hidden units work as they do everywhere. */
static void change_setting_by(App *app, Key key)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_table[action].direction != 0 && action_has_key(action, key))
            app_nudge(app, action_table[action].setting, action_table[action].direction, 0);
}

static void take_key(Dialog *dialog, App *app, Key key)
{
    Drawing *drawing = (Drawing *)dialog;
    const int across = (key == KEYS_RIGHT) - (key == KEYS_LEFT);
    const int up = (key == KEYS_UP) - (key == KEYS_DOWN);
    if (across || up) {
        /* A step must be at least a row, or the cursor would sometimes seem not to move. */
        const double step_up = drawing->frame.area.height >= 4 * SKETCH_REACH ? 0.5 : 1;
        put_cursor(drawing, drawing->cursor.x + across * 0.5, drawing->cursor.y + up * step_up);
    } else if (key == ' ' || key == KEYS_ENTER) {
        add_or_remove_point(drawing);
    } else if (key == KEYS_DELETE || key == KEYS_BACKSPACE) {
        if (remove_point(drawing, INFINITY))
            save_and_refit(drawing);
    } else if (key == KEYS_TAB || key == KEYS_BACK_TAB) {
        next_class(drawing, key == KEYS_TAB ? 1 : -1);
    } else if (key >= '1' && key < '1' + SKETCH_CLASSES) {
        drawing->cursor.class_index = (int)(key - '1');
    } else if (key == KEYS_ESCAPE || key == 'q') {
        finish(drawing, app);
    } else if (fitted_run(drawing)) {
        change_setting_by(app, key);
        app_pause(app, FALSE);
    }
}

static void take_mouse(Dialog *dialog, App *app G_GNUC_UNUSED, Mouse mouse)
{
    Drawing *drawing = (Drawing *)dialog;
    if (mouse.wheel) {
        next_class(drawing, -mouse.wheel);
    } else if (rect_contains(drawing->frame.area, mouse.x, mouse.y)) {
        put_cursor(drawing, frame_x(&drawing->frame, mouse.x), frame_y(&drawing->frame, mouse.y));
        add_or_remove_point(drawing);
    }
}

static void draw_instructions(const Drawing *drawing, int class_count, Canvas *canvas, Rect rect)
{
    const int class_index = drawing->cursor.class_index;
    const int x = canvas_text(canvas, rect.x, rect.y, INK_TEXT, "Drawing class ");
    canvas_printf(canvas, x, rect.y, pen_ink(class_pen(class_index, class_count)) | BOLD, "%s %c",
                  canvas_marker(canvas, class_index), 'A' + class_index);
    const Run *run = fitted_run(drawing);
    g_autofree char *progress =
        run ? g_strdup_printf("The network gets %.0f%% of the %u points right.",
                              100 * run->scores[SET_TRAIN].accuracy, drawing->points->len)
            : g_strdup("Training starts once there are points of two classes.");
    g_autofree char *text =
        g_strdup_printf("\n%s\n\nA click or Space adds a point, or removes the one that is there. "
                        "Tab changes the class.",
                        progress);
    rect_cut_top(&rect, 1);
    canvas_paragraph(canvas, rect, INK_TEXT, text);
}

static void draw(Dialog *dialog, Canvas *canvas, const Layout *layout)
{
    Drawing *drawing = (Drawing *)dialog;
    g_autofree char *title = g_strconcat("Draw your own: ", drawing->path, NULL);
    Rect inside = dialog_frame(canvas, layout->body, title);
    /* A cell is about twice as high as it is wide, so this makes the plane roughly square. */
    const Rect plane = rect_cut_left(&inside, MIN(inside.height * 5 / 2 + 6, inside.width - 20));
    const int class_count = MAX(MAX(letters_used(drawing), drawing->cursor.class_index + 1), 2);
    draw_instructions(drawing, class_count, canvas, rect_inset(inside, 1, 1));
    g_autoptr(Chart) chart = sketch_chart(drawing->points, class_count, fitted_run(drawing));
    drawing->frame =
        draw_chart(canvas, plane, chart, &(ChartCursor){drawing->cursor.x, drawing->cursor.y});

    /* In cells the cursor would hide a point that has just been added. */
    const int under = point_near_cursor(drawing, 0.5);
    if (under >= 0 && !canvas_has_pictures(canvas))
        canvas_text(
            canvas, frame_column(&drawing->frame, drawing->cursor.x),
            frame_row(&drawing->frame, drawing->cursor.y), ON(INK_ACTIVE),
            canvas_marker(canvas, g_array_index(drawing->points, SketchPoint, under).class_index));
}

static void destroy(Dialog *dialog)
{
    g_array_unref(((Drawing *)dialog)->points);
    g_free(dialog);
}

static gboolean take_path(App *app, const char *text, void *context G_GNUC_UNUSED, GError **error)
{
    static const char *const hints[] = {"arrows", "move", "space",  "add", "del",  "remove", "tab",
                                        "class",  "h/H",  "hidden", "esc", "done", NULL};
    g_autofree char *path = path_expand(text);
    if (!g_str_has_suffix(path, ".csv"))
        return fail_with(error, "End the name in .csv.");
    g_autoptr(GArray) points = g_file_test(path, G_FILE_TEST_EXISTS)
                                   ? sketch_read(path)
                                   : g_array_new(FALSE, FALSE, sizeof(SketchPoint));
    if (!points)
        return fail_with(error,
                         "That file is not a drawing, and would be lost. Type another name.");
    if (!output_check(path, error))
        return FALSE;
    Drawing *drawing = g_new(Drawing, 1);
    *drawing =
        (Drawing){.dialog = {draw, take_key, take_mouse, destroy, hints, .replaces_view = TRUE},
                  .app = app,
                  .path = text_intern(path),
                  .earlier = app_scene(app)->snapshot->generation,
                  .points = g_steal_pointer(&points)};
    app_pause(app, TRUE);
    app_open_dialog(app, &drawing->dialog);
    refit(drawing);
    return TRUE;
}

void drawing_begin(App *app)
{
    const char *source = app_scene(app)->snapshot->source;
    g_autoptr(GArray) live_points = sketch_read(source);
    prompt_open(app, "Name a new file for your points, or an earlier drawing to go on with it.",
                "Draw into", live_points ? source : path_beside("drawing.csv"), take_path, NULL);
}
