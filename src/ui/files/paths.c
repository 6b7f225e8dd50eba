#include "ui/files/paths.h"

#include "base/text.h"

#include <string.h>

char *path_expand(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_strdup(path);
}

char *path_suggest(const char *data_name, const char *ending)
{
    g_autofree char *stem = g_strndup(data_name, strcspn(data_name, "."));
    return g_strdelimit(g_strconcat(*stem ? stem : "run", ending, NULL), " /", '-');
}

const char *path_beside(const char *path)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return text_intern(path);
    const char *dot = strrchr(path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : path + strlen(path);
    for (int number = 2;; number++) {
        g_autofree char *other =
            g_strdup_printf("%.*s-%d%s", (int)(extension - path), path, number, extension);
        if (!g_file_test(other, G_FILE_TEST_EXISTS))
            return text_intern(other);
    }
}
