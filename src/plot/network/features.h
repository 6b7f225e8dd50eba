/* The Network view offers a few derived inputs, and switches them on and off. */
#pragma once

#include "data/problem.h"

/* Squares, a product and sines of the two inputs that say most about the target, as --derive
 * takes them. The list is empty for images. */
GStrv features_suggested(const Problem *problem);

/* The derived inputs that the problem has now. They belong to it, and end in NULL. */
const char *const *features_in_use(const Problem *problem);

/* The value of --derive that adds this formula to those in use, or takes it out. */
char *features_toggled(const Problem *problem, const char *formula);
