#include "fuzz.h"

#include "train/analysis/diagnosis.h"
#include "train/run/command_line.h"
#include "train/saved/predictor.h"
#include "train/saved/saved.h"

#include <stdio.h>
#include <unistd.h>

#define MOST_UNITS 64 /* a few digits can ask for a network that takes seconds to make */

static gboolean accept_all(const Predictor *predictor G_GNUC_UNUSED,
                           const Predictions *predictions G_GNUC_UNUSED,
                           void *context G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

/* Takes out what would stop a mutation early, or have it read other files. */
static gboolean tame(json_t *file)
{
    json_object_del(file, "checksum");
    json_t *settings = json_object_get(file, "settings");
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].type == TYPE_FILE)
            json_object_del(settings, settings_table[id].name);
    const json_t *hidden = json_object_get(settings, "hidden");
    for (size_t i = 0; i < json_array_size(hidden); i++)
        if (json_number_value(json_array_get(hidden, i)) > MOST_UNITS)
            return FALSE;
    return TRUE;
}

static void resume(const char *path)
{
    const Settings overrides = settings_initial();
    const char *source = "xor";
    g_autoptr(Run) run = saved_resume(path, &source, &overrides, NULL, NULL, NULL);
    if (!run)
        return;
    g_autoptr(Run) replayed = run_restarted(run);
    for (int i = 0; i < 4; i++) {
        diagnose(run);
        run_advance(run, 3);
        run_advance(replayed, 3);
    }
    run_free(run_concluded(run));
    g_free(repeat_command(run, source));
}

static void predict(const char *path)
{
    g_autoptr(Predictor) predictor = predictor_open(path, NULL);
    if (predictor)
        table_free(predictor_run(predictor, "xor", &(DataOptions){0}, accept_all, NULL, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    json_auto_t *file = json_loadb((const char *)bytes, size, 0, NULL);
    if (!file || !tame(file))
        return -1;
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp(NULL, &path, NULL);
    json_dumpfd(file, descriptor, 0);
    close(descriptor);
    resume(path);
    predict(path);
    net_free(saved_read_weights(path, NULL));
    remove(path);
    return 0;
}
