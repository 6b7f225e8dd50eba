/* The state of reading a lesson, shared by read.c, read_run.c and read_words.c. */
#pragma once

#include "ui/lesson/read.h"

typedef struct {
    KeyFile *file;
    const char *folder;
    const Section *section;
    GPtrArray *names;  /* of the pages so far */
    LessonPage shared; /* the data and settings of [lesson] */
    ViewId view;       /* that the keys so far leave showing */
} Reader;

/* Takes the error, if there is one. */
void reader_blame(Reader *reader, const Entry *entry, GError *error);

/* Reads one key's value, if the section has it. */
void reader_take(Reader *reader, LessonPage *page, const char *key,
                 gboolean (*read)(Reader *, LessonPage *, const char *, GError **));
char *reader_copy(const Reader *reader, const char *key);

void reader_take_shared(Reader *reader);
void reader_take_run(Reader *reader, LessonPage *page, const LessonPage *previous);
void reader_check_limit(Reader *reader, LessonPage *page, const Lesson *lesson);

char *reader_title(Reader *reader, const char *usual);
void reader_take_words(Reader *reader, LessonPage *page);
