#include "train/json/file.h"

#include "base/error.h"
#include "train/json/checksum.h"
#include "train/json/parser.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define PIECE_BYTES ((size_t)1 << 16)

/* Reads a file or a pipe. It gives up early on one that does not begin as JSON does. */
static GString *read_text(const char *path, GError **error)
{
    FILE *stream = fopen(path, "rb");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t got = PIECE_BYTES; stream && got == PIECE_BYTES;) {
        const size_t length = text->len;
        got = fread(g_string_set_size(text, length + PIECE_BYTES)->str + length, 1, PIECE_BYTES,
                    stream);
        g_string_truncate(text, length + got);
        /* Editors on Windows put a byte-order mark first. */
        if (length == 0 && g_str_has_prefix(text->str, "\xef\xbb\xbf"))
            g_string_erase(text, 0, 3);
        if (length == 0 && text->str[strspn(text->str, " \t\r\n")] != '{')
            break;
    }
    const gboolean whole = (stream && !ferror(stream)) ||
                           fail_with(error, "cannot read %s: %s", path, g_strerror(errno));
    if (stream)
        fclose(stream);
    return whole ? g_steal_pointer(&text) : NULL;
}

json_t *saved_parse(const char *path, GError **error)
{
    g_autoptr(GString) text = read_text(path, error);
    if (!text)
        return NULL;
    json_error_t fault;
    json_t *file = parse_json_quickly(text->str, text->len);
    if (!file)
        file = json_loadb(text->str, text->len, 0, &fault);
    if (!file)
        fail_with(error, "%s, line %d, column %d: %s (%s)", path, fault.line, fault.column,
                  (size_t)fault.position >= text->len ? "the file is truncated: it ends too soon"
                                                      : "this is not the JSON of a saved run",
                  fault.text);
    return file;
}

gboolean saved_check_format(const char *path, const json_t *file, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(file, "format")), SAVED_FORMAT_NAME) != 0)
        return fail_with(error, "%s is not a saved run: its \"format\" is not " SAVED_FORMAT_NAME,
                         path);
    const double version = json_number_value(json_object_get(file, "version"));
    if (version > SAVED_FORMAT_VERSION)
        return fail_with(error,
                         "%s is in format version %g, and this mlpscope reads up to version %d: "
                         "use a later mlpscope",
                         path, version, SAVED_FORMAT_VERSION);
    return (version >= 1 && json_is_integer(json_object_get(file, "version"))) ||
           fail_with(error, "%s has no valid \"version\"", path);
}

json_t *saved_open(const char *path, GError **error)
{
    json_auto_t *file = saved_parse(path, error);
    if (!file || !saved_check_format(path, file, error))
        return NULL;
    const json_t *stated = json_object_get(file, "checksum");
    g_autofree char *sum = checksum_text(checksum_of_value(file));
    if (stated && g_strcmp0(json_string_value(stated), sum) != 0) {
        fail_with(error,
                  "%s was edited or damaged after it was saved: its checksum does not match. "
                  "Delete its \"checksum\" to use it as it is",
                  path);
        return NULL;
    }
    return json_incref(file);
}

gboolean saved_is_run(const char *path)
{
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!stream)
        return FALSE;
    char start[64];
    start[fread(start, 1, sizeof start - 1, stream)] = '\0';
    fclose(stream);
    return start[0] == '{' && strstr(start, "\"" SAVED_FORMAT_NAME "\"");
}
