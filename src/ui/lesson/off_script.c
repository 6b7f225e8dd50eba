/* Notices when the reader has changed the run, so that it is no longer the one that the page
 * describes. */
#include "ui/lesson/guide_private.h"

static gboolean may_change(const LessonPage *page, SettingId id)
{
    for (guint i = 0; i < page->press->len; i++) {
        const ActionInfo *asked = &action_table[g_array_index(page->press, Keystroke, i).action];
        if (asked->direction != 0 && asked->setting == id)
            return TRUE;
    }
    return id == SETTING_SEED && page->pins->len == 0;
}

const char *guide_find_off_script(const Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Snapshot *start = this_visit(guide)->start.snapshot, *now = live(guide);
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
