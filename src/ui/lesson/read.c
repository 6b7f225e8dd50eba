#include "ui/lesson/read.h"

#include "base/error.h"
#include "ui/lesson/prose.h"
#include "ui/lesson/wording.h"
#include "ui/view.h"

#include <string.h>

#define WIDEST_NAME 15 /* bytes, as a pinned run's */
#define WIDEST_TITLE 44
#define PROMPT_COLUMNS 60
#define USUAL_EPOCHS "1000"

static const char *const lesson_keys[] = {"title", "summary", "data", NULL};
static const char *const page_keys[] = {"title",  "run",       "data",    "view",  "do",
                                        "pin",    "text",      "predict", "press", "claim",
                                        "result", "otherwise", NULL};

typedef struct {
    KeyFile *file;
    const char *folder;
    const Section *section;
    GPtrArray *names;  /* of the pages so far */
    LessonPage shared; /* the data and settings of [lesson] */
    ViewId view;       /* that the keys so far leave showing */
} Reader;

/* Takes the error, if there is one. */
static void blame(Reader *reader, const Entry *entry, GError *error)
{
    if (error)
        keyfile_fault(reader->file, reader->section, entry->line, "%s: %s", entry->key,
                      error->message);
    g_clear_error(&error);
}

/* Reads one key's value, if the section has it. */
static void read_key(Reader *reader, LessonPage *page, const char *key,
                     gboolean (*read)(Reader *, LessonPage *, const char *, GError **))
{
    const Entry *entry = section_find(reader->section, key);
    GError *error = NULL;
    if (entry && !read(reader, page, entry->value, &error))
        blame(reader, entry, error);
}

static char *copy_of(const Reader *reader, const char *key)
{
    const Entry *entry = section_find(reader->section, key);
    return entry ? g_strdup(entry->value) : NULL;
}

/* --- The run */

/* A bare name that is no file beside the lesson may be built in, so it is left as it is. */
static char *resolve(const Reader *reader, const char *name)
{
    if (!reader->folder || g_path_is_absolute(name))
        return g_strdup(name);
    g_autofree char *path = g_build_filename(reader->folder, name, NULL);
    const gboolean bare = !strpbrk(name, "./-") && !g_file_test(name, G_FILE_TEST_IS_REGULAR);
    return bare && !g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_strdup(name)
                                                              : g_steal_pointer(&path);
}

static gboolean read_setting(const Reader *reader, const Entry *entry, Settings *settings,
                             GError **error)
{
    const Setting *setting = setting_find(entry->key);
    if (!setting)
        return fail_with(error, "there is no such key or setting here: see 'man 5 mlpscope'");
    if (setting->group == GROUP_RESULTS)
        return fail_with(error, "a lesson cannot write files or load runs");
    if (setting->change == CHANGE_NEVER && !g_str_equal(entry->key, "pace") &&
        !g_str_equal(entry->key, "folds"))
        return fail_with(error, "a lesson cannot set this");
    g_autofree char *path = setting->type == TYPE_FILE ? resolve(reader, entry->value) : NULL;
    return settings_set(settings, entry->key, path ? path : entry->value, error);
}

static void read_settings(Reader *reader, const char *const *own_keys, LessonPage *page)
{
    page->changes = settings_initial();
    for (guint i = 0; i < reader->section->entries->len; i++) {
        const Entry *entry = &g_array_index(reader->section->entries, Entry, i);
        GError *error = NULL;
        if (!*entry->value) {
            fail_with(&error, "it has no value");
        } else if (g_str_equal(entry->key, "data")) {
            g_autofree char *path = resolve(reader, entry->value);
            page->source = g_intern_string(path);
        } else if (!g_strv_contains(own_keys, entry->key)) {
            read_setting(reader, entry, &page->changes, &error);
        }
        blame(reader, entry, error);
    }
}

static gboolean read_run(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    page->fresh |= g_str_equal(value, "new");
    if (g_str_equal(value, "same") && reader->names->len == 0)
        return fail_with(error, "the first page has no run to go on with");
    return g_str_equal(value, "new") || g_str_equal(value, "same") ||
           fail_with(error, "'%s' is neither new nor same", value);
}

