/* Every format is read into a table. Each cell takes four bytes, and holds a number or a word, or
 * is missing. */
#pragma once

#include "base/text.h"
#include "data/formats/number.h"

#include <math.h>

/* A cell that is not a number is a NaN. Its spare bits hold a code: WORD_MISSING, or the place of
 * its word in the column's list of words. */
typedef union {
    float number;
    uint32_t bits;
} Cell;

#define CELL_NAN 0x7fc00000U

enum {
    WORD_MISSING,
    WORD_UNLISTED, /* the column has more different words than are worth remembering */
    WORD_FIRST,
};

typedef struct {
    char *text;
    size_t line; /* where it first stands */
} Word;

typedef enum { ROLE_INPUT, ROLE_TARGET, ROLE_IGNORED } Role;
typedef enum { KIND_NUMBER, KIND_CATEGORY, KIND_IDENTIFIER, KIND_DATE, KIND_TEXT } Kind;

/* A float cannot tell 1700000001 from 1700000002. So, while all the numbers of a column lie close
 * together, the column also keeps each one's residual: the part that rounding to a float lost. */
typedef enum { PRECISION_WHILE_CLOSE, PRECISION_SINGLE, PRECISION_DOUBLE } Precision;

/* Which spellings of a word count as one: see infer/levels.h. */
typedef enum {
    MERGE_BUT_SYMBOLS,
    MERGE_BUT_LETTERS, /* as release 1.1.0 did, for the runs that it saved */
    MERGE_NOTHING,
} Merging;

typedef struct {
    char *name; /* printable, and unique in its table */
    Role role;  /* the role and kind that the file declares, or zero */
    Kind kind;
    Merging merging;
    gboolean holds_codes; /* its numbers are only names, so they keep their spelling */
    NumberFormat number_format;
    char *ambiguity_error; /* why its numbers cannot be trusted, as a message; usually NULL */

    GArray *words; /* of Word, from WORD_FIRST; NULL until there is one */
    GHashTable *codes;
    GPtrArray *texts; /* each row's cell as written; NULL unless it is to keep them */

    Precision precision;
    double low, high;
    double *residuals; /* for each row; NULL while all would be zero */
} Column;

/* These flags say where the rows came from, and so which reading options apply to them. */
typedef enum {
    FROM_GENERATOR = 1,
    FROM_BUILTIN_FILE = 2,
    FROM_DELIMITED_FILE = 4,
    FROM_OTHER_FILE = 8,
    FROM_ARCHIVE = 16, /* or from a workbook */
} Origin;

/* The reading options that a saved run was trained with. A new file may need them too. Each is
 * interned, or NULL. */
typedef struct {
    const char *separator, *decimal, *encoding;
} ReadingHints;

typedef struct {
    unsigned origins;      /* of Origin */
    char *path;            /* as messages name it */
    char *source;          /* the name that opens its file again; NULL if there is no file */
    const char *format;    /* "delimited", "ARFF" and so on */
    const char *separator; /* in words, if it is delimited text */
    char *missing;         /* the --missing that it was read with */
    gboolean named;        /* the file names its columns */
    gboolean
        follows_training; /* it is another file than the training file, which fixed the kinds */
    ReadingHints trained_with;
    int image_width, image_height;
    GPtrArray *notes; /* lines for the user: first what was assumed, and then what was skipped */
    guint skip_notes; /* how many of the notes are about skipped lines */

    int width;
    Column *columns;
    size_t rows, capacity;
    Cell *cells;
    GArray *weights; /* of float, up to the last row that the file gives one; usually NULL */
} Table;

/* Some rows of a table: those listed, or the first `count` if there is no list. */
typedef struct {
    uint32_t *list;
    size_t count;
} RowSet;

static inline size_t row_at(RowSet rows, size_t index)
{
    return rows.list ? rows.list[index] : index;
}

static inline RowSet table_all_rows(const Table *table)
{
    return (RowSet){NULL, table->rows};
}

/* A list of columns holds their indices as ints. */
static inline GArray *column_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static inline int column_at(const GArray *columns, guint index)
{
    return g_array_index(columns, int, index);
}

Table *table_new(const char *path);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* New columns are zero in the rows that exist, and have no name yet. */
gboolean table_set_width(Table *table, size_t width, GError **error);
void table_remove_column(Table *table, int column);

/* Makes room for this many more rows. Fill row `rows`, then count it. */
gboolean table_reserve(Table *table, size_t more, GError **error);

/* Makes every cell of the row missing. */
void table_empty_row(Table *table, size_t row);

/* Forgets the rows and their words. */
void table_clear(Table *table);

/* Adds the rows of `other`, whose column sources[c] becomes column c; -1 leaves it missing, and
 * NULL takes them in order. Lines in `other` are counted from `first_line`. */
gboolean table_append(Table *table, const Table *other, const int *sources, size_t first_line,
                      GError **error);

void table_note(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Notes a line of the file that is no data. */
void table_note_skipped(Table *table, size_t line, const char *what, Span text);

/* Adds the notes of another file, each after that file's name. */
void table_copy_notes(Table *table, const Table *other, const char *name);

static inline Cell *table_row(const Table *table, size_t row)
{
    return table->cells + row * (size_t)table->width;
}

static inline gboolean cell_is_number(Cell cell)
{
    return !isnan(cell.number);
}

static inline uint32_t cell_word(Cell cell)
{
    return cell.bits & ~CELL_NAN;
}

static inline Cell cell_of_word(uint32_t code)
{
    return (Cell){.bits = CELL_NAN | code};
}

static inline gboolean cell_is_missing(Cell cell)
{
    return cell.bits == CELL_NAN;
}

/* NaN unless the cell is a number. */
static inline double table_number(const Table *table, size_t row, int column)
{
    const double *residuals = table->columns[column].residuals;
    const double rounded = table_row(table, row)[column].number;
    return residuals ? rounded + residuals[row] : rounded;
}

void table_keep_residual(Table *table, size_t row, int column, double value);

static inline void table_set_number(Table *table, size_t row, int column, double value)
{
    table_row(table, row)[column].number = (float)value;
    if (table->columns[column].precision != PRECISION_SINGLE)
        table_keep_residual(table, row, column, value);
}

/* Makes a column keep the text of its cells, which readers then give it with table_set_text. */
void column_keep_texts(Column *column);
void table_set_text(Table *table, size_t row, int column, Span text);

/* Appends a cell as the file has it, without quotes, if its column keeps that. Otherwise, as for
 * binary formats, it appends the value. */
void table_cell_text(const Table *table, size_t row, int column, GString *out);

/* A row that was given no weight has the weight 1. */
void table_set_weight(Table *table, size_t row, float weight);
float table_weight(const Table *table, size_t row);

/* The cell for a word, which is listed if it is new. */
Cell column_intern(Column *column, const char *text, size_t line);

/* Codes run from 0 to below this; those from WORD_FIRST have a Word. */
uint32_t column_code_count(const Column *column);
const Word *column_word(const Column *column, uint32_t code);

/* NULL if the cell is a number, is missing, or has a word that is not listed. */
const char *table_word(const Table *table, size_t row, int column);

/* One of the column's numbers as the file would have written it, without the noise of rounding. */
NumberText column_number_text(const Column *column, double value);

/* Turns the column's numbers into words, so that they can be categories. */
void table_spell_numbers(Table *table, int column);
