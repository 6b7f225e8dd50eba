#include "train/run/run_private.h"

#include <math.h>

/* Weights count as good while the training loss is under this many times its first value. */
#define BLOW_UP_FACTOR 4
/* Weights times rows between two calls of run_train's callback: a few milliseconds. */
#define WORK_BETWEEN_CALLS 20000000

const char *const stop_names[] = {"none", "epochs", "patience", "error", "diverged", "interrupted"};

static Net *copy_if_any(const Net *net)
{
    return net ? net_copy(net) : NULL;
}

Run *run_copy(const Run *run)
{
    Run *copy = g_memdup2(run, sizeof *run);
    copy->problem = problem_ref(run->problem);
    copy->start_weights = copy_if_any(run->start_weights);
    copy->changes = g_array_copy(run->changes);
    copy->learner = learner_copy(run->learner);
    copy->order = g_memdup2(run->order, run_rows(run, SET_TRAIN).count * sizeof *run->order);
    copy->history = history_copy(run->history);
    copy->best = copy_if_any(run->best);
    copy->good = net_copy(run->good);
    return copy;
}

void run_free(Run *run)
{
    if (!run)
        return;
    problem_unref(run->problem);
    g_clear_pointer(&run->start_weights, net_free);
    g_array_unref(run->changes);
    learner_free(run->learner);
    g_free(run->order);
    history_free(run->history);
    g_clear_pointer(&run->best, net_free);
    net_free(run->good);
    g_free(run);
}

Rows run_rows(const Run *run, SetKind set)
{
    const Examples *examples = &run->problem->sets[set];
    return (Rows){examples->x, examples->r, examples->count};
}

static size_t batch_size(const Run *run)
{
    const size_t rows = run_rows(run, SET_TRAIN).count;
    return run->settings.batch == BATCH_ALL ? rows : MIN((size_t)run->settings.batch, rows);
}

size_t run_next_batch(const Run *run)
{
    return MIN(batch_size(run), run_rows(run, SET_TRAIN).count - run->position);
}

static gint64 updates_for(size_t rows, size_t batch)
{
    return (gint64)((rows + batch - 1) / batch);
}

gint64 run_updates_per_epoch(const Run *run)
{
    return updates_for(run_rows(run, SET_TRAIN).count, batch_size(run));
}

double run_progress(const Run *run)
{
    return (double)run->epoch + (double)run->position / (double)run_rows(run, SET_TRAIN).count;
}

Rule run_rule(const Run *run)
{
    const Settings *settings = &run->settings;
    return (Rule){
        .loss = settings->loss,
        .optimizer = settings->optimizer,
        .rate = (float)(settings->rate / (1 + settings->decay * (double)run->epoch)),
        .momentum = (float)settings->momentum,
        .l1 = (float)settings->l1,
        .l2 = (float)settings->l2,
        .batch = batch_size(run),
        .sum_batch = settings->sum_batch,
        .freeze_bias = settings->freeze_bias,
    };
}

void run_shuffle(Run *run)
{
    const size_t rows = run_rows(run, SET_TRAIN).count;
    for (size_t i = 0; i < rows; i++)
        run->order[i] = (uint32_t)i;
    if (run->settings.no_shuffle)
        return;
    Random random = random_stream(run->settings.seed, RANDOM_SHUFFLE, run->epoch);
    random_shuffle(&random, run->order, rows);
}

static void score_sets(Run *run)
{
    for (SetKind set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        const Rows rows = run_rows(run, set);
        run->scores[set] = rows.count > 0 ? net_score(run->learner->net, run->settings.loss, &rows)
                                          : (Score){NAN, NAN, NAN};
    }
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
    history_add(run->history, &point);
}

static gboolean out_of_patience(const Run *run)
{
    return run->best && run->settings.patience > 0 &&
           history_last(run->history)->epoch - run->best_epoch >= run->settings.patience;
}

static void note_best(Run *run)
{
    const double loss = run->scores[SET_VALIDATION].loss;
    if (run_rows(run, SET_VALIDATION).count == 0) {
        run->best_epoch = run->epoch;
    } else if (!run->best || loss < run->best_loss) {
        net_assign(&run->best, run->learner->net);
        run->best_epoch = run->epoch;
        run->best_loss = loss;
        run->patience_epoch = 0;
    } else if (run->patience_epoch == 0 && out_of_patience(run)) {
        run->patience_epoch = run->epoch;
    }
}

