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
gboolean fail_with(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean fail_interrupted(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
