/* The syntax of a lesson file: [headings], with 'key = value' lines under them. Each keeps its line
 * number, so that a mistake can be reported where it is. */
#pragma once

#include <glib.h>

typedef struct {
    char *key, *value; /* printable */
    int line;
} KeyEntry;

typedef struct {
    char *path;
    char *folder;     /* that paths in the file start from; NULL for the current one */
    GArray *sections; /* of KeySection */
    GArray *faults;
    GStringChunk *strings; /* holds the path, and every name, key, value and message */
} KeyFile;

typedef struct {
    KeyFile *file;
    char *name; /* printable */
    int line;
    GArray *entries; /* of KeyEntry */
} KeySection;

/* A line that is indented further than its key continues the value. Parsing never fails: a line
 * that makes no sense becomes a fault, which keyfile_check reports. */
KeyFile *keyfile_parse(const char *path, const char *text, size_t size);
void keyfile_free(KeyFile *file);

const KeySection *keyfile_section(const KeyFile *file, guint index);
const char *section_value(const KeySection *section, const char *key); /* NULL if it is absent */

/* Notes a fault at a line. `section` may be NULL. */
void keyfile_fault(KeyFile *file, const KeySection *section, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Notes a fault at a key of the section, or at its heading if `key` is NULL. */
void section_fault(const KeySection *section, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same with the message of *error, which it clears. */
void section_blame(const KeySection *section, const char *key, GError **error);

/* FALSE if there are faults, with a line of the message for each, in the file's order. */
gboolean keyfile_check(KeyFile *file, GError **error);
