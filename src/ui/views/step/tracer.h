/* A tracer keeps a trace up to date with the screen's snapshots. While a slow one is being worked
 * out, the previous one stays on show. A huge network gets a new one only when it is paused. */
#pragma once

#include "train/worked/trace.h"
#include "ui/view.h"

typedef struct Tracer Tracer;

Tracer *tracer_new(App *app);
void tracer_free(Tracer *tracer);

/* Frees the trace, which holds several copies of the network, until the next tracer_follow. */
void tracer_clear(Tracer *tracer);

/* Of the run's next update, or of the example that the scene's options name. NULL until there is
 * one for this run. Valid until the next call. */
Trace *tracer_follow(Tracer *tracer, const Scene *scene);

/* Whether the last trace returned is older than its scene. */
gboolean tracer_behind(const Tracer *tracer);

/* A number for the example that the options name; 0 if there is none that may be looked at. */
gint64 scene_what_if(const Scene *scene);
