#include "ui/throttle.h"

#define LEAST_REST_US 33000
#define MOST_REST_US 400000
#define DRAWING_SHARE 6  /* drawing takes at most one part in this many of a core */
#define CROWDED_SHARE 20 /* or this many, painting included, while training uses every core */
#define SPARE_CORE 0.75  /* the idle share of one core that counts as room for painting */

#define BYTES_A_CELL 16.0      /* a second, on average: 70 KB at 120x36 */
#define LEAST_CELLS (120 * 36) /* a smaller terminal is allowed as much */

void throttle_note_frame(Throttle *throttle, gint64 began, gint64 painting)
{
    const gint64 drawing = g_get_monotonic_time() - began;
    const clock_t processor = clock();
    const double used = (double)(processor - throttle->processor) * G_USEC_PER_SEC / CLOCKS_PER_SEC;
    const double cores =
        (used - (double)(drawing + painting)) / (double)(began - throttle->drawn_at);
    const gint64 rest = cores > g_get_num_processors() - SPARE_CORE
                            ? CROWDED_SHARE * (drawing + painting)
                            : DRAWING_SHARE * drawing;
    throttle->drawn_at = began;
    throttle->processor = processor;
    throttle->rested_at = began + CLAMP(rest, LEAST_REST_US, MOST_REST_US);
}

/* Time that went unused is saved up, so that one large frame causes no pause. */
void throttle_note_text(Throttle *throttle, size_t bytes, const Canvas *frame)
{
    const double rate = BYTES_A_CELL * MAX(frame->width * frame->height, LEAST_CELLS);
    throttle->sent_at = MAX(throttle->sent_at, g_get_monotonic_time() - MOST_REST_US) +
                        (gint64)((double)bytes / rate * G_USEC_PER_SEC);
}

gint64 throttle_wait(const Throttle *throttle)
{
    return MAX(MAX(throttle->rested_at, throttle->sent_at) - g_get_monotonic_time(), 0);
}
