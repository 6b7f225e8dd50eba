/* This file decides whether a run does badly, searches for the fewest causes whose removal mends
 * it, and words the result. Runs are compared by their skill: 0 is the baseline and 1 is perfect.
 */
#include "train/analysis/advice.h"

#include "base/text.h"
#include "train/analysis/remedy.h"
#include "train/analysis/trial.h"

/* Limits on a run's skill on its training rows. */
#define FAILING 0.1 /* Below this it has learned almost nothing, which is always reported. */
#define WEAK 0.4    /* Below this even the defaults are doubted. */
#define FAIR 0.6    /* Below this a remedy for the defaults is not yet the last that is tried. */
#define GOOD 0.8    /* Below this the user's own choices are doubted. */

#define WIDE_GAP 0.15          /* in skill, between the training rows and the validation rows */
#define GAIN_OVER_DEFAULTS 0.2 /* in skill; smaller gains are tuning, which is the job of sweep */

#define REDRAWS 3 /* of the starting weights, before a network is called too small */

/* Limits on all the trials together, in the units of epoch_work. */
#define LEAST_WORK 6e8
#define USUAL_WORK 2e9
#define MOST_WORK 1.5e10

typedef struct {
    Trials trials;
    const Metrics *now;   /* on the rows that trials are judged by */
    gboolean is_balanced; /* Some classes are rare or weighted, so balanced accuracy is used. */
    CauseSet removed;     /* by the best trial so far */
    const RemedyTrial *best;
} AdviceSearch;

/* --- Judging */

/* The figure that the advice quotes. */
static double figure(const AdviceSearch *search, const Metrics *metrics)
{
    if (!metrics->class_count)
        return metrics->r2;
    return search->is_balanced ? metrics->balanced_accuracy : metrics->score.accuracy;
}

static double baseline_figure(const AdviceSearch *search, const Metrics *metrics)
{
    if (!metrics->class_count)
        return 0;
    return search->is_balanced ? 1.0 / metrics->class_count : metrics->baseline_accuracy;
}

static double skill(const AdviceSearch *search, const Metrics *metrics)
{
    const double baseline = baseline_figure(search, metrics);
    return fmax((figure(search, metrics) - baseline) / (1 - baseline), 0);
}

/* Unlike accuracy, this also sees probabilities that lean the right way without crossing ½. */
static double squared_error_skill(const Metrics *metrics)
{
    return fmax(1 - metrics->score.squared_error / metrics->baseline_squared_error, 0);
}

/* How many rows a figure is worth. Balanced accuracy rests mostly on those of its rarest classes.
 */
static double effective_rows(const AdviceSearch *search, const Metrics *metrics)
{
    const size_t classes = metrics->class_count;
    double reciprocals = 0;
    for (size_t actual = 0; search->is_balanced && actual < classes; actual++) {
        size_t rows = 0;
        for (size_t predicted = 0; predicted < classes; predicted++)
            rows += metrics->confusion[actual * classes + predicted];
        reciprocals += rows > 0 ? 1 / (double)rows : 0;
    }
    return reciprocals > 0 ? (double)(classes * classes) / reciprocals : (double)metrics->rows;
}

/* Whether `after` beats `before` by more than luck with the validation rows would explain. */
static gboolean clearly_beats(const AdviceSearch *search, const Metrics *after,
                              const Metrics *before)
{
    const Run *run = search->trials.run;
    const double low = fmax(figure(search, before), baseline_figure(search, before));
    const double deviation = before->class_count ? 2 * sqrt(low * (1 - low)) : 1 - low;
    const double luck =
        run_rows(run, SET_VALIDATION).count ? deviation / sqrt(effective_rows(search, before)) : 0;
    /* The squared error is far less noisy than accuracy, so it can confirm a gain or expose one. */
    const double confirmed = squared_error_skill(after) - squared_error_skill(before);
    const gboolean is_weighted = run->problem->sets[SET_TRAIN].weights != NULL;
    return figure(search, after) - low > fmax(confirmed > 0.15 ? luck / 2 : luck, 0.04) &&
           (is_weighted || confirmed > 0.03);
}

