/* A group is some rows that must stay in one set: the visits of one patient, or the copies of one
 * row. If they were parted, the network would be tested on rows that it had already seen. */
#pragma once

#include "data/dataset.h"

typedef struct {
    size_t count;
    uint32_t *of; /* the group of each of the rows, numbered in the order of their first rows */
} Groups;

/* Groups the rows by their value in this column or, if it is -1, by the values of all the inputs.
 * The caller frees `of`. */
Groups groups_find(const Dataset *dataset, int column, RowSet rows);

/* Whether more than a few rows in a hundred are copies that chance cannot explain. */
gboolean groups_have_copies(const Dataset *dataset, RowSet rows);
