#include "support/runs.h"

#include "support/check.h"

Options options_from(const char *words)
{
    Options options = options_initial();
    g_auto(GStrv) pairs = g_strsplit(words, " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        g_autoptr(GError) error = NULL;
        if (!options_set_named(&options, parts[0], parts[1], &error))
            fail_msg("%s", error->message);
    }
    return options;
}

Settings settings_from(const char *words)
{
    return options_from(words).settings;
}

Run *run_from(const char *source, const char *words)
{
    const Settings settings = settings_from(words);
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = run_open_problem(source, &settings, NULL, NULL, &error);
    Run *run = problem ? run_new(problem, &settings, &error) : NULL;
    if (!run)
        fail_msg("%s", error->message);
    return run;
}

void run_to_epoch(Run *run, gint64 epoch)
{
    while (run->epoch < epoch)
        run_advance(run, G_MAXINT64);
}

void assert_same_net(const Net *a, const Net *b)
{
    assert_int_equal(a != NULL, b != NULL);
    if (!a || !b)
        return;
    const Shape first = net_shape(a), second = net_shape(b);
    assert_memory_equal(&first, &second, sizeof first);
    for (size_t i = 0; i < a->block_size; i++)
        assert_near(a->block[i], b->block[i], 0);
}

void assert_same_run(const Run *a, const Run *b)
{
    assert_int_equal(a->update, b->update);
    assert_int_equal(a->epoch, b->epoch);
    assert_int_equal(a->position, b->position);
    assert_int_equal(a->applied, b->applied);
    assert_int_equal(a->best_epoch, b->best_epoch);
    assert_same_net(a->learner->net, b->learner->net);
    assert_same_net(a->learner->velocity, b->learner->velocity);
    assert_same_net(a->best, b->best);
    assert_int_equal(a->history->count, b->history->count);
    for (size_t i = 0; i < a->history->count; i++) {
        const float first = a->history->points[i].values[SET_TRAIN][QUANTITY_LOSS];
        const float second = b->history->points[i].values[SET_TRAIN][QUANTITY_LOSS];
        assert_true(first == second || (!isfinite(first) && !isfinite(second)));
    }
}
