#include "train/saved/saved.h"

#include "base/error.h"
#include "base/output.h"
#include "train/json/checksum.h"
#include "train/saved/state.h"

#include <string.h>

#define USUAL_BYTES 23.0 /* in the file, for each weight */

typedef struct {
    const Run *run;
    const Net *kept;
    const char *source;
    SaveProgress progress;
    void *context;
} Saving;

gboolean saved_check_name(const char *path, GError **error)
{
    static const char *const other_formats[] = {
        "onnx", "c",   "h",   "h5",  "hdf5", "keras", "pb",   "tflite",      "pt",     "pth",
        "ckpt", "pkl", "npy", "npz", "mat",  "rds",   "pmml", "mlmodel",     "joblib", "pickle",
        "gguf", "png", "svg", "pdf", "jpg",  "csv",   "tsv",  "arff",        "xlsx",   "xml",
        "yaml", "yml", "gz",  "bz2", "xz",   "zip",   "tar",  "safetensors", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return !g_strv_contains(other_formats, extension) ||
           fail_usage(error, "a run is saved as JSON, not as %s: name the file %.*s.json%s", dot,
                      (int)(dot - path), path,
                      g_str_equal(extension, "onnx") || g_str_equal(extension, "c")
                          ? ", and convert that with 'mlpscope export'"
                          : "");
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

/* JSON holds only UTF-8, and a file's name may be any bytes. */
static void escape_if_needed(json_t *escaped, const char *key, const char *name)
{
    if (g_utf8_validate(name, -1, NULL))
        return;
    g_autofree char *text = g_uri_escape_string(name, "/", FALSE);
    json_object_set_new(escaped, key, json_string(text));
}

static json_t *data_json(const Run *run, const char *source)
{
    json_auto_t *escaped = json_object();
    escape_if_needed(escaped, "source", source);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_get(&run->start, id);
        if (settings_table[id].type == TYPE_FILE)
            escape_if_needed(escaped, settings_table[id].name, value);
    }
    g_autofree char *name = g_utf8_make_valid(source, -1);
    g_autofree char *fingerprint = problem_fingerprint(run->problem);
    return json_pack("{ss ss sO*}", "source", name, "fingerprint", fingerprint, "escaped",
                     json_object_size(escaped) > 0 ? escaped : NULL);
}

static void show_progress(size_t bytes, void *context)
{
    const Saving *saving = context;
    const double expected = USUAL_BYTES * (double)net_weight_count(saving->kept);
    saving->progress(MIN((double)bytes / expected, 1), saving->context);
}

static void write_file(FILE *stream, void *context)
{
    const Saving *saving = context;
    g_autoptr(JsonWriter) writer =
        writer_new(stream, saving->progress ? show_progress : NULL, context);
    writer_begin(writer, '{');
    writer_member(writer, "format", json_string(SAVED_FORMAT_NAME));
    writer_member(writer, "version", json_integer(SAVED_FORMAT_VERSION));
    writer_member(writer, "data", data_json(saving->run, saving->source));
    writer_key(writer, "layers");
    saved_write_layers(writer, saving->kept);
    json_t *encoding = json_object();
    problem_save_encoding(saving->run->problem, encoding);
    writer_members(writer, encoding);
    if (saving->run->settings.threshold != DEFAULT_THRESHOLD)
        writer_member(writer, "threshold", json_real(saving->run->settings.threshold));
    saved_write_state(writer, saving->run, saving->kept);
    g_autofree char *sum = checksum_text(writer_checksum(writer));
    writer_member(writer, "checksum", json_string(sum));
    writer_end(writer);
}

gboolean saved_write_showing(const char *path, const Run *run, const char *source,
                             SaveProgress progress, void *context, GError **error)
{
    if (run->sealed)
        return fail_with(error, "%s", run->sealed);
    if (!saved_check_output(path, &run->settings, source, error) || !saved_check_name(path, error))
        return FALSE;
    /* A last epoch that --eval-every skipped may turn out to be the best. No other evaluation is
     * worth waiting for. */
    const gboolean skipped =
        run->position == 0 && !run->unscored && history_last(run->history)->epoch < run->epoch;
    g_autoptr(Run) concluded = skipped ? run_concluded(run) : NULL;
    const Net *kept = run_kept(concluded ? concluded : run);
    Saving saving = {run, net_is_finite(kept) ? kept : run->good, source, progress, context};
    return output_write_with(path, write_file, &saving, error);
}

gboolean saved_write(const char *path, const Run *run, const char *source, GError **error)
{
    return saved_write_showing(path, run, source, NULL, NULL, error);
}
