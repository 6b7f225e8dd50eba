/* The solver does a homework as a student's program would, either rightly or with one mistake. */
#pragma once

#include "train/homework/mistakes.h"

typedef struct {
    DoubleNet *weights; /* the answer, in double precision; the caller frees it */
    double drift;       /* how far the same work in single precision strayed from it, at most */
} Solution;

/* `factor` multiplies the rate. The weights are NULL if it gave up. */
Solution homework_solve(const Homework *homework, Mistake mistake, double factor, GiveUp give_up);

/* For how many of the task's updates single and double precision stay close together. */
gint64 homework_safe_updates(const Homework *homework, GiveUp give_up);
