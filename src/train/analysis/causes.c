/* This file reads the possible causes of a bad run off its settings and its state. Every setting
 * that differs from its default is a suspect, so a new setting needs a line here only to get a
 * sentence of its own. */
#include "train/analysis/causes.h"

#include "base/text.h"
#include "train/analysis/diagnosis.h"
#include "train/settings/defaults.h"

#define VANISHING_RATIO 20 /* of the last layer's gradient to the first layer's */

typedef struct {
    Causes *causes;
    const Run *run;
    const Settings *now;
    guint8 is_listed[SETTING_COUNT];
} CauseSearch;

static Cause *add(CauseSearch *search, CauseType type, const char *kind, const char *text)
{
    Causes *causes = search->causes;
    g_assert(causes->count < MOST_CAUSES);
    Cause *cause = &causes->items[causes->count++];
    *cause = (Cause){.type = type, .kind = kind};
    g_strlcpy(cause->text, text, sizeof cause->text);
    return cause;
}

static void edit(Cause *cause, SettingId id, const char *value)
{
    cause->edits[cause->edit_count++] = (SettingEdit){id, text_intern(value)};
}

/* The settings as they would be if the user had left this one alone. */
static Settings without(const Run *run, const Settings *settings, SettingId id)
{
    Settings usual = *settings;
    settings_unset(&usual, id);
    defaults_fill(&usual, run->problem);
    return usual;
}

static gboolean is_chosen(const Run *run, const Settings *settings, SettingId id)
{
    if (!settings_given(settings, id))
        return FALSE;
    const Settings usual = without(run, settings, id);
    return !settings_same(settings, &usual, id);
}

/* Lists a setting if the user chose it, at the start or later, and it is not listed yet. */
static void suspect(CauseSearch *search, SettingId id, const char *kind, const char *text)
{
    const Run *run = search->run;
    if (search->is_listed[id] ||
        !(is_chosen(run, &run->start, id) || is_chosen(run, search->now, id)))
        return;
    search->is_listed[id] = TRUE;
    /* A live change may be all that is wrong. */
    if (!settings_same(&run->start, search->now, id)) {
        g_autofree char *first = settings_get(&run->start, id);
        edit(add(search, CAUSE_DETAIL, kind, text), id, first);
    }
    Cause *cause = add(search, CAUSE_CHOICE, kind, text);
    edit(cause, id, NULL);
    if (id == SETTING_HIDDEN && search->now->activation.count > 1)
        edit(cause, SETTING_ACTIVATION, NULL); /* A list would no longer fit the layers. */
}

static double mean_size(const Layer *layer)
{
    double sum = 0;
    for (int unit = 0; unit < layer->units; unit++)
        for (int source = 1; source <= layer->inputs; source++)
            sum += fabsf(*layer_weight(layer, unit, source));
    return sum / layer->units / layer->inputs;
}

/* Whether a deep network's first layer gets far less gradient than its last, on a few rows. */
static gboolean gradient_vanishes(const Run *run)
{
    const Net *net = run->learner->net;
    if (net->depth < 3 || !has_hidden_units(run->learner->net, ACTIVATION_SIGMOID))
        return FALSE;
    const Rows rows = run_rows(run, SET_TRAIN);
    g_autoptr(Net) gradient = learner_gradient(net, &(Rule){.loss = run->settings.loss}, &rows,
                                               run->order, MIN(rows.count, 8), (GiveUp){0});
    return mean_size(&gradient->layers[net->depth - 1]) >
           VANISHING_RATIO * mean_size(gradient->layers);
}

static void suspect_units(CauseSearch *search)
{
    const Run *run = search->run;
    const Settings *now = search->now;
    if (activation_table[now->output].can_die)
        suspect(search, SETTING_OUTPUT, "output",
                "A ReLU output has no slope once it falls to 0, so it dies and stops learning.");
    if (has_hidden_units(run->learner->net, ACTIVATION_STEP))
        suspect(search, SETTING_ACTIVATION, "no-gradient",
                "A step unit has no slope, so no gradient reaches the hidden weights.");
    if (has_hidden_units(run->learner->net, ACTIVATION_LINEAR) && !run->diverged)
        suspect(search, SETTING_ACTIVATION, "linear",
                "Layers of linear units add up to one linear layer, which cannot learn a curve.");
    suspect(search, SETTING_SCALE, "scale",
            now->data.scale == SCALE_NONE
                ? "The data is not scaled, so its numbers are too large or too unequal for the "
                  "starting weights and the rate."
                : "This scaling leaves most rows so close together that learning is slow.");
    if (run->start_weights)
        return;
    if (now->init == 0)
        suspect(search, SETTING_INIT, "symmetry",
                "All weights start at zero, so nothing breaks the symmetry: every hidden unit "
                "learns the same thing.");
    suspect(search, SETTING_INIT, "init",
            now->init > 0 && now->init < 0.3
                ? "The starting weights are so small that the hidden units are nearly alike, and "
                  "little gradient passes through them."
                : "The starting weights are too large, so the units saturate or the sums explode.");
}

