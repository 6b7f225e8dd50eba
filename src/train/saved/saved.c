#include "train/saved/saved_private.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_NAME "mlpscope-model"
#define FORMAT_VERSION 1

static guint64 mix(guint64 sum, guint64 word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
    return sum ^ sum >> 29;
}

static guint64 sum_text(const char *text)
{
    guint64 sum = 1;
    while (*text)
        sum = mix(sum, (guchar)*text++);
    return sum;
}

/* Over the values and not the bytes, so that spacing, line ends and the order of keys may change.
 * It is part of the format: see mlpscope(5). Jansson's depth limit bounds the recursion. */
static guint64 sum_value(json_t *value)
{
    guint64 sum = json_is_true(value);
    if (json_is_string(value))
        return sum_text(json_string_value(value));
    if (json_is_number(value)) {
        const double number = json_number_value(value) + 0.0;
        memcpy(&sum, &number, sizeof sum);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        sum = mix(sum + 1, sum_value(json_array_get(value, i)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (strcmp(json_object_iter_key(at), "checksum") != 0)
            sum += mix(sum_text(json_object_iter_key(at)), sum_value(json_object_iter_value(at)));
    return sum;
}

static char *checksum(json_t *file)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", sum_value(file));
}

gboolean saved_check_output(const char *path, const Settings *settings, const char *source,
                            GError **error)
{
    const DataOptions *data = &settings->data;
    const char *const inputs[] = {source, data->validation, data->test, data->labels,
                                  data->test_labels};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        if (inputs[i] &&
            output_same_file(path, strcmp(inputs[i], "-") == 0 ? "/dev/stdin" : inputs[i]))
            return fail_usage(error, "will not write over the data file %s: choose another name",
                              path);
    return output_check(path, error);
}

static int append_dump(const char *text, size_t size, void *out)
{
    g_string_append_len(out, text, (gssize)size);
    return 0;
}

/* A line for each top-level key: readable with a pager, without a line for each weight. */
static GString *dump(json_t *file)
{
    GString *out = g_string_new(NULL);
    for (void *at = json_object_iter(file); at; at = json_object_iter_next(file, at)) {
        g_string_append_printf(out, "%s\"%s\": ", out->len ? ",\n " : "{",
                               json_object_iter_key(at));
        json_dump_callback(json_object_iter_value(at), append_dump, out, JSON_ENCODE_ANY);
    }
    return g_string_append(out, "}\n");
}

gboolean saved_write(const char *path, const Run *run, const char *source, GError **error)
{
    if (!saved_check_output(path, &run->settings, source, error))
        return FALSE;
    g_autoptr(Run) concluded = run_concluded(run);
    g_autofree char *name = g_utf8_make_valid(source, -1);
    g_autofree char *fingerprint = problem_fingerprint(run->problem);
    json_auto_t *file = json_pack("{ss si s{ss ss} so}", "format", FORMAT_NAME, "version",
                                  FORMAT_VERSION, "data", "source", name, "fingerprint",
                                  fingerprint, "layers", saved_layers_json(run_kept(concluded)));
    problem_save_encoding(run->problem, file);
    saved_add_state(file, run);
    g_autofree char *sum = checksum(file);
    json_object_set_new(file, "checksum", json_string(sum));
    g_autoptr(GString) text = dump(file);
    return output_write(path, text->str, text->len, error);
}

static json_t *parse_file(const char *path, GError **error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        fail_with(error, "cannot read %s: %s", path, g_strerror(stream ? EISDIR : errno));
        if (stream)
            fclose(stream);
        return NULL;
    }
    /* Editors on Windows put a byte-order mark first. */
    int byte;
    while ((byte = getc(stream)) == 0xef || byte == 0xbb || byte == 0xbf)
        continue;
    ungetc(byte, stream);
    json_error_t fault;
    json_t *file = json_loadf(stream, 0, &fault);
    const gboolean cut_short = feof(stream);
    fclose(stream);
    if (!file)
        fail_with(error, "%s, line %d, column %d: %s (%s)", path, fault.line, fault.column,
                  cut_short ? "the file is truncated: it ends too soon"
                            : "this is not the JSON of a saved run",
                  fault.text);
    return file;
}

static gboolean check_format(const char *path, const json_t *file, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(file, "format")), FORMAT_NAME) != 0)
        return fail_with(error, "%s is not a saved run: its \"format\" is not " FORMAT_NAME, path);
    const double version = json_number_value(json_object_get(file, "version"));
    if (version > FORMAT_VERSION)
        return fail_with(error,
                         "%s is in format version %g, and this mlpscope reads up to version %d: "
                         "use a later mlpscope",
                         path, version, FORMAT_VERSION);
    return version == FORMAT_VERSION || fail_with(error, "%s has no valid \"version\"", path);
}

json_t *saved_open(const char *path, GError **error)
{
    json_auto_t *file = parse_file(path, error);
    if (!file || !check_format(path, file, error))
        return NULL;
    const json_t *stated = json_object_get(file, "checksum");
    g_autofree char *sum = checksum(file);
    if (stated && g_strcmp0(json_string_value(stated), sum) != 0) {
        fail_with(error,
                  "%s was edited or damaged after it was saved: its checksum does not match. "
                  "Delete its \"checksum\" to use it as it is",
                  path);
        return NULL;
    }
    return json_incref(file);
}

Net *saved_read_weights(const char *path, GError **error)
{
    g_autofree char *name = g_strdup_printf("weights/%s.json", path);
    const EmbeddedFile *built_in =
        g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : embedded_find(name);
    json_auto_t *file = built_in ? json_loads(built_in->text, 0, NULL) : parse_file(path, error);
    /* Weights are written and edited by hand, so they need no format, version or checksum. */
    if (!file || (json_object_get(file, "version") && json_object_get(file, "format") &&
                  !check_format(path, file, error)))
        return NULL;
    Net *net = saved_read_layers(json_object_get(file, "layers"), error);
    if (!net)
        g_prefix_error(error, "%s: ", path);
    return net;
}
