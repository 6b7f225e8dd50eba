#include "train/saved/state.h"

#include "base/error.h"
#include "base/text.h"
#include "train/run/run_private.h"
#include "train/saved/saved.h"
#include "train/settings/json.h"

#include <math.h>
#include <string.h>

#define MOST_EPOCHS 1000000000000000

/* Two processors give the same bits if both have fused multiply-add, or if neither has. */
static const char *rounding_here(void)
{
    return learner_is_fused() ? "fused" : "unfused";
}

/* --- Writing */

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
    writer_member(writer, "rounding", json_string(run->inexact ? "mixed" : rounding_here()));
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

/* --- Reading */

/* One of the networks in "resume". It is null, or packed, or the name of another one, or "layers"
 * for the kept weights. *net is left NULL for null. */
static gboolean find_net(const json_t *file, const char *key, Net **net, GError **error)
{
    const json_t *resume = json_object_get(file, "resume"), *value = json_object_get(resume, key);
    const char *other = json_string_value(value);
    if (g_strcmp0(other, "layers") == 0)
        *net = saved_read_layers(json_object_get(file, "layers"), error);
    else if (!json_is_null(value))
        *net = saved_unpack_net(other ? json_object_get(resume, other) : value, error);
    return *net || json_is_null(value);
}

gboolean saved_read_start(json_t *file, Settings *settings, Net **weights, GError **error)
{
    json_t *resume = json_object_get(file, "resume");
    if (!json_is_object(resume))
        return fail_with(error, "it holds weights alone, with no run: use --weights");
    *settings = settings_initial();
    problem_options_from_saved(file, &settings->data);
    return settings_read_json(settings, json_object_get(file, "settings"), error) &&
           find_net(file, "start", weights, error);
}

static double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static gboolean read_count(const json_t *object, const char *key, gint64 most, gint64 *count,
                           GError **error)
{
    const json_t *value = json_object_get(object, key);
    *count = json_integer_value(value);
    return (json_is_integer(value) && *count >= 0 && *count <= most) ||
           fail_with(error, "its \"%s\" is missing or out of range", key);
}

static gboolean read_position(const json_t *resume, Run *run, GError **error)
{
    gint64 position = 0;
    const gint64 rows = (gint64)run_rows(run, SET_TRAIN).count;
    if (!read_count(resume, "update", MOST_EPOCHS, &run->update, error) ||
        !read_count(resume, "epoch", run->update, &run->epoch, error) ||
        !read_count(resume, "position", run->sealed ? G_MAXINT64 : rows - 1, &position, error) ||
        !read_count(resume, "best_epoch", run->epoch, &run->best_epoch, error) ||
        !read_count(resume, "good_epoch", run->epoch, &run->good_epoch, error) ||
        !read_count(resume, "patience_epoch", run->epoch, &run->patience_epoch, error) ||
        !read_count(resume, "adam_steps", run->update, &run->learner->steps, error))
        return FALSE;
    run->position = MIN(position, rows - 1);
    run->best_loss = number_or_nan(json_object_get(resume, "best_loss"));
    run->diverged = json_is_true(json_object_get(resume, "diverged"));
    run->unscored = position == 0 && json_is_true(json_object_get(resume, "unscored"));
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        const json_t *score = json_array_get(json_object_get(resume, "scores"), set);
        run->scores[set] = (Score){number_or_nan(json_array_get(score, 0)),
                                   number_or_nan(json_array_get(score, 1)),
                                   number_or_nan(json_array_get(score, 2))};
    }
    run_shuffle(run);
    return TRUE;
}

/* Only what the user chose stays marked as given. */
static void read_given(const json_t *names, Run *run)
{
    memset(run->start.given, 0, sizeof run->start.given);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const Setting *setting = name ? setting_find(name) : NULL;
        if (setting && setting->change != CHANGE_NEVER)
            settings_mark_given(&run->start, setting_id(setting));
    }
}

static gboolean read_changes(json_t *list, Run *run, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    json_int_t previous = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        const char *name, *value, *before = json_string_value(json_object_get(entry, "before"));
        const gboolean by_epoch = json_is_true(json_object_get(entry, "by_epoch"));
        json_int_t update;
        double epoch;
        if (json_unpack(entry, "{sI ss ss sF}", "update", &update, "name", &name, "value", &value,
                        "epoch", &epoch) != 0 ||
            update < previous || epoch < 0 ||
            epoch > (by_epoch ? LAST_PLANNED_EPOCH : MOST_EPOCHS) ||
            (update < run->update && !before))
            return fail_with(error, "change %zu is incomplete or out of order", i + 1);
        previous = update;
        const Change change = {update, text_intern(name), text_intern(value), text_intern(before),
                               epoch,  by_epoch};
        g_array_append_val(changes, change);
    }
    return run_restore_changes(run, changes, error);
}

