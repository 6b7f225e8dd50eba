/* libarchive does the unpacking. Plain gzip stays with zlib in input.c, because libarchive 3.6
 * accepts a wrong checksum there, and drops a member that follows padding. */
#include "data/input/archive.h"

#include "base/counted.h"
#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <unistd.h>

#define BLOCK_BYTES 65536

/* One pass through an archive. Several can share its temporary file. */
typedef struct {
    Archive *archive;
    struct archive *reader;
    gint64 position, size;
    gboolean was_stopped, is_in_member;
    char block[BLOCK_BYTES];
} ArchivePass;

static gboolean starts_with(Span start, size_t offset, const char *signature)
{
    return span_length(start) >= offset + strlen(signature) &&
           memcmp(start.start + offset, signature, strlen(signature)) == 0;
}

static gboolean is_zip(Span start)
{
    return starts_with(start, 0, "PK\x03\x04") || starts_with(start, 0, "PK\x05\x06");
}

gboolean archive_recognize(Span start)
{
    return is_zip(start) || (starts_with(start, 0, "BZh") && starts_with(start, 4, "1AY&SY")) ||
           starts_with(start, 0, "\3757zXZ") ||
           (starts_with(start, 257, "ustar") && memchr(start.start, '\0', 257));
}

static la_ssize_t read_block(struct archive *reader, void *data, const void **block)
{
    ArchivePass *pass = data;
    const Archive *archive = pass->archive;
    /* While a member is read, whoever reads it reports the progress. */
    pass->was_stopped =
        !pass->is_in_member &&
        !options_may_go_on(archive->options, (guint64)pass->position, (guint64)pass->size, 0);
    const ssize_t count = pass->was_stopped ? -1
                                            : pread(fileno(archive->copy), pass->block, BLOCK_BYTES,
                                                    (off_t)pass->position);
    if (count < 0)
        archive_set_error(reader, errno, "%s", g_strerror(errno));
    pass->position += MAX(count, 0);
    *block = pass->block;
    return count;
}

static la_int64_t seek(struct archive *reader G_GNUC_UNUSED, void *data, la_int64_t offset,
                       int whence)
{
    ArchivePass *pass = data;
    const gint64 origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? pass->position : pass->size;
    return pass->position = origin + CLAMP(offset, -origin, pass->size - origin);
}

static void pass_free(void *data)
{
    ArchivePass *pass = data;
    archive_read_free(pass->reader);
    archive_unref(pass->archive);
    g_free(pass);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchivePass, pass_free)

static gboolean pass_failed(const ArchivePass *pass, GError **error)
{
    if (pass->was_stopped)
        return fail_interrupted(error, "stopped reading %s", pass->archive->name);
    const char *cause = archive_error_string(pass->reader);
    return fail_with(error,
                     "%s cannot be unpacked (%s). If it is damaged, fetch it again; otherwise "
                     "unpack it yourself",
                     pass->archive->name,
                     span_excerpt(span_trim(span_of(cause ? cause : "it is cut short"))).text);
}

static ArchivePass *pass_new(Archive *archive, GError **error)
{
    g_autoptr(ArchivePass) pass = g_new0(ArchivePass, 1);
    pass->archive = counted_ref(archive);
    pass->size = ftello(archive->copy);
    struct archive *reader = pass->reader = archive_read_new();
    if (archive->is_zip) {
        archive_read_support_format_zip_seekable(reader);
    } else {
        archive_read_support_filter_bzip2(reader);
        archive_read_support_filter_xz(reader);
        archive_read_support_format_tar(reader);
        archive_read_support_format_raw(reader);
    }
    archive_read_set_seek_callback(reader, seek);
    if (archive_read_open(reader, pass, NULL, read_block, NULL) == ARCHIVE_OK)
        return g_steal_pointer(&pass);
    pass_failed(pass, error);
    return NULL;
}

