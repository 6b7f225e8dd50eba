/* A chunk is a run of whole records, which one thread reads into a small table of its own. */
#pragma once

#include "data/formats/csv/footer.h"
#include "data/formats/csv/header.h"

#define MOST_HEADER_RECORDS 10 /* that are looked for again among the rows */

/* What is the same for all the rows of a file. */
typedef struct {
    const Reading *reading;
    char separator;
    char *decimal_marks; /* of each column whose numbers can be scanned in place; otherwise NUL */
    const Record *header[MOST_HEADER_RECORDS + 1]; /* titles, names and units; NULL ends them */
    const Record *names;                           /* as in TableHeader */
    int least_empty_fields; /* that make an empty line a row; INT_MAX if it never is one */
} RowRules;

typedef struct {
    size_t number;
    Span text;
    const char *what;
} SkippedLine;

/* Its lines are counted from its own start. */
typedef struct {
    const RowRules *rules;
    Span text;
    Table *table;
    size_t lines;
    GArray *skipped;                  /* of SkippedLine */
    LastLine last[MOST_FOOTER_LINES]; /* a ring of its latest lines */
    size_t remembered;                /* how many have gone into the ring */
    LastLine first_short;             /* the first line with too few fields, if there is one */
    GError *error;                    /* on the line after `lines` */
} Chunk;

/* The caller frees the decimal marks. */
RowRules row_rules_find(const Reading *reading, const Preview *preview, TableHeader header);

/* Empties the chunk, which may have been used before, and gives it a text. */
gboolean chunk_start(Chunk *chunk, const RowRules *rules, Span text, GError **error);
void chunk_clear(Chunk *chunk);

/* Reads one of an array of chunks, as a task of parallel_for. */
void chunk_read(size_t index, void *chunks);

/* Sets the error for a line with `count` fields instead of `width`, and returns FALSE. */
gboolean fail_field_count(int count, int width, GError **error);
