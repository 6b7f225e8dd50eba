#include "train/study/search.h"

#include "base/text.h"
#include "train/settings/defaults.h"
#include "train/settings/shape.h"

#include <math.h>

#define ROUND_WORK 2e11 /* multiply-adds */
#define FEWEST_CANDIDATES 4
#define PATIENCE "50"
#define UPDATE_WORK 20 /* multiply-adds for each weight in an update */
#define UNIT_WORK 30   /* and for each unit in a row */

static const SettingId searched[] = {SETTING_HIDDEN, SETTING_ACTIVATION, SETTING_OPTIMIZER,
                                     SETTING_RATE,   SETTING_L2,         SETTING_L1,
                                     SETTING_DROPOUT};
#define SEARCHED ((int)G_N_ELEMENTS(searched))

/* The most promising come first, since a huge table has time for only a few. A row of NULLs is the
 * run that `train` makes by default, and any other NULL keeps its default too. */
static const char *const candidates[][SEARCHED] = {
    {NULL},
    {"128,128", "relu", "adam", "0.003", "0.00001"},
    {"128,128,128", "relu", "adam", "0.003", "0.00001"},
    {"128,128", "relu", "adam", "0.005", NULL, NULL, "0.1"},
    {"64,64", "relu", "adam", "0.01", "0.0001"},
    {"128,128", "relu", "adam", "0.003", NULL, NULL, "0.3"},
    {"64,64,64", "relu", "adam", "0.005", NULL, "0.00001"},
    {"128,128", "tanh", "adam", "0.003", "0.0001"},
    {"128,64", "relu", "adam", "0.003", "0.001"},
    {"128", "relu", "adam", "0.003", NULL, NULL, "0.5"},
    {"64,64", "relu", "adam", "0.005", NULL, "0.0001"},
    {"32,32", "tanh", "adam", "0.01", NULL, "0.0001"},
    {"32", "relu", "adam", "0.01", NULL, "0.001"},
    {"32", "tanh", "adam", "0.003", "0.003"},
    {"8", "tanh", "nesterov", "0.02", "0.001"},
    {"0", NULL, "adam", "0.01", "0.001"},
};

void search_unset(Settings *settings)
{
    static const SettingId fitted[] = {SETTING_MOMENTUM, SETTING_BATCH,    SETTING_DECAY,
                                       SETTING_EPOCHS,   SETTING_PATIENCE, SETTING_WEIGHTS,
                                       SETTING_AT};
    for (int i = 0; i < SEARCHED; i++)
        settings_unset(settings, searched[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(fitted); i++)
        settings_unset(settings, fitted[i]);
}

double search_epoch_work(const Settings *settings, const Problem *problem)
{
    const Shape shape = settings_shape(settings, problem);
    double weights = 0, units = 0;
    for (int l = 0, inputs = shape.inputs; l < shape.depth; inputs = shape.units[l++]) {
        weights += (double)inputs * (double)net_padded(shape.units[l]);
        units += (double)net_padded(shape.units[l]);
    }
    const double rows = (double)problem->sets[SET_TRAIN].count;
    const double updates = settings->batch == BATCH_ALL ? 1 : rows / (double)settings->batch;
    /* Training costs three passes through the network, and scoring one. */
    const double passes = 4 * rows + (double)problem->sets[SET_VALIDATION].count;
    return (weights + UNIT_WORK * units) * passes + UPDATE_WORK * weights * updates;
}

gint64 search_round_end(int round, gint64 epoch, double work)
{
    static const double latest[SEARCH_ROUNDS] = {30, 100, 300, 1000};
    return (gint64)fmin((double)epoch + fmax(ROUND_WORK / work, 1), latest[round]);
}

static void suggest(Settings *settings, SettingId id, const char *value)
{
    if (value && !settings_given(settings, id))
        settings_set(settings, id, value, NULL);
}

/* A small table needs small batches, to get enough updates in an epoch. */
static const char *batch_for(size_t rows)
{
    return rows < 1000 ? "16" : rows < 10000 ? "32" : rows < 100000 ? "64" : "256";
}

/* The rate falls to about a tenth by the end of the last round, which settles the weights. */
static double decay_for(const Settings *settings, const Problem *problem)
{
    const double epochs = fmin(ROUND_WORK / search_epoch_work(settings, problem), 1000);
    return number_round_down(1e4 * fmin(10 / epochs, 1)) / 1e4;
}

/* With given weights the network is fixed, and only the way of learning is searched. */
static Settings candidate_settings(const Problem *problem, const Settings *base,
                                   const char *const values[SEARCHED])
{
    Settings settings = *base;
    const gboolean listed_activations =
        settings_given(base, SETTING_ACTIVATION) && base->activation.count > 1;
    for (int i = 0; i < SEARCHED; i++) {
        const gboolean of_network = settings_table[searched[i]].group == GROUP_NETWORK;
        if (!of_network || !(base->weights || listed_activations))
            suggest(&settings, searched[i], values[i]);
    }
    suggest(&settings, SETTING_PATIENCE, PATIENCE);
    if (values[0] && !settings.sum_batch && !optimizer_table[settings.optimizer].whole_batches)
        suggest(&settings, SETTING_BATCH, batch_for(problem->sets[SET_TRAIN].count));
    if (values[0] && optimizer_table[settings.optimizer].uses_momentum)
        suggest(&settings, SETTING_MOMENTUM, "0.9");
    defaults_fill(&settings, problem);
    if (values[0])
        suggest(&settings, SETTING_DECAY, number_exact(decay_for(&settings, problem)).text);
    return settings;
}

static gboolean is_listed(const GArray *list, const Settings *settings)
{
    for (guint i = 0; i < list->len; i++) {
        int same = 0;
        while (same < SEARCHED &&
               settings_same(&g_array_index(list, Settings, i), settings, searched[same]))
            same++;
        if (same == SEARCHED)
            return TRUE;
    }
    return FALSE;
}

Variation *search_candidates(const Problem *problem, const Settings *base)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Settings));
    double work = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        const Settings settings = candidate_settings(problem, base, candidates[i]);
        if (is_listed(list, &settings))
            continue;
        work += search_epoch_work(&settings, problem);
        if (work > ROUND_WORK && list->len >= FEWEST_CANDIDATES)
            break;
        g_array_append_val(list, settings);
    }
    return variation_of_list(searched, SEARCHED, &g_array_index(list, Settings, 0), (int)list->len);
}
