/* Reads a lesson page by page, with the keys of a page that choose what the screen shows. */
#include "ui/lesson/reader.h"

#include "base/error.h"
#include "base/text.h"
#include "ui/view.h"

#include <string.h>

#define WIDEST_NAME 15 /* bytes, as a pinned run's */

/* --- The screen */

static gboolean read_view(LessonReader *reader, LessonPage *page, const char *value, GError **error)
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

static gboolean read_pane(LessonReader *reader, LessonPage *page, const char *value, GError **error)
{
    const View *view = views[reader->view];
    if (!view->panes)
        return fail_with(error, "the %s view has only one picture", view->name);
    page->pane = text_intern(value);
    g_autofree char *names = g_strjoinv(", ", (char **)view->panes);
    return view_find_pane(view, value) >= 0 ||
           fail_with(error, "the pictures of the %s view are: %s", view->name, names);
}

static gboolean read_pins(LessonReader *reader, LessonPage *page, const char *value, GError **error)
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

static gboolean read_do(LessonReader *reader, LessonPage *page, const char *value, GError **error)
{
    if (!page->resets_view)
        return fail_with(error, "the page must name the view that these keys start from");
    return strokes_read(page->before, value, FALSE, &reader->view, NULL, error);
}

static gboolean read_press(LessonReader *reader, LessonPage *page, const char *value,
                           GError **error)
{
    return strokes_read(page->press, value, TRUE, &reader->view, &page->purpose, error);
}

/* --- Pages */

static gboolean is_page_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isalnum(*at) && *at != '-')
            return FALSE;
    return g_ascii_isalpha(*name) && strlen(name) <= WIDEST_NAME;
}

static void read_page(LessonReader *reader, Lesson *lesson)
{
    LessonPage page = {
        .name = g_strdup(reader->section->name),
        .pins = g_array_new(FALSE, FALSE, sizeof(guint)),
        .before = g_array_new(FALSE, FALSE, sizeof(Keystroke)),
        .press = g_array_new(FALSE, FALSE, sizeof(Keystroke)),
    };
    if (!is_page_name(page.name))
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "name a page with one word of up to %d letters, digits and hyphens, and put "
                      "the rest in 'title'",
                      WIDEST_NAME);
    const guint count = lesson->pages->len;
    const LessonPage *previous = count ? lesson_page(lesson, count - 1) : NULL;
    reader_take_run(reader, &page, previous);
    page.resets_view = count == 0;
    reader_take(reader, &page, "view", read_view);
    page.view = reader->view;
    reader_take(reader, &page, "show", read_pane);
    reader_take(reader, &page, "pin", read_pins);
    reader_take(reader, &page, "do", read_do);
    reader_take(reader, &page, "press", read_press);
    reader_take_words(reader, &page, previous);
    reader_check_limit(reader, &page, lesson);
    g_array_append_val(lesson->pages, page);
    g_ptr_array_add(reader->names, page.name);
}

static void clear_page(void *data)
{
    LessonPage *page = data;
    char *const texts[] = {page->name,    page->label, page->title,  page->text,     page->predict,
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
    const KeySection *sections = (const KeySection *)(void *)file->sections->data;
    if (file->sections->len < 2 || !g_str_equal(sections[0].name, "lesson")) {
        keyfile_fault(file, NULL, file->sections->len ? sections[0].line : 1,
                      "a lesson begins with [lesson], and then has a [heading] for each page");
        return lesson;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    LessonReader reader = {.file = file, .folder = folder, .section = &sections[0], .names = names};
    lesson->title = reader_title(&reader, "Lesson");
    lesson->summary = reader_copy(&reader, "summary");
    reader_take_shared(&reader);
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