static void suspect_shape(CauseSearch *search)
{
    const Run *run = search->run;
    const IntList *hidden = &search->now->hidden;
    if (run->start_weights || run->diverged)
        return;
    if (gradient_vanishes(run)) {
        const char *text = "The gradient vanishes: each sigmoid layer shrinks it, so the first "
                           "layers hardly learn.";
        edit(add(search, CAUSE_DETAIL, "vanishing-gradient", text), SETTING_ACTIVATION, "tanh");
        suspect(search, SETTING_HIDDEN, "vanishing-gradient", text);
    }
    const Settings usual = without(run, search->now, SETTING_HIDDEN);
    if (hidden->count == 0)
        suspect(search, SETTING_HIDDEN, "too-small",
                "Without hidden units the network is linear, so it cannot learn a curve.");
    const int listed = search->causes->count;
    for (int layer = 0; layer < hidden->count; layer++)
        if (2 * hidden->items[layer] <= usual.hidden.items[0])
            suspect(search, SETTING_HIDDEN, "too-small",
                    "A hidden layer has too few units to learn this data well.");
    if (search->causes->count > listed)
        search->causes->items[search->causes->count - 1].blames_size = TRUE;
}

static void suspect_rule(CauseSearch *search)
{
    const Settings *now = search->now;
    suspect(search, SETTING_L2, "penalty",
            now->l2 * now->rate > 1
                ? "The L2 penalty is so strong that each step throws the weights past zero."
                : "The L2 penalty holds the weights near zero.");
    suspect(search, SETTING_L1, "penalty", "The L1 penalty holds the weights at zero.");
    suspect(search, SETTING_DROPOUT, "dropout",
            "Dropout switches off so many units that the rest cannot learn the data.");
    if (now->data.class_weight && !g_str_equal(now->data.class_weight, "balanced"))
        edit(add(search, CAUSE_CHOICE, "class-weight",
                 "The class weights are so uneven that some classes hardly count."),
             SETTING_CLASS_WEIGHT, "balanced");
    const char *summed =
        "A batch's gradients are summed, so a large batch makes the steps too large.";
    suspect(search, SETTING_SUM_BATCH, "sum-batch", summed);
    if (now->sum_batch)
        suspect(search, SETTING_BATCH, "sum-batch", summed);
    if (now->momentum > 0.9)
        suspect(search, SETTING_MOMENTUM, "momentum",
                "The momentum is so high that the steps pile up and overshoot.");
}

static void suspect_steps(CauseSearch *search, RunState state)
{
    const Run *run = search->run;
    const Settings *now = search->now;
    const double usual_rate = without(run, now, SETTING_RATE).rate;
    if (now->rate > usual_rate)
        suspect(search, SETTING_RATE, "rate-too-high",
                state == STATE_DEAD ? "The learning rate is too high: large steps have switched "
                                      "ReLUs off for good."
                                    : "The learning rate is too high, so each step overshoots.");
    if (run->diverged) /* The causes below make a run slow or stuck. */
        return;
    if (now->rate < usual_rate)
        suspect(search, SETTING_RATE, "rate-too-low",
                "The learning rate is too low, so the weights move too little.");
    if (now->decay > without(run, now, SETTING_DECAY).decay)
        suspect(search, SETTING_DECAY, "decay",
                "The rate decays to almost nothing before the network has learned.");
    if (now->batch == BATCH_ALL || now->batch > without(run, now, SETTING_BATCH).batch)
        suspect(search, SETTING_BATCH, "batch",
                "The batches are so large that each epoch makes too few updates.");
    suspect(
        search, SETTING_FREEZE_BIAS, "frozen-bias",
        "The biases are frozen, so no unit can shift its threshold to where the data needs it.");
    suspect(
        search, SETTING_NO_SHUFFLE, "no-shuffle",
        "The rows are not shuffled, so the last rows of each epoch undo what the first taught.");
    if (now->loss == LOSS_SQUARED)
        suspect(search, SETTING_LOSS, "loss",
                "With squared error, an output that is confidently wrong has almost no gradient.");
    if (state == STATE_DEAD)
        suspect(search, SETTING_ACTIVATION, "dead-units",
                "Many ReLUs are 0 for every row, so they have no slope and cannot learn.");
}

