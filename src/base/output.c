#include "base/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

gboolean output_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    g_autofree char *full_a = g_canonicalize_filename(a, NULL);
    g_autofree char *full_b = g_canonicalize_filename(b, NULL);
    return strcmp(full_a, full_b) == 0;
}

gboolean output_failed(const char *path, int cause, GError **error)
{
    return fail_with(error, "cannot write %s: %s", path, g_strerror(cause));
}

/* The file behind any symbolic link, so that replacing it keeps the link. */
static char *destination(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_strdup(path);
}

gboolean output_check(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode))
            return output_failed(path, EISDIR, error);
        if (access(path, W_OK) != 0)
            return output_failed(path, errno, error);
        if (!S_ISREG(status.st_mode))
            return TRUE;
    }
    g_autofree char *target = destination(path);
    g_autofree char *trial = g_strconcat(target, ".XXXXXX", NULL);
    const int descriptor = g_mkstemp(trial);
    if (descriptor < 0)
        return output_failed(path, errno, error);
    close(descriptor);
    unlink(trial);
    return TRUE;
}

/* Closes the stream. Returns 0, or the errno of a failure. */
static int fill(FILE *stream, OutputWriter writer, void *context, gboolean to_disk)
{
    if (!stream)
        return errno;
    writer(stream, context);
    const gboolean whole =
        fflush(stream) == 0 && !ferror(stream) && (!to_disk || fsync(fileno(stream)) == 0);
    const int cause = whole ? 0 : errno ? errno : EIO;
    return fclose(stream) != 0 && whole ? errno : cause;
}

/* Writes a new file beside the target, with the group and mode of the `earlier` one if there is
 * one, and renames it. Returns 0, or the errno of a failure. */
static int replace(const char *target, const struct stat *earlier, OutputWriter writer,
                   void *context)
{
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY, earlier ? 0600 : 0666);
    if (descriptor < 0)
        return errno;
    if (earlier) {
        /* If the group cannot be kept, the new group gets no more rights than everyone has. */
        const gboolean same_group = fchown(descriptor, (uid_t)-1, earlier->st_gid) == 0;
        const mode_t allowed = same_group ? 0777 : 0707 | (earlier->st_mode & 07) << 3;
        fchmod(descriptor, earlier->st_mode & allowed);
    }
    int cause = fill(fdopen(descriptor, "w"), writer, context, TRUE);
    if (cause == 0 && rename(temporary, target) != 0)
        cause = errno;
    if (cause != 0)
        unlink(temporary);
    return cause;
}

gboolean output_write_with(const char *path, OutputWriter writer, void *context, GError **error)
{
    if (!output_check(path, error))
        return FALSE;
    struct stat status;
    const gboolean exists = stat(path, &status) == 0;
    /* A pipe or a device such as /dev/stdout is written to, never replaced. */
    if (exists && !S_ISREG(status.st_mode)) {
        const int cause = fill(fopen(path, "w"), writer, context, FALSE);
        return cause == 0 || output_failed(path, cause, error);
    }
    g_autofree char *target = destination(path);
    const int cause = replace(target, exists ? &status : NULL, writer, context);
    return cause == 0 || fail_with(error, "cannot write %s: %s%s", path, g_strerror(cause),
                                   exists ? "; the earlier file is unchanged" : "");
}

static void write_bytes(FILE *stream, void *context)
{
    const GString *bytes = context;
    fwrite(bytes->str, 1, bytes->len, stream);
}

gboolean output_write(const char *path, const void *bytes, size_t size, GError **error)
{
    GString borrowed = {.str = (char *)bytes, .len = size};
    return output_write_with(path, write_bytes, &borrowed, error);
}
