/* This fuzzes the reader of workbooks. A zip file has checksums, which random changes would only
 * break, so the input is the workbook's XML parts, with a form feed between them. They are packed
 * here. An input that is an archive already is read as it is. */
#include "fuzz.h"

#include "data/input/archive.h"

#include <archive.h>
#include <archive_entry.h>

static const char *const paths[] = {"xl/_rels/workbook.xml.rels",
                                    "xl/workbook.xml",
                                    "xl/sharedStrings.xml",
                                    "xl/styles.xml",
                                    "xl/1.xml",
                                    "xl/2.xml"};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Span rest = {(const char *)bytes, (const char *)bytes + size};
    if (archive_recognize(rest))
        return fuzz_reader(&delimited_format, bytes, size);
    const size_t room = size + 16384;
    g_autofree uint8_t *zip = g_malloc(room);
    size_t used = 0;
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_options(writer, "compression=store");
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, zip, room, &used);
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && !span_is_empty(rest); i++) {
        const char *end = memchr(rest.start, '\f', span_length(rest));
        const Span part = {rest.start, end ? end : rest.end};
        rest.start = end ? end + 1 : rest.end;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, paths[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)span_length(part));
        archive_write_header(writer, entry);
        archive_write_data(writer, part.start, span_length(part));
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return fuzz_reader(&delimited_format, zip, used);
}