void run_evaluate(Run *run)
{
    score_sets(run);
    add_to_curve(run);
    if (has_blown_up(run)) {
        run_recover(run);
        return;
    }
    note_best(run);
    const double first = run->history->points[0].values[SET_TRAIN][QUANTITY_LOSS];
    if (run->scores[SET_TRAIN].loss <= MAX(BLOW_UP_FACTOR * first, 1)) {
        net_assign(&run->good, run->learner->net);
        run->good_epoch = run->epoch;
    }
}

gint64 run_advance(Run *run, gint64 updates)
{
    const Rows rows = run_rows(run, SET_TRAIN);
    const Rule rule = run_rule(run);
    const size_t left = rows.count - run->position;
    updates = MIN(updates, updates_for(left, rule.batch));
    if (run->applied < run->changes->len)
        updates =
            MIN(updates, g_array_index(run->changes, Change, run->applied).update - run->update);
    if (updates <= 0)
        return 0;

    const size_t count = MIN((size_t)updates * rule.batch, left);
    learner_train(run->learner, &rule, &rows, run->order + run->position, count);
    run->update += updates;
    run->position += count;
    run->diverged = FALSE;
    if (run->position == rows.count) {
        run->position = 0;
        run->epoch++;
        run_shuffle(run);
        if (run->epoch % run->settings.eval_every == 0)
            run_evaluate(run);
    }
    run_apply_due(run);
    return updates;
}

/* A change made at or after a divergence is the user's answer to it. */
static gboolean change_answers(const Run *run)
{
    const guint count = run->changes->len;
    return count > 0 && g_array_index(run->changes, Change, count - 1).update >= run->update;
}

Stop run_stop(const Run *run)
{
    const Settings *settings = &run->settings;
    const gboolean at_limit = run->epoch >= settings->epochs ||
                              (settings->updates > 0 && run->update >= settings->updates);
    if (run->diverged && (at_limit || !change_answers(run)))
        return STOP_DIVERGED;
    if (settings->stop_error > 0 && run->scores[SET_TRAIN].loss <= settings->stop_error)
        return STOP_ERROR;
    if (out_of_patience(run))
        return STOP_PATIENCE;
    return at_limit ? STOP_EPOCHS : STOP_NONE;
}

Stop run_train(Run *run, gboolean (*keep_going)(const Run *run, void *context), void *context)
{
    Stop stop = run_stop(run);
    while (stop == STOP_NONE) {
        const size_t work = run->learner->net->block_size * batch_size(run);
        const size_t speedup = CLAMP(batch_size(run) / 4, 1, 8); /* of batches over single rows */
        gint64 updates = 1 + (gint64)(speedup * WORK_BETWEEN_CALLS / work);
        if (run->settings.updates > 0)
            updates = MIN(updates, run->settings.updates - run->update);
        run_advance(run, updates);
        stop = run_stop(run);
        if (keep_going && !keep_going(run, context) && stop == STOP_NONE)
            stop = STOP_INTERRUPTED;
    }
    return stop;
}

Run *run_concluded(const Run *run)
{
    Run *copy = run_copy(run);
    if (run->position == 0 && history_last(run->history)->epoch < run->epoch) {
        run_evaluate(copy);
    } else if (run->position > 0 || change_answers(run)) {
        score_sets(copy);
        if (has_blown_up(copy))
            run_recover(copy);
    }
    return copy;
}

Stop run_concluded_stop(const Run *run, const Run *concluded, Stop stop)
{
    return concluded->diverged && !run->diverged ? STOP_DIVERGED : stop;
}

const Net *run_kept(const Run *run)
{
    return run->best ? run->best : run->learner->net;
}

char *run_shape_text(const Net *net)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d", net->layers[0].inputs);
    for (int layer = 0; layer < net->depth; layer++)
        g_string_append_printf(text, "-%d", net->layers[layer].units);
    return g_string_free(text, FALSE);
}
