#include "ui/lesson/read.h"

#include "ui/lesson/prose.h"
#include "ui/lesson/read_run.h"
#include "ui/view.h"

#include <string.h>

#define WIDEST_NAME 15 /* bytes, as a pinned run's */
#define WIDEST_TITLE 44
#define WIDEST_LABEL 20
#define PROMPT_COLUMNS 60

/* --- What the screen shows */

static void read_view(const KeySection *section, LessonPage *page)
{
    const char *value = section_value(section, "view");
    if (!value)
        return;
    page->resets_view = TRUE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (ViewId view = 0; view < VIEW_COUNT; view++) {
        if (g_ascii_strcasecmp(value, views[view]->name) == 0) {
            page->view = view;
            return;
        }
        g_string_append(names, view == 0 ? "" : view + 1 < VIEW_COUNT ? ", " : " or ");
        g_string_append(names, views[view]->name);
    }
    section_fault(section, "view", "'%s' is not %s", value, g_string_ascii_down(names)->str);
}

static void read_pane(const KeySection *section, LessonPage *page)
{
    const View *view = views[page->view];
    page->pane = section_value(section, "show");
    if (page->pane && !view->panes) {
        section_fault(section, "show", "the %s view has only one picture", view->name);
    } else if (page->pane && view_find_pane(view, page->pane) < 0) {
        g_autofree char *names = g_strjoinv(", ", (char **)view->panes);
        section_fault(section, "show", "the pictures of the %s view are: %s", view->name, names);
    }
}

/* A page that keeps the picture of the page before also keeps its layout. */
static void read_layout(const KeySection *section, LessonPage *page, const LessonPage *previous)
{
    const char *value = section_value(section, "layout");
    page->beside = value ? g_str_equal(value, "beside")
                         : previous && previous->beside && !page->resets_view && !page->pane;
    if (value && !page->beside && !g_str_equal(value, "below"))
        section_fault(section, "layout", "'%s' is neither beside nor below", value);
}

static void read_pins(const KeySection *section, LessonPage *page, GPtrArray *earlier)
{
    const char *value = section_value(section, "pin");
    g_auto(GStrv) names = g_strsplit_set(value ? value : "", " ,", -1);
    for (char **name = names; *name; name++) {
        guint index;
        if (!**name)
            continue;
        if (!g_ptr_array_find_with_equal_func(earlier, *name, g_str_equal, &index))
            section_fault(section, "pin", "no earlier page is named [%s]", *name);
        else if (page->pin_count == PINS_LIMIT)
            section_fault(section, "pin", "at most %d runs can be pinned", PINS_LIMIT);
        else
            page->pins[page->pin_count++] = index;
    }
}

static void read_keystrokes(const KeySection *section, LessonPage *page)
{
    const char *own = section_value(section, "do"), *asked = section_value(section, "press");
    GError *error = NULL;
    page->last_view = page->view;
    if (own && !page->resets_view)
        section_fault(section, "do", "the page must name the view that these keys start from");
    else if (own && !keystrokes_read(&page->before, own, FALSE, &page->last_view, &error))
        section_blame(section, "do", &error);
    if (!asked)
        return;
    const char *to = strstr(asked, " to ");
    g_autofree char *names = g_strndup(asked, to ? (size_t)(to - asked) : strlen(asked));
    page->purpose = to ? to + 1 : NULL;
    if (!keystrokes_read(&page->press, names, TRUE, &page->last_view, &error))
        section_blame(section, "press", &error);
}

/* --- The words, which must make sense and fit the screen */

/* Returns the rows that the text takes, or 0 if it has a mistake. */
static int check_text(const KeySection *section, const char *key, const char *text,
                      const Scope *scope, int columns, int room)
{
    GError *error = NULL;
    g_autofree char *prose = wording_expand(text, scope, &error);
    const int rows = prose ? prose_rows(prose, columns, TIER_BRAILLE) : 0;
    if (!prose)
        section_blame(section, key, &error);
    else if (rows > room)
        section_fault(section, key,
                      "it is too long: it takes %d lines of %d columns, with room for %d", rows,
                      columns, room);
    return rows > room ? 0 : rows;
}

static const char *read_short_text(const KeySection *section, const char *key, int widest,
                                   const char *usual)
{
    const char *value = section_value(section, key);
    if (value && text_width(value) > widest)
        section_fault(section, key, "it is too long: %d columns is the most", widest);
    return value ? value : usual;
}

