/* A grader compares students' answers with the right weights, and then with the weights that each
 * classic mistake gives. It only reads numbers, and runs nothing that a student wrote. */
#pragma once

#include "train/homework/mistakes.h"

typedef struct Grader Grader;

typedef struct {
    gboolean is_right;
    Mistake mistake;   /* MISTAKE_NONE unless one reproduces the answer */
    char *explanation; /* in whole sentences; a wrong answer may get several lines */
} Grade;

/* The homework must outlive the grader, which remembers its solutions from answer to answer. */
Grader *grader_new(const Homework *homework, GiveUp give_up);
void grader_free(Grader *grader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grader, grader_free)

/* A classic mistake whose answer to this homework would be marked right, or MISTAKE_NONE. */
Mistake grader_blind_spot(Grader *grader);

/* A file that cannot be read is a wrong answer. The grade means nothing if the grader gave up. */
Grade grader_grade(Grader *grader, const char *path);
