/* This file drives the screen by calling it, and keeps the latest frame as text. */
#include "support/screen.h"

#include "support/check.h"
#include "support/runs.h"

#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)

void rig_resize(Rig *rig, int width, int height, Look look)
{
    screen_catch_up(rig->app, PATIENCE_US);
    canvas_free(rig->canvas);
    g_free(rig->text);
    rig->canvas = canvas_new(width, height, look);
    rig->canvas->cell_size = rig->cell_size;
    screen_draw(rig->app, rig->canvas);
    rig->text = canvas_to_text(rig->canvas);
}

static void redraw(Rig *rig)
{
    rig_resize(rig, rig->canvas->width, rig->canvas->height, rig->canvas->look);
}

Rig *rig_open(int width, int height, const char *source, const char *settings)
{
    return rig_open_run(width, height, run_from(source, settings), source, settings);
}

Rig *rig_open_run(int width, int height, Run *run, const char *source, const char *settings)
{
    Options options = options_from(settings);
    options.paused = TRUE;
    Rig *rig = g_new0(Rig, 1);
    rig->app = screen_new(run, source, &options, NULL);
    rig_resize(rig, width, height, (Look){TIER_BRAILLE, COLOURS_256});
    return rig;
}

void rig_close(Rig *rig)
{
    const Ending ending = screen_close(rig->app);
    snapshot_unref(ending.snapshot);
    g_free(ending.complaint);
    canvas_free(rig->canvas);
    g_free(rig->text);
    g_free(rig);
}

void rig_keys(Rig *rig, const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    for (char **name = split; *name; name++) {
        if (!key_from_name(*name))
            fail_msg("there is no key named '%s'", *name);
        screen_key(rig->app, key_from_name(*name));
        redraw(rig);
    }
}

void rig_type(Rig *rig, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        screen_key(rig->app, g_utf8_get_char(at));
    redraw(rig);
}

void rig_mouse(Rig *rig, Mouse mouse)
{
    screen_mouse(rig->app, mouse);
    redraw(rig);
}

void rig_click_on(Rig *rig, const char *text)
{
    assert_contains(rig->text, text);
    const int cell = (int)g_utf8_pointer_to_offset(rig->text, strstr(rig->text, text));
    const int line = rig->canvas->width + 1;
    rig_mouse(rig, (Mouse){cell % line, cell / line, 0});
}

void rig_wait(Rig *rig, const char *text)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_US;
    while (!strstr(rig->text, text)) {
        if (g_get_monotonic_time() > deadline) {
            g_printerr("%s", rig->text);
            fail_msg("\"%s\" never appeared", text);
        }
        g_usleep(2000);
        redraw(rig);
    }
}

const Run *rig_run(const Rig *rig)
{
    return app_scene(rig->app)->snapshot->run;
}