static void require(const KeySection *section, const char *key, const char *needed)
{
    if (section_value(section, key) && !section_value(section, needed))
        section_fault(section, key, "it needs '%s' as well", needed);
}

static void read_words(const KeySection *section, LessonPage *page, const Scope *scope)
{
    page->text = section_value(section, "text");
    page->predict = section_value(section, "predict");
    page->claim = section_value(section, "claim");
    page->result = section_value(section, "result");
    page->otherwise = section_value(section, "otherwise");
    if (!page->text)
        section_fault(section, NULL, "the page has no 'text'");
    require(section, "press", "result");
    require(section, "result", "press");
    require(section, "otherwise", "claim");

    const int columns = page->beside ? LESSON_COLUMNS_BESIDE : LESSON_COLUMNS;
    const int room = page->beside ? LESSON_ROWS_BESIDE : LESSON_ROWS;
    const int question = check_text(section, "predict", page->predict, scope, columns, room);
    check_text(section, "text", page->text, scope, columns, room - question);
    check_text(section, "result", page->result, scope, columns, room);
    check_text(section, "otherwise", page->otherwise, scope, columns, room);
    check_text(section, "press", page->purpose, scope, PROMPT_COLUMNS, 1);
    GError *error = NULL;
    gboolean holds;
    if (page->claim && !wording_judge(page->claim, scope, &holds, &error))
        section_blame(section, "claim", &error);
}

/* --- Pages */

static void read_page(const KeySection *section, Lesson *lesson, const LessonPage *shared)
{
    const guint count = lesson->pages->len;
    const LessonPage *previous = count ? lesson_page(lesson, count - 1) : NULL;
    LessonPage page = {.name = section->name,
                       .view = previous ? previous->last_view : VIEW_OVERVIEW,
                       .resets_view = !previous};
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9-]*$", page.name, 0, 0) ||
        strlen(page.name) > WIDEST_NAME)
        section_fault(section, NULL,
                      "name a page with one word of up to %d letters, digits and hyphens, and put "
                      "the rest in 'title'",
                      WIDEST_NAME);
    read_page_run(section, &page, previous, shared);
    read_view(section, &page);
    read_pane(section, &page);
    read_layout(section, &page, previous);
    read_pins(section, &page, lesson->names);
    read_keystrokes(section, &page);
    page.title = read_short_text(section, "title", WIDEST_TITLE, page.name);
    page.label = read_short_text(section, "label", WIDEST_LABEL,
                                 previous && !page.fresh ? previous->label : page.name);
    read_words(section, &page, &(Scope){.pages = lesson->names});
    check_run_limit(section, &page, lesson);
    g_array_append_val(lesson->pages, page);
    g_ptr_array_add(lesson->names, section->name);
}

static void read_sections(Lesson *lesson, KeyFile *file)
{
    const KeySection *first = file->sections->len ? keyfile_section(file, 0) : NULL;
    if (!first || file->sections->len < 2 || !g_str_equal(first->name, "lesson")) {
        keyfile_fault(file, NULL, first ? first->line : 1,
                      "a lesson begins with [lesson], and then has a [heading] for each page");
        return;
    }
    lesson->title = read_short_text(first, "title", WIDEST_TITLE, "Lesson");
    lesson->summary = section_value(first, "summary");
    const LessonPage shared = read_shared_run(first);
    for (guint i = 1; i < file->sections->len; i++)
        read_page(keyfile_section(file, i), lesson, &shared);
}

Lesson *lesson_read(KeyFile *file, GError **error)
{
    g_autoptr(Lesson) lesson = g_new(Lesson, 1);
    *lesson = (Lesson){.file = file,
                       .pages = g_array_new(FALSE, FALSE, sizeof(LessonPage)),
                       .names = g_ptr_array_new()};
    if (!keyfile_check(file, error))
        return NULL;
    read_sections(lesson, file);
    return keyfile_check(file, error) ? g_steal_pointer(&lesson) : NULL;
}

void lesson_free(Lesson *lesson)
{
    keyfile_free(lesson->file);
    g_array_unref(lesson->pages);
    g_ptr_array_unref(lesson->names);
    g_free(lesson);
}
