/* The whole screen inside the test's own process, with no terminal: quick, and open to inspection
 * through app_scene. */
#pragma once

#include "ui/screen.h"

typedef struct {
    App *app;
    Canvas *canvas; /* the latest frame */
    char *text;
    PixelSize cell_size; /* set it, and the next frames have pictures */
} Rig;

/* Paused, in braille and colour. `settings` are words such as "hidden=4 rate=0.5", or "". */
Rig *rig_open(int width, int height, const char *source, const char *settings);
Rig *rig_open_run(int width, int height, Run *run, const char *source, const char *settings);
void rig_close(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_close)

/* Each of these waits until the training thread has obeyed, and draws a frame. Keys are named as
 * key_from_name reads them, with spaces between. */
void rig_keys(Rig *rig, const char *names);
void rig_type(Rig *rig, const char *text);
void rig_mouse(Rig *rig, Mouse mouse);
void rig_click_on(Rig *rig, const char *text); /* where it first stands on the screen */
void rig_resize(Rig *rig, int width, int height, Look look);

/* Draws frames until the text is on one; fails, showing the screen, after a generous time. */
void rig_wait(Rig *rig, const char *text);

const Run *rig_run(const Rig *rig);
