/* A handout is a document of headings, paragraphs, tables and equations. It is written as plain
 * text, Markdown or LaTeX. */
#pragma once

#include "train/settings/options.h"
#include "train/worked/equation.h"

typedef struct {
    GString *out;
    FormatOption format;
    gboolean ascii; /* plain text spells out its symbols */
} Handout;

void handout_begin(const Handout *handout, const char *title);
void handout_end(const Handout *handout);

/* "Name:", and a line to write it on. */
void handout_name_line(const Handout *handout);

/* Their text may hold users' text. */
void handout_heading(const Handout *handout, const char *text);
void handout_paragraph(const Handout *handout, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `cells` holds text row by row, headings first. Cells are symbols or numbers, except that with
 * `named` the last of each row is users' text. */
void handout_table(const Handout *handout, const GPtrArray *cells, guint columns, gboolean named);

/* "Given: ..." for an array of Operand. */
void handout_givens(const Handout *handout, const GArray *givens);

/* With `blank`, a space to write in takes the place of the numbers. */
void handout_equation(const Handout *handout, const Equation *equation, gboolean blank);
