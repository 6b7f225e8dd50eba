/* The parts of a workbook are XML files in a zip archive. This walks through one, with Expat. */
#pragma once

#include "data/input/archive.h"

typedef struct XmlWalk XmlWalk;

/* A function that returns FALSE ends the walk, which has failed if it also set the error. Names
 * come without their namespace prefixes. */
struct XmlWalk {
    gboolean (*start)(XmlWalk *walk, const char *name, const char **attributes);
    gboolean (*end)(XmlWalk *walk, const char *name); /* either may be NULL */
    void *state;

    GString *text;      /* of the <v> and <t> elements since a function last emptied it */
    const char *source; /* for messages */
    GError *error;
};

/* A part that the archive lacks is like an empty one. `name` is for messages. */
gboolean xml_walk(XmlWalk *walk, Archive *archive, const char *path, const char *name,
                  GError **error);

/* The attribute's value, or "" if it is absent. */
const char *xml_attribute(const char **attributes, const char *name);

/* The same as a whole number from 0 up, or `otherwise`. */
guint64 xml_count(const char **attributes, const char *name, guint64 otherwise);

/* The text so far, with Excel's escapes such as _x000D_ turned back into characters. */
const char *xml_text(XmlWalk *walk);

/* Sets the walk's error, to say that the workbook is damaged, and returns FALSE. */
gboolean xml_fail(XmlWalk *walk, const char *cause);
