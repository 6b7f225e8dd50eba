#include "ui/lesson/guide_private.h"

#include "base/text.h"
#include "ui/bars/editor.h"
#include "ui/player/pace.h"
#include "ui/views/runs.h"

#define WATCHED_SECONDS 4.0 /* for a run whose page names no pace */

void card_clear(Card *card)
{
    g_free(card->text);
    g_free(card->predict);
    g_free(card->purpose);
    g_free(card->result);
}

static void visit_clear(Visit *visit)
{
    snapshot_unref(visit->start);
    snapshot_unref(visit->end);
    *visit = (Visit){0};
}

/* --- Setting a page up */

/* Sets the page's own pace, or else one at which its run takes a few seconds. */
static void restore_pace(const Guide *guide)
{
    const Settings *settings = &this_page(guide)->settings;
    const gint64 left = settings->epochs - this_visit(guide)->start->run->epoch;
    const gint64 epochs = left > 0 ? left : settings->epochs;
    const double pace = this_page(guide)->pace;
    const gboolean paced = pace != 0 || !settings_given(settings, SETTING_EPOCHS);
    app_set_pace(guide->app, paced ? pace : round_rung((double)epochs / WATCHED_SECONDS));
}

static void turn_to(Guide *guide, guint page)
{
    guide->page = page;
    guide->pressed = 0;
    guide->arriving = TRUE;
    guide->hurrying = FALSE;
    guide->card_is_stale = TRUE;
    app_pause(guide->app, TRUE);
}

/* The page goes on from the result of the one before, whatever was done to the run since. */
static void continue_run(Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Visit *before = &guide->visits[guide->page - 1];
    const gboolean asked = page[-1].press.count > 0;
    const Snapshot *from = asked ? before->end : before->start;
    this_visit(guide)->inherited = !from   ? "the run"
                                   : asked ? before->off_script
                                           : before->inherited;
    if (from && from->serial != live(guide)->serial)
        app_resume(guide->app, from);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_get(&page->changes, id);
        if (settings_given(&page->changes, id))
            app_change(guide->app, id, value);
    }
}

static void open_page(Guide *guide, guint index)
{
    turn_to(guide, index);
    visit_clear(this_visit(guide));
    if (!this_page(guide)->fresh) {
        continue_run(guide);
        return;
    }
    Settings settings = this_page(guide)->settings;
    if (guide->seed)
        settings_set(&settings, SETTING_SEED, guide->seed, NULL);
    app_start_over(guide->app, this_page(guide)->source, &settings);
}

static void show_view(const Guide *guide)
{
    const LessonPage *page = this_page(guide);
    App *app = guide->app;
    app_options(app)->folds = page->folds;
    if (page->resets_view) {
        app_options(app)->log_axis = FALSE;
        app_options(app)->quantity = QUANTITY_LOSS;
        app_reset_view(app, page->view);
    }
    if (page->pin_count > 0)
        app_reset_view(app, VIEW_RUNS);
    for (guint i = 0; i < page->pin_count; i++) {
        const guint pinned = page->pins[i];
        if (guide->visits[pinned].end)
            runs_pin(app, guide->visits[pinned].end, lesson_page(guide->lesson, pinned)->label);
    }
    runs_name_live_run(app, page->label);
    if (page->subject)
        editor_choose(app, setting_id(page->subject));
    app_show_view(app, page->view);
    if (page->resets_view || page->pane)
        app_enlarge(app, page->pane);
    for (guint i = 0; i < page->before.count; i++)
        app_act(app, page->before.actions[i]);
}

static void arrive(Guide *guide)
{
    if (!this_visit(guide)->start)
        this_visit(guide)->start = snapshot_ref(live(guide));
    guide->generation = guide->end_generation = live(guide)->generation;
    show_view(guide);
    restore_pace(guide);
    guide->arriving = FALSE;
    guide->card_is_stale = TRUE;
}

/* --- Noticing that the reader has changed the run, so that the page no longer describes it */

static gboolean may_change(const LessonPage *page, SettingId id)
{
    for (guint i = 0; i < page->press.count; i++) {
        const ActionInfo *asked = &action_table[page->press.actions[i]];
        if (asked->direction != 0 && asked->setting == id)
            return TRUE;
    }
    return id == SETTING_SEED && page->pin_count == 0;
}

const char *guide_find_off_script(const Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Snapshot *start = this_visit(guide)->start, *now = live(guide);
    if (this_visit(guide)->inherited)
        return this_visit(guide)->inherited;
    if (now->source != start->source)
        return "the data";
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!settings_same(&start->run->settings, &now->run->settings, id) && !may_change(page, id))
            return settings_table[id].name;
    if (now->generation != guide->generation && !page->fresh)
        return "the run";
    for (guint i = start->run->applied; i < now->run->applied; i++) {
        const Setting *setting = setting_find(g_array_index(now->run->changes, Change, i).name);
        if (!setting || !may_change(page, setting_id(setting)))
            return setting ? setting->name : "a weight";
    }
    return NULL;
}

