#include "ui/player/pace.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

#define WATCHABLE_ROWS 2000.0 /* a second */
#define SECONDS_TO_DOUBLE 2.0 /* the number of epochs, roughly */
#define FASTEST_RUNG 10000.0
#define SLACK 1.001

double round_rung(double value)
{
    return number_round_down(fmax(value * SLACK, 1));
}

double pace_watchable(const Run *run)
{
    const double starting = WATCHABLE_ROWS / (double)run->problem->sets[SET_TRAIN].count;
    /* Once early stopping would have ended the run, there is nothing more to hurry towards. */
    const gint64 patience = run->settings.patience;
    const gint64 epochs = patience > 0 ? MIN(run->epoch, run->best_epoch + patience) : run->epoch;
    return CLAMP(round_rung(fmax(starting, (double)epochs / SECONDS_TO_DOUBLE)), 5, 200);
}

/* Below one epoch a second the rungs count updates, and from there on epochs. */
static double rung_below(double pace, double updates)
{
    pace /= SLACK * SLACK;
    return pace > 1 ? round_rung(pace) : round_rung(pace * updates) / updates;
}

static double rung_above(double pace, double updates)
{
    if (pace * SLACK >= 1)
        return round_rung(2.5 * round_rung(pace));
    return fmin(round_rung(2.5 * round_rung(pace * updates)) / updates, 1);
}

gboolean pace_is_flat_out(double pace, double speed)
{
    return pace == PACE_MAX || (speed > 0 && speed < pace / 2);
}

double pace_nudged(const Run *run, double pace, double speed, int direction)
{
    const double updates = (double)run_updates_per_epoch(run);
    if (direction > 0)
        return pace == PACE_MAX || pace >= FASTEST_RUNG ? PACE_MAX : rung_above(pace, updates);
    if (speed > 0 && pace_is_flat_out(pace, speed))
        return fmin(rung_below(speed, updates), FASTEST_RUNG);
    return pace == PACE_MAX ? FASTEST_RUNG : rung_below(pace, updates);
}

static NumberText rate_text(double rate)
{
    return rate >= 10 ? number_grouped(llround(rate)) : number_exact(round(rate * 100) / 100);
}

NumberText pace_text(const Run *run, double pace, double speed)
{
    NumberText out;
    const double updates = pace * run_updates_per_epoch(run);
    if (pace == PACE_MAX && speed <= 0)
        g_strlcpy(out.text, "max", sizeof out.text);
    else if (pace_is_flat_out(pace, speed))
        snprintf(out.text, sizeof out.text, "max %.16s/s", rate_text(speed).text);
    else if (pace * SLACK < 1)
        snprintf(out.text, sizeof out.text, "%.16s update%s/s", rate_text(updates).text,
                 fabs(updates - 1) < 0.005 ? "" : "s");
    else
        snprintf(out.text, sizeof out.text, "%.16s/s", rate_text(pace).text);
    return out;
}
