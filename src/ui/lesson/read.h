/* This makes a lesson from a key file, page by page. */
#pragma once

#include "ui/lesson/lesson.h"

/* Takes the file. Page i comes from section i + 1. An error lists every mistake, a line each. */
Lesson *lesson_read(KeyFile *file, GError **error);