/* --- Searching */

static CauseSet causes_of_type(const Causes *causes, CauseType type)
{
    CauseSet set = 0;
    for (int c = 0; c < causes->count; c++)
        set |= causes->items[c].type == type ? CAUSE_BIT(c) : 0;
    return set;
}

/* Makes a trial the best one if it clearly beats the best so far, and gains this much skill. */
static gboolean try_to_improve(AdviceSearch *search, CauseSet removed, double least_gain)
{
    const RemedyTrial *trial = trial_run(&search->trials, removed);
    if (!trial || !trial->metrics)
        return FALSE;
    const Metrics *before = search->best ? search->best->metrics : search->now;
    const gboolean ends_divergence = search->trials.run->diverged && !search->best;
    if (!ends_divergence && (!clearly_beats(search, trial->metrics, before) ||
                             skill(search, trial->metrics) < skill(search, before) + least_gain))
        return FALSE;
    search->best = trial;
    search->removed = removed;
    return TRUE;
}

/* Finds out how well the data can be learned: first with the defaults, and then with more. */
static void find_goal(AdviceSearch *search, gboolean doubts_defaults)
{
    const Causes *causes = search->trials.causes;
    const CauseSet choices = causes_of_type(causes, CAUSE_CHOICE);
    if (choices)
        try_to_improve(search, choices, 0);
    for (int c = 0; doubts_defaults && c < causes->count; c++) {
        const double enough = search->removed == choices ? WEAK : FAIR;
        if (search->best &&
            (search->trials.run->diverged || skill(search, search->best->metrics) >= enough))
            return;
        if (causes->items[c].type == CAUSE_DEFAULT)
            try_to_improve(search, choices | CAUSE_BIT(c), GAIN_OVER_DEFAULTS);
    }
}

static gboolean try_to_reach(AdviceSearch *search, CauseSet removed, double goal)
{
    const RemedyTrial *trial = trial_run(&search->trials, removed);
    if (!trial || !trial->metrics || skill(search, trial->metrics) < goal)
        return FALSE;
    search->best = trial;
    search->removed = removed;
    return TRUE;
}

/* Another size also brings other starting weights. If those alone reach the goal, then the size is
 * not at fault, and this returns the cause that blamed it. */
static CauseSet excuse_size(AdviceSearch *search, double goal)
{
    Causes *causes = search->trials.causes;
    for (int c = 0; c < causes->count; c++) {
        Cause *cause = &causes->items[c];
        if (!(search->removed & CAUSE_BIT(c)) || !cause->blames_size)
            continue;
        for (int draw = 1; draw <= REDRAWS; draw++) {
            const RemedyTrial *trial = trial_redraw(&search->trials, draw);
            if (!trial || !trial->metrics || skill(search, trial->metrics) < goal)
                continue;
            cause->kind = "unlucky-start";
            g_strlcpy(cause->text,
                      "This network can learn the data, but its starting weights were unlucky. A "
                      "wider one depends less on them.",
                      sizeof cause->text);
            return CAUSE_BIT(c);
        }
    }
    return 0;
}

/* Looks for one cause whose removal gains nearly as much as the best trial did. Failing that, it
 * puts back each cause that makes no difference, the least likely first. */
static void shrink_remedy(AdviceSearch *search)
{
    const Causes *causes = search->trials.causes;
    const double best = skill(search, search->best->metrics);
    const double now = search->trials.run->diverged ? 0 : skill(search, search->now);
    const double goal = now + 0.8 * (best - now);
    const CauseSet singles = search->removed | causes_of_type(causes, CAUSE_DETAIL);
    /* If another start was enough, no setting is at fault, though the run may have needed longer.
     */
    const CauseSet unlucky = excuse_size(search, goal);
    for (int c = 0; c < causes->count; c++) {
        const gboolean is_limit =
            settings_table[causes->items[c].edits[0].id].change == CHANGE_LIMIT;
        if (singles & CAUSE_BIT(c) && (!unlucky || is_limit) &&
            try_to_reach(search, CAUSE_BIT(c), goal))
            return;
    }
    if (unlucky && try_to_reach(search, unlucky, goal))
        return;
    for (int c = MOST_CAUSES - 1; c >= 0; c--)
        if (search->removed & CAUSE_BIT(c) && search->removed != CAUSE_BIT(c))
            try_to_reach(search, search->removed & ~CAUSE_BIT(c), goal);
}

