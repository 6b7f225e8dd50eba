#include "data/input/source.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "data/builtin.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATIENCE_MS 100

/* What a pipe has given so far, in a nameless temporary file. */
typedef struct {
    int pipe, copy;
    guint64 size;
    gboolean ended;
    int failure; /* the errno that spoiled the copy */
} Recording;

struct Source {
    char *name;
    int descriptor; /* -1 for bytes in memory or a recording */
    const char *bytes;
    Recording *recording;
    guint64 position, size;
    gboolean ended;
};

/* A process has one standard input, so its recording belongs to the process. */
static GMutex recordings_lock;
static GHashTable *recordings;

Source *source_of_bytes(const char *name, const void *bytes, size_t size)
{
    Source *source = g_new(Source, 1);
    *source = (Source){text_printable(name), -1, bytes, .size = size};
    return source;
}

static Recording *find_recording(const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recordings_lock);
    return recordings ? g_hash_table_lookup(recordings, path) : NULL;
}

static Recording *start_recording(const char *path, int pipe)
{
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), "mlpscope-XXXXXX", NULL);
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){pipe, .copy = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600)};
    if (recording->copy < 0)
        recording->failure = errno;
    else
        unlink(name);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recordings_lock);
    if (!recordings)
        recordings = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(recordings, g_strdup(path), recording);
    return recording;
}

static gboolean cannot_read(const Source *source, int cause, GError **error)
{
    const gboolean may_be_builtin = cause == ENOENT && !strpbrk(source->name, "./");
    return fail_with(error, "cannot read %s: %s%s", source->name, g_strerror(cause),
                     may_be_builtin ? "; 'mlpscope describe' lists the built-in datasets" : "");
}

static gboolean open_descriptor(Source *source, const char *path, gboolean remember, GError **error)
{
    const gboolean is_standard_input = strcmp(path, "-") == 0;
    source->descriptor = is_standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                           : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (source->descriptor < 0 || fstat(source->descriptor, &status) != 0)
        return cannot_read(source, errno, error);
    if (S_ISREG(status.st_mode))
        source->size = (guint64)status.st_size;
    if (remember && (is_standard_input || S_ISFIFO(status.st_mode))) {
        source->recording = start_recording(path, source->descriptor);
        source->descriptor = -1;
    }
    return TRUE;
}

Source *source_open(const char *path, gboolean remember, GError **error)
{
    if (builtin_find(path)) {
        g_autofree char *name = g_strdup_printf("sets/%s.csv", path);
        const EmbeddedFile *file = embedded_find(name);
        if (file)
            return source_of_bytes(path, file->text, file->size);
    }
    Source *source = source_of_bytes(strcmp(path, "-") == 0 ? "standard input" : path, NULL, 0);
    source->recording = find_recording(path);
    if (!source->recording && !open_descriptor(source, path, remember, error))
        g_clear_pointer(&source, source_free);
    return source;
}

void source_free(Source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    g_free(source->name);
    g_free(source);
}

static ssize_t read_when_ready(int descriptor, void *bytes, size_t size)
{
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    if (poll(&wanted, 1, PATIENCE_MS) > 0)
        return read(descriptor, bytes, size);
    errno = EAGAIN;
    return -1;
}

static ssize_t read_recording(Recording *recording, guint64 position, void *bytes, size_t size)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recordings_lock);
    if (position < recording->size) {
        errno = recording->failure;
        return recording->failure ? -1 : pread(recording->copy, bytes, size, (off_t)position);
    }
    if (recording->ended)
        return 0;
    const ssize_t count = read_when_ready(recording->pipe, bytes, size);
    recording->ended = count == 0;
    if (count > 0) {
        if (!recording->failure && write(recording->copy, bytes, (size_t)count) != count)
            recording->failure = ENOSPC;
        recording->size += (guint64)count;
    }
    return count;
}

gboolean source_read(Source *source, void *bytes, size_t size, size_t *count, GError **error)
{
    ssize_t got;
    if (source->recording) {
        got = read_recording(source->recording, source->position, bytes, size);
    } else if (source->descriptor >= 0) {
        got = read_when_ready(source->descriptor, bytes, size);
    } else {
        got = (ssize_t)MIN(size, source->size - source->position);
        memcpy(bytes, source->bytes + source->position, (size_t)got);
    }
    *count = (size_t)MAX(got, 0);
    source->position += *count;
    source->ended = got == 0;
    return got >= 0 || errno == EAGAIN || errno == EINTR || cannot_read(source, errno, error);
}

gboolean source_ended(const Source *source)
{
    return source->ended;
}

const char *source_name(const Source *source)
{
    return source->name;
}

guint64 source_position(const Source *source)
{
    return source->position;
}

guint64 source_size(const Source *source)
{
    return source->size;
}
