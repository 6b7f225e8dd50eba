/* This file writes all that a run needs to go on exactly where it stopped. */
#include "train/saved/saved_private.h"

#include "train/analysis/metrics.h"
#include "train/run/shared_net.h"
#include "train/settings/json.h"

static json_t *changes_json(const Run *run, guint count)
{
    json_t *changes = json_array();
    for (guint i = 0; i < count; i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        const gboolean is_past = i < run->applied;
        json_array_append_new(
            changes, json_pack("{sI ss ss ss? sf so*}", "update", (json_int_t)change->update,
                               "name", change->name, "value", change->value, "before",
                               is_past ? change->before : NULL, "epoch", change->epoch, "by_epoch",
                               change->by_epoch && !is_past ? json_true() : NULL));
    }
    return changes;
}

json_t *saved_changes_json(const Run *run)
{
    return changes_json(run, run->applied);
}

static json_t *curve_json(const History *history)
{
    json_t *epochs = json_array(), *curve = json_pack("{so}", "epoch", epochs);
    for (size_t i = 0; i < history->count; i++)
        json_array_append_new(epochs, json_integer(history->points[i].epoch));
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
            json_t *values = json_array();
            for (size_t i = 0; i < history->count; i++)
                json_array_append_new(values,
                                      json_finite(history->points[i].values[set][quantity]));
            json_object_set_new(curve, history_names[set][quantity], values);
        }
    return curve;
}

static json_t *given_json(const Settings *settings)
{
    json_t *names = json_array();
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].change != CHANGE_NEVER && settings_given(settings, id))
            json_array_append_new(names, json_string(settings_table[id].name));
    return names;
}

static json_t *score_json(const Score *score)
{
    return json_pack("[ooo]", json_finite(score->loss), json_finite(score->squared_error),
                     json_finite(score->accuracy));
}

static json_t *position_json(const Run *run)
{
    return json_pack("{so sI sI sI sI sI sI sI so sb sb s[oo]}", "given", given_json(&run->start),
                     "epoch", (json_int_t)run->epoch, "update", (json_int_t)run->update, "position",
                     (json_int_t)run->position, "best_epoch", (json_int_t)run->best_epoch,
                     "good_epoch", (json_int_t)run->good_epoch, "patience_epoch",
                     (json_int_t)run->patience_epoch, "adam_steps", (json_int_t)run->learner->steps,
                     "best_loss", json_finite(run->best_loss), "diverged", run->diverged,
                     "unscored", run->unscored, "scores", score_json(&run->scores[0]),
                     score_json(&run->scores[1]));
}

/* The networks of a run. Each is written out only if no earlier one has the same weights. */
static const char *const net_keys[] = {"layers",   "start", "current", "velocity",
                                       "variance", "best",  "good"};

static const char *repeats(const Net *const *nets, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (nets[i] && nets_equal(nets[i], nets[index]))
            return net_keys[i];
    return NULL;
}

void saved_write_state(JsonWriter *writer, const Run *run, const Net *kept)
{
    writer_member(writer, "settings", settings_json(&run->start));
    writer_member(writer, "changes", changes_json(run, run->changes->len));
    writer_member(writer, "curve", curve_json(run->history));

    writer_key(writer, "resume");
    writer_begin(writer, '{');
    writer_members(writer, position_json(run));
    writer_member(writer, "rounding", json_string(run->inexact ? "mixed" : saved_rounding_here()));
    const Learner *learner = run->learner;
    const Net *const nets[] = {
        kept,      run->start_weights, learner->net, learner->velocity, learner->variance,
        run->best, run->good};
    for (size_t i = 1; i < G_N_ELEMENTS(nets); i++) {
        const char *same = nets[i] ? repeats(nets, i) : NULL;
        if (same || !nets[i]) {
            writer_member(writer, net_keys[i], same ? json_string(same) : json_null());
        } else {
            writer_key(writer, net_keys[i]);
            saved_pack_net(writer, nets[i]);
        }
    }
    writer_end(writer);
}
