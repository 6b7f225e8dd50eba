#include "base/error.h"

G_DEFINE_QUARK(mlp_error, mlp_error)

gboolean fail_as(MlpError kind, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MLP_ERROR, kind, format, arguments));
    va_end(arguments);
    return FALSE;
}
