#include "train/saved/file.h"

#include "base/error.h"
#include "train/saved/checksum.h"

#include <errno.h>
#include <stdio.h>

json_t *saved_parse(const char *path, GError **error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        fail_with(error, "cannot read %s: %s", path, g_strerror(stream ? EISDIR : errno));
        if (stream)
            fclose(stream);
        return NULL;
    }
    /* Editors on Windows put a byte-order mark first. */
    int byte;
    while ((byte = getc(stream)) == 0xef || byte == 0xbb || byte == 0xbf)
        continue;
    ungetc(byte, stream);
    json_error_t fault;
    json_t *file = json_loadf(stream, 0, &fault);
    const gboolean cut_short = feof(stream);
    fclose(stream);
    if (!file)
        fail_with(error, "%s, line %d, column %d: %s (%s)", path, fault.line, fault.column,
                  cut_short ? "the file is truncated: it ends too soon"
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
