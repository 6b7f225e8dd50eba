/* The Orange data mining program writes each column's type and role into the header of a file. */
#pragma once

#include "data/formats/csv/header_guess.h"

/* Obeys the two rows below the names, which start at record `index`: the types, and then the roles.
 * Returns how many records that was, or 0 if the file has no such rows. */
int orange_read_rows(Table *table, const HeaderGuess *guess, int index);

/* Obeys and removes the letters in front of a name such as cD#sick: the class, and discrete. */
void orange_read_prefixes(Table *table, const Table *training);
