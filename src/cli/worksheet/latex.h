/* These functions write text and equations in LaTeX, using no package but amsmath. */
#pragma once

#include "train/worked/equation.h"

/* Any text, users' included, as prose that pdflatex compiles. */
void latex_append_text(GString *out, const char *text);

/* A symbol, operator or number of an equation, for mathematics mode. */
void latex_append_math(GString *out, const char *text);

/* The lines of an align environment: the symbols, then the numbers or a space to write them in. */
void latex_append_equation(GString *out, const Equation *equation, gboolean blank);
