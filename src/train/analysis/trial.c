#include "train/analysis/trial.h"

#include "train/analysis/remedy.h"
#include "train/settings/defaults.h"

#define SHARE_OF_WORK 0.25 /* One trial may use this much of what is left. */

double epoch_work(const Run *run)
{
    const Net *net = run->learner->net;
    const double for_each_weight = run_next_batch(run) >= 8 ? 0.12 : 0.3;
    const double rows = (double)run_rows(run, SET_TRAIN).count;
    return 1000 + rows * (50 * net->depth + for_each_weight * (double)net_weight_count(net));
}

/* The settings of the command to which a remedy is appended. */
static Settings command_settings(const Trials *trials)
{
    const Run *run = trials->run;
    if (!trials->repeats_changes)
        return run->settings;
    Settings settings = run->start;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < run->changes->len; i++) {
        g_autofree char *line = change_text(g_array_index(run->changes, Change, i));
        g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", line);
    }
    if (lines->len > 0)
        settings_set(&settings, SETTING_AT, lines->str, NULL);
    return settings;
}

static void add_option(GStrvBuilder *remedy, const Setting *setting, const char *value)
{
    const gboolean is_switch = setting->type == TYPE_FLAG;
    g_autofree char *option = g_strconcat("--", setting->name, is_switch ? "=" : NULL, value, NULL);
    g_strv_builder_add_many(remedy, option, is_switch ? NULL : value, NULL);
}

/* A change by --at is overruled by a later --at for the same moment. */
static void overrule_changes(GStrvBuilder *remedy, const Run *run, SettingId id, const char *value)
{
    for (guint i = 0; i < run->changes->len; i++) {
        Change change = g_array_index(run->changes, Change, i);
        if (change_setting(&change) != id || g_str_equal(change.value, value))
            continue;
        change.value = value;
        g_autofree char *line = change_text(change);
        add_option(remedy, &settings_table[SETTING_AT], line);
    }
}

static GStrv remedy_for(const Trials *trials, const Settings *command, CauseSet removed)
{
    Settings wanted = *command;
    guint8 is_edited[SETTING_COUNT] = {0};
    for (int c = 0; c < trials->causes->count; c++) {
        const Cause *cause = &trials->causes->items[c];
        for (int e = 0; removed & CAUSE_BIT(c) && e < cause->edit_count; e++) {
            const SettingEdit *edit = &cause->edits[e];
            is_edited[edit->id] = TRUE;
            settings_unset(&wanted, edit->id);
            if (edit->value)
                settings_set(&wanted, edit->id, edit->value, NULL);
        }
    }
    defaults_fill(&wanted, trials->run->problem);

    g_autoptr(GStrvBuilder) remedy = g_strv_builder_new();
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!is_edited[id])
            continue;
        g_autofree char *value = settings_get(&wanted, id);
        const gboolean is_set = settings_given(command, id) || settings_given(&wanted, id);
        if (is_set && !settings_same(command, &wanted, id))
            add_option(remedy, &settings_table[id], value);
        if (trials->repeats_changes)
            overrule_changes(remedy, trials->run, id, value);
    }
    return g_strv_builder_end(remedy);
}

static Run *start_run(const Run *original, Settings settings, char *const *remedy)
{
    if (!remedy_apply(&settings, remedy, NULL))
        return NULL;
    gboolean has_other_data = FALSE;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        has_other_data |=
            setting_affects_data(id) && !settings_same(&settings, &original->settings, id);
    g_autoptr(Problem) problem = has_other_data
                                     ? run_problem_like(original->problem, &settings, NULL)
                                     : problem_ref(original->problem);
    g_autoptr(Run) run =
        problem ? run_new_from(problem, &settings, original->start_weights, NULL) : NULL;
    return run && settings_check_activations(&run->settings, NULL) ? g_steal_pointer(&run) : NULL;
}

typedef struct {
    Trials *trials;
    double work_kept; /* for the later trials */
    gint64 epoch;
} WorkMeter;

static gboolean may_go_on(const Run *run, void *context)
{
    WorkMeter *meter = context;
    Trials *trials = meter->trials;
    if (run->epoch == meter->epoch)
        return TRUE;
    meter->epoch = run->epoch;
    trials->work_left -= epoch_work(run);
    return trials->work_left - epoch_work(run) >= meter->work_kept;
}

static void trial_free(void *data)
{
    RemedyTrial *trial = data;
    g_strfreev(trial->remedy);
    metrics_free(trial->metrics);
    g_free(trial);
}

/* Takes the remedy, which may be NULL. */
static const RemedyTrial *train(Trials *trials, Run *run, GStrv taken)
{
    g_auto(GStrv) remedy = taken;
    if (!run || epoch_work(run) > SHARE_OF_WORK * trials->work_left)
        return NULL;

    run_set_give_up(run, trials->give_up);
    WorkMeter meter = {trials, (1 - SHARE_OF_WORK) * trials->work_left, 0};
    const Stop stop = run_train(run, may_go_on, &meter);
    g_autoptr(Run) end = run_concluded(run);
    const SetKind set = run_rows(end, SET_VALIDATION).count > 0 ? SET_VALIDATION : SET_TRAIN;
    RemedyTrial *trial = g_new(RemedyTrial, 1);
    *trial = (RemedyTrial){g_steal_pointer(&remedy), NULL, end->epoch, end->best_epoch,
                           stop == STOP_INTERRUPTED};
    if (!end->diverged)
        trial->metrics = metrics_measure(end->problem, set, run_kept(end), end->settings.loss,
                                         end->settings.threshold, trials->give_up);
    if (!trials->done)
        trials->done = g_ptr_array_new_with_free_func(trial_free);
    g_ptr_array_add(trials->done, trial);
    return give_up_now(trials->give_up) ? NULL : trial;
}

const RemedyTrial *trial_run(Trials *trials, CauseSet removed)
{
    const Settings command = command_settings(trials);
    g_auto(GStrv) remedy = remedy_for(trials, &command, removed);
    for (guint i = 0; trials->done && i < trials->done->len; i++) {
        const RemedyTrial *earlier = trials->done->pdata[i];
        if (earlier->remedy &&
            g_strv_equal((const char *const *)earlier->remedy, (const char *const *)remedy))
            return earlier;
    }
    g_autoptr(Run) run =
        give_up_now(trials->give_up) ? NULL : start_run(trials->run, command, remedy);
    return train(trials, run, g_steal_pointer(&remedy));
}

const RemedyTrial *trial_redraw(Trials *trials, int draw)
{
    g_autoptr(Run) run = start_run(trials->run, command_settings(trials), (char *[]){NULL});
    Random random = random_stream(trials->run->start.seed, RANDOM_WEIGHTS, draw);
    if (run)
        net_randomize(run->learner->net, run->start.init, &random);
    return train(trials, run, NULL);
}

void trials_clear(Trials *trials)
{
    g_clear_pointer(&trials->done, g_ptr_array_unref);
}
