/* The guess of the target is often no more than "the last column". This finds the other columns
 * that the user may have meant. */
#pragma once

#include "data/dataset.h"

/* Fills in other_targets, for a dataset with one guessed target. */
void other_targets_find(Dataset *dataset);
