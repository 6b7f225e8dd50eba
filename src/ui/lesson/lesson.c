#include "ui/lesson/lesson.h"

#include "base/embedded.h"
#include "base/error.h"
#include "ui/lesson/read.h"
#include "ui/player/restart.h"

#include <glib/gstdio.h>
#include <string.h>

#define LARGEST_FILE (256 * 1024)
#define FOLDER "lessons/"
#define EXTENSION ".lesson"

GStrv lesson_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (!g_str_has_prefix(file->name, FOLDER))
            continue;
        g_autofree char *name =
            g_strndup(file->name + strlen(FOLDER), strlen(file->name) - strlen(FOLDER EXTENSION));
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

static const EmbeddedFile *find_built_in(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, EXTENSION, NULL);
    return embedded_find(path);
}

Lesson *lesson_parse(const char *path, const char *text, size_t size, GError **error)
{
    return lesson_read(keyfile_parse(path, text, size), error);
}

Lesson *lesson_built_in(const char *name)
{
    const EmbeddedFile *file = find_built_in(name);
    return lesson_parse(file->name, file->text, file->size, NULL);
}

static Lesson *find_lesson(const char *name, GError **error)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    gsize size;
    if (g_stat(name, &status) != 0 || !S_ISREG(status.st_mode)) {
        if (find_built_in(name))
            return lesson_built_in(name);
        fail_with(error,
                  "%s is neither a file nor a built-in lesson: 'mlpscope lesson' lists those",
                  name);
    } else if (status.st_size > LARGEST_FILE) {
        fail_with(error, "%s is too large for a lesson: %d KB is the most", name,
                  LARGEST_FILE / 1024);
    } else if (g_file_get_contents(name, &text, &size, error)) {
        KeyFile *file = keyfile_parse(name, text, size);
        file->folder = g_path_get_dirname(name);
        return lesson_read(file, error);
    }
    return NULL;
}

/* The line of the setting or the data that the message speaks of, or else the page's heading. */
static int line_of_fault(const KeySection *shared, const KeySection *own, const LessonPage *page,
                         const char *message)
{
    const KeySection *const sections[] = {own, shared};
    for (size_t s = 0; s < G_N_ELEMENTS(sections); s++) {
        for (guint i = 0; i < sections[s]->entries->len; i++) {
            const KeyEntry *entry = &g_array_index(sections[s]->entries, KeyEntry, i);
            const Setting *setting = setting_find(entry->key);
            g_autofree char *option = g_strconcat("--", entry->key, NULL);
            const gboolean is_data = g_str_equal(entry->key, "data");
            if (setting && (g_str_has_prefix(message, option) ||
                            (setting->type == TYPE_FILE && strstr(message, entry->value))))
                return entry->line;
            if (is_data && !g_file_test(page->source, G_FILE_TEST_EXISTS) &&
                strstr(message, entry->value))
                return entry->line;
        }
    }
    return own->line;
}

static gboolean try_changes(Run *run, const LessonPage *page, GError **error)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_get(&page->changes, id);
        if (settings_given(&page->changes, id) && !run_change(run, id, value, error))
            return FALSE;
    }
    return TRUE;
}

/* Stops at the first run that fails, since later pages would mostly have the same fault. */
static gboolean try_runs(const Lesson *lesson, LoadProgress progress, Run **first, GError **error)
{
    g_autoptr(Run) run = NULL;
    g_autoptr(Run) opening = NULL;
    for (guint i = 0; i < lesson->pages->len; i++) {
        const LessonPage *page = lesson_page(lesson, i);
        g_autoptr(GError) fault = NULL;
        if (run && !page->fresh) {
            try_changes(run, page, &fault);
        } else {
            g_autoptr(Run) old = g_steal_pointer(&run);
            const gboolean same = old && lesson_page(lesson, i - 1)->source == page->source;
            run = restart_with(page->source, &page->settings, same ? old->problem : NULL,
                               same ? &old->settings : NULL, progress, NULL, &fault);
        }
        if (g_error_matches(fault, MLP_ERROR, MLP_ERROR_INTERRUPTED)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return FALSE;
        }
        if (fault) {
            const KeySection *own = keyfile_section(lesson->file, i + 1);
            const int line =
                line_of_fault(keyfile_section(lesson->file, 0), own, page, fault->message);
            keyfile_fault(lesson->file, own, line, "%s", fault->message);
            return keyfile_check(lesson->file, error);
        }
        if (i == 0 && first)
            opening = run_copy(run);
    }
    if (first)
        *first = g_steal_pointer(&opening);
    return TRUE;
}

Lesson *lesson_open(const char *name, const Options *options, LoadProgress progress, Run **first,
                    GError **error)
{
    g_autoptr(Lesson) lesson = find_lesson(name, error);
    if (!lesson)
        return NULL;
    for (guint i = 0; options && i < lesson->pages->len; i++) {
        LessonPage *page = lesson_page(lesson, i);
        settings_merge(&page->settings, &options->settings);
        if (options->given[OPTION_PACE])
            page->pace = options->pace;
    }
    return try_runs(lesson, progress, first, error) ? g_steal_pointer(&lesson) : NULL;
}
