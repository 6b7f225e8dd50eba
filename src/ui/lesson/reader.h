/* The state of reading a lesson. read.c goes through the pages, and calls read_run.c for the keys
 * that set up a run and read_words.c for the text. */
#pragma once

#include "ui/lesson/read.h"

typedef struct {
    KeyFile *file;
    const char *folder;
    const KeySection *section;
    GPtrArray *names;  /* of the pages so far */
    LessonPage shared; /* the data and settings of [lesson] */
    ViewId view;       /* that the keys so far leave showing */
} LessonReader;

/* Takes the error, if there is one. */
void reader_blame(LessonReader *reader, const KeyEntry *entry, GError *error);

/* Reads one key's value, if the section has it. */
void reader_take(LessonReader *reader, LessonPage *page, const char *key,
                 gboolean (*read)(LessonReader *, LessonPage *, const char *, GError **));
char *reader_copy(const LessonReader *reader, const char *key);

void reader_take_shared(LessonReader *reader);
void reader_take_run(LessonReader *reader, LessonPage *page, const LessonPage *previous);
void reader_check_limit(LessonReader *reader, LessonPage *page, const Lesson *lesson);

char *reader_title(LessonReader *reader, const char *usual);
void reader_take_words(LessonReader *reader, LessonPage *page, const LessonPage *previous);
