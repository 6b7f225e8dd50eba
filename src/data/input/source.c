/* This file reads files and pipes. It copies a pipe to a temporary file, so that it can be read
 * again with other options. */
#include "data/input/source.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAIT_MS 100

/* What a pipe has given so far, in a nameless temporary file. */
struct PipeCopy {
    int pipe, file;
    guint64 size;
    gboolean ended;
    int failure; /* the errno that spoiled the copy */
};

/* A process has one standard input, so its copy belongs to the process. */
static GMutex copies_lock;
static GHashTable *copies;

Source *source_of_bytes(const char *name, const void *bytes, size_t size)
{
    Source *source = source_of_producer(name, size, NULL, NULL, NULL);
    source->bytes = bytes;
    return source;
}

Source *source_of_producer(const char *name, guint64 size, ByteProducer produce, void *state,
                           GDestroyNotify free_state)
{
    Source *source = g_new(Source, 1);
    *source = (Source){text_printable(name), .size = size, .descriptor = -1,
                       .produce = produce,   state,        free_state};
    return source;
}

static int open_temporary(void)
{
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), "mlpscope-XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        unlink(name);
    return descriptor;
}

static gboolean cannot_write(GError **error)
{
    return fail_with(error, "cannot write a temporary file in %s: %s; set TMPDIR to another folder",
                     g_get_tmp_dir(), g_strerror(errno));
}

TemporaryFile *temporary_file_new(GError **error)
{
    const int descriptor = open_temporary();
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!file)
        cannot_write(error);
    return file;
}

gboolean temporary_file_check(TemporaryFile *file, GError **error)
{
    return (fflush(file) == 0 && !ferror(file)) || cannot_write(error);
}

static PipeCopy *find_copy(const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&copies_lock);
    return copies ? g_hash_table_lookup(copies, path) : NULL;
}

static PipeCopy *start_copy(const char *path, int pipe)
{
    PipeCopy *copy = g_new(PipeCopy, 1);
    *copy = (PipeCopy){pipe, .file = open_temporary()};
    if (copy->file < 0)
        copy->failure = errno;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&copies_lock);
    if (!copies)
        copies = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(copies, g_strdup(path), copy);
    return copy;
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
        source->copy = start_copy(path, source->descriptor);
        source->descriptor = -1;
    }
    return TRUE;
}

Source *source_open(const char *path, gboolean remember, GError **error)
{
    Source *source = source_of_bytes(strcmp(path, "-") == 0 ? "standard input" : path, NULL, 0);
    source->copy = find_copy(path);
    if (!source->copy && !open_descriptor(source, path, remember, error))
        g_clear_pointer(&source, source_free);
    return source;
}

void source_free(Source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    if (source->free_state)
        source->free_state(source->state);
    g_free(source->name);
    g_free(source);
}

static ssize_t read_when_ready(int descriptor, void *bytes, size_t size)
{
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    if (poll(&wanted, 1, WAIT_MS) > 0)
        return read(descriptor, bytes, size);
    errno = EAGAIN;
    return -1;
}

static ssize_t read_copy(PipeCopy *copy, guint64 position, void *bytes, size_t size)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&copies_lock);
    if (position < copy->size) {
        errno = copy->failure;
        return copy->failure ? -1 : pread(copy->file, bytes, size, (off_t)position);
    }
    if (copy->ended)
        return 0;
    const ssize_t count = read_when_ready(copy->pipe, bytes, size);
    copy->ended = count == 0;
    if (count > 0) {
        if (!copy->failure && write(copy->file, bytes, (size_t)count) != count)
            copy->failure = ENOSPC;
        copy->size += (guint64)count;
    }
    return count;
}

gboolean source_read(Source *source, void *bytes, size_t size, size_t *count, GError **error)
{
    ssize_t got;
    if (source->produce) {
        if (!source->produce(source->state, bytes, size, count, error))
            return FALSE;
        got = (ssize_t)*count;
    } else if (source->copy) {
        got = read_copy(source->copy, source->position, bytes, size);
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
