/* This guesses whether one of the first records is a header, by comparing it with the rows below
 * it. */
#pragma once

#include "data/formats/csv/preview.h"
#include "data/formats/reading.h"

typedef struct {
    const Reading *reading;
    const Preview *preview;
    gboolean *numeric; /* for each column, whether the later rows hold numbers there */
} HeaderGuess;

/* How one record's cells compare with those below them. */
typedef struct {
    int numbers, words;     /* in columns of numbers; the words do not occur below */
    int seen_below, unseen; /* elsewhere: cells that occur below, and those that do not */
    int typos;              /* among the words: those such as 1O.5 and #DIV/0! */
    int missing;            /* missing numbers; an empty first name is none */
} RecordComparison;

gboolean *header_guess_numeric_columns(const Reading *reading, const Preview *preview);

/* `index` is the record's place in the preview. */
RecordComparison header_guess_compare(const HeaderGuess *guess, int index);

/* Which of the later records do not count, because they could be the same header again. */
typedef enum { SKIP_NONE, SKIP_REPEATS, SKIP_LOOKALIKES } RecordSkip;

/* Whether its cell comes again in the column. */
gboolean header_guess_occurs_below(const Preview *preview, int index, int column, RecordSkip skip);

/* Whether a later record that is much like it would be a second header, and not a row. */
gboolean header_guess_may_repeat(const HeaderGuess *guess, int index);

/* Whether it is a full row of words above numbers, as names or units are. */
gboolean header_guess_finds_words(const HeaderGuess *guess, int index);

/* Whether it looks like the names of the columns. */
gboolean header_guess_finds_names(const HeaderGuess *guess, int index);

int record_count_numbers(const Record *record);
