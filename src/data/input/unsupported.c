#include "data/input/unsupported.h"

#include "base/error.h"

#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *what;
} signatures[] = {
    {SIGNATURE("\xd0\xcf\x11\xe0"), "an old (.xls) or password-protected Excel workbook"},
    {SIGNATURE("\x28\xb5\x2f\xfd"), "a Zstandard archive"},
    {SIGNATURE("7z\xbc\xaf"), "a 7-Zip archive"},
    {SIGNATURE("Rar!\x1a"), "a RAR archive"},
    {SIGNATURE("\x1f\x9d"), "a compress (.Z) archive"},
    {SIGNATURE("%PDF-"), "a PDF document"},
    {SIGNATURE("\x89PNG"), "a PNG picture"},
    {SIGNATURE("\xff\xd8\xff"), "a JPEG picture"},
    {SIGNATURE("\x93NUMPY"), "a NumPy array"},
    {SIGNATURE("\x89HDF"), "an HDF5 file"},
    {SIGNATURE("PAR1\x15"), "a Parquet file"},
    {SIGNATURE("MATLAB 5"), "a MATLAB file"},
    {SIGNATURE("SQLite format 3"), "an SQLite database"},
    {SIGNATURE("RDX3\n"), "an R workspace"},
    {SIGNATURE("RDX2\n"), "an R workspace"},
    {SIGNATURE("version https://git-lfs"), "a Git LFS pointer to the real file"},
};

static const char *markup_kind(Span start)
{
    static const char *const pages[] = {"<!doctype", "<html", "<?xml"};
    start = span_trim(start);
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        if (g_ascii_strncasecmp(start.start, pages[i], strlen(pages[i])) == 0)
            return "a web page or XML";
    if (span_skip_prefix(&start, "{") || span_skip_prefix(&start, "[")) {
        start = span_trim(start);
        if (!span_is_empty(start) && strchr("\"{[", *start.start))
            return "JSON";
    }
    return NULL;
}

gboolean unsupported_check(const Input *input, GError **error)
{
    Span start = input->window;
    const size_t length = span_length(start);
    if (span_skip_prefix(&start, "\xff\xfe") || span_skip_prefix(&start, "\xfe\xff"))
        return input_fail(input, 1, error, "this is UTF-16, not UTF-8; add --encoding utf-16");
    const char *what = markup_kind(start);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (length >= signatures[i].size &&
            memcmp(start.start, signatures[i].bytes, signatures[i].size) == 0)
            what = signatures[i].what;
    if (!what && memchr(start.start, '\0', MIN(length, 4096)))
        what = "a binary file, or text that needs --encoding";
    return !what ||
           fail_with(error, "%s seems to be %s; save the table in it as CSV", input->name, what);
}
