#include "data/formats/xlsx/xml.h"

#include "base/error.h"
#include "data/limits.h"

#include <expat.h>

#define BLOCK_BYTES 262144
#define MOST_DEPTH 100

typedef struct {
    XmlWalk *walk;
    XML_Parser parser;
    int depth;
    gboolean in_text, in_phonetics, has_stopped;
} XmlParse;

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(*attributes), name) == 0)
            return attributes[1];
    return "";
}

guint64 xml_count(const char **attributes, const char *name, guint64 otherwise)
{
    guint64 count;
    return span_to_count(span_of(xml_attribute(attributes, name)), &count) ? count : otherwise;
}

const char *xml_text(XmlWalk *walk)
{
    const char *from = walk->text->str;
    char *to = walk->text->str;
    while (*from) {
        const gboolean is_escape = *from == '_' && from[1] == 'x' &&
                                   strspn(from + 2, "0123456789ABCDEFabcdef") == 4 &&
                                   from[6] == '_';
        const gunichar character = is_escape ? (gunichar)g_ascii_strtoull(from + 2, NULL, 16) : 0;
        if (character && g_unichar_validate(character)) {
            to += g_unichar_to_utf8(character, to);
            from += strlen("_x000D_");
        } else {
            *to++ = *from++;
        }
    }
    return g_string_truncate(walk->text, (size_t)(to - walk->text->str))->str;
}

static void go_on_if(XmlParse *parse, gboolean condition)
{
    if (!condition && !parse->has_stopped)
        XML_StopParser(parse->parser, XML_FALSE);
    parse->has_stopped |= !condition;
}

gboolean xml_fail(XmlWalk *walk, const char *cause)
{
    return fail_with(&walk->error, "%s is damaged (%s); open it in a spreadsheet and save it again",
                     walk->source, cause);
}

/* Japanese text comes with its pronunciation, in <rPh>, which is not part of the cell. */
static void on_start(void *data, const char *name, const char **attributes)
{
    XmlParse *parse = data;
    name = without_prefix(name);
    parse->in_text = (*name == 'v' || *name == 't') && !name[1];
    parse->in_phonetics |= *name == 'r' && strcmp(name, "rPh") == 0;
    if (!parse->has_stopped)
        go_on_if(parse,
                 ++parse->depth > MOST_DEPTH
                     ? xml_fail(parse->walk, "it is nested too deeply")
                     : !parse->walk->start || parse->walk->start(parse->walk, name, attributes));
}

static void on_end(void *data, const char *name)
{
    XmlParse *parse = data;
    name = without_prefix(name);
    parse->depth--;
    parse->in_text = FALSE;
    parse->in_phonetics &= !(*name == 'r' && strcmp(name, "rPh") == 0);
    if (!parse->has_stopped && parse->walk->end)
        go_on_if(parse, parse->walk->end(parse->walk, name));
}

static void on_text(void *data, const char *text, int length)
{
    XmlParse *parse = data;
    XmlWalk *walk = parse->walk;
    if (parse->in_text && !parse->in_phonetics && !parse->has_stopped)
        go_on_if(parse,
                 g_string_append_len(walk->text, text, length)->len <= MAX_FIELD_BYTES ||
                     fail_limit(&walk->error, walk->source, MAX_FIELD_BYTES, "bytes in one cell"));
}

/* No workbook has one, and its entities could make a small file enormous. */
static void on_doctype(void *data, const char *name G_GNUC_UNUSED, const char *system G_GNUC_UNUSED,
                       const char *public G_GNUC_UNUSED, int has_subset G_GNUC_UNUSED)
{
    XmlParse *parse = data;
    go_on_if(parse, xml_fail(parse->walk, "it has a DOCTYPE"));
}

static void feed(XmlParse *parse, Input *input)
{
    XmlWalk *walk = parse->walk;
    for (gint64 fed = 0; !input->ended && input_fill(input, BLOCK_BYTES, &walk->error);) {
        const int length = (int)span_length(input->window);
        if (XML_Parse(parse->parser, input->window.start, length, input->ended) != XML_STATUS_OK) {
            if (!parse->has_stopped)
                xml_fail(walk, XML_ErrorString(XML_GetErrorCode(parse->parser)));
            return;
        }
        fed += length;
        const gint64 parsed = XML_GetCurrentByteIndex(parse->parser);
        if (parsed >= 0 && fed - parsed > MAX_LINE_BYTES) {
            xml_fail(walk, "a tag never ends");
            return;
        }
        input->window.start = input->window.end;
    }
}

gboolean xml_walk(XmlWalk *walk, Archive *archive, const char *path, const char *name,
                  GError **error)
{
    const int member = archive_find(archive, path);
    if (member < 0)
        return TRUE;
    Source *source = archive_member(archive, member, name, error);
    g_autoptr(Input) input = source ? input_new(source, archive->options, error) : NULL;
    if (!input)
        return FALSE;
    g_autoptr(GString) text = g_string_new(NULL);
    walk->text = text;
    walk->source = name;
    XmlParse parse = {walk, .parser = XML_ParserCreate(NULL)};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    feed(&parse, input);
    XML_ParserFree(parse.parser);
    if (!walk->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&walk->error));
    return FALSE;
}