static gboolean read_curve(const json_t *curve, Run *run, GError **error)
{
    const json_t *epochs = json_object_get(curve, "epoch");
    if (json_array_size(epochs) == 0 || json_array_size(epochs) > HISTORY_CAPACITY)
        return fail_with(error, "its curve is missing or too long");
    for (size_t i = 0; i < json_array_size(epochs); i++) {
        HistoryPoint point = {.epoch = json_integer_value(json_array_get(epochs, i))};
        if (point.epoch > run->epoch ||
            (i == 0 ? point.epoch != 0 : point.epoch <= history_last(run->history)->epoch))
            return fail_with(error, "the epochs of its curve are out of order");
        for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
            for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++)
                point.values[set][quantity] = (float)number_or_nan(
                    json_array_get(json_object_get(curve, history_names[set][quantity]), i));
        history_add(run->history, &point);
    }
    return TRUE;
}

static gboolean misfit(const char *key, GError **error)
{
    return fail_with(error, "its \"%s\" weights do not fit its settings", key);
}

/* Replaces *net with a saved network of the run's present shape. That may be null only if *net is.
 */
static gboolean read_net(const json_t *file, const char *key, const Run *run, Net **net,
                         GError **error)
{
    g_autoptr(Net) read = NULL;
    if (!find_net(file, key, &read, error))
        return FALSE;
    if (!read)
        return !*net || misfit(key, error);
    const Shape wanted = settings_shape(&run->settings, run->problem);
    const Shape found = net_shape(read);
    if (!same_sizes(&found, &wanted))
        return misfit(key, error);
    for (int layer = 0; layer < read->depth; layer++)
        read->layers[layer].activation = wanted.activations[layer];
    net_free(*net);
    *net = g_steal_pointer(&read);
    return TRUE;
}

static gboolean read_good(const json_t *file, Run *run, GError **error)
{
    g_autoptr(Net) good = NULL;
    if (!read_net(file, "good", run, &good, error))
        return FALSE;
    if (!good)
        return misfit("good", error);
    shared_net_assign(&run->good, good);
    return TRUE;
}

/* The best weights keep the hidden layers that the network had at the best epoch. */
static gboolean read_best(const json_t *file, Run *run, GError **error)
{
    g_autoptr(Net) best = NULL;
    if (!find_net(file, "best", &best, error))
        return FALSE;
    if (!best)
        return TRUE;
    if (best->layers[0].inputs != run->problem->inputs ||
        net_outputs(best) != run->problem->outputs ||
        best->layers[best->depth - 1].activation != run->settings.output || !net_is_finite(best))
        return misfit("best", error);
    if (nets_equal(best, run->good))
        shared_net_replace(&run->best, run->good);
    else
        shared_net_assign(&run->best, best);
    return TRUE;
}

static const char *why_inexact(const json_t *resume, const Run *run)
{
    const char *rounding = json_string_value(json_object_get(resume, "rounding"));
    if (g_strcmp0(rounding, rounding_here()) == 0)
        return NULL;
    if (!rounding || (run->start.data.first_rules && g_str_equal(rounding, "mixed")))
        return "it was begun by mlpscope 1.1.0, which rounded differently";
    if (g_str_equal(rounding, "fused"))
        return "this processor has no fused multiply-add, and so rounds differently";
    return "it has been on a processor without fused multiply-add, which rounds differently";
}

gboolean saved_read_state(json_t *file, Run *run, GError **error)
{
    json_t *resume = json_object_get(file, "resume");
    Learner *learner = run->learner;
    run->inexact = why_inexact(resume, run);
    read_given(json_object_get(resume, "given"), run);
    return read_position(resume, run, error) &&
           read_changes(json_object_get(file, "changes"), run, error) &&
           read_curve(json_object_get(file, "curve"), run, error) &&
           read_net(file, "current", run, &learner->net, error) &&
           read_net(file, "velocity", run, &learner->velocity, error) &&
           read_net(file, "variance", run, &learner->variance, error) &&
           read_good(file, run, error) && read_best(file, run, error);
}
