#include "ui/lesson/read_run.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define USUAL_EPOCHS "1000"

static const char *const lesson_keys[] = {"title", "summary", "data", NULL};
static const char *const page_keys[] = {"title", "run",    "data",      "view", "show",    "layout",
                                        "label", "do",     "pin",       "text", "predict", "press",
                                        "claim", "result", "otherwise", NULL};

/* A bare name that is no file beside the lesson may be built in, so it is left as it is. */
static const char *resolve(const KeyFile *file, const char *name)
{
    if (!file->folder || g_path_is_absolute(name))
        return text_intern(name);
    g_autofree char *path = g_build_filename(file->folder, name, NULL);
    const gboolean bare = !strpbrk(name, "./-") && !g_file_test(name, G_FILE_TEST_IS_REGULAR);
    return text_intern(bare && !g_file_test(path, G_FILE_TEST_IS_REGULAR) ? name : path);
}

/* Of the options that are no part of a run, a lesson may set only the pace and the folds. */
static gboolean read_option(const KeyEntry *entry, LessonPage *page, GError **error)
{
    OptionId id = 0;
    while (id < OPTION_COUNT && !g_str_equal(entry->key, options_table[id].name))
        id++;
    if (id == OPTION_COUNT)
        return fail_with(error, "there is no such key or setting here: see 'man mlpscope-lesson'");
    if (options_table[id].group == GROUP_RESULTS)
        return fail_with(error, "a lesson cannot write files or load runs");
    if (id != OPTION_PACE && id != OPTION_FOLDS)
        return fail_with(error, "a lesson cannot set this");
    Options options = {.pace = page->pace, .folds = page->folds};
    const gboolean valid = options_set(&options, id, entry->value, error);
    page->pace = options.pace;
    page->folds = (int)options.folds;
    return valid;
}

static gboolean read_setting(const KeyFile *file, const KeyEntry *entry, LessonPage *page,
                             GError **error)
{
    const Setting *setting = setting_find(entry->key);
    if (!setting)
        return read_option(entry, page, error);
    if (setting->change == CHANGE_NEVER)
        return fail_with(error, "a lesson cannot set this");
    if (!page->subject && setting->change != CHANGE_LIMIT)
        page->subject = setting;
    const char *value = setting->type == TYPE_FILE ? resolve(file, entry->value) : entry->value;
    return settings_set(&page->changes, setting_id(setting), value, error);
}

/* Every key that is not among `own_keys` must be a setting. */
static void read_settings(const KeySection *section, const char *const *own_keys, LessonPage *page)
{
    page->changes = settings_initial();
    for (guint i = 0; i < section->entries->len; i++) {
        const KeyEntry *entry = &g_array_index(section->entries, KeyEntry, i);
        GError *error = NULL;
        if (!*entry->value)
            section_fault(section, entry->key, "it has no value");
        else if (g_str_equal(entry->key, "data"))
            page->source = resolve(section->file, entry->value);
        else if (!g_strv_contains(own_keys, entry->key) &&
                 !read_setting(section->file, entry, page, &error))
            section_blame(section, entry->key, &error);
    }
    settings_merge(&page->settings, &page->changes);
}

LessonPage read_shared_run(const KeySection *section)
{
    LessonPage shared = {.settings = settings_initial(), .folds = (int)options_initial().folds};
    read_settings(section, lesson_keys, &shared);
    return shared;
}

/* A page that goes on with a run may change only what can change live, and must say so. */
static void check_changes(const KeySection *section)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const char *key = g_array_index(section->entries, KeyEntry, i).key;
        const Setting *setting = setting_find(key);
        const gboolean live =
            setting && (setting->change == CHANGE_LIVE || setting->change == CHANGE_LIMIT);
        if (live && !section_value(section, "run")) {
            section_fault(section, key,
                          "add 'run = new' to start over with it, or 'run = same' to change the "
                          "run in progress");
            return;
        }
        if (g_str_equal(key, "data") || g_str_equal(key, "folds") ||
            (setting && setting->change == CHANGE_RESTART))
            section_fault(section, key,
                          "it cannot change during a run: the page needs 'run = new'");
    }
}

void read_page_run(const KeySection *section, LessonPage *page, const LessonPage *previous,
                   const LessonPage *shared)
{
    const char *run = section_value(section, "run");
    const gboolean says_new = g_strcmp0(run, "new") == 0, says_same = g_strcmp0(run, "same") == 0;
    if (run && !says_new && !says_same)
        section_fault(section, "run", "'%s' is neither new nor same", run);
    else if (says_same && !previous)
        section_fault(section, "run", "the first page has no run to go on with");
    page->fresh = says_new || !previous;
    const LessonPage *base = previous && !says_new ? previous : shared;
    page->source = base->source;
    page->settings = base->settings;
    page->pace = base->pace;
    page->folds = base->folds;
    read_settings(section, page_keys, page);
    if (!page->fresh)
        check_changes(section);
    else if (!page->source)
        section_fault(section, NULL, "there is no data: add 'data = FILE' here or to [lesson]");
}

static const char *limit_not_moved(const Settings *before, const Settings *after)
{
    if (before->stop_error > 0)
        return after->stop_error >= before->stop_error ? "stop-error" : NULL;
    if (before->updates > 0)
        return after->updates > 0 && after->updates <= before->updates ? "updates" : NULL;
    return after->epochs <= before->epochs ? "epochs" : NULL;
}

void check_run_limit(const KeySection *section, LessonPage *page, const Lesson *lesson)
{
    if (lesson_page_goal(page) != ACTION_PAUSE)
        return;
    if (!settings_given(&page->settings, SETTING_EPOCHS)) {
        settings_set(&page->settings, SETTING_EPOCHS, USUAL_EPOCHS, NULL);
        settings_set(&page->changes, SETTING_EPOCHS, USUAL_EPOCHS, NULL);
    }
    const LessonPage *trained = NULL; /* the last page that trained this same run */
    for (guint i = 0; i < lesson->pages->len && !page->fresh; i++) {
        const LessonPage *earlier = lesson_page(lesson, i);
        if (earlier->fresh || lesson_page_goal(earlier) == ACTION_PAUSE)
            trained = lesson_page_goal(earlier) == ACTION_PAUSE ? earlier : NULL;
    }
    const char *limit = trained ? limit_not_moved(&trained->settings, &page->settings) : NULL;
    if (limit)
        section_fault(
            section, "press",
            "there is nothing left to train: [%s] stopped this run, so move '%s' further on",
            trained->name, limit);
}
