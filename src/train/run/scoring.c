/* This file evaluates a run: it scores the weights on the training and validation rows, adds the
 * scores to the curve, keeps the best weights, and recovers from a divergence. */
#include "train/run/run_private.h"

#include <math.h>
#include <string.h>

/* Weights count as good while the training loss is under this many times its first value. */
#define BLOW_UP_FACTOR 4
/* Weights times rows that take about a tenth of a second to evaluate. */
#define SLOW_EVALUATION 2e9

static const Score no_score = {NAN, NAN, NAN};

/* Leaves the run's scores alone if it is given up. */
static gboolean score_sets(Run *run)
{
    Score scores[2] = {no_score, no_score};
    for (SetKind set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        const Rows rows = run_rows(run, set);
        if (rows.count > 0 && !net_score_until(run->learner->net, run->settings.loss, &rows,
                                               run->learner->give_up, &scores[set]))
            return FALSE;
    }
    memcpy(run->scores, scores, sizeof scores);
    return TRUE;
}

static gboolean has_blown_up(const Run *run)
{
    return !isfinite((float)run->scores[SET_TRAIN].loss) || !net_is_finite(run->learner->net);
}

void run_recover(Run *run)
{
    net_assign(&run->learner->net, run->good);
    learner_forget(run->learner);
    run->diverged = TRUE;
    if (!run->best)
        run->best_epoch = run->good_epoch;
    score_sets(run);
}

static void add_to_curve(Run *run)
{
    HistoryPoint point = {.epoch = run->epoch};
    for (SetKind set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        point.values[set][QUANTITY_LOSS] = (float)run->scores[set].loss;
        point.values[set][QUANTITY_SQUARED_ERROR] = (float)run->scores[set].squared_error;
        point.values[set][QUANTITY_ACCURACY] =
            run->problem->task == TASK_CLASSIFICATION ? (float)run->scores[set].accuracy : NAN;
    }
    history_truncate(run->history, run->epoch - 1); /* the stand-in for epoch 0 */
    history_add(run->history, &point);
}

gboolean run_out_of_patience(const Run *run)
{
    return run->best && run->settings.patience > 0 &&
           history_last(run->history)->epoch - run->best_epoch >= run->settings.patience;
}

/* Keeps the present weights as the best, as the last good ones, or as both with a single copy. */
static void keep_weights(Run *run, gboolean as_best, gboolean as_good)
{
    if (as_best && as_good)
        shared_net_replace(&run->best, NULL);
    if (as_good)
        shared_net_assign(&run->good, run->learner->net);
    if (as_best && as_good)
        shared_net_replace(&run->best, run->good);
    else if (as_best)
        shared_net_assign(&run->best, run->learner->net);
}

static void note_progress(Run *run)
{
    const double loss = run->scores[SET_VALIDATION].loss;
    const double first = run->history->points[0].values[SET_TRAIN][QUANTITY_LOSS];
    const gboolean validates = run_rows(run, SET_VALIDATION).count > 0;
    const gboolean is_best = validates && (!run->best || loss < run->best_loss);
    const gboolean is_good = run->scores[SET_TRAIN].loss <= MAX(BLOW_UP_FACTOR * first, 1);
    keep_weights(run, is_best, is_good);
    if (is_good)
        run->good_epoch = run->epoch;
    if (is_best || !validates)
        run->best_epoch = run->epoch;
    if (is_best) {
        run->best_loss = loss;
        run->patience_epoch = 0;
    } else if (run->patience_epoch == 0 && run_out_of_patience(run)) {
        run->patience_epoch = run->epoch;
    }
}

void run_forget_best(Run *run)
{
    shared_net_replace(&run->best, NULL);
    if (score_sets(run) && !has_blown_up(run))
        note_progress(run);
}

gboolean run_catch_up(Run *run)
{
    if (!run->unscored || !score_sets(run))
        return !run->unscored;
    run->unscored = FALSE;
    add_to_curve(run);
    if (has_blown_up(run))
        run_recover(run);
    else
        note_progress(run);
    return TRUE;
}

void run_begin_curve(Run *run)
{
    run->scores[SET_TRAIN] = run->scores[SET_VALIDATION] = no_score;
    run->unscored = TRUE;
    add_to_curve(run);
    const size_t rows = run_rows(run, SET_TRAIN).count + run_rows(run, SET_VALIDATION).count;
    if ((double)rows * (double)run->learner->net->block_size < SLOW_EVALUATION)
        run_catch_up(run);
}

gboolean run_has_fresh_change(const Run *run)
{
    const guint count = run->changes->len;
    return count > 0 && g_array_index(run->changes, Change, count - 1).update >= run->update;
}

Run *run_concluded_until(const Run *run, GiveUp give_up)
{
    Run *copy = run_copy(run);
    run_set_give_up(copy, give_up);
    copy->unscored |= run->position == 0 && history_last(run->history)->epoch < run->epoch;
    if (copy->unscored) {
        run_catch_up(copy);
    } else if (run->position > 0 || run_has_fresh_change(run)) {
        copy->unscored = !score_sets(copy);
        if (has_blown_up(copy))
            run_recover(copy);
    }
    run_set_give_up(copy, (GiveUp){0});
    return copy;
}

Run *run_concluded(const Run *run)
{
    return run_concluded_until(run, run->learner->give_up);
}

Stop run_concluded_stop(const Run *run, const Run *concluded, Stop stop)
{
    return concluded->diverged && !run->diverged ? STOP_DIVERGED : stop;
}
