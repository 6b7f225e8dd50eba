/* The syntax of a lesson file: [headings], with 'key = value' lines under them. Each keeps its line
 * number, so that a mistake can be reported where it is. */
#pragma once

#include <glib.h>

typedef struct {
    char *key, *value; /* printable */
    int line;
} KeyEntry;

typedef struct {
    char *name;
    int line;
    GArray *entries; /* of KeyEntry */
} KeySection;

typedef struct {
    char *path;
    GArray *sections; /* of KeySection */
    GArray *faults;
} KeyFile;

/* A line that is indented further than its key continues the value. Parsing never fails: a line
 * that makes no sense becomes a fault, which keyfile_check reports. */
KeyFile *keyfile_parse(const char *path, const char *text, size_t size);
void keyfile_free(KeyFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyFile, keyfile_free)

const KeyEntry *section_find(const KeySection *section, const char *key);

/* `section` may be NULL. */
void keyfile_fault(KeyFile *file, const KeySection *section, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* FALSE if there are faults, with a line of the message for each, in the file's order. */
gboolean keyfile_check(KeyFile *file, GError **error);
