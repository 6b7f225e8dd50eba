/* All that a run needs to go on exactly where it stopped, to and from JSON. */
#include "train/saved/saved_private.h"

#include "base/error.h"
#include "base/text.h"
#include "train/analysis/metrics.h"
#include "train/run/run_private.h"
#include "train/settings/json.h"

#include <math.h>
#include <string.h>

#define MOST_EPOCHS 1000000000000000

static json_t *changes_json(const Run *run)
{
    json_t *changes = json_array();
    for (guint i = 0; i < run->changes->len; i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        json_array_append_new(changes,
                              json_pack("{sI ss ss ss? sf}", "update", (json_int_t)change->update,
                                        "name", change->name, "value", change->value, "before",
                                        change->before, "epoch", change->epoch));
    }
    return changes;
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

void saved_add_state(json_t *file, const Run *run)
{
    const Learner *learner = run->learner;
    json_t *resume =
        json_pack("{so sI sI sI sI sI sI sI so sb s[oo]}", "given", given_json(&run->start),
                  "epoch", (json_int_t)run->epoch, "update", (json_int_t)run->update, "position",
                  (json_int_t)run->position, "best_epoch", (json_int_t)run->best_epoch,
                  "good_epoch", (json_int_t)run->good_epoch, "patience_epoch",
                  (json_int_t)run->patience_epoch, "adam_steps", (json_int_t)learner->adam_steps,
                  "best_loss", json_finite(run->best_loss), "diverged", run->diverged, "scores",
                  score_json(&run->scores[0]), score_json(&run->scores[1]));
    json_object_set_new(resume, "start", saved_pack_net(run->start_weights));
    json_object_set_new(resume, "current", saved_pack_net(learner->net));
    json_object_set_new(resume, "velocity", saved_pack_net(learner->velocity));
    json_object_set_new(resume, "variance", saved_pack_net(learner->variance));
    json_object_set_new(resume, "best", saved_pack_net(run->best));
    json_object_set_new(resume, "good", saved_pack_net(run->good));

    json_object_set_new(file, "settings", settings_json(&run->start));
    json_object_set_new(file, "changes", changes_json(run));
    json_object_set_new(file, "curve", curve_json(run->history));
    json_object_set_new(file, "resume", resume);
}

gboolean saved_read_start(json_t *file, Settings *settings, Net **weights, GError **error)
{
    json_t *resume = json_object_get(file, "resume");
    if (!json_is_object(resume))
        return fail_with(error, "it holds weights alone, with no run: use --weights");
    *settings = settings_initial();
    return settings_read_json(settings, json_object_get(file, "settings"), error) &&
           saved_unpack_net(json_object_get(resume, "start"), weights, error);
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
    if (!read_count(resume, "epoch", MOST_EPOCHS, &run->epoch, error) ||
        !read_count(resume, "update", MOST_EPOCHS, &run->update, error) ||
        !read_count(resume, "position", rows - 1, &position, error) ||
        !read_count(resume, "best_epoch", run->epoch, &run->best_epoch, error) ||
        !read_count(resume, "good_epoch", run->epoch, &run->good_epoch, error) ||
        !read_count(resume, "patience_epoch", run->epoch, &run->patience_epoch, error) ||
        !read_count(resume, "adam_steps", run->update, &run->learner->adam_steps, error))
        return FALSE;
    run->position = position;
    run->best_loss = number_or_nan(json_object_get(resume, "best_loss"));
    run->diverged = json_is_true(json_object_get(resume, "diverged"));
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
        json_int_t update;
        double epoch;
        if (json_unpack(entry, "{sI ss ss sF}", "update", &update, "name", &name, "value", &value,
                        "epoch", &epoch) != 0 ||
            update < previous || epoch < 0 || epoch > MOST_EPOCHS ||
            (update <= run->update && !before))
            return fail_with(error, "change %zu is incomplete or out of order", i + 1);
        previous = update;
        const Change change = {update, text_intern(name), text_intern(value), text_intern(before),
                               epoch};
        g_array_append_val(changes, change);
    }
    return run_restore_changes(run, changes, error);
}

static gboolean read_curve(const json_t *curve, Run *run, GError **error)
{
    const json_t *epochs = json_object_get(curve, "epoch");
    if (json_array_size(epochs) == 0 || json_array_size(epochs) > HISTORY_CAPACITY)
        return fail_with(error, "its curve is missing or too long");
    run->history->count = 0;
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

/* Leaves *net alone unless the saved one is fit to take its place. */
static gboolean read_net(json_t *resume, const char *key, const Run *run, Net **net, GError **error)
{
    g_autoptr(Net) read = NULL;
    if (!saved_unpack_net(json_object_get(resume, key), &read, error))
        return FALSE;
    if (!read && !*net)
        return TRUE;
    const Shape wanted = run_shape_of(&run->settings, run->problem);
    const Shape found = read ? net_shape(read) : (Shape){0};
    /* The best weights keep the hidden layers that the network had then. */
    const gboolean fits =
        read && found.inputs == wanted.inputs && net_outputs(read) == run->problem->outputs &&
        (net == &run->best
             ? found.activations[found.depth - 1] == run->settings.output && net_is_finite(read)
             : found.depth == wanted.depth &&
                   memcmp(found.units, wanted.units, found.depth * sizeof(int)) == 0);
    if (!fits)
        return fail_with(error, "its \"%s\" weights do not fit its settings", key);
    if (net != &run->best)
        for (int layer = 0; layer < read->depth; layer++)
            read->layers[layer].activation = wanted.activations[layer];
    net_assign(net, read);
    return TRUE;
}

gboolean saved_read_state(json_t *file, Run *run, GError **error)
{
    json_t *resume = json_object_get(file, "resume");
    Learner *learner = run->learner;
    read_given(json_object_get(resume, "given"), run);
    return read_position(resume, run, error) &&
           read_changes(json_object_get(file, "changes"), run, error) &&
           read_curve(json_object_get(file, "curve"), run, error) &&
           read_net(resume, "current", run, &learner->net, error) &&
           read_net(resume, "velocity", run, &learner->velocity, error) &&
           read_net(resume, "variance", run, &learner->variance, error) &&
           read_net(resume, "best", run, &run->best, error) &&
           read_net(resume, "good", run, &run->good, error);
}
