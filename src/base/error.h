/* Every failure in the program is a GError of one of these kinds. Its message names the place and
 * the cause, and says what to do. */
#pragma once

#include <glib.h>

#define MLP_ERROR mlp_error_quark()

typedef enum {
    MLP_ERROR_FAILED,      /* exit status 1 */
    MLP_ERROR_USAGE,       /* exit status 2 */
    MLP_ERROR_INTERRUPTED, /* the user stopped it */
} MlpError;

GQuark mlp_error_quark(void);

/* Each sets the error and returns FALSE, so that a check can end with `return fail_with(...)`. */
gboolean fail_as(MlpError kind, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define fail_with(...) fail_as(MLP_ERROR_FAILED, __VA_ARGS__)
#define fail_usage(...) fail_as(MLP_ERROR_USAGE, __VA_ARGS__)
#define fail_interrupted(...) fail_as(MLP_ERROR_INTERRUPTED, __VA_ARGS__)
