/* Notices when the reader has changed the run, so that it is no longer the one that the page
 * describes. */
#include "ui/lesson/guide_private.h"

static gboolean asks_for(const LessonPage *page, Action lower)
{
    for (guint i = 0; i < page->press->len; i++) {
        const Action action = g_array_index(page->press, Keystroke, i).action;
        if (action == lower || action == lower + 1)
            return TRUE;
    }
    return FALSE;
}

static gboolean may_change(const LessonPage *page, const char *name)
{
    if (g_str_equal(name, "seed"))
        return page->pins->len == 0;
    return (g_str_equal(name, "rate") && asks_for(page, ACTION_RATE_DOWN)) ||
           (g_str_equal(name, "momentum") && asks_for(page, ACTION_MOMENTUM_DOWN)) ||
           (g_str_equal(name, "hidden") && asks_for(page, ACTION_HIDDEN_DOWN));
}

const char *guide_find_off_script(const Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Snapshot *start = this_visit(guide)->start.snapshot, *now = live(guide);
    if (this_visit(guide)->inherited)
        return this_visit(guide)->inherited;
    if (now->source != start->source)
        return "the data";
    for (const Setting *setting = settings_table; setting < settings_table + SETTING_COUNT;
         setting++) {
        if (!settings_same(&start->run->settings, &now->run->settings, setting_id(setting)) &&
            !may_change(page, setting->name))
            return setting->name;
    }
    if (now->generation != guide->generation && !page->fresh)
        return "the run";
    for (guint i = start->run->applied; i < now->run->applied; i++) {
        const char *name = g_array_index(now->run->changes, Change, i).name;
        if (!may_change(page, name))
            return setting_find(name) ? name : "a weight";
    }
    return NULL;
}