/* --- Wording */

static void append_figure(GString *out, const AdviceSearch *search, const Metrics *metrics)
{
    const double value = figure(search, metrics);
    if (metrics->class_count)
        g_string_append_printf(out, "%.0f%%", 100 * value);
    else if (fabs(value) < 100)
        g_string_append_printf(out, "%.2f", fabs(value) < 0.005 ? 0 : value);
    else
        g_string_append(out, isnan(value) ? "undefined" : number_short(value, 2).text);
}

static const char *judged_set_name(const Run *run)
{
    return run_rows(run, SET_VALIDATION).count > 0 ? "validation" : "training";
}

/* "validation accuracy reached 100% (now 50%)." */
static void append_result(GString *out, const AdviceSearch *search)
{
    g_string_append_printf(out, "%s%s %s reached ", search->is_balanced ? "balanced " : "",
                           judged_set_name(search->trials.run),
                           search->now->class_count ? "accuracy" : "R2");
    append_figure(out, search, search->best->metrics);
    if (search->best->is_cut_short)
        g_string_append_printf(out, " within %s epoch%s", number_grouped(search->best->epochs).text,
                               text_plural(search->best->epochs));
    g_string_append(out, " (now ");
    append_figure(out, search, search->now);
    g_string_append(out, ").");
}

static void add_remedy(GPtrArray *findings, const AdviceSearch *search)
{
    const Causes *causes = search->trials.causes;
    const gboolean diverged = search->trials.run->diverged;
    g_autoptr(GString) out = g_string_new(diverged ? "Training diverged. " : "");
    const char *kind = diverged ? "diverged" : NULL;
    const gboolean has_many = __builtin_popcountll(search->removed) > 3;
    for (int c = 0; c < causes->count; c++) {
        const Cause *cause = &causes->items[c];
        if (!(search->removed & CAUSE_BIT(c)))
            continue;
        kind = kind ? kind : cause->kind;
        if (!has_many && !strstr(out->str, cause->text))
            g_string_append_printf(out, "%s ", cause->text);
    }
    g_autofree char *remedy = remedy_text(search->best->remedy);
    g_string_append_printf(out, "%sWith %s, ",
                           has_many ? "Several settings together hold the network back. " : "",
                           remedy);
    append_result(out, search);
    findings_add(findings, kind, (const char *const *)search->best->remedy, "%s", out->str);
}

static void add_no_remedy(GPtrArray *findings, const AdviceSearch *search)
{
    const gboolean diverged = search->trials.run->diverged;
    const guint tried = search->trials.done ? search->trials.done->len : 0;
    const char *trouble =
        diverged ? "Training diverged" : "The network does hardly better than the baseline";
    const char *kind = diverged ? "diverged" : "no-learning";
    if (tried == 0)
        findings_add(findings, kind, NULL,
                     "%s. Trying other settings would take long, so none were tried; 'mlpscope "
                     "sweep' searches for better ones.",
                     trouble);
    else
        findings_add(findings, kind, NULL, "%s, and no other settings helped in %u trial%s.%s",
                     trouble, tried, text_plural(tried),
                     diverged ? "" : " The inputs may say too little about the target.");
}

