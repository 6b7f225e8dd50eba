/* This recognizes dates, and finds out whether the rows of a table are in their order. */
#pragma once

#include "data/dataset.h"

/* Whether nearly all of the words are dates or times. Make the pattern once for a whole table. */
GRegex *dates_pattern_new(gboolean first_rules);
gboolean dates_recognize(const GRegex *pattern, const Levels *words);

/* A column of dates that run in order down the rows, or -1. Sets whether the newest come first. */
int dates_find_order(const Dataset *dataset, gboolean *newest_first);
