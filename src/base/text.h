/* These functions make users' text safe to show, and numbers easy to read. None of them depends on
 * the locale. */
#pragma once

#include <glib.h>

/* A copy of the text that is never freed, and is the same pointer for the same text. NULL gives
 * NULL. */
const char *text_intern(const char *text);

/* A copy that is valid UTF-8, with a '?' for each control or direction-changing character. */
char *text_printable(const char *text);

/* The columns that a terminal gives a character, or valid UTF-8 text. */
int text_char_width(gunichar character);
int text_width(const char *text);

/* A printable copy of at most `width` columns; ".." ends one that was cut. */
char *text_fit(const char *text, int width);

/* Appends text_fit padded to `width` columns; a negative width aligns it right. */
void text_append_column(GString *out, const char *text, int width);

/* Appends an item after a blank, or on a new line `indent` columns in if it would pass `width`. */
void text_append_wrapped(GString *out, const char *item, int indent, int width);

/* The same for each word of a text. */
void text_append_words(GString *out, const char *text, int indent, int width);

/* "" for one, and otherwise "s". */
const char *text_plural(guint64 count);

/* Appends one CSV cell of text: printable, quoted if need be, and never a spreadsheet formula. */
void text_append_csv(GString *out, const char *text);

/* Appends a word that a shell reads back as it is. */
void text_append_shell_word(GString *out, const char *word);

/* Returned by value, so that `number_short(x, 3).text` can be an argument and needs no freeing. */
typedef struct {
    char text[32];
} NumberText;

/* The fewest digits that read back as the same number. */
NumberText number_exact(double value);

/* About `digits` significant digits, with an exponent only for very small or large sizes. */
NumberText number_short(double value, int digits);

/* A positive value down to 1, 2 or 5 times a power of ten. */
double number_round_down(double value);

/* 12345 as "12,345". */
NumberText number_grouped(gint64 value);
