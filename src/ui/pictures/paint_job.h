/* A PaintJob draws and encodes the pictures of one frame, on a thread of its own, so that keys
 * never wait for them. It leaves out whatever the terminal already shows. */
#pragma once

#include "term/terminal.h"
#include "ui/pictures/encode.h"
#include "ui/pictures/picture.h"

#include <pthread.h>
#include <stdatomic.h>

/* A rectangle of cells that all show one picture. A dialog cuts a picture into several. */
typedef struct {
    Rect rect;
    const Picture *picture;
    guint32 id;         /* of its image, for kitty */
    Bitmap before;      /* what the terminal shows there; without a surface if that is unknown */
    Bitmap after;       /* the job's results */
    GPtrArray *packets; /* none if nothing has changed */
    gboolean obsolete;  /* it has left the screen since; only the screen's thread uses this */
} Patch;

typedef struct {
    GArray *patches;
    GPtrArray *pictures; /* which the patches point into */
    TerminalGraphics graphics;
    SixelPalette *palette; /* borrowed */
    size_t packet_size;    /* 0 until it is started */

    pthread_t thread;
    gint64 took;      /* microseconds */
    atomic_bool done; /* then it calls terminal_wake */
} PaintJob;

/* The patches of a canvas, in a job that is not yet started. */
PaintJob *paint_job_new(const Canvas *canvas);
void paint_job_start(PaintJob *job);
void paint_job_free(PaintJob *job); /* waits for it, if it was started */
