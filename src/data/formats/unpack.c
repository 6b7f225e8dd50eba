/* Each sheet or member is rated by how much it looks like a table. If one is rated highest it is
 * read, and otherwise the user must choose with --sheet. */
#include "data/formats/unpack.h"

#include "base/error.h"
#include "data/formats/xlsx/sheet.h"
#include "data/names.h"

#define MOST_LAYERS 4
#define SIGNATURE_BYTES 512

typedef struct {
    GStrv choices;
} ChoiceErrorPrivate;

static void choice_error_private_init(ChoiceErrorPrivate *data)
{
    data->choices = NULL;
}

static void choice_error_private_copy(const ChoiceErrorPrivate *from, ChoiceErrorPrivate *to)
{
    to->choices = g_strdupv(from->choices);
}

static void choice_error_private_clear(ChoiceErrorPrivate *data)
{
    g_strfreev(data->choices);
}

GQuark choice_error_quark(void);
G_DEFINE_EXTENDED_ERROR(ChoiceError, choice_error)

const char *const *unpack_choices(const GError *error)
{
    return error && error->domain == choice_error_quark()
               ? (const char *const *)choice_error_get_private(error)->choices
               : NULL;
}

/* --sheet may go through several layers, as data.xlsx/Sheet2 does in a zip file. */
typedef struct {
    const char *wanted; /* what is left of it; NULL when all is used */
    GString *used;      /* the part before that, with its slash */
    gboolean must_match;
} SheetPath;

/* The sheets of a workbook, or the members of an archive. */
typedef struct {
    const char *owner, *noun;
    int count;
    const char **names;
    int *ratings; /* 0 for what cannot be the table */
} Contents;

