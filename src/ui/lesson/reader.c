#include "ui/lesson/reader.h"

void reader_blame(LessonReader *reader, const KeyEntry *entry, GError *error)
{
    if (error)
        keyfile_fault(reader->file, reader->section, entry->line, "%s: %s", entry->key,
                      error->message);
    g_clear_error(&error);
}

void reader_take(LessonReader *reader, LessonPage *page, const char *key,
                 gboolean (*read)(LessonReader *, LessonPage *, const char *, GError **))
{
    const KeyEntry *entry = section_find(reader->section, key);
    GError *error = NULL;
    if (entry && !read(reader, page, entry->value, &error))
        reader_blame(reader, entry, error);
}

char *reader_copy(const LessonReader *reader, const char *key)
{
    const KeyEntry *entry = section_find(reader->section, key);
    return entry ? g_strdup(entry->value) : NULL;
}