/* A run on the screen may be stuck only for now, or only because of a change that was undone. */
static gboolean add_fresh_start(GPtrArray *findings, AdviceSearch *search)
{
    const Run *run = search->trials.run;
    const gboolean was_changed = run->applied > 0;
    /* Without changes the copy repeats the run, so it shows something new only if it gets further.
     */
    const RemedyTrial *copy = trial_run(&search->trials, 0);
    if (!copy || !copy->metrics || (!was_changed && copy->best_epoch <= run->epoch))
        return FALSE;
    /* The copy is judged at its luckiest moment, so it must also beat the run's lucky moments. */
    const SetKind set = run_rows(run, SET_VALIDATION).count > 0 ? SET_VALIDATION : SET_TRAIN;
    if (copy->metrics->score.loss > 0.9 * lowest_recent_loss(run, set) ||
        !try_to_improve(search, 0, GAIN_OVER_DEFAULTS))
        return FALSE;
    g_autoptr(GString) out =
        g_string_new(was_changed ? "The weights have not recovered from earlier settings. From a "
                                   "new start with the present ones, "
                                 : "The network only needs more time. In a copy that went on, ");
    append_result(out, search);
    findings_add(findings, was_changed ? "restart" : "plateau",
                 was_changed ? (const char *const *)search->best->remedy : NULL, "%s", out->str);
    return TRUE;
}

/* A threshold is meant to trade one class for the other, so it is doubted only if it loses far more
 * of one than it gains of the other. The ROC curve shows that without any training. */
static gboolean add_threshold(GPtrArray *findings, const Run *run, const Metrics *now)
{
    const Roc *roc = now->roc;
    if (!roc || isnan(roc->auc))
        return FALSE;
    const RocPoint *usual = roc_at(roc, DEFAULT_THRESHOLD);
    const double balanced = (usual->true_positives / (double)roc->positives + 1 -
                             usual->false_positives / (double)roc->negatives) /
                            2;
    if (balanced < now->balanced_accuracy + 0.2)
        return FALSE;
    findings_add(findings, "threshold", (const char *const[]){"--threshold", "0.5", NULL},
                 "The threshold is so %s that one class is seldom predicted. With --threshold 0.5, "
                 "balanced %s accuracy is %.0f%% (now %.0f%%).",
                 run->settings.threshold > DEFAULT_THRESHOLD ? "high" : "low", judged_set_name(run),
                 100 * balanced, 100 * now->balanced_accuracy);
    return TRUE;
}

/* --- The whole */

/* Whether the user asked for a few epochs of a large run, whose trials would take longer than it.
 */
static gboolean is_brief_look(const Run *run)
{
    return run_limits_reached(run) & (REACHED_EPOCHS | REACHED_UPDATES) && run->epoch < 10 &&
           epoch_work(run) > USUAL_WORK / 1000;
}

/* Whether the kept weights are a lucky moment of a run whose loss then ended far higher. */
static gboolean was_lucky(const Run *run, const Metrics *training)
{
    return run->scores[SET_TRAIN].squared_error > 0.3 * training->baseline_squared_error;
}

/* A run that may only have noisy data pays little: its first trial, which is usually its only one,
 * gets a tenth of the run's own work. */
static double work_allowed(const Run *run, gboolean is_bad)
{
    if (is_bad)
        return CLAMP(12 * epoch_work(run), USUAL_WORK, MOST_WORK);
    return CLAMP(0.4 * (double)run->epoch * epoch_work(run), LEAST_WORK, USUAL_WORK);
}

