/* The keys of a lesson that hold its words, which must make sense and fit the screen. */
#include "ui/lesson/reader.h"

#include "base/error.h"
#include "lesson/wording.h"
#include "ui/lesson/prose.h"

#define WIDEST_TITLE 44
#define WIDEST_LABEL 20
#define PROMPT_COLUMNS 60

/* Returns the rows that the text takes, if it has room. */
static int check_text(LessonReader *reader, const char *key, const char *text, int columns,
                      int room)
{
    if (!text)
        return 0;
    const KeyEntry *entry = section_find(reader->section, key);
    GError *error = NULL;
    g_autofree char *prose = wording_expand(text, &(Scope){.pages = reader->names}, &error);
    g_autoptr(Canvas) ruler = canvas_new(1, 1, (Look){TIER_BRAILLE, COLOURS_NONE});
    const int rows = prose ? prose_draw(ruler, (Rect){.width = columns}, INK_TEXT, prose) : 0;
    if (rows > room)
        fail_with(&error, "it is too long: it takes %d lines of %d columns, with room for %d", rows,
                  columns, room);
    reader_blame(reader, entry, error);
    return rows > room ? 0 : rows;
}

static gboolean read_claim(LessonReader *reader, LessonPage *page, const char *value,
                           GError **error)
{
    gboolean holds;
    page->claim = g_strdup(value);
    return wording_judge(value, &(Scope){.pages = reader->names}, &holds, error);
}

static void require(LessonReader *reader, const char *key, const char *needed)
{
    const KeyEntry *entry = section_find(reader->section, key);
    if (entry && !section_find(reader->section, needed))
        keyfile_fault(reader->file, reader->section, entry->line, "%s: it needs '%s' as well", key,
                      needed);
}

static char *read_short_text(LessonReader *reader, const char *key, int widest, const char *usual)
{
    const KeyEntry *entry = section_find(reader->section, key);
    if (entry && text_width(entry->value) > widest)
        keyfile_fault(reader->file, reader->section, entry->line,
                      "%s: it is too long: %d columns is the most", key, widest);
    return text_printable(entry ? entry->value : usual);
}

char *reader_title(LessonReader *reader, const char *usual)
{
    return read_short_text(reader, "title", WIDEST_TITLE, usual);
}

void reader_take_words(LessonReader *reader, LessonPage *page, const LessonPage *previous)
{
    page->title = reader_title(reader, page->name);
    page->label = read_short_text(reader, "label", WIDEST_LABEL,
                                  previous && !page->fresh ? previous->label : page->name);
    page->text = reader_copy(reader, "text");
    page->predict = reader_copy(reader, "predict");
    page->result = reader_copy(reader, "result");
    page->otherwise = reader_copy(reader, "otherwise");
    if (!page->text)
        keyfile_fault(reader->file, reader->section, reader->section->line,
                      "the page has no 'text'");
    const int asking = check_text(reader, "predict", page->predict, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "text", page->text, LESSON_COLUMNS, LESSON_ROWS - asking);
    check_text(reader, "result", page->result, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "otherwise", page->otherwise, LESSON_COLUMNS, LESSON_ROWS);
    check_text(reader, "press", page->purpose, PROMPT_COLUMNS, 1);
    reader_take(reader, page, "claim", read_claim);
    require(reader, "press", "result");
    require(reader, "result", "press");
    require(reader, "otherwise", "claim");
}
