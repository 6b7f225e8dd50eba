#include "lesson/keyfile.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define MOST_FAULTS 20
#define MOST_SECTIONS 101
#define MOST_ENTRIES 100
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    int line;
    const char *message;
} KeyFault;

/* A printable copy that lasts as long as the file. */
static char *keep(KeyFile *file, const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_string_chunk_insert(file->strings, printable);
}

void keyfile_free(KeyFile *file)
{
    for (guint i = 0; i < file->sections->len; i++)
        g_array_unref(keyfile_section(file, i)->entries);
    g_array_unref(file->sections);
    g_array_unref(file->faults);
    g_string_chunk_free(file->strings);
    g_free(file->folder);
    g_free(file);
}

const KeySection *keyfile_section(const KeyFile *file, guint index)
{
    return &g_array_index(file->sections, KeySection, index);
}

static const KeyEntry *section_find(const KeySection *section, const char *key)
{
    for (guint i = 0; i < section->entries->len; i++)
        if (g_str_equal(g_array_index(section->entries, KeyEntry, i).key, key))
            return &g_array_index(section->entries, KeyEntry, i);
    return NULL;
}

const char *section_value(const KeySection *section, const char *key)
{
    const KeyEntry *entry = section_find(section, key);
    return entry ? entry->value : NULL;
}

void keyfile_fault(KeyFile *file, const KeySection *section, int line, const char *format, ...)
{
    if (file->faults->len == MOST_FAULTS)
        return;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s:%d: ", file->path, line);
    if (section)
        g_string_append_printf(message, "in [%s]: ", section->name);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    const KeyFault fault = {line, keep(file, message->str)};
    g_array_append_val(file->faults, fault);
}

void section_fault(const KeySection *section, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const KeyEntry *entry = key ? section_find(section, key) : NULL;
    if (entry)
        keyfile_fault(section->file, section, entry->line, "%s: %s", key, message);
    else
        keyfile_fault(section->file, section, section->line, "%s", message);
}

void section_blame(const KeySection *section, const char *key, GError **error)
{
    section_fault(section, key, "%s", (*error)->message);
    g_clear_error(error);
}

static int by_line(const void *a, const void *b)
{
    return ((const KeyFault *)a)->line - ((const KeyFault *)b)->line;
}

gboolean keyfile_check(KeyFile *file, GError **error)
{
    g_array_sort(file->faults, by_line);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < file->faults->len; i++)
        g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "",
                               g_array_index(file->faults, KeyFault, i).message);
    return lines->len == 0 || fail_with(error, "%s", lines->str);
}

static const KeySection *last_section(const KeyFile *file)
{
    return file->sections->len ? keyfile_section(file, file->sections->len - 1) : NULL;
}

static void add_section(KeyFile *file, int line, const char *name)
{
    for (guint i = 0; i < file->sections->len; i++) {
        const KeySection *earlier = keyfile_section(file, i);
        if (g_str_equal(earlier->name, name))
            keyfile_fault(file, earlier, line, "line %d has this name too: choose another",
                          earlier->line);
    }
    if (file->sections->len == MOST_SECTIONS)
        keyfile_fault(file, NULL, line, "a lesson has at most %d pages", MOST_SECTIONS - 1);
    const KeySection section = {file, keep(file, name), line,
                                g_array_new(FALSE, FALSE, sizeof(KeyEntry))};
    g_array_append_val(file->sections, section);
}

static void add_entry(KeyFile *file, int line, const char *key, const char *value)
{
    const KeySection *section = last_section(file);
    const KeyEntry *earlier = section ? section_find(section, key) : NULL;
    if (!section) {
        keyfile_fault(file, NULL, line, "'%s' belongs under a heading, such as [lesson]", key);
    } else if (earlier) {
        keyfile_fault(file, section, line, "line %d has set '%s' already", earlier->line, key);
    } else if (section->entries->len == MOST_ENTRIES) {
        keyfile_fault(file, section, line, "there are more than %d keys", MOST_ENTRIES);
    } else {
        const KeyEntry entry = {keep(file, key), keep(file, value), line};
        g_array_append_val(section->entries, entry);
    }
}

static void add_line(KeyFile *file, int line, char *text)
{
    char *equals = strchr(text, '=');
    if (*text == '[' && g_str_has_suffix(text, "]")) {
        text[strlen(text) - 1] = '\0';
        add_section(file, line, g_strstrip(text + 1));
    } else if (*text != '[' && equals && equals > text) {
        *equals = '\0';
        add_entry(file, line, g_strchomp(text), g_strchug(equals + 1));
    } else {
        keyfile_fault(file, last_section(file), line,
                      "this is neither 'key = value' nor a [heading]; indent it if it continues "
                      "the line above");
    }
}

static void add_lines(KeyFile *file, const char *text, const char *end)
{
    g_autoptr(GString) pending = g_string_new(NULL);
    size_t pending_indent = 0;
    int pending_line = 0;
    for (int line = 1; text < end && file->faults->len < MOST_FAULTS; line++) {
        const size_t length = strcspn(text, "\r\n"), indent = strspn(text, " \t");
        if (!g_utf8_validate_len(text, length, NULL) || (text + length < end && !text[length])) {
            keyfile_fault(file, NULL, line, "this is not UTF-8 text: save the file as UTF-8");
            return;
        }
        g_autofree char *content = g_strstrip(g_strdelimit(g_strndup(text, length), "\t", ' '));
        text += length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != 0);
        if (!*content || *content == '#')
            continue;
        if (pending->len && *pending->str != '[' && indent > pending_indent) {
            g_string_append_c(pending, ' ');
            g_string_append(pending, content);
            continue;
        }
        if (pending->len)
            add_line(file, pending_line, pending->str);
        g_string_assign(pending, content);
        pending_indent = indent;
        pending_line = line;
    }
    if (pending->len)
        add_line(file, pending_line, pending->str);
}

KeyFile *keyfile_parse(const char *path, const char *text, size_t size)
{
    KeyFile *file = g_new(KeyFile, 1);
    *file = (KeyFile){.sections = g_array_new(FALSE, FALSE, sizeof(KeySection)),
                      .faults = g_array_new(FALSE, FALSE, sizeof(KeyFault)),
                      .strings = g_string_chunk_new(4096)};
    file->path = keep(file, path);
    g_autoptr(GString) ended = g_string_new_len(text, (gssize)size);
    const gboolean marked = g_str_has_prefix(ended->str, BYTE_ORDER_MARK);
    add_lines(file, ended->str + (marked ? strlen(BYTE_ORDER_MARK) : 0), ended->str + size);
    return file;
}