static void advise(GPtrArray *findings, const Run *run, const Metrics *training,
                   const Metrics *validation, gboolean repeats_changes, GiveUp give_up)
{
    AdviceSearch search = {
        .now = validation ? validation : training,
        .is_balanced = training->class_count &&
                       (training->baseline_accuracy > 0.8 || run->settings.data.class_weight)};
    const double learned = fmax(skill(&search, training), squared_error_skill(training));
    /* A rare class may be ranked well although it is never predicted. */
    const gboolean ranks_well = search.is_balanced && training->roc && training->roc->auc > 0.7;
    const gboolean is_failing = run->diverged || (learned < FAILING && !ranks_well);
    const gboolean has_nothing_to_learn = !(training->baseline_squared_error > 0);
    /* On the screen a wide gap is usually overfitting, which the diagnosis explains. */
    const gboolean has_gap =
        repeats_changes &&
        fmax(skill(&search, search.now), squared_error_skill(search.now)) < learned - WIDE_GAP;
    const gboolean is_fine = learned >= GOOD && !has_gap && !was_lucky(run, training);
    if (!run->diverged && add_threshold(findings, run, search.now))
        return;
    if (!run->diverged && (is_fine || has_nothing_to_learn || is_brief_look(run)))
        return;

    /* The defaults of a slow run are doubted only if it was free to train and learned nothing. */
    const gboolean is_quick = (double)run->epoch * epoch_work(run) < USUAL_WORK / 20;
    const gboolean doubts_defaults =
        run->diverged || (is_quick ? learned < WEAK && !ranks_well
                                   : is_failing && !settings_given(&run->start, SETTING_EPOCHS));
    const double work = work_allowed(run, is_failing || doubts_defaults);
    g_autofree Causes *causes = causes_new(run, (gint64)(work / 5 / epoch_work(run)));
    search.trials = (Trials){run, causes, repeats_changes, work, give_up, NULL};
    const gboolean has_suspects =
        doubts_defaults || run->applied > 0 || causes_of_type(causes, CAUSE_CHOICE);
    if (repeats_changes || !has_suspects || !add_fresh_start(findings, &search)) {
        find_goal(&search, doubts_defaults);
        if (search.best)
            shrink_remedy(&search);
        if (search.best && !give_up_now(give_up))
            add_remedy(findings, &search);
        else if (is_failing && !give_up_now(give_up))
            add_no_remedy(findings, &search);
    }
    trials_clear(&search.trials);
}

void advice_for_command(GPtrArray *findings, const Run *run, const Metrics *training,
                        const Metrics *validation, GiveUp give_up)
{
    advise(findings, run, training, validation, TRUE, give_up);
}

gboolean advice_is_due(const Run *run, RunState state)
{
    const gboolean is_well = state == STATE_STARTING || state == STATE_LEARNING ||
                             state == STATE_CONVERGED || state == STATE_OVERFITTING;
    return !run->sealed && !run->unscored &&
           (!is_well || (run->epoch > 0 && run_limits_reached(run)));
}

GPtrArray *advice_for_screen(const Run *run, GiveUp give_up)
{
    GPtrArray *findings = findings_new();
    /* The screen shows the present weights, which a change may have made worse than the best. But
     * a run that overfits is judged by its best, as the trials are. */
    const Net *net = diagnosis_overfits(run) ? run_kept(run) : run->learner->net;
    const Settings *settings = &run->settings;
    g_autoptr(Metrics) training =
        metrics_measure(run->problem, SET_TRAIN, net, settings->loss, settings->threshold, give_up);
    g_autoptr(Metrics) validation = metrics_measure(run->problem, SET_VALIDATION, net,
                                                    settings->loss, settings->threshold, give_up);
    if (!give_up_now(give_up))
        advise(findings, run, training, validation, FALSE, give_up);
    return findings;
}

/* A momentum counts as chosen if that happened after the last change of optimizer. */
void advice_on_idle_settings(GPtrArray *findings, const Run *run)
{
    gboolean is_chosen = settings_given(&run->start, SETTING_MOMENTUM);
    for (guint i = 0; i < run->applied; i++) {
        const SettingId id = change_setting(&g_array_index(run->changes, Change, i));
        is_chosen = id == SETTING_MOMENTUM || (is_chosen && id != SETTING_OPTIMIZER);
    }
    if (is_chosen && !optimizer_table[run->settings.optimizer].uses_momentum)
        findings_add(findings, "idle-momentum", NULL,
                     "--momentum has no effect with --optimizer %s.",
                     optimizer_names[run->settings.optimizer]);
    if (run->settings.dropout > 0 && run->settings.hidden.count == 0)
        findings_add(findings, "idle-dropout", NULL,
                     "--dropout has no effect without hidden units.");
}