/* Moves to the next file with some content. `entry` is NULL at the end. */
static gboolean next_member(ArchivePass *pass, struct archive_entry **entry, GError **error)
{
    for (int status; (status = archive_read_next_header(pass->reader, entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK &&
            status != ARCHIVE_WARN) /* it warns of a name that the locale lacks */
            return pass_failed(pass, error);
        if (archive_entry_size(*entry) > MAX_FILE_BYTES)
            return fail_limit(error, pass->archive->name, MAX_FILE_BYTES, "bytes");
        if (archive_entry_filetype(*entry) == AE_IFREG &&
            (archive_entry_size(*entry) > 0 || !archive_entry_size_is_set(*entry)))
            return TRUE;
    }
    *entry = NULL;
    return TRUE;
}

static gboolean list_members(Archive *archive, GError **error)
{
    g_autoptr(ArchivePass) pass = pass_new(archive, error);
    struct archive_entry *entry;
    while (pass && next_member(pass, &entry, error)) {
        if (!entry)
            return TRUE;
        if (archive->paths->len == MAX_MEMBERS)
            return fail_limit(error, archive->name, MAX_MEMBERS, "files");
        const char *path = archive_entry_pathname(entry);
        g_ptr_array_add(archive->paths,
                        path ? text_printable(path + (g_str_has_prefix(path, "./") ? 2 : 0))
                             : g_strdup_printf("file %u", archive->paths->len + 1));
        archive->is_bare = archive_format(pass->reader) == ARCHIVE_FORMAT_RAW;
        if (archive->is_bare)
            return TRUE;
    }
    return FALSE;
}

static void archive_clear(void *data)
{
    Archive *archive = data;
    if (archive->copy)
        fclose(archive->copy);
    g_ptr_array_unref(archive->paths);
    g_free(archive->name);
}

void archive_unref(Archive *archive)
{
    counted_unref(archive, archive_clear);
}

Archive *archive_open(Input *input, const DataOptions *options, GError **error)
{
    g_autoptr(Archive) archive = counted_new(sizeof(Archive));
    *archive = (Archive){g_strdup(input->name), g_ptr_array_new_with_free_func(g_free),
                         .copy = temporary_file_new(error), is_zip(input->window), options};
    if (!archive->copy)
        return NULL;
    while (!span_is_empty(input->window)) {
        fwrite(input->window.start, 1, span_length(input->window), archive->copy);
        input->window.start = input->window.end;
        if (!temporary_file_check(archive->copy, error) || !input_fill(input, BLOCK_BYTES, error))
            return NULL;
    }
    return list_members(archive, error) ? g_steal_pointer(&archive) : NULL;
}

int archive_find(const Archive *archive, const char *path)
{
    for (guint i = 0; i < archive->paths->len; i++)
        if (g_ascii_strcasecmp(archive->paths->pdata[i], path) == 0)
            return (int)i;
    return -1;
}

static gboolean read_member(void *state, void *bytes, size_t size, size_t *count, GError **error)
{
    ArchivePass *pass = state;
    const la_ssize_t got = archive_read_data(pass->reader, bytes, size);
    *count = (size_t)MAX(got, 0);
    /* libarchive stops without a word at anything that follows a bzip2 stream. */
    if (got == 0 && pass->archive->is_bare && archive_filter_bytes(pass->reader, -1) < pass->size)
        return fail_with(error, "%s goes on after its compressed data; unpack it yourself",
                         pass->archive->name);
    return got >= 0 || pass_failed(pass, error);
}

Source *archive_member(Archive *archive, int member, const char *name, GError **error)
{
    g_autoptr(ArchivePass) pass = pass_new(archive, error);
    struct archive_entry *entry = NULL;
    for (int i = 0; i <= member; i++)
        if (!pass || !next_member(pass, &entry, error))
            return NULL;
    if (!entry || archive_entry_is_encrypted(entry)) {
        fail_with(error, "%s is protected by a password; unpack it yourself", archive->name);
        return NULL;
    }
    pass->is_in_member = TRUE;
    return source_of_producer(name, (guint64)MAX(archive_entry_size(entry), 0), read_member,
                              g_steal_pointer(&pass), pass_free);
}
