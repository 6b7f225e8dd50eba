#include "train/export/export.h"

#include "base/error.h"
#include "base/output.h"
#include "train/export/exported.h"
#include "train/saved/predictor.h"

#include <string.h>

static OutputWriter writer_for(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, ".onnx"))
        return onnx_write;
    return g_str_has_suffix(name, ".c") ? c_source_write : NULL;
}

gboolean export_knows(const char *path)
{
    return writer_for(path) != NULL;
}

static gboolean check_name(const char *path, GError **error)
{
    return export_knows(path) ||
           fail_usage(error, "cannot tell the format of %s: end its name with .onnx or .c", path);
}

/* The file's name without its folder and extension, made into a C identifier. */
static char *name_from(const char *path)
{
    g_autofree char *stem = g_path_get_basename(path);
    *strrchr(stem, '.') = '\0';
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strconcat(!*stem || g_ascii_isdigit(*stem) ? "model_" : "", stem, NULL);
}

static gboolean write_model(Exported exported, const char *path, GError **error)
{
    if (!check_name(path, error))
        return FALSE;
    g_autofree char *name = name_from(path);
    exported.name = name;
    return output_write_with(path, writer_for(path), &exported, error);
}

gboolean export_run(const Run *run, const char *path, GError **error)
{
    json_auto_t *encoding = json_object();
    problem_save_encoding(run->problem, encoding);
    g_autoptr(Model) model = model_read(encoding, error);
    const Net *net = net_is_finite(run_kept(run)) ? run_kept(run) : run->good;
    return model && write_model((Exported){model, net, run->settings.threshold, NULL}, path, error);
}

gboolean export_saved_run(const char *run_path, const char *path, char **warning, GError **error)
{
    if (output_same_file(run_path, path))
        return fail_usage(error, "will not write over the saved run %s: choose another name", path);
    g_autoptr(Predictor) saved = check_name(path, error) ? predictor_open(run_path, error) : NULL;
    *warning = saved ? exported_warning(saved->model) : NULL;
    return saved &&
           write_model((Exported){saved->model, saved->net, saved->threshold, NULL}, path, error);
}
