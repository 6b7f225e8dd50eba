/* This finds out whether the rows of a table are in the order of their dates. */
#pragma once

#include "data/dataset.h"

/* A column of dates that run in order down the rows, or -1. Sets whether the newest come first. */
int time_order_find(const Dataset *dataset, gboolean *newest_first);
