/* The README of a homework states the whole task to the student. */
#pragma once

#include "data/problem.h"
#include "train/homework/homework.h"

char *homework_readme(const Homework *homework, const Problem *problem);