static void contents_clear(Contents *contents)
{
    g_free((void *)contents->names);
    g_free(contents->ratings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

static Contents contents_new(const Archive *archive, const char *noun, guint count)
{
    return (Contents){archive->name, noun, (int)count, g_new0(const char *, count + 1),
                      g_new0(int, count + 1)};
}

static const char *without_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* By its whole name, by its name without the folder if only one has that, or by its number. */
static int find_wanted(const Contents *contents, SheetPath *path)
{
    int found = -1, namesakes = 0;
    for (int i = 0; i < contents->count; i++) {
        const size_t length = strlen(contents->names[i]);
        if (g_ascii_strncasecmp(path->wanted, contents->names[i], length) == 0 &&
            (!path->wanted[length] || path->wanted[length] == '/')) {
            path->wanted = path->wanted[length] ? path->wanted + length + 1 : NULL;
            return i;
        }
        if (g_ascii_strcasecmp(path->wanted, without_folder(contents->names[i])) == 0) {
            found = i;
            namesakes++;
        }
    }
    guint64 number;
    if (namesakes != 1)
        found = span_to_count(span_of(path->wanted), &number) && number <= (guint64)contents->count
                    ? (int)number - 1
                    : -1;
    if (found >= 0)
        path->wanted = NULL;
    return found;
}

static int no_such_part(const Contents *contents, const char *wanted, GError **error)
{
    g_autofree char *names = names_join(contents->names, contents->count, 20);
    fail_usage(error, "--sheet: %s has no %s '%s'; it has %s", contents->owner, contents->noun,
               text_excerpt(wanted).text, names);
    return -1;
}

/* The one part with the highest rating, or -1 with an error. */
static int choose_best(const Contents *contents, const SheetPath *path, GError **error)
{
    int best = 0;
    for (int i = 0; i < contents->count; i++)
        best = contents->ratings[i] > contents->ratings[best] ? i : best;
    if (contents->ratings[best] == 0) {
        fail_with(error, "%s has no %s that holds a table", contents->owner, contents->noun);
        return -1;
    }
    g_autoptr(GStrvBuilder) equals = g_strv_builder_new();
    for (int i = 0; i < contents->count; i++) {
        g_autofree char *choice = g_strconcat(path->used->str, contents->names[i], NULL);
        if (contents->ratings[i] == contents->ratings[best])
            g_strv_builder_add(equals, choice);
    }
    g_auto(GStrv) choices = g_strv_builder_end(equals);
    if (!choices[1])
        return best;
    if (path->wanted && path->must_match)
        return no_such_part(contents, path->wanted, error);
    g_autofree char *names =
        names_join((const char *const *)choices, (int)g_strv_length(choices), 20);
    g_set_error(error, choice_error_quark(), 0,
                "%s has several %ss that could be the table; choose one with --sheet: %s",
                contents->owner, contents->noun, names);
    if (error)
        choice_error_get_private(*error)->choices = g_steal_pointer(&choices);
    return -1;
}

static char *name_of_part(const Archive *archive, const char *part)
{
    g_autofree char *shown = text_fit(without_folder(part), 60);
    return g_strdup_printf("%s (%s)", archive->name, shown);
}

/* A hidden sheet is read only if no visible one is as good. */
static gboolean rate_sheets(const Workbook *workbook, const WorkbookSheet *sheets,
                            Contents *contents, GError **error)
{
    for (int i = 0; i < contents->count; i++) {
        SheetContent content = SHEET_TABLE;
        if (contents->count > 1 && !sheet_look_at(workbook, &sheets[i], &content, error))
            return FALSE;
        contents->ratings[i] = content == SHEET_EMPTY ? 0 : 2 * (int)content - sheets[i].is_hidden;
    }
    return TRUE;
}

static Source *open_sheet(Archive *archive, SheetPath *path, const DataOptions *options,
                          GError **error)
{
    g_autoptr(Workbook) workbook = workbook_open(archive, error);
    if (!workbook)
        return NULL;
    const WorkbookSheet *sheets = (const WorkbookSheet *)(void *)workbook->sheets->data;
    g_auto(Contents) contents = contents_new(archive, "sheet", workbook->sheets->len);
    for (int i = 0; i < contents.count; i++)
        contents.names[i] = sheets[i].name;
    int chosen = path->wanted ? find_wanted(&contents, path) : -1;
    if (path->wanted && path->must_match)
        chosen = no_such_part(&contents, path->wanted, error);
    else if (chosen < 0 && rate_sheets(workbook, sheets, &contents, error))
        chosen = choose_best(&contents, path, error);
    if (chosen < 0)
        return NULL;
    g_autofree char *name = name_of_part(archive, sheets[chosen].name);
    return sheet_open(workbook, &sheets[chosen], name,
                      g_strcmp0(options->decimal, ",") == 0 ? ',' : '.', error);
}

/* UCI's archives hold x.data beside x.names and Index, and macOS adds hidden files to any zip. */
static int rate_member(const char *path, GRegex *table, GRegex *other)
{
    const char *name = without_folder(path);
    if (*name == '.' || strstr(path, "__MACOSX/") || g_regex_match(other, name, 0, NULL))
        return 0;
    return g_regex_match(table, name, 0, NULL) ? 2 : 1;
}

static Source *open_member(Archive *archive, SheetPath *path, GError **error)
{
    if (archive->is_bare)
        return archive_member(archive, 0, archive->name, error);
    if (archive_find(archive, "[Content_Types].xml") >= 0 ||
        archive_find(archive, "mimetype") >= 0) {
        fail_with(error,
                  "%s is an office document other than .xlsx; save the table in it as .xlsx or CSV",
                  archive->name);
        return NULL;
    }
    g_autoptr(GRegex) table =
        g_regex_new("\\.(csv|tsv|tab|data?|train|test|arff|xlsx|svm|libsvm|zip)(\\.(gz|bz2|xz))?$",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) other = g_regex_new("^(readme|licen[cs]e|copying|index$)|\\.(names|info|md|"
                                          "pdf|html?|docx?|png|jpe?g|json|xml|py|r|ipynb)$",
                                          G_REGEX_CASELESS, 0, NULL);
    g_auto(Contents) contents = contents_new(archive, "file", archive->paths->len);
    for (int i = 0; i < contents.count; i++) {
        contents.names[i] = archive->paths->pdata[i];
        contents.ratings[i] = rate_member(contents.names[i], table, other);
    }
    int chosen = path->wanted ? find_wanted(&contents, path) : -1;
    if (chosen >= 0)
        g_string_append_printf(path->used, "%s/", contents.names[chosen]);
    else
        chosen = choose_best(&contents, path, error);
    if (chosen < 0)
        return NULL;
    /* What is left of --sheet can only name something inside a workbook or another archive. */
    if (path->wanted && path->must_match &&
        !g_regex_match_simple("\\.(xlsx|zip|tar|tgz)", contents.names[chosen], G_REGEX_CASELESS,
                              0)) {
        no_such_part(&contents, path->wanted, error);
        return NULL;
    }
    g_autofree char *name = name_of_part(archive, contents.names[chosen]);
    return archive_member(archive, chosen, name, error);
}

gboolean unpack(Unpacked *unpacked, Source *source, const DataOptions *options,
                gboolean sheet_must_match, GError **error)
{
    g_autoptr(GString) used = g_string_new(NULL);
    SheetPath path = {options->sheet, used, sheet_must_match};
    *unpacked = (Unpacked){0};
    for (int layers = 0; source; layers++) {
        g_autoptr(Input) input = input_new(source, options, error);
        if (!input || !input_fill(input, SIGNATURE_BYTES, error))
            return FALSE;
        if (unpacked->is_sheet || !archive_recognize(input->window)) {
            unpacked->input = g_steal_pointer(&input);
            return TRUE;
        }
        if (layers == MOST_LAYERS)
            return fail_with(error, "%s is packed more than %d times over; unpack it yourself",
                             input->name, MOST_LAYERS);
        g_autoptr(Archive) archive = archive_open(input, options, error);
        if (!archive)
            return FALSE;
        unpacked->is_sheet = workbook_recognize(archive);
        unpacked->had_choice |= !archive->is_bare;
        source = unpacked->is_sheet ? open_sheet(archive, &path, options, error)
                                    : open_member(archive, &path, error);
    }
    return FALSE;
}