/* A page that goes on with a run may change only what can change live, and must say so. */
static void check_changes(Reader *reader)
{
    const Section *section = reader->section;
    for (guint i = 0; i < section->entries->len; i++) {
        const Entry *entry = &g_array_index(section->entries, Entry, i);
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

static void read_set_up(Reader *reader, LessonPage *page, const LessonPage *previous)
{
    page->fresh = !previous;
    read_key(reader, page, "run", read_run);
    const LessonPage *base = page->fresh || !previous ? &reader->shared : previous;
    page->source = base->source;
    page->settings = base->settings;
    read_settings(reader, page_keys, page);
    settings_merge(&page->settings, &page->changes);
    if (!page->fresh)
        check_changes(reader);
    else if (!page->source)
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "there is no data: add 'data = FILE' here or to [lesson]");
}

/* --- The screen */

static gboolean read_view(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    page->resets_view = TRUE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (ViewId view = 0; view < VIEW_COUNT; view++) {
        if (g_ascii_strcasecmp(value, views[view]->name) == 0) {
            reader->view = view;
            return TRUE;
        }
        g_string_append(names, view == 0 ? "" : view + 1 < VIEW_COUNT ? ", " : " or ");
        g_string_append(names, views[view]->name);
    }
    return fail_with(error, "'%s' is not %s", value, g_string_ascii_down(names)->str);
}

static gboolean read_pins(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(value, " ,", -1);
    for (char **name = names; *name; name++) {
        guint index;
        if (!**name)
            continue;
        if (!g_ptr_array_find_with_equal_func(reader->names, *name, g_str_equal, &index))
            return fail_with(error, "no earlier page is named [%s]", *name);
        g_array_append_val(page->pins, index);
    }
    return TRUE;
}

static gboolean read_do(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    if (!page->resets_view)
        return fail_with(error, "the page must name the view that these keys start from");
    return strokes_read(page->before, value, FALSE, &reader->view, NULL, error);
}

static gboolean read_press(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    return strokes_read(page->press, value, TRUE, &reader->view, &page->purpose, error);
}

/* --- The words */

/* Returns the rows that the text takes, if it has room. */
static int check_text(Reader *reader, const char *key, const char *text, int columns, int room)
{
    if (!text)
        return 0;
    const Entry *entry = section_find(reader->section, key);
    GError *error = NULL;
    g_autofree char *prose = wording_expand(text, &(Scope){.pages = reader->names}, &error);
    g_autoptr(Canvas) ruler = canvas_new(1, 1, (Look){TIER_BRAILLE, COLOURS_NONE});
    const int rows = prose ? prose_draw(ruler, (Rect){.width = columns}, INK_TEXT, prose) : 0;
    if (rows > room)
        fail_with(&error, "it is too long: it takes %d lines of %d columns, with room for %d", rows,
                  columns, room);
    blame(reader, entry, error);
    return rows > room ? 0 : rows;
}

static gboolean read_claim(Reader *reader, LessonPage *page, const char *value, GError **error)
{
    gboolean holds;
    page->claim = g_strdup(value);
    return wording_judge(value, &(Scope){.pages = reader->names}, &holds, error);
}

static void require(Reader *reader, const char *key, const char *needed)
{
    const Entry *entry = section_find(reader->section, key);
    if (entry && !section_find(reader->section, needed))
        keyfile_fault(reader->file, reader->section, entry->line, "%s: it needs '%s' as well", key,
                      needed);
}

static char *read_title(Reader *reader, const char *usual)
{
    const Entry *entry = section_find(reader->section, "title");
    if (entry && text_width(entry->value) > WIDEST_TITLE)
        keyfile_fault(reader->file, reader->section, entry->line,
                      "title: it is too long: %d columns is the most", WIDEST_TITLE);
    return text_printable(entry ? entry->value : usual);
}

static void read_words(Reader *reader, LessonPage *page)
{
    page->title = read_title(reader, page->name);
    page->text = copy_of(reader, "text");
    page->predict = copy_of(reader, "predict");
    page->result = copy_of(reader, "result");
    page->otherwise = copy_of(reader, "otherwise");
    if (!page->text)
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "the page has no 'text'");
    const int asking = check_text(reader, "predict", page->predict, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "text", page->text, LESSON_COLUMNS, LESSON_ROWS - asking);
    check_text(reader, "result", page->result, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "otherwise", page->otherwise, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "press", page->purpose, PROMPT_COLUMNS, 1);
    read_key(reader, page, "claim", read_claim);
    require(reader, "press", "result");
    require(reader, "result", "press");
    require(reader, "otherwise", "claim");
}

