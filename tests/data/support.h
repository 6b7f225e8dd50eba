/* The tests of data/ use these helpers to make files from text and to compare what is read from
 * them. */
#pragma once

#include "data/dataset.h"

/* `options` are words such as "target=kind scale=none", or "". */
DataOptions data_options_from(const char *options);
Problem *problem_from(const char *source, const char *options);

/* Opens a file with this text, or fails the test. */
Problem *problem_of_text(const char *text, DataOptions options);

/* The message that opening `source` fails with. Needs no freeing. */
const char *refusal_of(const char *source, const char *options);

/* The columns, with '>' before a target and '-' before one that is left out, and then the first
 * `rows` rows that are kept: "a,-id,>kind|1.5,7,ash|?,8,elm". Or else the error's message. */
char *reading_of(const char *path, const char *options, size_t rows);

typedef struct {
    const char *options, *text;
    const char *expected; /* the reading of all rows, or '!' and part of the refusal */
} ReadingCase;

void check_readings(const ReadingCase *cases, size_t count);
#define assert_readings(cases) check_readings(cases, G_N_ELEMENTS(cases))

/* A file of `header` and then `count` copies of `row`, in which @n is the row's number from 1, @x a
 * varied decimal, @w a varied whole number and @k one of three trees in turn. Needs no freeing. */
const char *patterned_file(const char *header, const char *row, int count, const char *footer);

const char *binary_file(const char *name, const void *bytes, size_t size);
