/* This file copies and frees a run, and answers the simple questions about one. */
#include "train/run/run_private.h"

#include "net/dropout.h"

Run *run_copy(const Run *run)
{
    Run *copy = g_memdup2(run, sizeof *run);
    copy->problem = problem_ref(run->problem);
    copy->start_weights = shared_net_ref(run->start_weights);
    copy->changes = g_array_copy(run->changes);
    copy->learner = learner_copy(run->learner);
    copy->order = g_memdup2(run->order, run_rows(run, SET_TRAIN).count * sizeof *run->order);
    copy->history = history_copy(run->history);
    copy->best = shared_net_ref(run->best);
    copy->good = shared_net_ref(run->good);
    return copy;
}

void run_free(Run *run)
{
    if (!run)
        return;
    problem_unref(run->problem);
    shared_net_unref(run->start_weights);
    g_array_unref(run->changes);
    learner_free(run->learner);
    g_free(run->order);
    history_free(run->history);
    shared_net_unref(run->best);
    shared_net_unref(run->good);
    g_free(run);
}

void run_set_give_up(Run *run, GiveUp give_up)
{
    run->learner->give_up = give_up;
}

Rows run_rows(const Run *run, SetKind set)
{
    const Examples *examples = &run->problem->sets[set];
    return (Rows){
        .x = examples->x, .r = examples->r, .count = examples->count, .weights = examples->weights};
}

static size_t batch_size(const Run *run)
{
    return settings_batch_size(&run->settings, run->problem);
}

/* An optimizer that needs whole batches takes every row, even if it comes in during an epoch. */
size_t run_next_position(const Run *run)
{
    return optimizer_table[run->settings.optimizer].whole_batches ? 0 : run->position;
}

size_t run_next_batch(const Run *run)
{
    return MIN(batch_size(run), run_rows(run, SET_TRAIN).count - run_next_position(run));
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
        .dropout = (float)settings->dropout,
        .dropout_key = dropout_key(settings->seed, run->epoch),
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