/* --- Pages */

static const char *limit_not_moved(const Settings *before, const Settings *after)
{
    if (before->stop_error > 0)
        return after->stop_error >= before->stop_error ? "stop-error" : NULL;
    if (before->updates > 0)
        return after->updates > 0 && after->updates <= before->updates ? "updates" : NULL;
    return after->epochs <= before->epochs ? "epochs" : NULL;
}

/* A run that the page starts must stop by itself. */
static void check_limit(Reader *reader, LessonPage *page, const Lesson *lesson)
{
    if (lesson_page_goal(page) != ACTION_PAUSE)
        return;
    if (!settings_given(&page->settings, "epochs")) {
        settings_set(&page->settings, "epochs", USUAL_EPOCHS, NULL);
        settings_set(&page->changes, "epochs", USUAL_EPOCHS, NULL);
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

static gboolean is_page_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isalnum(*at) && *at != '-')
            return FALSE;
    return g_ascii_isalpha(*name) && strlen(name) <= WIDEST_NAME;
}

static void read_page(Reader *reader, Lesson *lesson)
{
    LessonPage page = {
        .name = g_strdup(reader->section->name),
        .pins = g_array_new(FALSE, FALSE, sizeof(guint)),
        .before = g_array_new(FALSE, FALSE, sizeof(Stroke)),
        .press = g_array_new(FALSE, FALSE, sizeof(Stroke)),
    };
    if (!is_page_name(page.name))
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "name a page with one word of up to %d letters, digits and hyphens, and put "
                      "the rest in 'title'",
                      WIDEST_NAME);
    const guint count = lesson->pages->len;
    read_set_up(reader, &page, count ? lesson_page(lesson, count - 1) : NULL);
    page.resets_view = count == 0;
    read_key(reader, &page, "view", read_view);
    page.view = reader->view;
    read_key(reader, &page, "pin", read_pins);
    read_key(reader, &page, "do", read_do);
    read_key(reader, &page, "press", read_press);
    read_words(reader, &page);
    check_limit(reader, &page, lesson);
    g_array_append_val(lesson->pages, page);
    g_ptr_array_add(reader->names, page.name);
}

static void clear_page(void *data)
{
    LessonPage *page = data;
    char *const texts[] = {page->name,    page->title, page->text,   page->predict,
                           page->purpose, page->claim, page->result, page->otherwise};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_array_unref(page->pins);
    g_array_unref(page->before);
    g_array_unref(page->press);
}

Lesson *lesson_read(KeyFile *file, const char *folder)
{
    Lesson *lesson = g_new0(Lesson, 1);
    lesson->pages = g_array_new(FALSE, FALSE, sizeof(LessonPage));
    g_array_set_clear_func(lesson->pages, clear_page);
    const Section *sections = (const Section *)(void *)file->sections->data;
    if (file->sections->len < 2 || !g_str_equal(sections[0].name, "lesson")) {
        keyfile_fault(file, NULL, file->sections->len ? sections[0].line : 1,
                      "a lesson begins with [lesson], and then has a [heading] for each page");
        return lesson;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Reader reader = {.file = file, .folder = folder, .section = &sections[0], .names = names};
    lesson->title = read_title(&reader, "Lesson");
    lesson->summary = copy_of(&reader, "summary");
    read_settings(&reader, lesson_keys, &reader.shared);
    reader.shared.settings = reader.shared.changes;
    for (guint i = 1; i < file->sections->len; i++) {
        reader.section = &sections[i];
        read_page(&reader, lesson);
    }
    return lesson;
}

void lesson_free(Lesson *lesson)
{
    g_free(lesson->title);
    g_free(lesson->summary);
    g_array_unref(lesson->pages);
    g_free(lesson);
}
