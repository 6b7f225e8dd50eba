/* This file reads the parts of a workbook that are not sheets. ECMA-376 describes them. */
#include "data/formats/xlsx/workbook.h"

#include "base/text.h"
#include "data/formats/xlsx/xml.h"
#include "data/limits.h"

#define MAIN_PART "xl/workbook.xml"

typedef struct {
    Workbook *workbook;
    GHashTable *sheet_paths; /* by the id of their relationship */
    const char *texts_path, *styles_path;
    GHashTable *date_formats; /* whether each number format of the file's own shows a date */
    gboolean in_cell_styles;
    size_t bytes;
} WorkbookParts;

/* Keeps a copy of the text. Sets the error if the workbook's texts have passed their limit. */
static char *store(XmlWalk *walk, const char *text)
{
    WorkbookParts *parts = walk->state;
    parts->bytes += strlen(text) + 4 * sizeof(void *);
    if (parts->bytes > MAX_SHARED_TEXT_BYTES && !walk->error)
        fail_limit(&walk->error, walk->source, MAX_SHARED_TEXT_BYTES, "bytes of text");
    return g_string_chunk_insert(parts->workbook->store, text);
}

static gboolean read_relationship(XmlWalk *walk, const char *name G_GNUC_UNUSED,
                                  const char **attributes)
{
    WorkbookParts *parts = walk->state;
    const char *type = xml_attribute(attributes, "Type");
    g_autofree char *path = g_canonicalize_filename(xml_attribute(attributes, "Target"), "/xl");
    if (g_str_has_suffix(type, "/worksheet"))
        g_hash_table_insert(parts->sheet_paths, store(walk, xml_attribute(attributes, "Id")),
                            store(walk, path + 1));
    else if (g_str_has_suffix(type, "/sharedStrings"))
        parts->texts_path = store(walk, path + 1);
    else if (g_str_has_suffix(type, "/styles"))
        parts->styles_path = store(walk, path + 1);
    return !walk->error;
}

static gboolean read_main_part(XmlWalk *walk, const char *name, const char **attributes)
{
    WorkbookParts *parts = walk->state;
    const char *date1904 = xml_attribute(attributes, "date1904");
    parts->workbook->starts_in_1904 |= *date1904 == '1' || *date1904 == 't';
    char *path = NULL;
    if (strcmp(name, "sheet") == 0 &&
        g_hash_table_steal_extended(parts->sheet_paths, xml_attribute(attributes, "id"), NULL,
                                    (void **)&path)) {
        const char *state = xml_attribute(attributes, "state");
        g_autofree char *shown = text_printable(xml_attribute(attributes, "name"));
        const WorkbookSheet sheet = {store(walk, shown), path,
                                     *state && strcmp(state, "visible") != 0};
        g_array_append_val(parts->workbook->sheets, sheet);
    }
    return !walk->error;
}

static gboolean end_text(XmlWalk *walk, const char *name)
{
    if (strcmp(name, "si") == 0) {
        g_ptr_array_add(((WorkbookParts *)walk->state)->workbook->texts,
                        store(walk, xml_text(walk)));
        g_string_truncate(walk->text, 0);
    }
    return !walk->error;
}

/* A format such as dd/mm/yyyy shows a date. Letters that are quoted, escaped or in brackets do not
 * count, and [h]:mm shows a length of time, which stays a number. */
static gboolean shows_date(const char *code)
{
    for (const char *at = code; *at; at++) {
        if (*at == '[' && at[1] && strchr("hHmMsS", at[1]) && (at[2] == ']' || at[2] == at[1]))
            return FALSE;
        if (*at == '"' || *at == '[')
            at = strchr(at + 1, *at == '"' ? '"' : ']');
        else if (strchr("\\_*", *at) && at[1])
            at++;
        else if (strchr("dmyhsDMYHS", *at))
            return TRUE;
        if (!at)
            break;
    }
    return FALSE;
}

static gboolean is_built_in_date(guint format)
{
    return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) || format == 45 ||
           format == 47 || (format >= 50 && format <= 58);
}

static gboolean start_style(XmlWalk *walk, const char *name, const char **attributes)
{
    WorkbookParts *parts = walk->state;
    const guint format = (guint)MIN(xml_count(attributes, "numFmtId", 0), G_MAXUINT16);
    parts->in_cell_styles |= strcmp(name, "cellXfs") == 0;
    if (strcmp(name, "numFmt") == 0)
        g_hash_table_insert(parts->date_formats, GUINT_TO_POINTER(format),
                            GINT_TO_POINTER(shows_date(xml_attribute(attributes, "formatCode"))));
    if (strcmp(name, "xf") == 0 && parts->in_cell_styles) {
        void *defined;
        const guint8 is_date = g_hash_table_lookup_extended(
                                   parts->date_formats, GUINT_TO_POINTER(format), NULL, &defined)
                                   ? defined != NULL
                                   : is_built_in_date(format);
        g_byte_array_append(parts->workbook->style_is_date, &is_date, 1);
    }
    return TRUE;
}

/* Nothing after the styles of the cells is needed. */
static gboolean end_style(XmlWalk *walk G_GNUC_UNUSED, const char *name)
{
    return strcmp(name, "cellXfs") != 0;
}

gboolean workbook_recognize(const Archive *archive)
{
    return archive->is_zip && archive_find(archive, MAIN_PART) >= 0;
}

static gboolean read_part(WorkbookParts *parts, const char *path, XmlWalk walk, GError **error)
{
    Archive *archive = parts->workbook->archive;
    walk.state = parts;
    return xml_walk(&walk, archive, path, archive->name, error);
}

Workbook *workbook_open(Archive *archive, GError **error)
{
    g_autoptr(Workbook) workbook = g_new(Workbook, 1);
    *workbook =
        (Workbook){archive, g_array_new(FALSE, FALSE, sizeof(WorkbookSheet)), g_ptr_array_new(),
                   g_byte_array_new(), .store = g_string_chunk_new(65536)};
    g_autoptr(GHashTable) sheet_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) date_formats = g_hash_table_new(NULL, NULL);
    WorkbookParts parts = {workbook, sheet_paths, "xl/sharedStrings.xml", "xl/styles.xml",
                           .date_formats = date_formats};
    if (read_part(&parts, "xl/_rels/workbook.xml.rels", (XmlWalk){.start = read_relationship},
                  error) &&
        read_part(&parts, MAIN_PART, (XmlWalk){.start = read_main_part}, error) &&
        read_part(&parts, parts.texts_path, (XmlWalk){.end = end_text}, error) &&
        read_part(&parts, parts.styles_path, (XmlWalk){start_style, .end = end_style}, error))
        return g_steal_pointer(&workbook);
    return NULL;
}

void workbook_free(Workbook *workbook)
{
    g_array_unref(workbook->sheets);
    g_ptr_array_unref(workbook->texts);
    g_byte_array_unref(workbook->style_is_date);
    g_string_chunk_free(workbook->store);
    g_free(workbook);
}
