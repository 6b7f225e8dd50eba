/* The keys of a lesson that set up a run. */
#include "ui/lesson/reader.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define USUAL_EPOCHS "1000"

static const char *const lesson_keys[] = {"title", "summary", "data", NULL};
static const char *const page_keys[] = {"title", "run",   "data",   "view",      "show",
                                        "label", "do",    "pin",    "text",      "predict",
                                        "press", "claim", "result", "otherwise", NULL};

/* A bare name that is no file beside the lesson may be built in, so it is left as it is. */
static char *resolve(const LessonReader *reader, const char *name)
{
    if (!reader->folder || g_path_is_absolute(name))
        return g_strdup(name);
    g_autofree char *path = g_build_filename(reader->folder, name, NULL);
    const gboolean bare = !strpbrk(name, "./-") && !g_file_test(name, G_FILE_TEST_IS_REGULAR);
    return bare && !g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_strdup(name)
                                                              : g_steal_pointer(&path);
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

static gboolean read_setting(const LessonReader *reader, const KeyEntry *entry, LessonPage *page,
                             GError **error)
{
    const Setting *setting = setting_find(entry->key);
    if (!setting)
        return read_option(entry, page, error);
    if (setting->change == CHANGE_NEVER)
        return fail_with(error, "a lesson cannot set this");
    g_autofree char *path = setting->type == TYPE_FILE ? resolve(reader, entry->value) : NULL;
    return settings_set(&page->changes, setting_id(setting), path ? path : entry->value, error);
}

static void read_settings(LessonReader *reader, const char *const *own_keys, LessonPage *page)
{
    page->changes = settings_initial();
    for (guint i = 0; i < reader->section->entries->len; i++) {
        const KeyEntry *entry = &g_array_index(reader->section->entries, KeyEntry, i);
        GError *error = NULL;
        if (!*entry->value) {
            fail_with(&error, "it has no value");
        } else if (g_str_equal(entry->key, "data")) {
            g_autofree char *path = resolve(reader, entry->value);
            page->source = text_intern(path);
        } else if (!g_strv_contains(own_keys, entry->key)) {
            read_setting(reader, entry, page, &error);
        }
        reader_blame(reader, entry, error);
    }
}

static gboolean read_run(LessonReader *reader, LessonPage *page, const char *value, GError **error)
{
    page->fresh |= g_str_equal(value, "new");
    if (g_str_equal(value, "same") && reader->names->len == 0)
        return fail_with(error, "the first page has no run to go on with");
    return g_str_equal(value, "new") || g_str_equal(value, "same") ||
           fail_with(error, "'%s' is neither new nor same", value);
}

/* A page that goes on with a run may change only what can change live, and must say so. */
static void check_changes(LessonReader *reader)
{
    const KeySection *section = reader->section;
    for (guint i = 0; i < section->entries->len; i++) {
        const KeyEntry *entry = &g_array_index(section->entries, KeyEntry, i);
        const Setting *setting = setting_find(entry->key);
        const gboolean live =
            setting && (setting->change == CHANGE_LIVE || setting->change == CHANGE_LIMIT);
        if (live && !section_find(section, "run")) {
            keyfile_fault(reader->file, section, entry->line,
                          "%s: add 'run = new' to start over with it, or 'run = same' to change "
                          "the run in progress",
                          entry->key);
            return;
        }
        if (g_str_equal(entry->key, "data") || g_str_equal(entry->key, "folds") ||
            (setting && setting->change == CHANGE_RESTART))
            keyfile_fault(reader->file, section, entry->line,
                          "%s: it cannot change during a run: the page needs 'run = new'",
                          entry->key);
    }
}

void reader_take_shared(LessonReader *reader)
{
    reader->shared.folds = (int)options_initial().folds;
    read_settings(reader, lesson_keys, &reader->shared);
    reader->shared.settings = reader->shared.changes;
}

void reader_take_run(LessonReader *reader, LessonPage *page, const LessonPage *previous)
{
    page->fresh = !previous;
    reader_take(reader, page, "run", read_run);
    const LessonPage *base = page->fresh || !previous ? &reader->shared : previous;
    page->source = base->source;
    page->settings = base->settings;
    page->pace = base->pace;
    page->folds = base->folds;
    read_settings(reader, page_keys, page);
    settings_merge(&page->settings, &page->changes);
    if (!page->fresh)
        check_changes(reader);
    else if (!page->source)
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "there is no data: add 'data = FILE' here or to [lesson]");
}

static const char *limit_not_moved(const Settings *before, const Settings *after)
{
    if (before->stop_error > 0)
        return after->stop_error >= before->stop_error ? "stop-error" : NULL;
    if (before->updates > 0)
        return after->updates > 0 && after->updates <= before->updates ? "updates" : NULL;
    return after->epochs <= before->epochs ? "epochs" : NULL;
}

/* A run that the page starts must stop by itself. */
void reader_check_limit(LessonReader *reader, LessonPage *page, const Lesson *lesson)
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
        keyfile_fault(reader->file, reader->section, section_find(reader->section, "press")->line,
                      "press: there is nothing left to train: [%s] stopped this run, so move '%s' "
                      "further on",
                      trained->name, limit);
}
