/* This file moves a run forward, update by update, and holds the rules for when it stops. */
#include "train/run/run_private.h"

/* Weights times rows between two calls of run_train's callback: a few milliseconds. */
#define WORK_BETWEEN_CALLS 20000000

const char *const stop_names[] = {"none", "epochs", "patience", "error", "diverged", "interrupted"};

/* Does what is owed between two updates. Returns FALSE if the evaluation was given up. */
static gboolean settle(Run *run)
{
    if (!run_catch_up(run))
        return FALSE;
    run_apply_due(run);
    return TRUE;
}

gint64 run_advance(Run *run, gint64 updates)
{
    if (!settle(run))
        return 0;
    const Rows rows = run_rows(run, SET_TRAIN);
    const Rule rule = run_rule(run);
    const size_t first = run_next_position(run), left = rows.count - first;
    updates = MIN(updates, updates_for(left, rule.batch));
    if (run->applied < run->changes->len)
        updates =
            MIN(updates, g_array_index(run->changes, Change, run->applied).update - run->update);
    if (updates <= 0)
        return 0;

    const size_t wanted = MIN((size_t)updates * rule.batch, left);
    const size_t done = learner_train(run->learner, &rule, &rows, run->order + first, wanted);
    if (done < wanted)
        updates = updates_for(done, rule.batch);
    run->update += updates;
    run->position = MAX(run->position, first + done);
    run->diverged &= done == 0;
    if (run->position == rows.count) {
        run->position = 0;
        run->epoch++;
        run_shuffle(run);
        run->unscored = run->epoch % run->settings.eval_every == 0;
    }
    settle(run);
    return updates;
}

Limits run_limits_reached(const Run *run)
{
    const Settings *settings = &run->settings;
    Limits limits = 0;
    if (run->epoch >= settings->epochs)
        limits |= REACHED_EPOCHS;
    if (settings->updates > 0 && run->update >= settings->updates)
        limits |= REACHED_UPDATES;
    if (settings->stop_error > 0 && run->scores[SET_TRAIN].loss <= settings->stop_error)
        limits |= REACHED_ERROR;
    if (run_out_of_patience(run))
        limits |= REACHED_PATIENCE;
    return limits;
}

Stop stop_for_limits(Limits limits)
{
    if (limits & REACHED_ERROR)
        return STOP_ERROR;
    if (limits & REACHED_PATIENCE)
        return STOP_PATIENCE;
    return limits ? STOP_EPOCHS : STOP_NONE;
}

gint64 run_updates_left(const Run *run)
{
    return run->update < run->settings.updates ? run->settings.updates - run->update : G_MAXINT64;
}

Stop run_stop(const Run *run)
{
    const Limits limits = run_limits_reached(run);
    /* A change that is made after a divergence may cure it, so the run goes on if it can. */
    if (run->diverged &&
        (limits & (REACHED_EPOCHS | REACHED_UPDATES) || !run_has_fresh_change(run)))
        return STOP_DIVERGED;
    return stop_for_limits(limits);
}

static gint64 updates_between_calls(const Run *run)
{
    const size_t batch = settings_batch_size(&run->settings, run->problem);
    const size_t speedup = CLAMP(batch / 4, 1, 8); /* of batches over single rows */
    return 1 + (gint64)(speedup * WORK_BETWEEN_CALLS / (run->learner->net->block_size * batch));
}

Stop run_train(Run *run, gboolean (*keep_going)(const Run *run, void *context), void *context)
{
    Stop stop = settle(run) ? run_stop(run) : STOP_INTERRUPTED;
    while (stop == STOP_NONE) {
        const gint64 updates = updates_between_calls(run), left = run_updates_left(run);
        const gboolean given_up = run_advance(run, MIN(updates, left)) == 0 || run->unscored;
        stop = given_up ? STOP_INTERRUPTED : run_stop(run);
        const gboolean goes_on = !keep_going || keep_going(run, context);
        if (stop == STOP_NONE && (!goes_on || give_up_now(run->learner->give_up)))
            stop = STOP_INTERRUPTED;
    }
    return stop;
}