/* --- Waiting for the outcome */

static gboolean goal_is_met(const Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Snapshot *now = live(guide);
    switch (lesson_page_goal(page)) {
    case ACTION_COUNT:
        return FALSE;
    case ACTION_PAUSE:
        return now->stop != STOP_NONE || now->run->epoch >= page->settings.epochs;
    case ACTION_KFOLD_AGAIN:
        return runs_finished_kfold(guide->app) != NULL;
    default:
        return guide->pressed == page->press.count;
    }
}

void guide_take_outcome(Guide *guide)
{
    Visit *visit = this_visit(guide);
    const Snapshot *now = live(guide);
    const gboolean again = lesson_page_goal(this_page(guide)) == ACTION_PAUSE &&
                           now->generation != guide->end_generation;
    if (guide->arriving || !app_settled(guide->app) || (visit->end && !again) ||
        !goal_is_met(guide) || (visit->end && guide_find_off_script(guide)))
        return;
    visit->off_script = guide_find_off_script(guide);
    snapshot_unref(visit->end);
    visit->end = snapshot_ref(now);
    visit->outcome = moment_of(now->run, this_page(guide)->folds, runs_finished_kfold(guide->app));
    guide->end_generation = now->generation;
    guide->card_is_stale = TRUE;
    if (!visit->off_script && now->run->settings.seed != visit->start->run->settings.seed)
        guide->seed = text_intern(number_exact((double)now->run->settings.seed).text);
}

static void press_next(Guide *guide)
{
    const Action action = this_page(guide)->press.actions[guide->pressed];
    const guint pressed = guide->pressed + 1;
    if (action == ACTION_PAUSE) {
        app_set_pace(guide->app, PACE_MAX);
        /* A run that is going may reach its limit meanwhile, and must not be sent beyond it. */
        if (live(guide)->paused)
            app_pause(guide->app, FALSE);
    } else {
        app_act(guide->app, action);
    }
    guide->pressed = pressed;
}

void guide_follow(Guide *guide)
{
    if (guide->arriving && app_settled(guide->app))
        arrive(guide);
    guide_take_outcome(guide);
    while (guide->hurrying && !guide->arriving && app_settled(guide->app)) {
        if (this_visit(guide)->end) {
            guide->hurrying = FALSE;
            restore_pace(guide);
        } else if (guide->pressed < this_page(guide)->press.count) {
            press_next(guide);
            guide_take_outcome(guide);
        } else {
            break;
        }
    }
}

void guide_notice(Guide *guide, Action action)
{
    const Keystrokes *press = &this_page(guide)->press;
    if (!guide->arriving && guide->pressed < press->count && action != ACTION_PAUSE &&
        action == press->actions[guide->pressed])
        guide->pressed++;
}

/* --- Turning pages */

gboolean guide_forward(Guide *guide)
{
    const LessonPage *page = this_page(guide);
    if (guide->arriving)
        return TRUE;
    guide_take_outcome(guide);
    if (page->press.count > 0 && !this_visit(guide)->end && !guide->hurrying) {
        guide->hurrying = TRUE;
        guide_follow(guide);
    } else if (guide->page + 1 < guide->lesson->pages->len) {
        open_page(guide, guide->page + 1);
    } else {
        return FALSE;
    }
    return TRUE;
}

void guide_back(Guide *guide)
{
    if (guide->arriving)
        return;
    const Visit *left = this_visit(guide);
    const gboolean begun = left->end || guide->pressed > 0 ||
                           live(guide)->run->update != left->start->run->update ||
                           guide_find_off_script(guide) != left->inherited;
    const gboolean stays = guide->page == 0 || (begun && this_page(guide)->press.count > 0);
    turn_to(guide, guide->page - !stays);

    /* A snapshot cannot bring back what keys did to a view, so those keys are pressed again. */
    Visit *visit = this_visit(guide);
    if (stays || lesson_page_goal(this_page(guide)) != ACTION_PAUSE) {
        guide->hurrying = !stays && visit->end;
        g_clear_pointer(&visit->end, snapshot_unref);
    }
    app_resume(guide->app, visit->end ? visit->end : visit->start);
}

Guide *guide_new(App *app, Lesson *lesson)
{
    Guide *guide = g_new0(Guide, 1);
    guide->app = app;
    guide->lesson = lesson;
    guide->visits = g_new0(Visit, lesson->pages->len);
    open_page(guide, 0);
    return guide;
}

void guide_free(Guide *guide)
{
    for (guint i = 0; i < guide->lesson->pages->len; i++)
        visit_clear(&guide->visits[i]);
    g_free(guide->visits);
    card_clear(&guide->card);
    lesson_free(guide->lesson);
    g_free(guide);
}