static void suspect_the_rest(CauseSearch *search)
{
    const char *too_soon = "Training stopped before the network had learned.";
    const Limits reached = run_limits_reached(search->run);
    if (reached & REACHED_EPOCHS &&
        search->now->epochs < without(search->run, search->now, SETTING_EPOCHS).epochs)
        suspect(search, SETTING_EPOCHS, "stopped-early", too_soon);
    if (reached & REACHED_UPDATES)
        suspect(search, SETTING_UPDATES, "stopped-early", too_soon);
    if (reached & REACHED_ERROR)
        suspect(search, SETTING_STOP_ERROR, "stopped-early", too_soon);
    if (reached & REACHED_PATIENCE &&
        search->now->patience < without(search->run, search->now, SETTING_PATIENCE).patience)
        suspect(search, SETTING_PATIENCE, "stopped-early", too_soon);

    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &settings_table[id];
        const gboolean is_fixed_by_weights =
            search->run->start_weights && setting->group == GROUP_NETWORK;
        if (setting->group > GROUP_LEARNING || is_fixed_by_weights || id == SETTING_SEED ||
            (setting->change != CHANGE_LIVE && setting->change != CHANGE_RESTART))
            continue;
        g_autofree char *text = g_strdup_printf(
            "The choice of --%s does not suit this data and the other settings.", setting->name);
        suspect(search, id, setting->name, text);
    }
}

static void suspect_defaults(CauseSearch *search, gint64 most_epochs)
{
    const Run *run = search->run;
    if (run->diverged) {
        const double rate = MIN(run->settings.rate, without(run, &run->start, SETTING_RATE).rate);
        for (int divisor = 10; divisor <= 1000; divisor *= 10)
            edit(add(search, CAUSE_DEFAULT, "rate-too-high",
                     "The learning rate is too high for this data, so each step overshoots."),
                 SETTING_RATE, number_exact(number_round_down(1e12 * rate / divisor) / 1e12).text);
        return;
    }
    const gint64 usual_epochs = without(run, &run->start, SETTING_EPOCHS).epochs;
    const gint64 epochs = MIN(3 * MAX(usual_epochs, run->epoch),
                              (gint64)number_round_down((double)MAX(most_epochs, 1)));
    if (epochs >= 2 * run->epoch) {
        Cause *longer = add(
            search, CAUSE_DEFAULT, "stopped-early",
            run_limits_reached(run) & REACHED_PATIENCE
                ? "Early stopping gave up on a plateau, which the network needs more time to cross."
                : "The network needs more epochs.");
        edit(longer, SETTING_PATIENCE, "0");
        edit(longer, SETTING_EPOCHS, number_exact((double)epochs).text);
    }
    /* The rest improves on a small table's default network, which is one layer of sigmoids. */
    Settings usual = settings_initial();
    defaults_fill(&usual, run->problem);
    if (run->start_weights || usual.hidden.count > 1 || usual.hidden.items[0] > 32)
        return;
    edit(add(search, CAUSE_DEFAULT, "activation", "Sigmoid units learn this data too slowly."),
         SETTING_ACTIVATION, "tanh");
    Cause *larger =
        add(search, CAUSE_DEFAULT, "too-small", "The network is too simple for this data.");
    edit(larger, SETTING_HIDDEN, "32,32");
    edit(larger, SETTING_ACTIVATION, "relu");
}

/* The present settings, except that a live change counts even if it was later undone. */
static Settings settings_to_blame(const Run *run)
{
    Settings blamed = run->settings;
    for (guint i = run->applied; i-- > 0;) {
        const Change *change = &g_array_index(run->changes, Change, i);
        const SettingId id = change_setting(change);
        if (id != SETTING_COUNT && settings_same(&blamed, &run->start, id))
            settings_set(&blamed, id, change->value, NULL);
    }
    return blamed;
}

Causes *causes_new(const Run *run, gint64 most_epochs)
{
    const Settings blamed = settings_to_blame(run);
    CauseSearch search = {g_new0(Causes, 1), run, &blamed, {0}};
    suspect_units(&search);
    suspect_rule(&search);
    suspect_shape(&search);
    suspect_steps(&search, diagnose(run).state);
    suspect_the_rest(&search);
    suspect_defaults(&search, most_epochs);
    return search.causes;
}
