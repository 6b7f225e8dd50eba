/* Whether one of the first records of delimited text is like the rows below it. */
#pragma once

#include "data/preview.h"
#include "data/reading.h"

typedef struct {
    const Reading *reading;
    const Preview *preview;
    gboolean *numeric; /* for each column, whether the later rows hold numbers there */
} Survey;

/* How one record's cells compare with those below them. */
typedef struct {
    int numbers, words;  /* in columns of numbers; the words do not occur below */
    int familiar, novel; /* elsewhere: cells that occur below, and those that do not */
    int slips;           /* among the words: those such as 1O.5 and #DIV/0! */
    int gaps;            /* missing numbers; an empty first name is none */
} Look;

gboolean *survey_numeric_columns(const Reading *reading, const Preview *preview);

/* `index` is the record's place in the preview. */
Look survey_look_at(const Survey *survey, int index);
gboolean survey_occurs_below(const Preview *preview, int index, int column);

/* Whether it is a full row of words above numbers, as names or units are. */
gboolean survey_finds_words(const Survey *survey, int index);

/* Whether it is unlike the rows below in any way that names are. */
gboolean survey_finds_names(const Survey *survey, int index);

int record_count_numbers(const Record *record);
